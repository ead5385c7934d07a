//! Joins vertices whose position and deformation are identical, and drops the faces that collapse.
//!
//! This is where input is validated. Welded vertices keep the order of their first copies.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::Surface;
use super::prune::is_collapsed;
use super::table::{Entries, home, mix};
use crate::arrays::{self, BLOCK};
use crate::{Mesh, MeshError, limits};

/// Table slots fetched together, so that their cache misses overlap.
const BATCH: usize = 256;
/// A table with fewer slots stays in the cache.
const CACHED_SLOTS: usize = 1 << 16;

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

/// For each vertex, how far back its first copy lies; zero for a first copy.
///
/// Each thread owns a range of hashes and a table for it, and visits its vertices in order.
fn find_originals(mesh: &Mesh, hashes: &[u32]) -> Vec<AtomicU32> {
    let distances = arrays::zeroed::<AtomicU32>(hashes.len());
    let owners = hashes.len().div_ceil(arrays::share(hashes.len())) as u32;
    let owner_of = |hash: u32| ((u64::from(hash) * u64::from(owners)) >> 32) as u32;
    (0..owners).into_par_iter().for_each(|owner| {
        let owned =
            if owners == 1 { hashes.len() } else { hashes.iter().filter(|&&hash| owner_of(hash) == owner).count() };
        let mut table = arrays::zeroed::<u32>((2 * owned).max((4 * owned).min(CACHED_SLOTS)));
        if owners == 1 && table.len() <= CACHED_SLOTS {
            return insert(mesh, &mut table, (0..).zip(hashes.iter().copied()), &distances);
        }
        let mut batch = [(0u32, 0u32); BATCH];
        for (first, hashes) in (0..).step_by(BATCH).zip(hashes.chunks(BATCH)) {
            let mut len = 0;
            for (vertex, &hash) in (first..).zip(hashes) {
                batch[len % BATCH] = (vertex, hash.wrapping_mul(owners));
                len += usize::from(owner_of(hash) == owner);
            }
            arrays::touch(batch[..len].iter().map(|&(_, hash)| table[home(hash, table.len())]));
            insert(mesh, &mut table, batch[..len].iter().copied(), &distances);
        }
    });
    distances
}

/// Looks up vertices, each with its hash, in an open-address table, and adds those that are new.
#[inline(never)]
fn insert(mesh: &Mesh, table: &mut [u32], vertices: impl Iterator<Item = (u32, u32)>, distances: &[AtomicU32]) {
    let positions: &[[f32; 3]] = &mesh.positions;
    let (distances, unshared) = (&distances[..positions.len()], AtomicU32::new(0));
    let rig = (!mesh.rig.is_rigid()).then_some(&mesh.rig);
    let entries = Entries::new(positions.len());
    for (vertex, hash) in vertices {
        let own_entry = entries.pack(hash, vertex);
        let mut slot = home(hash, table.len());
        loop {
            // An empty slot is taken as holding this vertex, so that new and repeated ones share a path.
            let entry = select_unpredictable(table[slot] == 0, own_entry, table[slot]);
            if let Some(original) = entries.candidate(entry, own_entry)
                && positions[original as usize] == positions[vertex as usize]
                && rig.is_none_or(|rig| rig.moves_alike(original as usize, vertex as usize, 0.0))
            {
                table[slot] = entry;
                // Not writing zeros keeps threads off each other's cache lines.
                select_unpredictable(original == vertex, &unshared, &distances[vertex as usize])
                    .store(vertex - original, Relaxed);
                break;
            }
            slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
        }
    }
}

/// The welded number of each vertex, and the first copy of each welded vertex. `ranks` is scratch space.
fn number_vertices(distances: Vec<AtomicU32>, mut ranks: Vec<u32>) -> (Vec<u32>, Vec<u32>) {
    let mut numbers: Vec<u32> = distances.into_iter().map(AtomicU32::into_inner).collect();
    let count = |distances: &[u32]| distances.iter().map(|&distance| u32::from(distance == 0)).sum::<u32>() as usize;
    let counts: Vec<usize> = numbers.par_chunks(BLOCK).map(count).collect();
    let mut sources = arrays::zeroed::<u32>(counts.iter().sum());
    let blocks = numbers.par_chunks(BLOCK).zip(ranks.par_chunks_mut(BLOCK)).zip(arrays::split(&mut sources, &counts));
    blocks.enumerate().for_each(|(block, ((distances, ranks), (base, sources)))| {
        let mut len = 0;
        for (index, (&distance, rank)) in distances.iter().zip(ranks).enumerate() {
            let Some(source) = sources.get_mut(len) else { break };
            (*rank, *source) = ((base + len) as u32, (block * BLOCK + index) as u32);
            len += usize::from(distance == 0);
        }
    });
    let ranks = &ranks[..];
    numbers.par_chunks_mut(BLOCK).enumerate().for_each(move |(block, numbers)| {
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
