//! A mesh as the verifier sees it: which vertices are at one place, and what lies around each face.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::RandomState;

use crate::Mesh;

pub fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The three faces around one with adjacency, each starting with the edge that they share.
pub fn neighbours(&[a, ab, b, bc, c, ca]: &[u32; 6]) -> [[u32; 3]; 3] {
    [[b, a, ab], [c, b, bc], [a, c, ca]]
}

/// The same for equal vectors.
pub fn bits(vector: [f32; 3]) -> [u32; 3] {
    vector.map(|value| (value + 0.0).to_bits())
}

/// For each vertex, the first one that is always at the same place.
pub fn places(mesh: &Mesh) -> Vec<u32> {
    let at_rest = firsts(mesh.positions.iter().copied().map(bits));
    if mesh.rig.is_rigid() {
        return at_rest;
    }
    firsts(at_rest.into_iter().enumerate().map(|(vertex, place)| {
        let skin = mesh.rig.influences(vertex).iter().flat_map(|own| [own.joint.into(), own.weight.to_bits()]);
        (place, mesh.rig.morphs.iter().flat_map(|deltas| bits(deltas[vertex])).chain(skin).collect::<Vec<u32>>())
    }))
}

pub fn placed(places: &[u32], [a, b, c]: [u32; 3]) -> [u32; 3] {
    [places[a as usize], places[b as usize], places[c as usize]]
}

/// For each key, where the first one like it is.
pub fn firsts<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut seen = HashMap::with_hasher(RandomState::default());
    keys.zip(0..).map(|(key, index)| *seen.entry(key).or_insert(index)).collect()
}
