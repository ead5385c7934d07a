//! Finds and removes the faces that add nothing to a shadow.

use glam::DVec3;
use rayon::prelude::*;

use super::Surface;
use super::pair::Irregular;
use crate::arrays;

pub fn is_collapsed([a, b, c]: [u32; 3]) -> bool {
    (a == b) | (b == c) | (c == a)
}

/// Faces that repeat an earlier one with the same winding. Reversed copies stay: they may each close a solid.
pub fn duplicates(surface: &Surface, irregular: &Irregular) -> Vec<u32> {
    let mut repeats = Vec::new();
    let mut keys = Vec::new();
    for corners in irregular.flipped.iter().map(|pair| &pair[..]).chain(irregular.junctions.iter().map(Vec::as_slice)) {
        keys.clear();
        keys.extend(corners.iter().map(|&corner| ((surface.edge(corner)[0], surface.vertex(corner)), corner / 3)));
        keys.sort_unstable();
        repeats.extend(keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1));
    }
    repeats.sort_unstable();
    repeats.dedup();
    repeats
}

/// Faces with no area on a border. Those within a surface stay, since they seal T-junctions.
pub fn border_slivers(surface: &Surface, borders: &[u32]) -> Vec<u32> {
    let faces = borders.par_iter().with_min_len(arrays::BLOCK).map(|corner| corner / 3);
    faces.filter(|&face| surface.normal(face as usize) == DVec3::ZERO).collect()
}

/// Removes the listed faces, and any that have collapsed.
pub fn remove<'a>(faces: &mut Vec<[u32; 3]>, unwanted: impl Iterator<Item = &'a u32>) {
    unwanted.for_each(|&face| faces[face as usize] = [0; 3]);
    faces.retain(|&face| !is_collapsed(face));
}
