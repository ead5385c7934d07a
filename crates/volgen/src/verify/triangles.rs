//! Watertight ray casts: a padded `f32` hierarchy finds candidates, and an `f64` test decides.
//!
//! The test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).

use glam::{DVec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::bvh2::Bvh2;
use obvhs::ray::{Ray, RayHit};

use crate::hierarchy::{self, PADDING};

pub struct Triangles {
    pub corners: Vec<[DVec3; 3]>,
    pub centre: DVec3,
    pub radius: f64,
    /// Over the triangles moved into the unit sphere.
    hierarchy: Bvh2,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub triangle: usize,
    pub distance: f64,
    pub weights: DVec3,
}

pub fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// Whether a triangle can be hit, and is small enough to compute with.
pub fn has_area(corners: [DVec3; 3]) -> bool {
    normal(corners) != DVec3::ZERO && corners.iter().all(|corner| corner.as_vec3().is_finite())
}

impl Triangles {
    /// Every triangle must pass [`has_area`].
    pub fn new(corners: Vec<[DVec3; 3]>) -> Self {
        let (low, high) =
            corners.iter().flatten().fold((DVec3::MAX, DVec3::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        let (centre, radius) =
            if corners.is_empty() { (DVec3::ZERO, 1.0) } else { (low.midpoint(high), low.distance(high) / 2.0) };
        let unit = |triangle: &[DVec3; 3]| triangle.map(|corner| ((corner - centre) / radius).as_vec3a());
        let hierarchy = hierarchy::build(corners.iter().map(unit), BvhBuildParams::fastest_build());
        Self { corners, centre, radius, hierarchy }
    }

    /// Offers each crossing with a distance in `0..limit` to `visit`, which returns how far to search from then on.
    /// `direction` has unit length.
    pub fn cast(&self, origin: DVec3, direction: DVec3, mut limit: f64, mut visit: impl FnMut(Crossing) -> f64) {
        // Starting near the triangles keeps the `f32` ray accurate.
        let skipped = ((self.centre - origin).dot(direction) - 1.01 * self.radius).max(0.0);
        let start = ((origin + direction * skipped - self.centre) / self.radius).as_vec3a();
        if !start.is_finite() || !direction.is_finite() || start.abs().cmpgt(Vec3A::splat(1e6)).any() {
            return;
        }
        let reach =
            |limit: f64| if limit > 0.0 { ((limit - skipped) / self.radius) as f32 + PADDING } else { f32::MIN };
        let z = direction.abs().max_position();
        let (x, y) = ((z + 1) % 3, (z + 2) % 3);
        let shear = DVec3::new(direction[x], direction[y], 1.0) / direction[z];
        let sheared = |p: DVec3| DVec3::new(p[x] - shear.x * p[z], p[y] - shear.y * p[z], shear.z * p[z]);

        let ray = Ray::new(start, direction.as_vec3a(), 0.0, reach(limit));
        self.hierarchy.ray_traverse(ray, &mut RayHit::none(), |_, slot| {
            let triangle = self.hierarchy.primitive_indices[slot] as usize;
            let [a, b, c] = self.corners[triangle].map(|corner| sheared(corner - origin));
            let areas = DVec3::new(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
            if areas.min_element() >= 0.0 || areas.max_element() <= 0.0 {
                let weights = areas / areas.element_sum();
                let distance = weights.dot(DVec3::new(a.z, b.z, c.z));
                if distance > 0.0 && distance < limit {
                    limit = limit.min(visit(Crossing { triangle, distance, weights }));
                }
            }
            reach(limit)
        });
    }
}
