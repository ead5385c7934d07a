//! Low-polygon shadow meshes that stay behind the visible surface.
//!
//! Rays find where light reaches the source. Holes that it hardly enters are capped, edges collapse in order of how
//! little they change the shadow, and then vertices move just far enough that no face blocks one of those rays.

mod cap;
mod collapse;
mod fit;
mod light;
mod manifold;
mod quadric;
mod tracer;
mod usage;
mod weigh;

use rayon::prelude::*;

use crate::topology::{Surface, Topology};
use crate::{MeshError, Rig, limits};
use collapse::Shrinking;
pub use usage::{Usage, radius};

/// One mesh of a model, with how the model uses it.
pub struct Part {
    pub topology: Topology,
    pub rig: Rig,
    pub usage: Usage,
}

/// Reduces the parts to at most `budget` faces in all. With `strict`, each is a strict two-manifold.
pub fn reduce(parts: &mut [Part], budget: usize, strict: bool) -> Result<(), MeshError> {
    let finish = |topology: Topology, usage: &Usage| manifold::close(topology, strict.then(|| usage.skin()));
    let unreduced: usize = parts.iter().map(|part| part.topology.face_count()).sum();
    if unreduced <= budget {
        if !strict {
            return Ok(());
        }
        let exact: Vec<Surface> = parts.par_iter().map(|part| finish(part.topology.clone(), &part.usage)).collect();
        if exact.iter().map(|surface| surface.faces.len()).sum::<usize>() <= budget {
            parts.iter_mut().zip(exact).for_each(|(part, surface)| part.replace(surface, strict));
            return Ok(());
        }
    }
    if budget < limits::LEAST_BUDGET {
        return Err(MeshError::Budget { budget });
    }

    let total_area: f32 = parts.iter().map(Part::area).sum();
    let prepare = |part: &Part| {
        let share = (part.area() / total_area + part.topology.face_count() as f32 / unreduced as f32) / 2.0;
        let mut light = light::Light::new(&part.topology, &part.usage, budget, share);
        let capped = cap::cap(&part.topology, &part.rig, &part.usage, &mut light);
        (Shrinking::new(weigh::weigh(&capped, &light, &part.usage), capped), light)
    };
    let (mut shrinking, lights): (Vec<Shrinking>, Vec<light::Light>) = parts.par_iter().map(prepare).unzip();
    let usages: Vec<&Usage> = parts.iter().map(|part| &part.usage).collect();

    // Making a mesh manifold adds faces, so the goal falls until the result fits.
    let mut goal = budget;
    let mut surfaces = loop {
        let reached = collapse::collapse(&mut shrinking, &usages, goal);
        let surfaces: Vec<Surface> =
            shrinking.par_iter().zip(&usages).map(|(own, usage)| finish(own.topology(), usage)).collect();
        let faces: usize = surfaces.iter().map(|surface| surface.faces.len()).sum();
        if faces <= budget {
            break surfaces;
        } else if reached > goal {
            shrinking.iter_mut().for_each(Shrinking::keep_largest_face);
        }
        goal = reached.saturating_sub((reached * (faces - budget) / faces / 2).max(1));
    };
    surfaces
        .par_iter_mut()
        .zip(lights)
        .zip(&usages)
        .for_each(|((surface, light), usage)| fit::fit(surface, &light, usage));
    parts.iter_mut().zip(surfaces).for_each(|(part, surface)| part.replace(surface, strict));
    Ok(())
}

impl Part {
    /// The area of one copy, in the model's units.
    fn area(&self) -> f32 {
        let surface = &self.topology.surface;
        (0..surface.faces.len()).map(|face| surface.normal(face).length()).sum::<f64>() as f32
            * self.usage.scale.powi(2)
    }

    fn replace(&mut self, mut surface: Surface, strict: bool) {
        if strict {
            manifold::separate(&mut surface, self.usage.skin());
        }
        self.topology = Topology { surface, two_sided: Vec::new(), repairs: self.topology.repairs };
    }
}
