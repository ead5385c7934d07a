//! Judges shadow meshes on the CPU: are they watertight, and do their stencil counts agree with rays?
//!
//! This shares no logic with the stages that it judges, but for the boxes that find candidates for a ray.

mod balance;
mod compare;
mod count;
mod extrude;
mod faces;
mod light;
mod rays;
mod sites;
mod tally;
mod triangles;
mod watertight;

pub use compare::{Sweep, compare};
pub use light::Light;
pub use rays::{Hit, Rays};
pub use tally::Tally;
pub use watertight::{Closure, closure};
