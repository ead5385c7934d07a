//! What decides alpha across one face, and which way of tracing suits it.

use glam::{DVec2, DVec3, UVec2, Vec2};

use super::outline::{Segment, trace};
use super::pattern::{self, Cut};
use super::tiles::{self, Outline, Outlines};
use crate::scene::{Material, Primitive};

/// The samples along a side of a face that is traced on its own.
const SAMPLES: std::ops::RangeInclusive<f64> = 48.0..=4096.0;
/// Sampling this many points takes as long as making one triangle.
const SAMPLES_PER_TRIANGLE: f64 = 200.0;
/// A face ignores texels that it overlaps by less than this.
const GRAZE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Paint {
    /// Each corner's place in the texture, in texels.
    texels: [DVec2; 3],
    /// Each corner's alpha, times the material's.
    alphas: DVec3,
}

enum Method<'a> {
    Uniform(bool),
    /// Alpha is linear, and reaches the cutoff at this value of the corners' alpha.
    Line(f64),
    /// The texture alone decides, so its shared outline is clipped.
    Shared(&'a Outline),
    /// The face is sampled on a grid of its own, with so many cells along a side.
    Sampled(f64),
}

impl Paint {
    pub fn new(primitive: &Primitive, material: &Material, face: [u32; 3]) -> Self {
        let texel = |vertex: u32| {
            material.texture.as_ref().map_or(DVec2::ZERO, |texture| {
                Vec2::from(primitive.uvs[vertex as usize]).as_dvec2() * tiles::size(texture).as_dvec2()
            })
        };
        let alphas = face.map(|vertex| f64::from(primitive.alphas.get(vertex as usize).copied().unwrap_or(1.0)));
        Self { texels: face.map(texel), alphas: DVec3::from(alphas) * f64::from(material.color[3]) }
    }

    pub fn key(&self) -> [[u64; 3]; 3] {
        [0, 1, 2].map(|k| self.texels[k].extend(self.alphas[k]).to_array().map(f64::to_bits))
    }

    /// The least texel alpha that is solid, if that is the same across the face.
    pub fn threshold(&self, material: &Material) -> Option<u8> {
        let is_even = self.alphas.min_element() == self.alphas.max_element();
        (0..=u8::MAX).take_while(|_| is_even).find(|&alpha| passes(material, self.alphas.x * f64::from(alpha) / 255.0))
    }

    fn bounds(&self) -> (DVec2, DVec2) {
        let [a, b, c] = self.texels;
        (a.min(b).min(c), a.max(b).max(c))
    }

    fn is_solid(&self, material: &Material, weights: DVec3) -> bool {
        let texel =
            (self.texels[0] * weights.x + self.texels[1] * weights.y + self.texels[2] * weights.z).floor().as_i64vec2();
        let texture =
            material.texture.as_ref().map_or(1.0, |texture| f64::from(texture.alpha(texel.x, texel.y)) / 255.0);
        passes(material, self.alphas.dot(weights) * texture)
    }

    fn method<'a>(&self, material: &Material, outlines: &'a Outlines) -> Method<'a> {
        let ([least, most], (low, high), [a, b, c]) = (outlines.range(material), self.bounds(), self.texels);
        let linear = |texture: f64| match [self.alphas.min_element(), self.alphas.max_element()]
            .map(|alpha| passes(material, alpha * texture))
        {
            [false, true] => Method::Line(f64::from(material.cutoff.unwrap_or_default()) / texture),
            [solid, _] => Method::Uniform(solid),
        };
        let texel = low.floor().as_i64vec2();
        match (&material.texture, self.threshold(material)) {
            _ if passes(material, self.alphas.min_element() * least) => Method::Uniform(true),
            _ if !passes(material, self.alphas.max_element() * most) => Method::Uniform(false),
            _ if least == most => linear(least),
            (Some(texture), _) if high.floor() == low.floor() => {
                linear(f64::from(texture.alpha(texel.x, texel.y)) / 255.0)
            }
            (Some(texture), Some(threshold)) if (b - a).perp_dot(c - a).abs() > 1e-3 * low.distance(high) => {
                Method::Shared(outlines.get(texture, threshold))
            }
            _ => Method::Sampled((low.distance(high) / outlines.tolerance.max(0.5)).max(*SAMPLES.start()).ceil()),
        }
    }

    /// About how many triangles its cut makes, or is worth in time.
    pub fn cost(&self, material: &Material, outlines: &Outlines) -> f64 {
        match self.method(material, outlines) {
            Method::Uniform(_) | Method::Line(_) => 0.0,
            // A triangle covers at most half its box.
            Method::Shared(outline) => outline.count(self.bounds().0, self.bounds().1) / 2.0,
            Method::Sampled(side) if side > 4.0 * SAMPLES.end() => f64::INFINITY,
            Method::Sampled(side) => side.min(*SAMPLES.end()).powi(2) / SAMPLES_PER_TRIANGLE,
        }
    }

    pub fn cut(&self, material: &Material, outlines: &Outlines) -> Cut {
        let cut = |corners: [DVec2; 3], segments: &[Segment]| {
            pattern::cut(corners, segments, |weights| self.is_solid(material, weights))
        };
        match self.method(material, outlines) {
            Method::Uniform(solid) => Cut::uniform(solid),
            Method::Line(level) => {
                // With alpha as x, the border is upright, and neighbours compute the same crossing of their edge.
                let (lowest, highest) = (self.alphas.min_position(), self.alphas.max_position());
                cut(
                    [0, 1, 2].map(|k| DVec2::new(self.alphas[k], f64::from(k != lowest && k != highest))),
                    &[[DVec2::new(level, 2.0), DVec2::new(level, -1.0)]],
                )
            }
            Method::Shared(outline) => match cut(self.texels, &outline.segments(self.bounds().0, self.bounds().1)) {
                // The outline may stray by its tolerance into a face that it should leave alone.
                Cut::Part(pattern) => self.uniformity(material).map_or(Cut::Part(pattern), Cut::uniform),
                uniform => uniform,
            },
            Method::Sampled(side) => {
                let side = side.min(*SAMPLES.end());
                let segments = trace(UVec2::splat(side as u32), 0.75, |y, row| {
                    for (x, solid) in (-1..).zip(row) {
                        let point = (DVec2::new(f64::from(x), f64::from(y)) + 0.5).max(DVec2::ZERO) / side;
                        let point = point / point.element_sum().max(1.0);
                        *solid = self.is_solid(material, DVec3::new(1.0 - point.element_sum(), point.x, point.y));
                    }
                });
                cut([DVec2::ZERO, DVec2::X * side, DVec2::Y * side], &segments)
            }
        }
    }

    /// Whether every texel under the face is solid, or every one clear; none if they are mixed.
    fn uniformity(&self, material: &Material) -> Option<bool> {
        let (texture, threshold, (low, high)) = (material.texture.as_ref()?, self.threshold(material)?, self.bounds());
        let first = self.is_solid(material, DVec3::splat(1.0 / 3.0));
        // A coarse look settles nearly every mixed face without reading all its texels.
        for step in [(low.distance(high) / 24.0) as usize + 1, 1] {
            for y in ((low.y + GRAZE).floor() as i64..=(high.y - GRAZE).floor() as i64).step_by(step) {
                let level = (y as f64 + 0.5).clamp(low.y, high.y);
                let edges = (0..3)
                    .map(|k| (self.texels[k], self.texels[(k + 1) % 3]))
                    .filter(|(a, b)| a.y != b.y && (a.y - level) * (b.y - level) <= 0.0);
                let (left, right) = edges
                    .map(|(a, b)| a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y))
                    .fold((f64::MAX, f64::MIN), |(l, r), x| (l.min(x), r.max(x)));
                let mut columns = ((left + GRAZE).floor() as i64..=(right - GRAZE).floor() as i64).step_by(step);
                if columns.any(|x| (texture.alpha(x, y) >= threshold) != first) {
                    return None;
                }
            }
        }
        Some(first)
    }
}

/// Interpolating equal values must not take them below a cutoff that they reach.
fn passes(material: &Material, alpha: f64) -> bool {
    material.cutoff.is_none_or(|cutoff| alpha >= f64::from(cutoff) - 1e-9)
}
