//! A thin layer over wgpu: the device, buffers, bind groups, cached pipelines, timed passes and targets.

mod device;
mod group;
mod pass;
mod pipeline;
mod recorder;
mod state;
mod target;
mod texture;

pub use device::Gpu;
pub(crate) use group::{Bound, Group};
pub(crate) use pass::Pass;
pub use recorder::PassTime;
pub(crate) use recorder::{Attachments, Recorder, Work};
pub(crate) use state::{Shader, State, stencil};
pub use target::Target;
