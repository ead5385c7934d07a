//! Watertightness: every directed edge has an opposite, by position. Strict two-manifoldness is stronger.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use serde::Serialize;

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
    let places = places(mesh);
    let placed = |face: [u32; 3]| face.map(|vertex| places[vertex as usize]);
    let faces = || mesh.faces().iter().map(|&face| placed(face)).filter(|&[a, b, c]| a != b && b != c && c != a);
    let by_place = balance(faces().flat_map(edges), 3 * faces().count() / 2);
    let open_edges = by_place.values().filter(|edge| edge.net != 0).count();

    // Each half-edge with its opposite corner, as the faces have it, less what the layout says.
    let mismatches = |listed: &mut dyn Iterator<Item = [u32; 3]>| {
        let mut counts: HashMap<[u32; 3], i32, RandomState> = HashMap::default();
        faces()
            .flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
            .for_each(|key| *counts.entry(key).or_default() += 1);
        listed.for_each(|key| *counts.entry(placed(key)).or_default() -= 1);
        counts.values().filter(|&&count| count != 0).count()
    };
    let torn_edges = match extrusion {
        Extrusion::Quads { normals } => {
            // Vertices of one class are extruded together. Every other pair can part.
            let has_own_vertices = (0..places.len() as u32).eq(mesh.indices.iter().copied().take(places.len()));
            let classes = classes(places.len(), |vertex, key| {
                key.extend((has_own_vertices && !mesh.rig.is_rigid()).then_some(vertex as u32));
                key.push(places[vertex]);
                key.extend(normals.get(vertex).unwrap_or(&[0.0; 3]).map(|value| (value + 0.0).to_bits()));
            });
            let with_length = mesh
                .faces()
                .iter()
                .flat_map(|&face| edges(face))
                .filter(|&[a, b]| places[a as usize] != places[b as usize]);
            let by_class =
                balance(with_length.map(|edge| edge.map(|vertex| classes[vertex as usize])), 3 * by_place.len());
            if open_edges > 0 { 0 } else { by_class.values().filter(|edge| edge.net != 0).count() }
        }
        Extrusion::Adjacency { faces } => {
            mismatches(&mut faces.iter().flat_map(|&[a, ab, b, bc, c, ca]| [[b, a, ab], [c, b, bc], [a, c, ca]]))
        }
        Extrusion::Edges { edges, doubled_edges, .. } => {
            let backs = edges[edges.len() - doubled_edges..].iter().map(|&[a, b, c, d]| [b, a, c, d]);
            mismatches(&mut edges.iter().copied().chain(backs).flat_map(|[a, b, c, d]| [[a, b, c], [b, a, d]]))
        }
        Extrusion::Hull => 0,
    };
    Closure { open_edges, torn_edges, non_manifold_edges: by_place.values().filter(|edge| edge.faces > 2).count() }
}

#[derive(Default)]
pub(super) struct Traffic {
    /// Faces that run from the lower vertex to the higher, less those that run back.
    pub net: i32,
    faces: u32,
}

pub(super) fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

pub(super) fn balance(
    directed: impl Iterator<Item = [u32; 2]>,
    expected: usize,
) -> HashMap<[u32; 2], Traffic, RandomState> {
    let mut edges = HashMap::<_, Traffic, _>::with_capacity_and_hasher(expected, RandomState::default());
    for [from, to] in directed {
        let edge = edges.entry([from.min(to), from.max(to)]).or_default();
        edge.net += if from < to { 1 } else { -1 };
        edge.faces += 1;
    }
    edges
}

/// For each vertex, the first one that is always at the same place.
pub(super) fn places(mesh: &Mesh) -> Vec<u32> {
    classes(mesh.positions.len(), |vertex, key| {
        let vectors = [mesh.positions[vertex]].into_iter().chain(mesh.rig.morphs.iter().map(|deltas| deltas[vertex]));
        key.extend(vectors.flatten().map(|value| (value + 0.0).to_bits()));
        key.extend(mesh.rig.influences(vertex).iter().flat_map(|own| [own.joint.into(), own.weight.to_bits()]));
    })
}

/// For each vertex, the first one with the same key. All keys have the same length.
fn classes(count: usize, write_key: impl Fn(usize, &mut Vec<u32>)) -> Vec<u32> {
    let mut keys = Vec::new();
    (0..count).for_each(|vertex| write_key(vertex, &mut keys));
    let mut firsts = HashMap::with_capacity_and_hasher(count, RandomState::default());
    (0..)
        .zip(keys.chunks((keys.len() / count.max(1)).max(1)))
        .map(|(vertex, key)| *firsts.entry(key).or_insert(vertex))
        .collect()
}
