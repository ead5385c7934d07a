//! Says whether each mesh of a shadow file is watertight, and if not, why.

use rayon::prelude::*;
use serde::Serialize;

use super::foreign;
use crate::scene::{Scene, SceneMesh};
use crate::verify::{self, Closure};
use crate::{Detail, Error, Extrusion, Gltf, Layout, Mesh, Place};

/// A reason for a check to fail.
#[derive(Serialize)]
pub struct Problem {
    pub code: &'static str,
    pub message: String,
}

#[derive(Serialize)]
pub struct MeshVerdict {
    index: usize,
    name: Option<String>,
    layout: Layout,
    #[serde(flatten)]
    closure: Closure,
    #[serde(skip)]
    lacks_normals: bool,
}

/// Decodes a shadow file from any tool, and judges its meshes.
pub fn read_shadow(file: &Gltf) -> Result<(Scene<'_>, Vec<MeshVerdict>), Error> {
    // Another tool's quads are known only by their normals.
    let mut scene = file.scene(if file.provenance().is_some() { Detail::Shape } else { Detail::Shading })?;
    let meshes = scene.meshes.par_iter_mut().enumerate();
    let verdicts = meshes
        .flat_map_iter(|(index, mesh)| verdicts(index, mesh, file.rewritten_from() == Some(Layout::Quads)))
        .collect();
    Ok((scene, verdicts))
}

/// volgen's primitives are each closed. Other meshes are judged whole.
fn verdicts(index: usize, mesh: &mut SceneMesh, was_quads: bool) -> Vec<MeshVerdict> {
    let name = mesh.name.clone();
    let judge = |mesh: &Mesh, extrusion: &Extrusion| MeshVerdict {
        index,
        name: name.clone(),
        layout: extrusion.layout(),
        lacks_normals: matches!(extrusion, Extrusion::Quads { normals } if normals.is_empty()),
        closure: verify::closure(mesh, extrusion),
    };
    if mesh.primitives.iter().all(|own| own.extrusion.is_some()) {
        return mesh.primitives.iter().filter_map(|own| Some(judge(&own.mesh, own.extrusion.as_ref()?))).collect();
    }
    let (whole, extrusion) = foreign::adopt(mesh, was_quads);
    vec![judge(&whole, &extrusion)]
}

impl MeshVerdict {
    pub fn leak(&self) -> Option<Problem> {
        let (code, cause) = match (self.layout, self.closure.open_edges, self.closure.torn_edges) {
        _ if self.lacks_normals => {
            ("normals-removed", "its normals were removed, probably by an optimiser, so it cannot be extruded; keep NORMAL and a lit material".into())
        }
        (_, 0, 0) => return None,
        (Layout::Quads, 0, torn) => {
            ("quads-removed", format!("its degenerate quads were removed, probably by an optimiser such as Draco; {torn} edges tear when it is extruded"))
        }
        (_, 0, torn) => ("wrong-neighbours", format!("not watertight: {torn} of its listed neighbours do not match its faces")),
        (_, open, _) => ("open-edges", format!("not watertight: {open} edges are open or flipped")),
    };
        Some(Problem { code, message: format!("{}: {cause}", Place::Mesh(self.index, self.name.clone())) })
    }
}
