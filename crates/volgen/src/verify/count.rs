//! Counts as a stencil buffer would: for each point, the triangles that a ray leaves through, less those it enters.

use glam::{DMat3, DVec3};

/// Points that are all counted along one direction.
pub struct Counter {
    /// To a frame whose z runs along the rays.
    frame: DMat3,
    /// In order of x, each with its place in `counts`.
    points: Vec<(DVec3, usize)>,
    pub counts: Vec<i32>,
}

impl Counter {
    /// Counting is fastest for triangles that are long only in the direction `lengthwise`.
    pub fn new(points: impl Iterator<Item = DVec3>, ray: DVec3, lengthwise: DVec3) -> Self {
        let across = lengthwise.cross(ray).normalize();
        let frame = DMat3::from_cols(across, ray.cross(across), ray).transpose();
        let mut points: Vec<(DVec3, usize)> = points.map(|point| frame * point).zip(0..).collect();
        points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self { frame, counts: vec![0; points.len()], points }
    }

    pub fn add(&mut self, triangle: [DVec3; 3]) {
        let [a, b, c] = triangle.map(|corner| self.frame * corner);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let first = self.points.partition_point(|(point, _)| point.x < low.x);
        for &(point, place) in self.points[first..].iter().take_while(|(point, _)| point.x <= high.x) {
            if point.y < low.y || point.y > high.y {
                continue;
            }
            // Two triangles compute exactly opposite values for the edge that they share.
            let [a, b, c] = [a - point, b - point, c - point];
            let areas = DVec3::new(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
            let sign = i32::from(areas.min_element() > 0.0) - i32::from(areas.max_element() < 0.0);
            if areas.dot(DVec3::new(a.z, b.z, c.z)) * f64::from(sign) > 0.0 {
                self.counts[place] += sign;
            }
        }
    }
}
