//! Lets the two sides of a curved sheet part along its border, by a strip of faces between them.
//!
//! Where both sides are lit, each must lie behind the surface that it stands for. A vertex that they share cannot,
//! and a ribbon has no others.

use rayon::prelude::*;

use super::Usage;
use super::light::Light;
use super::tracer::Tracer;
use crate::topology::{Surface, next};

/// The faces that parting one vertex adds.
pub const COST: usize = 2;
/// Faces that meet at a cosine below this are the two sides of a border.
const FOLD: f64 = -0.9;

/// A vertex on a border, whose faces shade the source.
pub struct Pinch {
    /// The area that they shade, in the model's units.
    pub loss: f32,
    /// Going round the vertex, the last corner of each side.
    ends: [u32; 2],
}

pub fn pinches(surface: &Surface, light: &Light, usage: &Usage) -> Vec<Pinch> {
    if !light.poses.iter().flat_map(|(_, beams)| beams).any(|beam| beam.is_two_way) {
        return Vec::new();
    }
    let mut losses = vec![0.0; surface.positions.len()];
    for (pose, (_, beams)) in light.poses.iter().enumerate() {
        let proxy = Tracer::new(&usage.posed(surface, pose), &surface.faces);
        let two_way = beams.par_iter().with_min_len(1024).filter(|beam| beam.is_two_way);
        let hits: Vec<_> = two_way.filter_map(|beam| proxy.hit(beam.origin, beam.direction, true)).collect();
        for (face, weights) in hits {
            (0..3).for_each(|k| losses[surface.faces[face][k] as usize] += weights[k] * light.sample_area);
        }
    }
    let pinch = |corner: u32| {
        let loss = Some(std::mem::take(&mut losses[surface.vertex(corner) as usize])).filter(|&loss| loss > 0.0)?;
        Some(Pinch { loss, ends: folds(surface, corner)? })
    };
    (0..3 * surface.faces.len() as u32).filter_map(pinch).collect()
}

/// The corners before the two sharpest folds around a corner's vertex, if it has two.
fn folds(surface: &Surface, start: u32) -> Option<[u32; 2]> {
    let normal = |corner: u32| surface.normal(corner as usize / 3).normalize_or_zero();
    let fan = std::iter::successors(Some(start), |&corner| Some(surface.around(corner)).filter(|&own| own != start));
    let mut folds: Vec<(f64, u32)> =
        fan.map(|corner| (normal(corner).dot(normal(surface.around(corner))), corner)).collect();
    folds.sort_by(|a, b| a.0.total_cmp(&b.0));
    folds.first_chunk::<2>().filter(|two| two[1].0 < FOLD).map(|two| two.map(|fold| fold.1))
}

impl Pinch {
    /// Gives one side a vertex of its own, and fills the gap along both borders.
    pub fn open(&self, surface: &mut Surface) {
        let [first, last] = self.ends;
        let old = surface.vertex(first);
        let new = surface.add_vertex(surface.point(old), old);
        let mut corner = first;
        while corner != last {
            corner = surface.around(corner);
            surface.faces.as_flattened_mut()[corner as usize] = new;
        }
        let [left, right] = [(next(first), [new, old]), (next(last), [old, new])].map(|(border, [across, own])| {
            let (opposite, added) =
                (surface.opposite(border), surface.add_face([across, own, surface.edge(border)[0]]));
            surface.join(added, border);
            surface.join(added + 1, opposite);
            added + 2
        });
        surface.join(left, right);
    }
}
