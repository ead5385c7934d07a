//! The arrays that every layout ends in.

use rayon::prelude::*;

use super::Extrusion;
use crate::arrays::{self, BLOCK};
use crate::topology::{Surface, Topology};

pub struct LaidOut {
    pub positions: Vec<[f32; 3]>,
    pub sources: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    pub extrusion: Extrusion,
}

impl LaidOut {
    /// The closed mesh over the welded vertices.
    pub fn welded(mut topology: Topology, extrusion: Extrusion) -> Self {
        topology.surface.opposites = Vec::new();
        let triangles = topology.take_closed_faces();
        Self { positions: topology.surface.positions, sources: topology.surface.sources, triangles, extrusion }
    }

    /// Triangles over `vertices`, each of which copies a welded one.
    pub fn split(surface: Surface, mut vertices: Vec<u32>, triangles: Vec<[u32; 3]>, extrusion: Extrusion) -> Self {
        drop((surface.faces, surface.opposites));
        let positions = arrays::gather(&surface.positions, &vertices);
        vertices.par_iter_mut().with_min_len(BLOCK).for_each(|vertex| *vertex = surface.sources[*vertex as usize]);
        Self { positions, sources: vertices, triangles, extrusion }
    }
}
