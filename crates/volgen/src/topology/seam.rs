//! Joins boundary vertices that differ by rounding alone.
//!
//! A vertex moves by at most 7e-6 of the mesh's size, and by far less than the size of its own face.

use glam::{IVec3, Vec3A};

use super::Surface;
use super::table::{Entries, home, mix};
use crate::{Rig, arrays};

/// The farthest move along an axis, as a share of the mesh's size.
const TOLERANCE: f32 = 4e-6;
/// The farthest move as a share of the face's size, which protects small details of a large mesh.
const FACE_TOLERANCE: f32 = 1.0 / 64.0;
/// Grid cells are this many tolerances wide, so that few searches cross into another cell.
const CELL_WIDTH: f32 = 48.0;
/// Bounds the work in a crowded cell. A join that is missed costs a back side, not a wrong shadow.
const MAX_PROBES: usize = 24;
/// Table slots fetched together, so that their cache misses overlap.
const BATCH: usize = 128;

/// Pairs of a vertex and the earlier one that it joins.
pub fn find(surface: &Surface, borders: &[u32], rig: &Rig) -> Vec<[u32; 2]> {
    if borders.is_empty() {
        return Vec::new();
    }
    let point = |vertex: u32| Vec3A::from(surface.positions[vertex as usize]);
    let candidates = boundary_vertices(surface, borders);
    let tolerance = TOLERANCE * surface.size;
    // The offset keeps cell numbers positive, and round coordinates away from cell walls.
    let (origin, scale) = (point(0) - 1.061_803 * surface.size, 1.0 / (CELL_WIDTH * tolerance));
    let cell = |point: Vec3A| ((point - origin) * scale).as_ivec3();

    let (slots, entries) = (3 * candidates.len(), Entries::new(surface.positions.len()));
    let mut table = arrays::zeroed::<u32>(slots + MAX_PROBES);
    let hash = |cell: IVec3| mix(cell.as_uvec3().into());
    let mut joins = Vec::new();
    let mut hashes = [0; BATCH];
    for batch in candidates.chunks(BATCH) {
        hashes.iter_mut().zip(batch).for_each(|(own, &[vertex, _])| *own = hash(cell(point(vertex))));
        arrays::touch(hashes[..batch.len()].iter().map(|&hash| table[home(hash, slots)]));
        for (&[vertex, face], &own_hash) in batch.iter().zip(&hashes) {
            let here = point(vertex);
            let matches = |other: u32| {
                let gap = (point(other) - here).abs().max_element();
                let source = |vertex: u32| surface.sources[vertex as usize] as usize;
                gap <= tolerance
                    && surface.faces[face as usize].iter().any(|&v| gap <= FACE_TOLERANCE * point(v).distance(here))
                    && rig.moves_alike(source(vertex), source(other), tolerance)
            };
            let search = |hash: u32| {
                let run = table[home(hash, slots)..][..MAX_PROBES].iter().take_while(|&&entry| entry != 0);
                run.filter_map(|&entry| entries.candidate(entry, entries.pack(hash, vertex)))
                    .find(|&other| matches(other))
            };
            let (low, high) = (cell(here - tolerance), cell(here + tolerance));
            let found = if low == high { search(own_hash) } else { corners(low, high).find_map(|c| search(hash(c))) };
            if let Some(other) = found {
                joins.push([vertex, other]);
            } else if let Some(entry) =
                table[home(own_hash, slots)..][..MAX_PROBES].iter_mut().find(|entry| **entry == 0)
            {
                *entry = entries.pack(own_hash, vertex);
            }
        }
    }
    joins
}

/// Each vertex on a border, with one of its faces.
fn boundary_vertices(surface: &Surface, borders: &[u32]) -> Vec<[u32; 2]> {
    let mut seen = arrays::zeroed::<bool>(surface.positions.len());
    let mut vertices = arrays::zeroed((2 * borders.len()).min(seen.len()) + 1);
    let mut len = 0;
    for &corner in borders {
        for vertex in surface.edge(corner) {
            vertices[len] = [vertex, corner / 3];
            len += usize::from(!std::mem::replace(&mut seen[vertex as usize], true));
        }
    }
    vertices.truncate(len);
    vertices
}

/// The distinct corners of a box of cells.
fn corners(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let differing = low.cmpne(high).bitmask();
    let corner = move |bits: u32| IVec3::select([1, 2, 4].map(|axis| bits & axis != 0).into(), high, low);
    (0..8).filter(move |bits| bits & !differing == 0).map(corner)
}

/// Applies the joins of [`find`].
pub fn close(surface: &mut Surface, joins: &[[u32; 2]]) {
    if joins.is_empty() {
        return;
    }
    let mut numbers: Vec<u32> = (0..surface.positions.len() as u32).collect();
    joins.iter().for_each(|&[vertex, other]| numbers[vertex as usize] = other);
    surface.faces.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = numbers[*vertex as usize]);
}
