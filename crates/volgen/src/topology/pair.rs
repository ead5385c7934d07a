//! Pairs the half-edges that are each other's only opposite, and lists all other edges.
//!
//! Half-edges are bucketed by the vertex that they leave, and one SIMD comparison searches a bucket. Edges that this
//! does not settle, and those of very large fans, are sorted instead, so the worst case is `n log n`.

use std::ops::Range;

use rayon::prelude::*;
use wide::u32x8;

use super::Surface;
use crate::arrays::{self, BLOCK};

const LANES: usize = 8;
/// Larger buckets are left to the sort.
const MAX_BUCKET: usize = 256;
/// Faces that a thread takes or passes over together, by the range of their vertices.
const RUN: usize = 512;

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
    let buckets = Buckets::new(&surface.faces, surface.positions.len());
    surface.opposites = arrays::zeroed(surface.faces.len());
    let blocks = surface.opposites.par_chunks_mut(BLOCK).zip(surface.faces.par_chunks(BLOCK)).enumerate();
    let (borders, unsettled): (Vec<Vec<u32>>, Vec<Vec<u32>>) =
        blocks.map(|(block, (opposites, faces))| buckets.look_up((3 * block * BLOCK) as u32, faces, opposites)).unzip();
    drop(buckets);

    let mut irregular = Irregular { borders: borders.concat(), ..Irregular::default() };
    let mut unsettled = unsettled.concat();
    if !unsettled.is_empty() {
        // A half-edge that found one opposite is unsettled too if that opposite found several.
        let opposites = surface.opposites.as_flattened();
        unsettled.extend(arrays::filter(opposites.len(), |c| opposites[opposites[c] as usize] != c as u32));
        sort_out(surface, &unsettled, &mut irregular);
    }
    irregular
}

fn sort_out(surface: &mut Surface, corners: &[u32], irregular: &mut Irregular) {
    let mut keys = arrays::map(corners, |&corner| {
        let [from, to] = surface.edge(corner);
        u128::from(from.min(to)) << 96 | u128::from(from.max(to)) << 64 | u128::from(corner) << 1 | u128::from(from < to)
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

/// Half-edges grouped by the vertex that they leave.
struct Buckets {
    /// Where each vertex's bucket starts, then the total.
    starts: Vec<u32>,
    /// The vertex that each half-edge reaches, padded so that a whole vector can be read from any bucket.
    targets: Vec<u32>,
    corners: Vec<u32>,
}

impl Buckets {
    /// A counting sort in which each thread owns a range of vertices, so no write is shared.
    fn new(faces: &[[u32; 3]], vertex_count: usize) -> Self {
        let share = arrays::share(vertex_count);
        let spans: Vec<Range<u32>> = if share < vertex_count { faces.par_chunks(RUN).map(span).collect() } else { vec![] };
        let mut starts = arrays::zeroed::<u32>(vertex_count + 1);
        let totals: Vec<usize> = (starts[..vertex_count].par_chunks_mut(share).enumerate())
            .map(|(owner, counts)| {
                leaving(faces, &spans, owner * share, counts.len(), |from, _, _| counts[from] += 1);
                counts.iter_mut().fold(0, |sum, count| {
                    *count += sum;
                    *count
                }) as usize
            })
            .collect();

        let mut targets = arrays::zeroed::<u32>(3 * faces.len() + LANES);
        let mut corners = arrays::zeroed::<u32>(3 * faces.len());
        let pieces = arrays::split(&mut targets, &totals).into_par_iter().zip(arrays::split(&mut corners, &totals));
        let owners = starts[..vertex_count].par_chunks_mut(share).zip(pieces).enumerate();
        owners.for_each(|(owner, (ends, ((base, targets), (_, corners))))| {
            leaving(faces, &spans, owner * share, ends.len(), |from, to, corner| {
                let slot = ends[from] - 1;
                ends[from] = slot;
                targets[slot as usize] = to;
                corners[slot as usize] = corner;
            });
            ends.iter_mut().for_each(|start| *start += base as u32);
        });
        starts[vertex_count] = corners.len() as u32;
        Self { starts, targets, corners }
    }

    /// Fills in `opposites`, and returns the corners on a border and those that are unsettled.
    fn look_up(&self, first_corner: u32, faces: &[[u32; 3]], opposites: &mut [[u32; 3]]) -> (Vec<u32>, Vec<u32>) {
        let (mut borders, mut unsettled) = (Vec::new(), Vec::new());
        let mut find = |corner: u32, from: u32, to: u32| match self.search(to, from) {
            Matches::One(slot) => self.corners[slot],
            matches => {
                let alone = matches!((matches, self.search(from, to)), (Matches::None, Matches::One(_)));
                if alone { &mut borders } else { &mut unsettled }.push(corner);
                corner
            }
        };
        for (index, (opposites, &[a, b, c])) in opposites.iter_mut().zip(faces).enumerate() {
            let corner = first_corner + 3 * index as u32;
            for (k, [from, to]) in [[b, c], [c, a], [a, b]].into_iter().enumerate() {
                opposites[k] = find(corner + k as u32, from, to);
            }
        }
        (borders, unsettled)
    }

    #[inline(always)]
    fn search(&self, from: u32, to: u32) -> Matches {
        let (start, end) = (self.starts[from as usize] as usize, self.starts[from as usize + 1] as usize);
        if end - start > LANES {
            return self.search_slowly(start..end, to);
        }
        let lanes: [u32; LANES] = self.targets[start..start + LANES].try_into().expect("the length is LANES");
        let hits = u32x8::from(lanes).simd_eq(u32x8::splat(to)).to_bitmask() & ((1 << (end - start)) - 1);
        match hits {
            0 => Matches::None,
            _ if hits & (hits - 1) == 0 => Matches::One(start + hits.trailing_zeros() as usize),
            _ => Matches::Unsettled,
        }
    }

    #[cold]
    fn search_slowly(&self, bucket: Range<usize>, to: u32) -> Matches {
        if bucket.len() > MAX_BUCKET {
            return Matches::Unsettled;
        }
        let targets = &self.targets[bucket.clone()];
        let (count, place) = (0u32..).zip(targets).fold((0u32, 0u32), |(count, place), (index, &target)| {
            (count + u32::from(target == to), place + index * u32::from(target == to))
        });
        match count {
            0 => Matches::None,
            1 => Matches::One(bucket.start + place as usize),
            _ => Matches::Unsettled,
        }
    }
}

enum Matches {
    None,
    One(usize),
    Unsettled,
}

fn span(faces: &[[u32; 3]]) -> Range<u32> {
    let (low, high) = faces.as_flattened().iter().fold((u32::MAX, 0), |(low, high), &v| (low.min(v), high.max(v)));
    low..high + 1
}

/// Visits the half-edges that leave `count` vertices from `first` on, as (vertex less `first`, target, corner).
/// With no `spans`, those are all the vertices.
#[inline(always)]
fn leaving(faces: &[[u32; 3]], spans: &[Range<u32>], first: usize, count: usize, mut visit: impl FnMut(usize, u32, u32)) {
    let owned = first as u32..(first + count) as u32;
    for (run, faces) in faces.chunks(RUN).enumerate() {
        let span = spans.get(run).unwrap_or(&owned);
        let first_corner = (3 * run * RUN) as u32;
        if owned.start <= span.start && span.end <= owned.end {
            for (index, &[a, b, c]) in faces.iter().enumerate() {
                let corner = first_corner + 3 * index as u32;
                visit(b as usize - first, c, corner);
                visit(c as usize - first, a, corner + 1);
                visit(a as usize - first, b, corner + 2);
            }
        } else if span.start < owned.end && owned.start < span.end {
            // Picking first, with no branch, keeps the cache misses of scattered faces overlapped.
            let vertices = faces.as_flattened();
            let (mut picked, mut len) = ([0u16; 3 * RUN], 0);
            for (place, &vertex) in vertices.iter().enumerate() {
                picked[len] = place as u16;
                len += usize::from(vertex.wrapping_sub(owned.start) < count as u32);
            }
            for place in picked[..len].iter().map(|&place| u32::from(place)) {
                let to = vertices[super::next(place) as usize];
                visit(vertices[place as usize] as usize - first, to, first_corner + super::previous(place));
            }
        }
    }
}
