//! Directional and point lights.

use glam::DVec3;

/// Where light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// From infinitely far along this unit vector.
    Toward(DVec3),
    /// From this point.
    At(DVec3),
}

impl Light {
    /// The vector from a point to the light; of unit length for a directional one.
    pub fn from(self, point: DVec3) -> DVec3 {
        match self {
            Self::Toward(direction) => direction,
            Self::At(position) => position - point,
        }
    }
}
