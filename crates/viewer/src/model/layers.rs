//! Estimates how deep one connected, closed surface can stack along a ray, by sending probes through it.
//!
//! A folded or combed surface is deepest along the normals of its own faces, or along lines from face to face.

use glam::Vec3A;

const PROBES: usize = 12;
/// Probes can miss the deepest line of a surface that has more faces than this, so its count is doubled.
const SIMPLE: usize = 64;

pub fn estimate(positions: &[[f32; 3]], sides: &[Vec<[u32; 3]>; 2]) -> u32 {
    let count = sides[0].len();
    if count == 0 {
        return 0;
    }
    let corners = |face: &[u32; 3]| face.map(|vertex| Vec3A::from(positions[vertex as usize]));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sample = || {
        let [a, b, c] = corners(&sides[0][rng.usize(..count)]);
        (a.lerp(b.lerp(c, 0.3 + 0.4 * rng.f32()), 0.5 + 0.3 * rng.f32()), (b - a).cross(c - a))
    };
    let probes: [(Vec3A, Vec3A); PROBES] = std::array::from_fn(|probe| {
        let (origin, normal) = sample();
        (origin, if probe % 3 == 2 { sample().0 - origin } else { normal }.normalize_or(Vec3A::Y))
    });
    let mut crossings = [0u32; PROBES];
    for [a, b, c] in sides.iter().flatten().map(corners) {
        let reach = a.distance_squared(b).max(a.distance_squared(c));
        for (&(origin, direction), crossings) in probes.iter().zip(&mut crossings) {
            if (a - origin).cross(direction).length_squared() <= reach {
                let [a, b, c] = [a - origin, b - origin, c - origin];
                let turns = Vec3A::new(a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction));
                *crossings += u32::from(turns.min_element() > 0.0 || turns.max_element() < 0.0);
            }
        }
    }
    let entries = crossings.into_iter().max().unwrap_or(0).div_ceil(2).max(1);
    if count > SIMPLE { 2 * entries } else { entries }
}
