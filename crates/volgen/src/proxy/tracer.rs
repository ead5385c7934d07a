//! Ray and nearest-point queries for fitting. They need not be watertight, and share no test with the verifier.

use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::bvh2::Bvh2;
use obvhs::ray::{Ray, RayHit};
use obvhs::triangle::Triangle;

use crate::hierarchy;

/// Triangles for rays, moved to the unit sphere so that `f32` serves at any scale.
pub struct Tracer {
    triangles: Vec<Triangle>,
    hierarchy: Bvh2,
    centre: Vec3A,
    radius: f32,
}

impl Tracer {
    pub fn new(points: &[Vec3A], faces: &[[u32; 3]]) -> Self {
        let centre = points.first().copied().unwrap_or_default();
        let radius = super::radius(points.iter().map(|&point| point.into())).max(f32::MIN_POSITIVE);
        let unit = |vertex: u32| {
            Some((points[vertex as usize] - centre) / radius).filter(|point| point.is_finite()).unwrap_or_default()
        };
        let triangles: Vec<Triangle> =
            faces.iter().map(|face| face.map(unit)).map(|[v0, v1, v2]| Triangle { v0, v1, v2 }).collect();
        let hierarchy =
            hierarchy::build(triangles.iter().map(|own| [own.v0, own.v1, own.v2]), BvhBuildParams::very_fast_build());
        Self { triangles, hierarchy, centre, radius }
    }

    fn ray(&self, origin: Vec3A, direction: Vec3A) -> Option<Ray> {
        Some((origin - self.centre) / self.radius)
            .filter(|origin| origin.is_finite())
            .map(|origin| Ray::new_inf(origin, direction))
    }

    pub fn is_clear(&self, origin: Vec3A, direction: Vec3A) -> bool {
        self.ray(origin, direction).is_some_and(|ray| self.misses(ray))
    }

    pub fn is_clear_between(&self, from: Vec3A, to: Vec3A) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.ray(from, direction).is_some_and(|ray| self.misses(Ray { tmax: length / self.radius, ..ray }))
    }

    fn misses(&self, ray: Ray) -> bool {
        let distance =
            |ray: &Ray, slot: usize| self.triangles[self.hierarchy.primitive_indices[slot] as usize].intersect(ray);
        self.hierarchy.ray_traverse_miss(ray, distance)
    }

    /// The nearest face that a ray hits, and the weights of its corners there. With `exits`, only faces that it leaves by.
    pub fn hit(&self, origin: Vec3A, direction: Vec3A, exits: bool) -> Option<(usize, Vec3)> {
        let (ray, mut hit) = (self.ray(origin, direction)?, RayHit::none());
        let face = |slot: usize| self.hierarchy.primitive_indices[slot] as usize;
        let found = self.hierarchy.ray_traverse(ray, &mut hit, |ray, slot| {
            let own = &self.triangles[face(slot)];
            if exits && (own.v1 - own.v0).cross(own.v2 - own.v0).dot(direction) <= 0.0 {
                f32::INFINITY
            } else {
                own.intersect(ray)
            }
        });
        let face = found.then(|| face(hit.primitive_id as usize))?;
        let Triangle { v0, v1, v2 } = self.triangles[face];
        let areas = Vec3::from(
            [(v1, v2), (v2, v0), (v0, v1)].map(|(a, b)| (a - ray.origin).cross(b - ray.origin).dot(direction)),
        );
        Some((face, areas / areas.element_sum())).filter(|(_, weights)| weights.is_finite())
    }

    /// The nearest point of any triangle.
    pub fn nearest(&self, point: Vec3A) -> Option<Vec3A> {
        let (point, nodes) = ((point - self.centre) / self.radius, &self.hierarchy.nodes);
        let gap = |node: u32| {
            (
                point.distance_squared(point.max(nodes[node as usize].aabb().min).min(nodes[node as usize].aabb().max)),
                node,
            )
        };
        let (mut best, mut least) = (None, f32::MAX);
        let mut stack = Vec::with_capacity(32);
        stack.extend(nodes.first().map(|_| gap(0)));
        while let Some((distance, index)) = stack.pop() {
            let node = &nodes[index as usize];
            if distance < least && node.is_leaf() {
                for &face in &self.hierarchy.primitive_indices[node.first_index as usize..][..node.prim_count as usize]
                {
                    let candidate = nearest_on(&self.triangles[face as usize], point);
                    if candidate.distance_squared(point) < least {
                        (best, least) = (Some(candidate), candidate.distance_squared(point));
                    }
                }
            } else if distance < least {
                let (left, right) = (gap(node.first_index), gap(node.first_index + 1));
                stack.extend(if left.0 < right.0 { [right, left] } else { [left, right] });
            }
        }
        best.map(|best| best * self.radius + self.centre)
    }
}

fn nearest_on(&Triangle { v0, v1, v2 }: &Triangle, point: Vec3A) -> Vec3A {
    let (normal, edges) = ((v1 - v0).cross(v2 - v0), [(v0, v1), (v1, v2), (v2, v0)]);
    if edges.iter().all(|&(a, b)| (b - a).cross(point - a).dot(normal) > 0.0) {
        return point - (point - v0).project_onto(normal);
    }
    let on_edges = edges.map(|(a, b)| {
        a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
    });
    on_edges.into_iter().min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(v0)
}
