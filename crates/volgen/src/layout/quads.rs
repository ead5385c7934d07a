//! Faces with their own vertices, joined by a degenerate quad on each edge.
//!
//! The result is closed whichever vertices a shader extrudes, so rounding in its facing test cannot open it.

use super::flat::{self, Split};
use super::{Extrusion, LaidOut};
use crate::arrays;
use crate::topology::{Surface, previous};

pub fn lay_out(mut surface: Surface, rigid: bool) -> LaidOut {
    let Split { faces, vertices, normals } =
        if rigid { flat::share_vertices(&surface) } else { flat::own_vertices(&surface) };
    surface.faces = Vec::new();
    let (corners, opposites) = (faces.as_flattened(), &surface.opposites);

    // All faces come first, so that a renderer can draw the caps alone.
    let triangles = arrays::emit(2 * faces.len(), |rows, sink| {
        for row in rows {
            let Some(face) = row.checked_sub(faces.len()) else {
                sink.push_if(true, faces[row]);
                continue;
            };
            let [a, b, c] = faces[face];
            for (k, [from, to]) in [[b, c], [c, a], [a, b]].into_iter().enumerate() {
                // Each side of an edge adds one half of its quad.
                let far_from = corners[previous(opposites[face][k]) as usize];
                sink.push_if(from != far_from, [to, from, far_from]);
            }
        }
    });
    drop(faces);
    LaidOut::split(surface, vertices, triangles, Extrusion::Quads { normals })
}
