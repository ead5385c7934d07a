//! Opens the small closed patches at junctions that pass through themselves.
//!
//! Such patches arise by chance in triangle soup, and enclose pockets that are inside out. The test is quadratic,
//! and larger patches are modelled solids whose pockets are small and hidden.

use glam::DVec3;

use super::Surface;
use super::patch::Patches;
use crate::arrays;

const MAX_FACES: u32 = 64;

pub fn open_tangles(surface: &Surface, junctions: &[Vec<u32>], patches: &mut Patches) {
    let mut suspect = vec![false; if junctions.is_empty() { 0 } else { patches.regions.count }];
    for (patch, _) in junctions.iter().flatten().map(|&corner| patches.of_corner(corner)) {
        suspect[patch as usize] = !patches.is_open(patch) && patches.faces(patch) <= MAX_FACES;
    }
    if !suspect.contains(&true) {
        return;
    }
    let patch_of = |face: u32| patches.of_corner(3 * face).0;
    let mut faces = arrays::filter(surface.faces.len(), |face| suspect[patch_of(face as u32) as usize]);
    faces.sort_by_key(|&face| patch_of(face));
    let tangled = faces.chunk_by(|&a, &b| patch_of(a) == patch_of(b)).filter(|faces| crosses_itself(surface, faces));
    let tangled: Vec<u32> = tangled.map(|faces| patch_of(faces[0])).collect();
    tangled.into_iter().for_each(|patch| patches.open(patch));
}

fn crosses_itself(surface: &Surface, faces: &[u32]) -> bool {
    let edges = faces.iter().flat_map(|face| 3 * face..3 * face + 3).map(|corner| surface.edge(corner));
    let edges: Vec<_> =
        edges.filter(|[a, b]| a < b).map(|edge| (edge, edge.map(|vertex| surface.point(vertex)))).collect();
    faces.iter().any(|&face| {
        let (vertices, normal) = (surface.faces[face as usize], surface.normal(face as usize));
        let corners = vertices.map(|vertex| surface.point(vertex));
        let straddles = |[p, q]: [DVec3; 2]| normal.dot(p - corners[0]) * normal.dot(q - corners[0]) < 0.0;
        edges.iter().any(|&([a, b], ends)| {
            straddles(ends) && !vertices.contains(&a) && !vertices.contains(&b) && pierces(ends, corners)
        })
    })
}

/// Whether the line through two points meets a triangle.
fn pierces([p, q]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> bool {
    let turns = [(a, b), (b, c), (c, a)].map(|(from, to)| (q - p).dot((from - p).cross(to - p)));
    turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
}
