//! Traces the border between solid and clear texels, and simplifies it by the method of Douglas and Peucker.

use glam::{DVec2, IVec2, UVec2};

/// A piece of border. The solid side is the one that `(end - start).perp()` points to.
pub type Segment = [DVec2; 2];

const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Longer borders are simplified in pieces, which bounds the quadratic worst case.
const MAX_RUN: usize = 8192;
/// With less tolerance than this, the steps between texels are kept.
const SMOOTHING: f64 = 0.5;

/// The border within a tile of `size` texels, and along its left and top sides. Borders that reach a side end exactly
/// on it, so that those of neighbouring tiles meet. `row` fills in one row, from column -1 on; it is asked for row -1.
pub fn trace(size: UVec2, tolerance: f64, mut row: impl FnMut(i32, &mut [bool])) -> Vec<Segment> {
    // For each corner between texels, one bit for each step that leaves it with solid on its left.
    let stride = size.x as usize + 1;
    let mut exits = vec![0u8; stride * (size.y as usize + 1)];
    let (mut above, mut below) = (vec![false; stride], vec![false; stride]);
    row(-1, &mut below);
    for y in 0..size.y as usize {
        std::mem::swap(&mut above, &mut below);
        row(y as i32, &mut below);
        for x in 0..stride - 1 {
            let (corner, solid) = (y * stride + x, below[x + 1]);
            if solid != above[x + 1] {
                exits[corner + usize::from(!solid)] |= if solid { 1 } else { 4 };
            }
            if solid != below[x] {
                exits[corner + stride * usize::from(solid)] |= if solid { 8 } else { 2 };
            }
        }
    }

    let at = |corner: IVec2| corner.y as usize * stride + corner.x as usize;
    let on_side = |corner: IVec2| corner.min_element() == 0 || corner.cmpeq(size.as_ivec2()).any();
    let mut segments = Vec::new();
    // Borders that start on a side go first, so that all the others are loops.
    for sides_only in [true, false] {
        for index in 0..exits.len() {
            while exits[index] != 0 {
                let start = IVec2::new((index % stride) as i32, (index / stride) as i32);
                if sides_only && !on_side(start) {
                    break;
                }
                let (mut path, mut corner, mut heading) = (vec![start], start, 0);
                // Turning away from the solid side first joins texels that touch at a corner, so wires stay whole.
                while let Some(step) = [3, 0, 1, 2]
                    .map(|turn| (heading + turn) % 4)
                    .into_iter()
                    .find(|step| exits[at(corner)] >> step & 1 == 1)
                {
                    exits[at(corner)] ^= 1 << step;
                    (corner, heading) = (corner + STEPS[step], step);
                    path.push(corner);
                    // A run along a side goes on, but a border that meets a side is pinned there.
                    let along_side = |a: IVec2, b: IVec2| a.x == 0 && b.x == 0 || a.y == 0 && b.y == 0;
                    let goes_on = exits[at(corner)] == 1 << step
                        && along_side(corner, corner + STEPS[step])
                        && along_side(corner, corner - STEPS[step]);
                    if corner == start || on_side(corner) && !goes_on {
                        break;
                    }
                }
                segments.extend(simplified(&path, tolerance, on_side(start)).windows(2).map(|pair| [pair[0], pair[1]]));
            }
        }
    }
    segments
}

fn simplified(path: &[IVec2], tolerance: f64, is_pinned: bool) -> Vec<DVec2> {
    let corners = path.iter().copied().map(IVec2::as_dvec2);
    let midpoints = corners.clone().zip(corners.clone().skip(1)).map(|(a, b)| a.midpoint(b));
    let points: Vec<DVec2> = match (tolerance < SMOOTHING, is_pinned) {
        (true, _) => corners.clone().collect(),
        (false, true) => corners.clone().take(1).chain(midpoints).chain(corners.clone().next_back()).collect(),
        (false, false) => midpoints.clone().chain(midpoints.take(1)).collect(),
    };
    let area = |points: &[DVec2]| {
        points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum::<f64>().abs() / 2.0
    };
    let mut kept = douglas_peucker(&points, tolerance);
    // A speck may go, but a hair is no wider than the tolerance and must not be flattened.
    if area(&points) > 4.0 * tolerance * tolerance && area(&kept) < 0.6 * area(&points) {
        kept = douglas_peucker(&points, tolerance / 3.0);
    }
    if !is_pinned && kept.len() < 4 { Vec::new() } else { kept }
}

fn douglas_peucker(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let last = points.len() - 1;
    let mut spans: Vec<(usize, usize)> =
        (0..last).step_by(MAX_RUN).rev().map(|start| (start, last.min(start + MAX_RUN))).collect();
    let mut kept = vec![points[0]];
    while let Some((start, end)) = spans.pop() {
        let chord = points[end] - points[start];
        let gap = |index: usize| {
            let offset = points[index] - points[start];
            offset.distance_squared(chord * (offset.dot(chord) / chord.length_squared().max(1e-9)).clamp(0.0, 1.0))
        };
        match (start + 1..end).map(|index| (gap(index), index)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((gap, farthest)) if gap > tolerance * tolerance => spans.extend([(farthest, end), (start, farthest)]),
            _ => kept.push(points[end]),
        }
    }
    kept
}
