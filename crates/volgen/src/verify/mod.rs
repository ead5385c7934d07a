//! Judges shadow meshes on the CPU: are they watertight, and do their stencil counts agree with rays?
//!
//! This shares no logic with the stages that it judges.

mod compare;
mod count;
mod extrude;
mod rays;
mod triangles;
mod watertight;

use glam::DVec3;

pub use compare::{Sweep, Tally, compare};
pub use rays::{Hit, Rays};
pub use watertight::{Closure, closure};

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
