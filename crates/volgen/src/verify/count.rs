//! Counts as a stencil buffer would: for each point, the triangles that a ray leaves through, less those it enters.

use glam::{DMat3, DVec3};

use super::Light;

/// Points that are all counted along one direction.
pub struct Counter {
    /// To a frame whose z runs along the rays, and whose y runs along the light.
    frame: DMat3,
    /// A point light, in that frame.
    lamp: Option<DVec3>,
    /// In order of bearing, each with its place in `counts`.
    points: Vec<(f64, DVec3, usize)>,
    pub counts: Vec<i32>,
}

impl Counter {
    /// `axis` is the unit vector toward the light, which lies beyond all the points. `ray` is square to it.
    pub fn new(points: impl Iterator<Item = DVec3>, ray: DVec3, axis: DVec3, light: Light) -> Self {
        let frame = DMat3::from_cols(ray.cross(axis), -axis, ray).transpose();
        let lamp = if let Light::At(position) = light { Some(frame * position) } else { None };
        let mut counter = Self { frame, lamp, points: Vec::new(), counts: Vec::new() };
        counter.points =
            points.zip(0..).map(|(point, place)| (counter.bearing(frame * point), frame * point, place)).collect();
        counter.points.sort_by(|a, b| a.0.total_cmp(&b.0));
        counter.counts = vec![0; counter.points.len()];
        counter
    }

    /// The same all along a ray of light, so the long sides of a volume span few bearings.
    fn bearing(&self, point: DVec3) -> f64 {
        self.lamp.map_or(point.x, |lamp| (point.x - lamp.x) / (point.y - lamp.y))
    }

    pub fn add(&mut self, triangle: [DVec3; 3]) {
        let [a, b, c] = triangle.map(|corner| self.frame * corner);
        let (low, high, bearings) =
            (a.min(b).min(c), a.max(b).max(c), DVec3::from([a, b, c].map(|corner| self.bearing(corner))));
        let passes_lamp = self.lamp.is_some_and(|lamp| low.y <= lamp.y);
        let (least, most) =
            if passes_lamp { (f64::MIN, f64::MAX) } else { (bearings.min_element(), bearings.max_element()) };
        let first = self.points.partition_point(|&(bearing, ..)| bearing < least);
        for &(_, point, place) in self.points[first..].iter().take_while(|&&(bearing, ..)| bearing <= most) {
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
