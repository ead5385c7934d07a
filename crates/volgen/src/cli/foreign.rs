//! Guesses the layout of a shadow mesh that does not state one.

use crate::scene::SceneMesh;
use crate::{Extrusion, Mesh};

/// Gives the primitives the layout that they seem to have, and returns them as one mesh with that layout.
pub fn adopt<'a>(mesh: &mut SceneMesh<'a>, was_quads: bool) -> (Mesh<'a>, Extrusion) {
    let whole = mesh.joined();
    let normals: Vec<[f32; 3]> = mesh.primitives.iter().flat_map(|own| own.normals.clone()).collect();
    let is_quad = |face: &&[u32; 3]| {
        (0..3).any(|k| {
            face[k] != face[(k + 1) % 3]
                && whole.positions[face[k] as usize] == whole.positions[face[(k + 1) % 3] as usize]
        })
    };
    let is_quads = was_quads
        || normals.len() == whole.positions.len()
            && 2 * whole.faces().iter().filter(is_quad).count() >= whole.faces().len();
    // Without the extension, nothing says that deforming vertices are still in the order of their faces.
    for own in mesh.primitives.iter_mut().filter(|own| is_quads && own.mesh.rig.is_rigid()) {
        own.extrusion = Some(Extrusion::Quads { normals: own.normals.clone() });
    }
    (whole, if is_quads { Extrusion::Quads { normals } } else { Extrusion::Hull })
}
