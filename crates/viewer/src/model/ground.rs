//! A square below the model that receives shadows and casts none.

use glam::{DMat4, DVec3};

use crate::bounds::Bounds;

/// Half its side, in radii of the model.
const SIZE: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Ground {
    centre: DVec3,
    half: f64,
}

impl Ground {
    /// None if one of the scene's several `shapes` is a floor already.
    pub fn below(all: Bounds, shapes: &[Bounds]) -> Option<Self> {
        let size = all.high - all.low;
        let is_floor = |own: &Bounds| {
            let share = (own.high - own.low) / size;
            own.high.y - all.low.y < 0.02 * size.x.min(size.z) && own.high.y < all.centre().y && share.x.min(share.z) > 0.6
        };
        let centre = all.centre().with_y(all.low.y - 1e-3 * all.radius());
        (!shapes.iter().any(is_floor)).then_some(Self { centre, half: SIZE * all.radius() })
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
        (origin.y > self.centre.y && direction.y < 0.0 && (point - self.centre).abs().max_element() <= self.half).then_some(point)
    }
}
