//! A decoded model, free of its file format: meshes, materials, nodes and animations, and how to pose them.
//!
//! Everything keeps the index that it has in the file.

mod animation;
mod contents;
mod material;
mod mesh;
mod node;
mod pose;

pub use animation::Animation;
pub(crate) use animation::{Channel, Interpolation, Property};
pub use contents::Scene;
pub use material::{Image, Material, Texture, Wrap};
pub use mesh::{Primitive, SceneMesh};
pub(crate) use node::{Joint, Transform};
pub use node::{Lamp, LampKind, Node, Projection};
pub use pose::{Draw, Moment, Pose};
