//! Opens a glTF file and decodes it. No input can cause a panic, or an allocation that the limits do not allow.

mod accessor;
mod animation;
mod component;
mod container;
mod draco;
mod file;
mod image;
mod material;
mod meshopt;
mod node;
mod primitive;
mod resource;
mod scene;
mod validate;
mod view;

pub use file::{Detail, Gltf};
pub use resource::FileRead;
