//! Clips an outline to one triangle, and triangulates the solid side.
//!
//! Points are barycentric and lie on a binary grid, so those on an edge are exactly on it. Where an outline crosses an
//! edge does not depend on which way the edge runs, so neighbouring faces meet in the same vertices.

use glam::{DVec2, DVec3};
use spade::handles::{FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outline::Segment;

const GRID: f64 = (1u64 << 24) as f64;

pub enum Cut {
    Whole,
    Nothing,
    Part(Pattern),
}

#[derive(Clone)]
pub struct Pattern {
    /// The weights of the face's corners.
    pub points: Vec<DVec3>,
    /// Wound like the face.
    pub triangles: Vec<[u32; 3]>,
}

impl Cut {
    pub fn uniform(solid: bool) -> Self {
        if solid { Self::Whole } else { Self::Nothing }
    }

    pub fn triangle_count(&self) -> usize {
        match self {
            Self::Whole => 1,
            Self::Nothing => 0,
            Self::Part(pattern) => pattern.triangles.len(),
        }
    }
}

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// `is_solid` decides for a face that the outline does not cross.
pub fn cut(corners: [DVec2; 3], segments: &[Segment], is_solid: impl Fn(DVec3) -> bool) -> Cut {
    let is_mirrored = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) < 0.0;
    let pieces = segments.iter().filter_map(|&[a, b]| clip(corners, if is_mirrored { [b, a] } else { [a, b] }));
    let pieces: Vec<[DVec3; 2]> = pieces.filter(|[a, b]| a != b).collect();
    if pieces.is_empty() {
        // Specks have no outline, so one sample could land on one.
        let samples = (0..5)
            .flat_map(|y| (0..5 - y).map(move |z| (glam::IVec3::new(4 - y - z, y, z).as_dvec3() + 1.0 / 3.0) / 5.0));
        return Cut::uniform(samples.map(|weights| if is_solid(weights) { 1 } else { -1 }).sum::<i32>() > 0);
    }
    let mut cdt = Cdt::new();
    let mut insert = |weights: DVec3| cdt.insert(Point2::new(weights.y, weights.z)).expect("weights lie on the grid");
    DVec3::AXES.into_iter().for_each(|corner| _ = insert(corner));
    let ends: Vec<_> = pieces.iter().map(|piece| piece.map(&mut insert)).collect();
    // Simplified outlines can cross, which splits them and may split earlier ones, so the edges are found afterwards.
    ends.iter().for_each(|&[from, to]| _ = cdt.add_constraint_and_split(from, to, |point| point));

    let (regions, count) = regions(&cdt);
    let mut votes = vec![0.0; count];
    for (&[from, _], [start, end]) in ends.iter().zip(&pieces) {
        let heading = DVec2::new(end.y - start.y, end.z - start.z);
        let along = |[a, b]: [Point2<f64>; 2]| DVec2::new(b.x - a.x, b.y - a.y);
        let constraints = cdt.vertex(from).out_edges().filter(|edge| edge.is_constraint_edge());
        if let Some(edge) = constraints.max_by(|a, b| {
            along(a.positions()).normalize().dot(heading).total_cmp(&along(b.positions()).normalize().dot(heading))
        }) {
            for (face, sign) in [(edge.face(), 1.0), (edge.rev().face(), -1.0)] {
                face.as_inner()
                    .into_iter()
                    .for_each(|face| votes[regions[face.index()]] += sign * along(edge.positions()).length());
            }
        }
    }
    let weights = |point: Point2<f64>| DVec3::new(1.0 - point.x - point.y, point.x, point.y);
    let kept = cdt.inner_faces().filter(|face| match votes[regions[face.index()]] {
        0.0 => is_solid(weights(face.center())),
        vote => vote > 0.0,
    });
    let mut triangles: Vec<[u32; 3]> = kept.map(|face| face.vertices().map(|vertex| vertex.index() as u32)).collect();
    if triangles.is_empty() || triangles.len() == cdt.num_inner_faces() {
        return Cut::uniform(!triangles.is_empty());
    }
    let all: Vec<DVec3> = cdt.vertices().map(|vertex| weights(vertex.position())).collect();
    let used = crate::mesh::compact(triangles.as_flattened_mut(), all.len());
    Cut::Part(Pattern { points: used.iter().map(|&point| all[point as usize]).collect(), triangles })
}

/// For each face, its number among the areas that constraints enclose; and how many of those there are.
fn regions(cdt: &Cdt) -> (Vec<usize>, usize) {
    let (mut regions, mut count) = (vec![usize::MAX; cdt.num_all_faces()], 0);
    for seed in cdt.fixed_inner_faces() {
        let is_new = regions[seed.index()] == usize::MAX;
        let mut frontier: Vec<FixedFaceHandle<InnerTag>> = Vec::from_iter(is_new.then_some(seed));
        while let Some(face) = frontier.pop() {
            if std::mem::replace(&mut regions[face.index()], count) == usize::MAX {
                let open = cdt.face(face).adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                frontier.extend(open.filter_map(|edge| edge.rev().face().as_inner()).map(|face| face.fix()));
            }
        }
        count += usize::from(is_new);
    }
    (regions, count)
}

/// The part of a segment within a triangle, by the method of Liang and Barsky.
fn clip(corners: [DVec2; 3], [start, end]: Segment) -> Option<[DVec3; 2]> {
    let weights = |point: DVec2| {
        let areas = DVec3::from([1, 2, 0].map(|k| (corners[k] - point).perp_dot(corners[(k + 1) % 3] - point)));
        areas / (corners[1] - corners[0]).perp_dot(corners[2] - corners[0])
    };
    let (first, last) = (weights(start), weights(end));
    let (mut entry, mut exit) = ((0.0, None), (1.0, None));
    for side in 0..3 {
        let crossing = (first[side] / (first[side] - last[side]), Some(side));
        match (first[side] > 0.0, last[side] > 0.0) {
            (false, false) => return None,
            (false, true) if crossing.0 >= entry.0 => entry = crossing,
            (true, false) if crossing.0 <= exit.0 => exit = crossing,
            _ => {}
        }
    }
    let snap = |value: f64| (value.clamp(0.0, 1.0) * GRID).round() / GRID;
    let place = |inside: DVec3, side: Option<usize>| {
        let Some(side) = side else {
            let (y, z) = (snap(inside.y), snap(inside.z).min(1.0 - snap(inside.y)));
            return DVec3::new(1.0 - y - z, y, z);
        };
        let mut ends = [(side + 1) % 3, (side + 2) % 3];
        if corners[ends[0]].to_array() > corners[ends[1]].to_array() {
            ends.reverse();
        }
        let (low, high) = if start.to_array() < end.to_array() { (start, end) } else { (end, start) };
        let [near, far] = ends.map(|k| (high - low).perp_dot(corners[k] - low));
        let share = if near == far { 0.0 } else { snap(near / (near - far)) };
        DVec3::AXES[ends[0]] * (1.0 - share) + DVec3::AXES[ends[1]] * share
    };
    (entry.0 < exit.0).then(|| [place(first, entry.1), place(last, exit.1)])
}
