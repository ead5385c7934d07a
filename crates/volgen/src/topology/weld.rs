//! Joins vertices whose position and deformation are identical, and drops the faces that collapse.
//!
//! This is where input is validated. Welded vertices keep the order of their first copies.

use std::hint::{black_box, select_unpredictable};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::Surface;
use super::prune::is_collapsed;
use crate::arrays::{self, BLOCK};
use crate::{Mesh, MeshError, limits};

/// Table slots fetched together, so that their cache misses overlap.
const BATCH: usize = 256;
/// A table with fewer slots stays in the cache.
const CACHED_SLOTS: usize = 1 << 17;

pub fn weld(mesh: &Mesh) -> Result<Surface, MeshError> {
    if !mesh.indices.len().is_multiple_of(3) {
        return Err(MeshError::PartialTriangle { indices: mesh.indices.len() });
    }
    if mesh.faces().len() > limits::TRIANGLES || mesh.positions.len() > limits::VERTICES {
        return Err(MeshError::TooLarge);
    }
    if !mesh.rig.fits(mesh.positions.len()) {
        return Err(MeshError::RigMismatch);
    }
    let (hashes, size) = hash_vertices(mesh)?;
    let originals = find_originals(mesh, &hashes);
    let (numbers, sources) = number_vertices(originals, hashes);
    let faces = renumber_faces(mesh.faces(), &numbers)?;
    Ok(Surface { positions: arrays::gather(&mesh.positions, &sources), sources, faces, opposites: Vec::new(), size })
}

/// A hash of each vertex, and the size of the mesh.
fn hash_vertices(mesh: &Mesh) -> Result<(Vec<u32>, f32), MeshError> {
    let mut hashes = arrays::zeroed::<u32>(mesh.positions.len());
    let empty = (Vec3A::MAX, Vec3A::MIN, Vec3A::ZERO);
    let blocks = hashes.par_chunks_mut(BLOCK).zip(mesh.positions.par_chunks(BLOCK)).enumerate();
    let (low, high, zero) = blocks
        .map(|(block, (hashes, positions))| {
            let (mut low, mut high, mut zero) = empty;
            for (hash, &position) in hashes.iter_mut().zip(positions) {
                // Adding zero turns -0 into 0; multiplying by it keeps only infinities and NaNs.
                let point = Vec3A::from(position) + Vec3A::ZERO;
                (low, high, zero) = (low.min(point), high.max(point), zero + point * 0.0);
                *hash = mix(point.to_array().map(f32::to_bits));
            }
            if !mesh.rig.is_rigid() {
                for (vertex, hash) in (block * BLOCK..).zip(hashes) {
                    *hash ^= (mesh.rig.hash(vertex) >> 32) as u32;
                }
            }
            (low, high, zero)
        })
        .reduce(|| empty, |a, b| (a.0.min(b.0), a.1.max(b.1), a.2 + b.2));
    if zero.is_nan() {
        let vertex = mesh.positions.iter().take_while(|&&position| Vec3::from(position).is_finite()).count();
        return Err(MeshError::NonFinite { vertex });
    }
    Ok((hashes, (high - low).max_element().clamp(0.0, f32::MAX)))
}

/// Hashes three words by one folded multiplication.
#[inline]
pub fn mix([x, y, z]: [u32; 3]) -> u32 {
    let left = (u64::from(x) << 32 | u64::from(y)) ^ 0x9E37_79B9_7F4A_7C15;
    let product = u128::from(left) * u128::from(u64::from(z) ^ 0xD1B5_4A32_D192_ED03);
    (((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
}

/// For each vertex, how far back its first copy lies; zero for a first copy.
///
/// Each thread owns a range of hashes and an open-address table for it, and visits its vertices in order.
fn find_originals(mesh: &Mesh, hashes: &[u32]) -> Vec<AtomicU32> {
    let positions: &[[f32; 3]] = &mesh.positions;
    let rig = (!mesh.rig.is_rigid()).then_some(&mesh.rig);
    let distances = arrays::zeroed::<AtomicU32>(hashes.len());
    let owners = hashes.len().div_ceil(arrays::share(hashes.len())) as u32;
    let owner_of = |hash: u32| ((u64::from(hash) * u64::from(owners)) >> 32) as u32;
    // An entry holds a vertex number plus one, below as many bits of its hash as there is room for.
    let vertex_bits = u32::BITS - (hashes.len() as u32).leading_zeros();
    let vertex_mask = (1u32 << vertex_bits) - 1;

    (0..owners).into_par_iter().for_each(|owner| {
        let owned = if owners == 1 { hashes.len() } else { hashes.iter().filter(|&&h| owner_of(h) == owner).count() };
        let mut table = arrays::zeroed::<u32>((2 * owned).max((8 * owned).min(CACHED_SLOTS / 2)));
        let slots = table.len();
        let home = |hash: u32| ((u64::from(hash.wrapping_mul(owners)) * slots as u64) >> 32) as usize;
        let unshared = AtomicU32::new(0);
        let mut batch = [(0u32, 0u32); BATCH];
        for (index, hashes) in hashes.chunks(BATCH).enumerate() {
            let mut len = 0;
            for (vertex, &hash) in ((index * BATCH) as u32..).zip(hashes) {
                batch[len % BATCH] = (vertex, hash);
                len += usize::from(owner_of(hash) == owner);
            }
            if slots > CACHED_SLOTS {
                black_box(batch[..len].iter().fold(0, |sum, &(_, hash)| sum ^ table[home(hash)]));
            }
            for &(vertex, hash) in &batch[..len] {
                let own_entry = hash << vertex_bits | (vertex + 1);
                let [x, y, z] = positions[vertex as usize];
                let mut slot = home(hash);
                loop {
                    // An empty slot is taken as holding this vertex, so that new and repeated ones share a path.
                    let entry = select_unpredictable(table[slot] == 0, own_entry, table[slot]);
                    let original = (entry & vertex_mask) - 1;
                    if entry ^ own_entry <= vertex_mask
                        && positions[original as usize] == [x, y, z]
                        && rig.is_none_or(|rig| rig.moves_alike(original as usize, vertex as usize, 0.0))
                    {
                        table[slot] = entry;
                        select_unpredictable(original == vertex, &unshared, &distances[vertex as usize])
                            .store(vertex - original, Relaxed);
                        break;
                    }
                    slot = if slot + 1 == slots { 0 } else { slot + 1 };
                }
            }
        }
    });
    distances
}

/// The welded number of each vertex, and the first copy of each welded vertex. `ranks` is scratch space.
fn number_vertices(distances: Vec<AtomicU32>, mut ranks: Vec<u32>) -> (Vec<u32>, Vec<u32>) {
    let mut numbers: Vec<u32> = distances.into_iter().map(AtomicU32::into_inner).collect();
    let counts: Vec<usize> = numbers.par_chunks(BLOCK).map(|d| d.iter().filter(|&&d| d == 0).count()).collect();
    let mut sources = arrays::zeroed::<u32>(counts.iter().sum());
    let blocks = numbers.par_chunks(BLOCK).zip(ranks.par_chunks_mut(BLOCK)).zip(arrays::split(&mut sources, &counts));
    blocks.enumerate().for_each(|(block, ((distances, ranks), (base, sources)))| {
        let mut len = 0;
        for ((vertex, &distance), rank) in ((block * BLOCK) as u32..).zip(distances).zip(ranks) {
            *rank = (base + len) as u32;
            if let Some(source) = sources.get_mut(len) {
                *source = vertex;
            }
            len += usize::from(distance == 0);
        }
    });
    numbers.par_chunks_mut(BLOCK).enumerate().for_each(|(block, numbers)| {
        (block * BLOCK..).zip(numbers).for_each(|(vertex, number)| *number = ranks[vertex - *number as usize]);
    });
    (numbers, sources)
}

fn renumber_faces(input: &[[u32; 3]], numbers: &[u32]) -> Result<Vec<[u32; 3]>, MeshError> {
    let mut faces = arrays::zeroed::<[u32; 3]>(input.len());
    let blocks = faces.par_chunks_mut(BLOCK).zip(input.par_chunks(BLOCK));
    let collapsed = blocks.map(|(faces, input)| {
        let mut collapsed = false;
        for (face, &[a, b, c]) in faces.iter_mut().zip(input) {
            *face = [*numbers.get(a as usize)?, *numbers.get(b as usize)?, *numbers.get(c as usize)?];
            collapsed |= is_collapsed(*face);
        }
        Some(collapsed)
    });
    let Some(collapsed) = collapsed.try_reduce(|| false, |a, b| Some(a | b)) else {
        let indices = input.as_flattened();
        let at = indices.iter().take_while(|&&index| (index as usize) < numbers.len()).count();
        return Err(MeshError::IndexOutOfRange { triangle: at / 3, index: indices[at], vertices: numbers.len() });
    };
    if collapsed {
        faces.retain(|&face| !is_collapsed(face));
    }
    Ok(faces)
}
