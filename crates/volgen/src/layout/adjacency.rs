//! Six indices for each face. Across a border lies the face's own back side, so the far vertex is its own third.

use rayon::prelude::*;

use super::{Extrusion, LaidOut};
use crate::arrays::{self, BLOCK};
use crate::topology::Topology;

pub fn lay_out(topology: Topology) -> LaidOut {
    let surface = &topology.surface;
    let vertices = surface.faces.as_flattened();
    let mut faces = arrays::zeroed::<[u32; 6]>(surface.faces.len() + topology.two_sided.len());
    let (fronts, backs) = faces.split_at_mut(surface.faces.len());
    let blocks =
        fronts.par_chunks_mut(BLOCK).zip(surface.faces.par_chunks(BLOCK)).zip(surface.opposites.par_chunks(BLOCK));
    blocks.for_each(|((fronts, faces), opposites)| {
        for ((front, &[a, b, c]), &[bc, ca, ab]) in fronts.iter_mut().zip(faces).zip(opposites) {
            *front = [a, vertices[ab as usize], b, vertices[bc as usize], c, vertices[ca as usize]];
        }
    });
    arrays::map_into(backs, &topology.two_sided, |&face| {
        let [a, ab, b, bc, c, ca] = fronts[face as usize];
        [a, ca, c, bc, b, ab]
    });
    LaidOut::welded(topology, Extrusion::Adjacency { faces })
}
