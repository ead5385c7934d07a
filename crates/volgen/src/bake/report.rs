//! What a bake did to each mesh.

use serde::Serialize;

use crate::scene::SceneMesh;
use crate::{Repairs, ShadowMesh};

/// The counts of one mesh, before and after.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MeshReport {
    /// The index of the mesh in the source.
    pub index: usize,
    /// Its name.
    pub name: Option<String>,
    /// The source's vertices, in the primitives that cast.
    pub source_vertices: usize,
    /// The source's triangles, likewise.
    pub source_triangles: usize,
    /// The vertices written.
    pub vertices: usize,
    /// The faces written, back sides included and degenerate quads aside.
    pub faces: usize,
    /// All triangles written.
    pub triangles: usize,
    /// What was put right.
    pub repairs: Repairs,
}

impl MeshReport {
    pub(super) fn of_source((index, mesh): (usize, &SceneMesh)) -> Self {
        Self {
            index,
            name: mesh.name.clone(),
            source_vertices: mesh.primitives.iter().map(|own| own.mesh.positions.len()).sum(),
            source_triangles: mesh.primitives.iter().map(|own| own.mesh.faces().len()).sum(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, shadow: &ShadowMesh) {
        self.repairs += shadow.repairs;
        if shadow.faces > 0 {
            self.vertices += shadow.mesh.positions.len();
            self.faces += shadow.faces;
            self.triangles += shadow.mesh.faces().len();
        }
    }
}
