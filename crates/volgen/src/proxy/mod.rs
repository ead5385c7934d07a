//! Low-polygon shadow meshes that stay behind the visible surface.
//!
//! Rays find where light reaches the source. Holes that it hardly enters are capped, edges collapse in order of how
//! little they change the shadow, curved sheets get rims, and then vertices move just far enough that no face blocks
//! one of those rays.

mod cap;
mod collapse;
mod fit;
mod light;
mod manifold;
mod quadric;
mod rim;
mod tracer;
mod usage;
mod weigh;

use rayon::prelude::*;

use crate::topology::{Surface, Topology};
use crate::{MeshError, Rig, limits};
use collapse::Shrinking;
use light::Light;
use rim::Pinch;
pub use usage::{Usage, radius};

/// A pinch earns a rim if it shades this share of the area that a face of the budget stands for.
const RIM_WORTH: f32 = 0.1;

/// One mesh of a model, with how the model uses it.
pub struct Part {
    pub topology: Topology,
    pub rig: Rig,
    pub usage: Usage,
}

/// Reduces the parts to at most `budget` faces in all. With `strict`, each is a strict two-manifold.
pub fn reduce(parts: &mut [Part], budget: usize, strict: bool) -> Result<(), MeshError> {
    let unreduced: usize = parts.iter().map(|part| part.topology.face_count()).sum();
    if unreduced <= budget {
        if !strict {
            return Ok(());
        }
        let exact: Vec<Surface> =
            parts.par_iter().map(|part| close(part.topology.clone(), &part.usage, strict)).collect();
        if faces(&exact) <= budget {
            parts.iter_mut().zip(exact).for_each(|(part, surface)| part.replace(surface, strict));
            return Ok(());
        }
    }
    if budget < limits::LEAST_BUDGET {
        return Err(MeshError::Budget { budget });
    }

    let areas: Vec<f32> = parts.iter().map(Part::area).collect();
    let total_area: f32 = areas.iter().sum();
    let prepare = |(part, &area): (&Part, &f32)| {
        let share = (area / total_area + part.topology.face_count() as f32 / unreduced as f32) / 2.0;
        let mut light = Light::new(&part.topology, &part.usage, budget, share, area);
        let capped = cap::cap(&part.topology, &part.rig, &part.usage, &mut light);
        (Shrinking::new(weigh::weigh(&capped, &light, &part.usage), capped), light)
    };
    let (mut shrinking, lights): (Vec<Shrinking>, Vec<Light>) = parts.par_iter().zip(&areas).map(prepare).unzip();
    let usages: Vec<&Usage> = parts.iter().map(|part| &part.usage).collect();

    let mut surfaces = shrink(&mut shrinking, &usages, budget, strict);
    let drawn_area: f32 = areas.iter().zip(&usages).map(|(area, usage)| area * usage.copies as f32).sum();
    let is_worth_a_rim = |(_, pinch): &(usize, Pinch)| pinch.loss > RIM_WORTH * drawn_area / budget as f32;
    let rim_faces = rim::COST * pinches(&surfaces, &lights, &usages).into_iter().filter(is_worth_a_rim).count();
    if rim_faces > 0 {
        // Rims grow fewer in step with the other faces.
        let others = budget as u64 * budget as u64 / (budget + rim_faces) as u64;
        surfaces = shrink(&mut shrinking, &usages, limits::LEAST_BUDGET.max(others as usize), strict);
        let worst = pinches(&surfaces, &lights, &usages).into_iter().take((budget - faces(&surfaces)) / rim::COST);
        worst.for_each(|(part, pinch)| pinch.open(&mut surfaces[part]));
    }
    surfaces
        .par_iter_mut()
        .zip(lights)
        .zip(&usages)
        .for_each(|((surface, light), usage)| fit::fit(surface, &light, usage));
    parts.iter_mut().zip(surfaces).for_each(|(part, surface)| part.replace(surface, strict));
    Ok(())
}

/// The closed surfaces, of at most `budget` faces. Making them manifold adds some, so the goal falls until they fit.
fn shrink(shrinking: &mut [Shrinking], usages: &[&Usage], budget: usize, strict: bool) -> Vec<Surface> {
    let mut goal = budget;
    loop {
        let reached = collapse::collapse(shrinking, usages, goal);
        let surfaces: Vec<Surface> =
            shrinking.par_iter().zip(usages).map(|(own, usage)| close(own.topology(), usage, strict)).collect();
        let faces = faces(&surfaces);
        if faces <= budget {
            return surfaces;
        } else if reached > goal {
            shrinking.iter_mut().for_each(Shrinking::keep_largest_face);
        }
        goal = reached.saturating_sub((reached * (faces - budget) / faces / 2).max(1));
    }
}

fn close(topology: Topology, usage: &Usage, strict: bool) -> Surface {
    manifold::close(topology, strict.then(|| usage.skin()))
}

fn faces(surfaces: &[Surface]) -> usize {
    surfaces.iter().map(|surface| surface.faces.len()).sum()
}

/// The pinches of all parts, worst first.
fn pinches(surfaces: &[Surface], lights: &[Light], usages: &[&Usage]) -> Vec<(usize, Pinch)> {
    let of_part = |part: usize| {
        rim::pinches(&surfaces[part], &lights[part], usages[part]).into_iter().map(move |pinch| (part, pinch))
    };
    let mut pinches: Vec<(usize, Pinch)> = (0..surfaces.len()).into_par_iter().flat_map_iter(of_part).collect();
    pinches.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
    pinches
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
