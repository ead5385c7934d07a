//! Bounding hierarchies that find candidates for a ray. They decide no hit.

use glam::Vec3A;
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};

/// Covers the rounding of boxes and rays, in radii.
pub const PADDING: f32 = 4e-6;

/// Over triangles that are scaled to a radius of one.
pub fn build(triangles: impl Iterator<Item = [Vec3A; 3]>, params: BvhBuildParams) -> Bvh2 {
    // The builder joins equal boxes one at a time, in quadratic time. A pile of copies has them, and so has a model
    // that one stray vertex dwarfs. Uneven padding breaks the ties.
    let mut rng = fastrand::Rng::with_seed(0);
    let mut padding = || (Vec3A::new(rng.f32(), rng.f32(), rng.f32()) + 1.0) * PADDING;
    let boxes: Vec<Aabb> =
        triangles.map(|[a, b, c]| Aabb::new(a.min(b).min(c) - padding(), a.max(b).max(c) + padding())).collect();
    build_bvh2(&boxes, params, &mut Default::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_triangles_make_no_chain() {
        let pile = std::iter::repeat_n([Vec3A::X, Vec3A::Y, Vec3A::Z], 20_000);
        let depth = build(pile, BvhBuildParams::fastest_build()).max_depth;
        assert!(depth < 200, "{depth}");
    }
}
