//! Keeps the faces of a deforming mesh joined where they are cut differently, as along a texture seam.
//!
//! A new vertex on an edge leaves that edge's straight line when the mesh is posed, so each face on it needs it too.

use std::collections::HashMap;

use glam::DVec3;

use super::pattern::{Cut, Pattern};
use crate::Mesh;
use crate::scene::Primitive;

/// A vertex, by its position and its rig.
type Place = ([u32; 3], u64);

/// For each edge that is cut, where: as the weights of its second end, in order.
pub struct Seams(HashMap<[Place; 2], Vec<f64>>);

/// For each edge of a face: its places in order, and which corners those are.
fn edges(mesh: &Mesh, face: [u32; 3]) -> [([Place; 2], [usize; 2]); 3] {
    let place = |corner: usize| {
        (
            mesh.positions[face[corner] as usize].map(|value| (value + 0.0).to_bits()),
            mesh.rig.hash(face[corner] as usize),
        )
    };
    [[0, 1], [1, 2], [2, 0]]
        .map(|[a, b]| if place(a) < place(b) { [a, b] } else { [b, a] })
        .map(|ends| (ends.map(place), ends))
}

impl Seams {
    pub fn new<'a>(primitives: &[Primitive], cut_of: impl Fn(usize, usize) -> &'a Cut) -> Self {
        let mut seams: HashMap<[Place; 2], Vec<f64>> = HashMap::new();
        for (index, primitive) in primitives.iter().enumerate().filter(|(_, own)| !own.mesh.rig.is_rigid()) {
            for (number, &face) in primitive.mesh.faces().iter().enumerate() {
                let Cut::Part(pattern) = cut_of(index, number) else { continue };
                for (places, [a, b]) in edges(&primitive.mesh, face) {
                    let between = pattern
                        .points
                        .iter()
                        .filter(|point| point[3 - a - b] == 0.0 && point[a] > 0.0 && point[b] > 0.0);
                    between.for_each(|point| seams.entry(places).or_default().push(point[b]));
                }
            }
        }
        for shares in seams.values_mut() {
            shares.sort_by(f64::total_cmp);
            shares.dedup();
        }
        Self(seams)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A face's cut with the vertices of its neighbours added; none if no edge of it is cut.
    pub fn stitch(&self, mesh: &Mesh, face: [u32; 3], cut: &Cut) -> Option<Cut> {
        if self.is_empty() {
            return None;
        }
        let seams: Vec<_> =
            edges(mesh, face).into_iter().filter_map(|(places, ends)| Some((self.0.get(&places)?, ends))).collect();
        let Pattern { mut points, mut triangles } = match cut {
            _ if seams.is_empty() => return None,
            Cut::Nothing => return None,
            Cut::Whole => Pattern { points: DVec3::AXES.to_vec(), triangles: vec![[0, 1, 2]] },
            Cut::Part(pattern) => pattern.clone(),
        };
        for (shares, [a, b]) in seams {
            for &share in shares {
                let spans = |from: DVec3, to: DVec3| {
                    from[3 - a - b] == 0.0 && to[3 - a - b] == 0.0 && (from[b] - share) * (to[b] - share) < 0.0
                };
                let point = |corner: usize, turn: usize| points[triangles[corner / 3][(corner + turn) % 3] as usize];
                if let Some(corner) = (0..3 * triangles.len()).find(|&corner| spans(point(corner, 0), point(corner, 1)))
                {
                    let mut other = triangles[corner / 3];
                    (other[corner % 3], triangles[corner / 3][(corner + 1) % 3]) =
                        (points.len() as u32, points.len() as u32);
                    triangles.push(other);
                    points.push(DVec3::AXES[a] * (1.0 - share) + DVec3::AXES[b] * share);
                }
            }
        }
        Some(Cut::Part(Pattern { points, triangles }))
    }
}
