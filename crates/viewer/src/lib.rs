//! Draws a model's shadows as stencil volumes, as shadow maps, or by tracing rays.
//!
//! The window, the headless commands and the tests all go through one [`Viewer`]. This library exists for them, and
//! its API may change in any release.

mod bench;
mod bounds;
mod camera;
mod compare;
mod gpu;
mod light;
mod model;
mod render;
mod trace;
mod view;
mod viewer;

pub use bench::{Timings, bench};
pub use camera::Camera;
pub use compare::{Difference, side_by_side};
pub use gpu::{Gpu, PassTime, Target};
pub use light::Light;
pub use model::Model;
pub use view::{LightVolume, MapSettings, Overlay, Settings, Technique, View};
pub use viewer::Viewer;
