//! Chooses the points at which counts are compared with rays.

use fastrand::Rng;
use glam::DVec3;

use super::triangles::{Crossing, Triangles, has_area, normal};
use super::{Light, Rays};

/// A lit surface is tested this many radii toward the light, and only where the light does not graze it.
const SURFACE_LIFT: f64 = 1e-3;
const GRAZING: f64 = 0.2;
/// A face of the shadow strays if it reaches this many radii from the source's centre.
const STRAY: f64 = 1.25;
/// Right behind a sliver, a point would lie on the sides of its volume. So it moves by this many radii.
const SCATTER: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    Near,
    /// Behind all that casts, where overlap is measured.
    Ground,
    LitSurface,
}

/// One draw of the shadow: its vertices and its faces.
pub type Placed<'a> = (Vec<DVec3>, &'a [[u32; 3]]);

pub struct Sites<'a> {
    truth: &'a Rays<'a>,
    shadow: &'a [Placed<'a>],
    /// The running total of the source's areas.
    areas: Vec<f64>,
    /// No point around the source would find the shadow of these.
    strays: Vec<[DVec3; 3]>,
    /// The radius that holds both the source and those.
    pub reach: f64,
}

impl<'a> Sites<'a> {
    pub fn new(truth: &'a Rays<'a>, shadow: &'a [Placed<'a>]) -> Self {
        let Triangles { centre, radius, .. } = truth.triangles;
        let areas = truth.triangles.corners.iter().scan(0.0, |total, &corners| {
            *total += normal(corners).length();
            Some(*total)
        });
        let any_far =
            |points: &[DVec3]| points.iter().any(|point| point.distance_squared(centre) > (STRAY * radius).powi(2));
        let suspects = shadow.iter().filter(|(vertices, _)| any_far(vertices));
        let triangles = suspects.flat_map(|(vertices, faces)| faces.iter().map(|&face| corners(vertices, face)));
        let strays: Vec<[DVec3; 3]> = triangles.filter(|&own| any_far(&own) && has_area(own)).collect();
        let reach = strays.iter().flatten().map(|point| point.distance(centre)).fold(radius, f64::max);
        Self { truth, shadow, areas: areas.collect(), strays, reach }
    }

    /// `axis` is the unit vector from the source's centre toward the light.
    pub fn points(&self, count: usize, light: Light, axis: DVec3, rng: &mut Rng) -> Vec<(Site, DVec3)> {
        let Triangles { centre, radius, .. } = self.truth.triangles;
        let (across, along) = axis.any_orthonormal_pair();
        let near = |point: DVec3, rng: &mut Rng| {
            let offset =
                direction(rng) * 0.3 * rng.f64().powi(4) - light.from(point).normalize() * (rng.f64().powi(2) - 0.1);
            point + offset * radius
        };
        let mut points = Vec::new();
        for index in 0..count {
            let offset = across * (2.0 * rng.f64() - 1.0) + along * (2.0 * rng.f64() - 1.0) - axis * 1.01;
            points.push((Site::Ground, centre + offset * radius));
            // Every other point picks its triangle evenly, so that small details are tested too.
            if let Some((point, _)) = self.source_point(rng, index % 2 == 0) {
                points.push((Site::Near, near(point, rng)));
            }
            if let Some((point, crossing)) = self.source_point(rng, true) {
                let toward = light.from(point).normalize();
                let lifted = point + toward * SURFACE_LIFT * radius;
                let facing = normal(self.truth.triangles.corners[crossing.triangle]).normalize().dot(toward);
                if facing.abs() > GRAZING && self.truth.is_solid(crossing) && !self.truth.is_shadowed(lifted, light) {
                    points.push((Site::LitSurface, lifted));
                }
            }
        }
        // The shadow may hold more than the source does, as when a prop has been deleted since it was baked.
        // Strays count toward the overlap as densely as the ground does. On average they shade a quarter of their area.
        let stray_area: f64 = self.strays.iter().map(|&triangle| normal(triangle).length() / 2.0).sum();
        let on_ground = count as f64 * stray_area / 4.0 / (2.0 * radius).powi(2);
        for index in 0..count / 4 {
            let behind = |triangle: [DVec3; 3], rng: &mut Rng| {
                let point = within(triangle, rng).0 + direction(rng) * SCATTER * radius;
                point - light.from(point).normalize() * (0.01 + rng.f64()) * radius
            };
            points.extend(self.shadow_face(rng).map(|triangle| (Site::Near, behind(triangle, rng))));
            let site = if (index as f64) < on_ground.round() { Site::Ground } else { Site::Near };
            points.extend(rng.choice(&self.strays).map(|&triangle| (site, behind(triangle, rng))));
        }
        points
    }

    fn source_point(&self, rng: &mut Rng, by_area: bool) -> Option<(DVec3, Crossing)> {
        let goal = rng.f64() * self.areas.last()?;
        let triangle =
            if by_area { self.areas.partition_point(|&total| total < goal) } else { rng.usize(..self.areas.len()) };
        let (point, weights) = within(self.truth.triangles.corners[triangle], rng);
        Some((point, Crossing { triangle, distance: 0.0, weights }))
    }

    /// Each draw is as likely as any other. Most triangles of the `quads` layout have no area, so it takes some tries.
    fn shadow_face(&self, rng: &mut Rng) -> Option<[DVec3; 3]> {
        let (vertices, faces) = rng.choice(self.shadow)?;
        (0..16).filter_map(|_| rng.choice(*faces)).map(|&face| corners(vertices, face)).find(|&own| has_area(own))
    }
}

fn corners(vertices: &[DVec3], face: [u32; 3]) -> [DVec3; 3] {
    face.map(|vertex| vertices[vertex as usize])
}

/// A point of a triangle, evenly distributed, and the weights of its corners there.
fn within([a, b, c]: [DVec3; 3], rng: &mut Rng) -> (DVec3, DVec3) {
    let (spread, turn) = (rng.f64().sqrt(), rng.f64());
    let weights = DVec3::new(1.0 - spread, spread * (1.0 - turn), spread * turn);
    (a * weights.x + b * weights.y + c * weights.z, weights)
}

/// A unit vector, evenly distributed.
pub fn direction(rng: &mut Rng) -> DVec3 {
    let mut candidates = std::iter::repeat_with(|| DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0);
    candidates.find(|vector| (0.01..1.0).contains(&vector.length_squared())).unwrap_or(DVec3::X).normalize()
}
