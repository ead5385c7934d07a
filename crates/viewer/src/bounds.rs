//! Axis-aligned boxes, and boxes that follow a pose without posing each vertex.

use std::collections::BTreeMap;

use glam::{DMat4, DVec3, Vec3};
use volgen::Mesh;
use volgen::scene::{Draw, Pose};

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY }
    }
}

impl FromIterator<DVec3> for Bounds {
    fn from_iter<I: IntoIterator<Item = DVec3>>(points: I) -> Self {
        points.into_iter().fold(Self::default(), |bounds, point| bounds.union(Self { low: point, high: point }))
    }
}

impl Bounds {
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn centre(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn radius(self) -> f64 {
        self.low.distance(self.high) / 2.0
    }

    pub fn contains(self, point: DVec3) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all()
    }

    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|bits| DVec3::select([1, 2, 4].map(|axis| bits & axis != 0).into(), self.high, self.low))
    }

    pub fn transformed(self, matrix: DMat4) -> Self {
        let (centre, half) =
            (matrix.transform_point3(self.centre()), matrix.abs().transform_vector3(self.high - self.low) / 2.0);
        Self { low: centre - half, high: centre + half }
    }

    /// Whether the box meets the points `origin + t * step`, for `t` from 0 to `limit`.
    pub fn meets(self, origin: DVec3, step: DVec3, limit: f64) -> bool {
        let (a, b) = ((self.low - origin) / step, (self.high - origin) / step);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(limit)
    }
}

/// The room that some vertices of a mesh take in any pose.
pub struct Extent {
    rest: Bounds,
    /// Around the vertices that each joint moves.
    joints: Vec<(usize, Bounds)>,
    /// The largest delta of each morph target.
    reaches: Vec<f64>,
}

impl Extent {
    pub fn new(mesh: &Mesh, vertices: impl Iterator<Item = usize>) -> Self {
        let (mut rest, mut joints, mut reaches) =
            (Bounds::default(), BTreeMap::<usize, Bounds>::new(), vec![0.0; mesh.rig.morphs.len()]);
        for vertex in vertices {
            let point = Bounds::from_iter([Vec3::from(mesh.positions[vertex]).as_dvec3()]);
            rest = rest.union(point);
            for influence in mesh.rig.influences(vertex).iter().filter(|influence| influence.weight > 0.0) {
                let bounds = joints.entry(influence.joint.into()).or_default();
                *bounds = bounds.union(point);
            }
            for (reach, deltas) in reaches.iter_mut().zip(&mesh.rig.morphs) {
                *reach = f64::from(Vec3::from(deltas[vertex]).abs().max_element()).max(*reach);
            }
        }
        Self { rest, joints: joints.into_iter().collect(), reaches }
    }

    /// A skinned vertex is a blend of points in its joints' boxes, so it lies within their union.
    pub fn posed(&self, pose: &Pose, draw: &Draw) -> Bounds {
        let reach = self.reaches.iter().zip(&pose.weights[draw.node]).map(|(reach, weight)| reach * weight.abs()).sum();
        let Some(skin) = draw.skin else { return self.rest.grown(reach).transformed(draw.matrix) };
        let moved = self.joints.iter().map(|&(joint, bounds)| bounds.grown(reach).transformed(pose.skins[skin][joint]));
        moved.reduce(Bounds::union).unwrap_or(Bounds::from_iter([DVec3::ZERO]))
    }
}
