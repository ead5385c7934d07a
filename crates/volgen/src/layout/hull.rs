//! The closed mesh alone. No two faces share all three vertices, since Blender would delete one of them.

use rayon::prelude::*;

use super::{Extrusion, LaidOut};
use crate::mesh::compact;
use crate::topology::{Surface, Topology};

pub fn lay_out(mut topology: Topology) -> LaidOut {
    let (fronts, count) = (topology.surface.faces.len(), topology.surface.positions.len() as u32);
    let repeats = reversed_copies(&topology.surface, topology.repairs.non_manifold_edges > 0);
    topology.surface.opposites = Vec::new();
    let mut triangles = topology.take_closed_faces();
    if triangles.len() == fronts && repeats.is_empty() {
        let Surface { positions, sources, .. } = topology.surface;
        return LaidOut { positions, sources, triangles, extrusion: Extrusion::Hull };
    }

    // Vertices come in layers: a face moves up one if it is a back side, and two if it is a reversed copy.
    let backs_of_repeats = repeats.iter().filter_map(|face| topology.two_sided.binary_search(face).ok());
    let lifted = repeats.iter().map(|&face| face as usize).chain(backs_of_repeats.map(|rank| fronts + rank));
    lifted.for_each(|face| triangles[face] = triangles[face].map(|vertex| vertex + 2 * count));
    triangles[fronts..].as_flattened_mut().iter_mut().for_each(|vertex| *vertex += count);

    let layers = if repeats.is_empty() { 2 } else { 4 };
    let mut vertices = compact(triangles.as_flattened_mut(), layers * count as usize);
    vertices.iter_mut().for_each(|vertex| *vertex %= count);
    LaidOut::split(topology.surface, vertices, triangles, Extrusion::Hull)
}

/// The faces that lie on the same three vertices as an earlier one.
fn reversed_copies(surface: &Surface, has_junctions: bool) -> Vec<u32> {
    // With no junction, such a face can only be paired with its copy all round.
    let folds = |face: &u32| {
        surface.opposite(3 * face) / 3 != *face
            && surface.vertex(surface.opposite(3 * face)) == surface.vertex(3 * face)
    };
    let candidates = (0..surface.faces.len() as u32).filter(|face| has_junctions || folds(face));
    let mut keys: Vec<([u32; 3], u32)> = candidates.map(|face| (surface.faces[face as usize], face)).collect();
    keys.iter_mut().for_each(|(vertices, _)| vertices.sort_unstable());
    keys.par_sort_unstable();
    keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).collect()
}
