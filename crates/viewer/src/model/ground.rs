//! A square below the model that receives shadows and casts none.

use glam::{DMat4, DVec3};
use volgen::scene::{Draw, Pose, Scene};

use crate::bounds::Bounds;

/// Half its side, in radii of the model.
const SIZE: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Ground {
    centre: DVec3,
    half: f64,
}

impl Ground {
    /// None for a whole scene: one with a camera, and a floor under most of it.
    pub fn below(all: Bounds, scene: &Scene, rest: &Pose) -> Option<Self> {
        let floor_area = |draw: &Draw| {
            let (mesh, points) = (&scene.primitive(draw).mesh, scene.positions(rest, draw));
            let triangles = mesh.faces().iter().map(|face| face.map(|vertex| points[vertex as usize]));
            let lowest = triangles.filter(|corners| corners.iter().all(|p| p.y < all.low.y + 0.02 * all.radius()));
            lowest.map(|[a, b, c]| (b - a).cross(c - a).y.abs() / 2.0).sum::<f64>()
        };
        let (size, has_camera) = (all.high - all.low, scene.cameras().next().is_some());
        let is_whole = has_camera && rest.draws.iter().map(floor_area).sum::<f64>() > 0.5 * size.x * size.z;
        let centre = all.centre().with_y(all.low.y - 1e-3 * all.radius());
        (!is_whole).then_some(Self { centre, half: SIZE * all.radius() })
    }

    /// From the square with x and z between -1 and 1.
    pub fn matrix(self) -> DMat4 {
        DMat4::from_translation(self.centre) * DMat4::from_scale(DVec3::splat(self.half))
    }

    pub fn bounds(self) -> Bounds {
        [-self.half, self.half].into_iter().map(|side| self.centre + DVec3::new(side, 0.0, side)).collect()
    }

    /// Where a ray from above meets it.
    pub fn hit(self, origin: DVec3, direction: DVec3) -> Option<DVec3> {
        let point = origin + direction * (self.centre.y - origin.y) / direction.y;
        (origin.y > self.centre.y && direction.y < 0.0 && (point - self.centre).abs().max_element() <= self.half)
            .then_some(point)
    }
}
