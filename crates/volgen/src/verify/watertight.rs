//! Watertightness: every directed edge has an opposite, by position. Strict two-manifoldness is stronger.

use serde::Serialize;

use super::balance::{Odd, odd_edges, odd_keys};
use super::faces::{bits, edges, firsts, neighbours, placed, places};
use crate::{Extrusion, Mesh};

/// How well a mesh is closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Closure {
    /// Edges whose faces do not balance: as many must run one way along it as the other.
    pub open_edges: usize,
    /// Further edges that open when the layout is extruded: a quad is missing, or a neighbour is listed wrongly.
    pub torn_edges: usize,
    /// Edges with more than two faces. A watertight mesh may have them.
    pub non_manifold_edges: usize,
}

impl Closure {
    /// Whether the mesh, and every volume extruded from it, is closed.
    pub fn is_watertight(&self) -> bool {
        self.open_edges == 0 && self.torn_edges == 0
    }
}

/// Checks one mesh. Vertices are at the same place only if they also move alike.
pub fn closure(mesh: &Mesh, extrusion: &Extrusion) -> Closure {
    let places = &places(mesh)[..];
    let faces = mesh.faces().iter().map(|&face| placed(places, face));
    let torn_edges = || match extrusion {
        Extrusion::Quads { normals } => parting_edges(mesh, normals, places),
        Extrusion::Adjacency { faces: listed } => mismatches(faces.clone(), listed.iter().flat_map(neighbours), places),
        Extrusion::Edges { edges, doubled_edges, .. } => {
            let backs = edges[edges.len() - doubled_edges..].iter().map(|&[a, b, c, d]| [b, a, c, d]);
            let listed = edges.iter().copied().chain(backs).flat_map(|[a, b, c, d]| [[a, b, c], [b, a, d]]);
            mismatches(faces.clone(), listed, places)
        }
        Extrusion::Hull => 0,
    };
    let uncollapsed = faces.clone().filter(|&[a, b, c]| a != b && b != c && c != a);
    let (odd, torn_edges) = rayon::join(|| odd_edges(places.len(), uncollapsed.flat_map(edges)), torn_edges);
    let open_edges = unbalanced(&odd);
    Closure {
        open_edges,
        torn_edges: if open_edges > 0 && matches!(extrusion, Extrusion::Quads { .. }) { 0 } else { torn_edges },
        non_manifold_edges: odd.iter().filter(|edge| edge.votes > 2).count(),
    }
}

fn unbalanced(keys: &[Odd]) -> usize {
    keys.iter().filter(|key| key.net != 0).count()
}

/// Compares each half-edge and its opposite corner, as the faces have them, with what a layout lists.
fn mismatches(
    faces: impl Iterator<Item = [u32; 3]> + Clone,
    listed: impl Iterator<Item = [u32; 3]> + Clone,
    places: &[u32],
) -> usize {
    let actual = faces.flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]).map(|key| (key, true));
    unbalanced(&odd_keys(places.len(), actual.chain(listed.map(|key| (placed(places, key), false)))))
}

/// Vertices are extruded together only if they share their place and their normal. Every other pair can part.
fn parting_edges(mesh: &Mesh, normals: &[[f32; 3]], places: &[u32]) -> usize {
    let all = mesh.faces().iter().flat_map(|&face| edges(face));
    let with_length = all.filter(|&[a, b]| places[a as usize] != places[b as usize]);
    let by_vertex = unbalanced(&odd_edges(places.len(), with_length.clone()));
    // A deforming face with vertices of its own is extruded by its posed plane, whatever its normal.
    let has_own_vertices = (0..places.len() as u32).eq(mesh.indices.iter().copied().take(places.len()));
    if by_vertex == 0 || has_own_vertices && !mesh.rig.is_rigid() {
        return by_vertex;
    }
    let normal = |vertex: usize| bits(normals.get(vertex).copied().unwrap_or_default());
    let classes = firsts(places.iter().enumerate().map(|(vertex, place)| (place, normal(vertex))));
    unbalanced(&odd_edges(places.len(), with_length.map(|edge| edge.map(|vertex| classes[vertex as usize]))))
}
