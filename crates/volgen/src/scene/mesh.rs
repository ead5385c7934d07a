//! Meshes, as lists of primitives.

use crate::{Extrusion, Mesh};

/// A mesh that nodes can draw.
#[derive(Clone)]
#[non_exhaustive]
pub struct SceneMesh<'a> {
    /// Its name.
    pub name: Option<String>,
    /// Its primitives that have triangles.
    pub primitives: Vec<Primitive<'a>>,
}

impl<'a> SceneMesh<'a> {
    /// All its primitives as one mesh.
    pub fn joined(&self) -> Mesh<'a> {
        Mesh::concat(self.primitives.iter().map(|primitive| primitive.mesh.clone()))
    }
}

/// Triangles with one material.
#[derive(Clone)]
#[non_exhaustive]
pub struct Primitive<'a> {
    /// The geometry.
    pub mesh: Mesh<'a>,
    /// An index into [`Scene::materials`](super::Scene::materials).
    pub material: usize,
    /// Vertex normals; empty if there are none or they were not asked for.
    pub normals: Vec<[f32; 3]>,
    /// Coordinates in the material's texture, after its transform; empty likewise.
    pub uvs: Vec<[f32; 2]>,
    /// The alpha of the vertex colours; empty likewise.
    pub alphas: Vec<f32>,
    /// The layout's data, in a shadow file that volgen wrote.
    pub extrusion: Option<Extrusion>,
}
