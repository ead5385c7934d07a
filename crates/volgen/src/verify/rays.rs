//! The truth: rays against a posed scene's own triangles, from either side, with its alpha tests.

use glam::{DVec2, DVec3, Vec2};

use super::Light;
use super::triangles::{Crossing, Triangles, has_area, normal};
use crate::scene::{Pose, Scene};

/// A posed scene that rays can be cast into.
pub struct Rays<'a> {
    scene: &'a Scene<'a>,
    pose: &'a Pose,
    pub(super) triangles: Triangles,
    /// The draw and the face behind each triangle.
    origins: Vec<[u32; 2]>,
}

/// The nearest solid point along a ray.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// Where it is.
    pub point: DVec3,
    /// The unit normal of its triangle, on the side that the ray came from.
    pub normal: DVec3,
}

impl<'a> Rays<'a> {
    /// Prepares for rays.
    pub fn new(scene: &'a Scene<'a>, pose: &'a Pose) -> Self {
        let (mut corners, mut origins) = (Vec::new(), Vec::new());
        for (index, draw) in (0..).zip(&pose.draws) {
            let mesh = &scene.primitive(draw).mesh;
            let positions = scene.positions(pose, draw);
            for (face, vertices) in (0..).zip(mesh.faces()) {
                let triangle = vertices.map(|vertex| positions[vertex as usize]);
                if has_area(triangle) {
                    corners.push(triangle);
                    origins.push([index, face]);
                }
            }
        }
        Self { scene, pose, triangles: Triangles::new(corners), origins }
    }

    /// The nearest hit from `origin` along the unit vector `direction`.
    ///
    /// With `cull`, the ray passes through the backs of single-sided faces, as a camera's does.
    pub fn hit(&self, origin: DVec3, direction: DVec3, cull: bool) -> Option<Hit> {
        let mut nearest = None;
        self.triangles.cast(origin, direction, f64::INFINITY, |crossing| {
            let seen = self.is_solid(crossing) && !(cull && self.is_culled(crossing.triangle, direction));
            if seen { nearest.insert(crossing).distance } else { f64::INFINITY }
        });
        let nearest = nearest?;
        let normal = normal(self.triangles.corners[nearest.triangle]).normalize();
        Some(Hit { point: origin + direction * nearest.distance, normal: normal * -normal.dot(direction).signum() })
    }

    /// Whether anything solid lies between a point and the light.
    pub fn is_shadowed(&self, point: DVec3, light: Light) -> bool {
        let (direction, distance) = light.from(point).normalize_and_length();
        let limit = if matches!(light, Light::At(_)) { distance } else { f64::INFINITY };
        let mut shadowed = false;
        self.triangles.cast(point, direction, limit, |crossing| {
            shadowed |= self.is_solid(crossing);
            if shadowed { 0.0 } else { limit }
        });
        shadowed
    }

    fn is_culled(&self, triangle: usize, direction: DVec3) -> bool {
        let draw = &self.pose.draws[self.origins[triangle][0] as usize];
        let from_behind = (normal(self.triangles.corners[triangle]).dot(direction) > 0.0) != draw.is_mirrored();
        from_behind && !self.scene.materials[self.scene.primitive(draw).material].double_sided
    }

    pub(super) fn is_solid(&self, Crossing { triangle, weights, .. }: Crossing) -> bool {
        let [draw, face] = self.origins[triangle];
        let primitive = self.scene.primitive(&self.pose.draws[draw as usize]);
        let material = &self.scene.materials[primitive.material];
        let Some(cutoff) = material.cutoff else { return true };
        let corners =
            primitive.mesh.faces()[face as usize].map(|vertex| vertex as usize).into_iter().zip(weights.to_array());
        let mut alpha = f64::from(material.color[3]);
        if !primitive.alphas.is_empty() {
            alpha *= corners.clone().map(|(vertex, weight)| f64::from(primitive.alphas[vertex]) * weight).sum::<f64>();
        }
        if let Some(texture) = &material.texture {
            let uv: DVec2 = corners.map(|(vertex, weight)| Vec2::from(primitive.uvs[vertex]).as_dvec2() * weight).sum();
            let texel = (uv * DVec2::new(texture.image.width.into(), texture.image.height.into())).floor();
            alpha *= f64::from(texture.alpha(texel.x as i64, texel.y as i64)) / 255.0;
        }
        // Interpolating equal values must not take them below a cutoff that they reach.
        alpha >= f64::from(cutoff) - 1e-9
    }
}
