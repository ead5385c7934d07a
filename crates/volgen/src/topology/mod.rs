//! From a triangle soup to closed, outward-facing surfaces: weld, pair, orient, close.

mod close;
mod connect;
mod junction;
mod orient;
mod pair;
mod patch;
mod prune;
mod region;
mod repairs;
mod seam;
mod surface;
mod table;
mod tangle;
mod weld;

pub(crate) use connect::connect;
pub(crate) use orient::{Topology, Winding, orient};
pub use repairs::Repairs;
pub(crate) use surface::{Surface, next, previous};
