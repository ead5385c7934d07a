//! Each edge once, with its opposite corners. An edge within a sheet stands for its back side too.

use super::{Extrusion, LaidOut};
use crate::arrays;
use crate::topology::Topology;

pub fn lay_out(topology: Topology) -> LaidOut {
    let surface = &topology.surface;
    let vertices = surface.faces.as_flattened();
    let is_sheet = topology.sheets();

    // Rows past the last face go over the sheets again, for their inner edges.
    let face_count = surface.faces.len();
    let edges = arrays::emit(face_count + topology.two_sided.len(), |rows, sink| {
        for row in rows {
            let second_round = row >= face_count;
            let face = if second_round { topology.two_sided[row - face_count] as usize } else { row };
            let [a, b, c] = surface.faces[face];
            for (k, [from, to, third]) in [[b, c, a], [c, a, b], [a, b, c]].into_iter().enumerate() {
                let (corner, opposite) = ((3 * face + k) as u32, surface.opposites[face][k]);
                let doubled = is_sheet[face] & (corner != opposite);
                sink.push_if(
                    (corner <= opposite) & (doubled == second_round),
                    [from, to, third, vertices[opposite as usize]],
                );
            }
        }
    });
    let back_faces = topology.two_sided.len();
    // The closed mesh has three edges for every two faces; those that are not listed are the doubles.
    let doubled_edges = 3 * (face_count + back_faces) / 2 - edges.len();
    LaidOut::welded(topology, Extrusion::Edges { edges, doubled_edges, back_faces })
}
