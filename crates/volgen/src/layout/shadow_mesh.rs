//! A baked mesh, and the data that each layout adds to it.

use serde::{Deserialize, Serialize};

use crate::{Mesh, Repairs};

/// What kind of renderer a shadow mesh is laid out for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A degenerate quad on each edge, for any vertex shader.
    #[default]
    Quads,
    /// Six indices for each face, for geometry shaders.
    Adjacency,
    /// A list of edges with their opposite corners, for compute shaders and vertex pulling.
    Edges,
    /// The closed mesh alone, for toolchains that add their own quads.
    Hull,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 4] = [Self::Quads, Self::Adjacency, Self::Edges, Self::Hull];
}

/// What a renderer needs, beside the triangles, to find and extrude silhouettes.
#[derive(Clone, Debug, PartialEq)]
pub enum Extrusion {
    /// The triangles include degenerate quads. Extrude each vertex whose face looks away from the light.
    ///
    /// If the mesh deforms, vertices `3k`, `3k + 1` and `3k + 2` are the corners of face `k`.
    Quads {
        /// For each vertex, the unit normal of its face at rest.
        normals: Vec<[f32; 3]>,
    },
    /// Triangles with adjacency, in Direct3D and OpenGL order.
    Adjacency {
        /// For each face, its corners at the even places, each followed by the vertex across the edge that it starts.
        faces: Vec<[u32; 6]>,
    },
    /// A list of edges.
    Edges {
        /// `[a, b, c, d]` for the edge between the faces `a b c` and `b a d`.
        edges: Vec<[u32; 4]>,
        /// How many edges, at the end of the list, lie within a sheet and stand for its back side too.
        doubled_edges: usize,
        /// How many triangles, at the end of the list, are the back sides of sheets.
        back_faces: usize,
    },
    /// Nothing: the renderer finds neighbours itself.
    Hull,
}

impl Extrusion {
    /// The layout that this belongs to.
    pub fn layout(&self) -> Layout {
        match self {
            Self::Quads { .. } => Layout::Quads,
            Self::Adjacency { .. } => Layout::Adjacency,
            Self::Edges { .. } => Layout::Edges,
            Self::Hull => Layout::Hull,
        }
    }
}

/// A watertight mesh whose stencil shadow equals the ray-traced shadow of its source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShadowMesh {
    /// The triangles to draw, and how they deform.
    pub mesh: Mesh<'static>,
    /// The data of the layout.
    pub extrusion: Extrusion,
    /// For each vertex, the source vertex that it copies.
    pub sources: Vec<u32>,
    /// The number of faces, back sides included and degenerate quads aside.
    pub faces: usize,
    /// What was wrong with the source.
    pub repairs: Repairs,
}
