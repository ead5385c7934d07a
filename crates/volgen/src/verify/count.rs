//! Counts as a stencil buffer would: for each point, the triangles that a ray leaves through, less those it enters.

use std::ops::Range;

use glam::{DMat3, DVec3};

use super::Light;
use super::triangles::has_area;
use crate::arrays;

/// Points that are all counted along one direction.
pub struct Counter {
    /// To a frame whose z runs along the rays, and whose y runs along the light.
    frame: DMat3,
    /// A point light, in that frame.
    lamp: Option<DVec3>,
    /// In order of bearing, each with its place in `counts`.
    points: Vec<(DVec3, usize)>,
    bearings: Vec<f64>,
    pub counts: Vec<i32>,
}

impl Counter {
    /// `axis` is the unit vector toward the light, which lies beyond all the points. `ray` is square to it.
    pub fn new(points: impl Iterator<Item = DVec3>, ray: DVec3, axis: DVec3, light: Light) -> Self {
        let frame = DMat3::from_cols(ray.cross(axis), -axis, ray).transpose();
        let lamp = if let Light::At(position) = light { Some(frame * position) } else { None };
        let mut points: Vec<(DVec3, usize)> = points.map(|point| frame * point).zip(0..).collect();
        points.sort_by(|a, b| bearing(lamp, a.0).total_cmp(&bearing(lamp, b.0)));
        let bearings = points.iter().map(|&(point, _)| bearing(lamp, point)).collect();
        Self { frame, lamp, bearings, counts: vec![0; points.len()], points }
    }

    /// Adds `sign` for each triangle that a ray leaves through.
    pub fn add(&mut self, vertices: &[DVec3], triangles: &[[u32; 3]], sign: i32) {
        // A triangle can cover only the points whose bearings lie between those of its corners, and most have none.
        let spans = arrays::map(vertices, |&vertex| {
            let vertex = self.frame * vertex;
            let own = bearing(self.lamp, vertex);
            let rank = self.bearings.partition_point(|&bearing| bearing < own) as u32;
            if self.lamp.is_some_and(|lamp| vertex.y <= lamp.y) { [0, self.points.len() as u32] } else { [rank; 2] }
        });
        for &[a, b, c] in triangles {
            let (a, b, c) = (a as usize, b as usize, c as usize);
            let (first, end) =
                (spans[a][0].min(spans[b][0]).min(spans[c][0]), spans[a][1].max(spans[b][1]).max(spans[c][1]));
            if first < end && has_area([vertices[a], vertices[b], vertices[c]]) {
                self.cover([vertices[a], vertices[b], vertices[c]], first as usize..end as usize, sign);
            }
        }
    }

    fn cover(&mut self, [a, b, c]: [DVec3; 3], candidates: Range<usize>, sign: i32) {
        let (a, b, c) = (self.frame * a, self.frame * b, self.frame * c);
        let depths = a.y.min(b.y).min(c.y)..=a.y.max(b.y).max(c.y);
        for &(point, place) in self.points[candidates].iter().filter(|(point, _)| depths.contains(&point.y)) {
            // Two triangles compute exactly opposite values for the edge that they share.
            let [a, b, c] = [a - point, b - point, c - point];
            let areas = DVec3::new(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
            let facing = i32::from(areas.min_element() > 0.0) - i32::from(areas.max_element() < 0.0);
            if areas.dot(DVec3::new(a.z, b.z, c.z)) * f64::from(facing) > 0.0 {
                self.counts[place] += sign * facing;
            }
        }
    }
}

/// The same all along a ray of light, so the long sides of a volume span few bearings.
fn bearing(lamp: Option<DVec3>, point: DVec3) -> f64 {
    lamp.map_or(point.x, |lamp| (point.x - lamp.x) / (point.y - lamp.y))
}
