//! Splits a shadow mesh into parts that are each closed, so that each can be culled and counted in its own way.

use std::ops::Range;

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;
use volgen::Extrusion;
use volgen::scene::Primitive;

use super::layers;
use crate::bounds::Extent;

/// Smaller pieces are joined to the next, to fill a workgroup.
const MIN_EDGES: usize = 48;

/// Some connected pieces of a mesh. The ranges index the items that [`split`] appends.
pub struct Part {
    pub edges: Range<usize>,
    pub doubled_edges: Range<usize>,
    /// For a part that is all sheets, only one side of each.
    pub faces: Range<usize>,
    pub is_sheet: bool,
    pub extent: Extent,
    /// How many of its faces one ray of light may enter.
    pub layers: u32,
}

#[derive(Default)]
struct Piece {
    edges: [Vec<[u32; 4]>; 2],
    /// Fronts and back sides.
    faces: [Vec<[u32; 3]>; 2],
}

impl Piece {
    fn is_sheet(&self) -> bool {
        self.faces[0].len() == self.faces[1].len()
    }

    fn edge_count(&self) -> usize {
        self.edges[0].len() + self.edges[1].len()
    }
}

/// Appends the edges and faces of a primitive in the `edges` layout to `items`, part by part.
pub fn split(primitive: &Primitive, items: &mut Vec<[u32; 4]>) -> Vec<Part> {
    let mesh = &primitive.mesh;
    let pieces = pieces(primitive);
    let layers: Vec<u32> = pieces.par_iter().map(|piece| layers::estimate(&mesh.positions, &piece.faces)).collect();
    let mut groups: Vec<(Piece, u32)> = Vec::new();
    for (piece, layers) in pieces.into_iter().zip(layers) {
        match groups.last_mut() {
            Some((group, total))
                if group.edge_count().max(piece.edge_count()) < MIN_EDGES && group.is_sheet() == piece.is_sheet() =>
            {
                group.edges.iter_mut().zip(piece.edges).for_each(|(group, own)| group.extend(own));
                group.faces.iter_mut().zip(piece.faces).for_each(|(group, own)| group.extend(own));
                *total += layers;
            }
            _ => groups.push((piece, layers)),
        }
    }
    let mut append = |list: &mut dyn Iterator<Item = [u32; 4]>| {
        let start = items.len();
        items.extend(list);
        start..items.len()
    };
    let part = |(piece, layers): (Piece, u32)| {
        let sides = if piece.is_sheet() { &piece.faces[..1] } else { &piece.faces };
        Part {
            edges: append(&mut piece.edges[0].iter().copied()),
            doubled_edges: append(&mut piece.edges[1].iter().copied()),
            faces: append(&mut sides.iter().flatten().map(|&[a, b, c]| [a, b, c, a])),
            is_sheet: piece.is_sheet(),
            extent: Extent::new(mesh, sides.iter().flatten().flatten().map(|&vertex| vertex as usize)),
            layers,
        }
    };
    groups.into_iter().filter(|(piece, _)| piece.faces.iter().any(|side| !side.is_empty())).map(part).collect()
}

/// The edges and faces of each set of connected vertices.
fn pieces(primitive: &Primitive) -> Vec<Piece> {
    let Some(Extrusion::Edges { edges, doubled_edges, back_faces }) = &primitive.extrusion else { return Vec::new() };
    let mut sets = UnionFind::<u32>::new(primitive.mesh.positions.len());
    edges.iter().for_each(|edge| _ = sets.union(edge[0], edge[1]));
    let (mut piece_of, mut pieces) = (sets.into_labeling(), Vec::new());
    let mut numbers = vec![None; piece_of.len()];
    for label in &mut piece_of {
        *label = *numbers[*label as usize].get_or_insert_with(|| {
            pieces.push(Piece::default());
            pieces.len() as u32 - 1
        });
    }
    for (index, &edge) in edges.iter().enumerate() {
        pieces[piece_of[edge[0] as usize] as usize].edges[usize::from(index >= edges.len() - doubled_edges)].push(edge);
    }
    let faces = primitive.mesh.faces();
    for (index, &face) in faces.iter().enumerate() {
        pieces[piece_of[face[0] as usize] as usize].faces[usize::from(index >= faces.len() - back_faces)].push(face);
    }
    pieces
}
