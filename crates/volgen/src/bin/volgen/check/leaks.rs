//! Is each mesh watertight?

use serde::Serialize;
use volgen::scene::SceneMesh;
use volgen::verify::{self, Closure};
use volgen::{Extrusion, Layout, Mesh};

use super::problem::Problem;

#[derive(Serialize)]
pub struct MeshVerdict {
    pub index: usize,
    pub name: Option<String>,
    #[serde(flatten)]
    pub judged: Judged,
}

#[derive(Serialize)]
pub struct Judged {
    pub layout: Layout,
    #[serde(flatten)]
    pub closure: Closure,
    #[serde(skip)]
    pub lacks_normals: bool,
}

/// volgen's primitives are each closed. Other meshes are judged whole, and given the layout that they seem to have.
pub fn closures(mesh: &mut SceneMesh, was_quads: bool) -> Vec<Judged> {
    let judge = |mesh: &Mesh, extrusion: &Extrusion| Judged {
        layout: extrusion.layout(),
        lacks_normals: matches!(extrusion, Extrusion::Quads { normals } if normals.is_empty()),
        closure: verify::closure(mesh, extrusion),
    };
    if mesh.primitives.iter().all(|own| own.extrusion.is_some()) {
        return mesh.primitives.iter().filter_map(|own| Some(judge(&own.mesh, own.extrusion.as_ref()?))).collect();
    }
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
    vec![judge(&whole, &if is_quads { Extrusion::Quads { normals } } else { Extrusion::Hull })]
}

pub fn leak(MeshVerdict { index, name, judged }: &MeshVerdict) -> Option<Problem> {
    let (code, cause) = match (judged.layout, judged.closure.open_edges, judged.closure.torn_edges) {
        _ if judged.lacks_normals => {
            ("normals-removed", "its normals were removed, probably by an optimiser, so it cannot be extruded; keep NORMAL and a lit material".into())
        }
        (_, 0, 0) => return None,
        (Layout::Quads, 0, torn) => {
            ("quads-removed", format!("its degenerate quads were removed, probably by an optimiser such as Draco; {torn} edges tear when it is extruded"))
        }
        (_, 0, torn) => ("wrong-neighbours", format!("not watertight: {torn} of its listed neighbours do not match its faces")),
        (_, open, _) => ("open-edges", format!("not watertight: {open} edges are open or flipped")),
    };
    Some(Problem { code, message: format!("{}: {cause}", volgen::Place::Mesh(*index, name.clone())) })
}
