//! Pairs the half-edges that are each other's only opposite, and lists all other edges.
//!
//! Each vertex has one small bucket for the edges that lead to higher vertices, so that neighbouring faces work in
//! neighbouring memory. Edges that this does not settle are sorted instead, so the worst case is `n log n`.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use wide::u32x8;

use super::Surface;
use crate::arrays::{self, BLOCK};

/// Faces that a thread takes or passes over together, by the range of their vertices.
const RUN: usize = 128;

/// The edges that do not have exactly two agreeing faces. Their corners are left as their own opposites.
#[derive(Default)]
pub struct Irregular {
    /// Edges with one face.
    pub borders: Vec<u32>,
    /// Edges with two faces that run the same way along them.
    pub flipped: Vec<[u32; 2]>,
    /// Edges with three faces or more.
    pub junctions: Vec<Vec<u32>>,
}

pub fn pair(surface: &mut Surface) -> Irregular {
    let (faces, vertex_count) = (&surface.faces[..], surface.positions.len());
    let share = arrays::share(vertex_count);
    let spans: Vec<Range<u32>> =
        if vertex_count > BLOCK { faces.par_chunks(RUN).map(span).collect() } else { Vec::new() };
    let opposites = arrays::zeroed::<AtomicU32>(3 * faces.len());

    // Each thread owns a range of vertices, and so a set of edges. Loose faces have many vertices with few edges.
    let pair_owned = if vertex_count <= faces.len().max(BLOCK) { pair_owned::<8> } else { pair_owned::<4> };
    let owned = |owner: usize| (owner * share) as u32..vertex_count.min((owner + 1) * share) as u32;
    let owners = (0..vertex_count.div_ceil(share)).into_par_iter();
    let mut unsettled =
        owners.map(|owner| pair_owned(faces, &spans, owned(owner), &opposites)).collect::<Vec<_>>().concat();
    let mut opposites: Vec<u32> = opposites.into_iter().map(AtomicU32::into_inner).collect();

    // Marking unsettled corners drops their repeats, and keeps them from passing for borders.
    unsettled.retain(|&corner| std::mem::replace(&mut opposites[corner as usize], u32::MAX) != u32::MAX);
    let mut irregular = Irregular { borders: borders(&opposites), ..Irregular::default() };
    surface.opposites = bytemuck::cast_vec(opposites);
    sort_out(surface, &unsettled, &mut irregular);
    irregular
}

fn span(faces: &[[u32; 3]]) -> Range<u32> {
    // As signed numbers, which baseline x86 compares faster.
    let vertices = faces.as_flattened().iter().map(|&vertex| vertex as i32);
    let (low, high) = vertices.fold((i32::MAX, 0), |(low, high), vertex| (low.min(vertex), high.max(vertex)));
    low as u32..high as u32 + 1
}

/// Pairs the edges whose lower vertex is `owned`, and returns the corners left unsettled.
fn pair_owned<const WIDTH: usize>(
    faces: &[[u32; 3]],
    spans: &[Range<u32>],
    owned: Range<u32>,
    opposites: &[AtomicU32],
) -> Vec<u32> {
    let mut entries = arrays::zeroed::<Entry>(WIDTH * owned.len());
    let (buckets, mut unsettled) = (entries.as_chunks_mut::<WIDTH>().0, Vec::new());
    let bucket_of = |from: u32, to: u32| from.min(to).wrapping_sub(owned.start) as usize;
    let mut picked = Vec::new();
    for (run, faces) in faces.chunks(RUN).enumerate() {
        let (span, first_corner) = (spans.get(run).unwrap_or(&owned), (3 * run * RUN) as u32);
        if spans.is_empty() || owned.start <= span.start && span.end <= owned.end && span.len() <= BLOCK {
            insert_faces(buckets, owned.start, faces, first_corner, opposites, &mut unsettled);
        } else if span.start < owned.end && owned.start < span.end {
            // These faces are scattered. Picking their edges first lets the cache misses overlap.
            picked.resize(3 * RUN, [0; 3]);
            let mut len = 0;
            for (index, &[a, b, c]) in faces.iter().enumerate() {
                for (k, [from, to]) in [[b, c], [c, a], [a, b]].into_iter().enumerate() {
                    picked[len] = [first_corner + (3 * index + k) as u32, from, to];
                    len += usize::from(bucket_of(from, to) < buckets.len());
                }
            }
            arrays::touch(
                picked[..len]
                    .iter()
                    .map(|&[_, from, to]| buckets[bucket_of(from, to)][from.max(to) as usize % WIDTH][0]),
            );
            for &[corner, from, to] in &picked[..len] {
                insert(&mut buckets[bucket_of(from, to)], corner, from, to, opposites, &mut unsettled);
            }
        }
    }
    unsettled
}

/// An edge's higher vertex, which is never zero; then its first corner, above one bit for each direction seen.
type Entry = [u32; 2];

/// Kept out of line so that the hot loop has the registers to itself.
#[inline(never)]
fn insert_faces<const WIDTH: usize>(
    buckets: &mut [[Entry; WIDTH]],
    first_vertex: u32,
    faces: &[[u32; 3]],
    mut corner: u32,
    opposites: &[AtomicU32],
    unsettled: &mut Vec<u32>,
) {
    for &[a, b, c] in faces {
        insert(&mut buckets[(b.min(c) - first_vertex) as usize], corner, b, c, opposites, unsettled);
        insert(&mut buckets[(c.min(a) - first_vertex) as usize], corner + 1, c, a, opposites, unsettled);
        insert(&mut buckets[(a.min(b) - first_vertex) as usize], corner + 2, a, b, opposites, unsettled);
        corner += 3;
    }
}

#[inline(always)]
fn insert<const WIDTH: usize>(
    bucket: &mut [Entry; WIDTH],
    corner: u32,
    from: u32,
    to: u32,
    opposites: &[AtomicU32],
    unsettled: &mut Vec<u32>,
) {
    let (high, direction) = (from.max(to), 1 + u32::from(from < to));
    let mut slot = high as usize % WIDTH;
    // An empty slot is taken as holding this edge, so that its first and second faces share a path.
    while select_unpredictable(bucket[slot][0] == 0, high, bucket[slot][0]) != high {
        slot = (slot + 1) % WIDTH;
        if slot == high as usize % WIDTH {
            return unsettle(unsettled, corner, corner, corner);
        }
    }
    let seen = select_unpredictable(bucket[slot][0] == 0, corner << 2, bucket[slot][1]);
    let first = seen >> 2;
    if seen & direction != 0 {
        bucket[slot][1] = seen | 3;
        return unsettle(unsettled, corner, first, opposites[first as usize].load(Relaxed));
    }
    bucket[slot] = [high, seen | direction];
    opposites[corner as usize].store(first, Relaxed);
    opposites[first as usize].store(corner, Relaxed);
}

#[cold]
#[inline(never)]
fn unsettle(unsettled: &mut Vec<u32>, corner: u32, first: u32, second: u32) {
    unsettled.extend([corner, first, second]);
}

/// The corners that are their own opposites.
fn borders(opposites: &[u32]) -> Vec<u32> {
    let blocks = opposites.par_chunks(BLOCK).enumerate().map(|(block, opposites)| {
        let (mut borders, mut first) = (Vec::new(), (block * BLOCK) as u32);
        let (groups, rest) = opposites.as_chunks::<8>();
        for &group in groups {
            let mut found =
                u32x8::from(group).simd_eq(u32x8::splat(first) + u32x8::from([0, 1, 2, 3, 4, 5, 6, 7])).to_bitmask();
            while found != 0 {
                borders.push(first + found.trailing_zeros());
                found &= found - 1;
            }
            first += 8;
        }
        borders.extend((first..).zip(rest).filter(|(corner, opposite)| corner == *opposite).map(|(corner, _)| corner));
        borders
    });
    blocks.collect::<Vec<_>>().concat()
}

fn sort_out(surface: &mut Surface, corners: &[u32], irregular: &mut Irregular) {
    let mut keys = arrays::map(corners, |&corner| {
        let [from, to] = surface.edge(corner);
        u128::from(from.min(to)) << 96
            | u128::from(from.max(to)) << 64
            | u128::from(corner) << 1
            | u128::from(from < to)
    });
    keys.par_sort_unstable();
    let corner = |key: &u128| (key >> 1) as u32;
    for edge in keys.chunk_by(|a, b| a >> 64 == b >> 64) {
        edge.iter().for_each(|key| surface.join(corner(key), corner(key)));
        match edge {
            [only] => irregular.borders.push(corner(only)),
            [a, b] if (a ^ b) & 1 == 1 => surface.join(corner(a), corner(b)),
            [a, b] => irregular.flipped.push([corner(a), corner(b)]),
            _ => irregular.junctions.push(edge.iter().map(corner).collect()),
        }
    }
}
