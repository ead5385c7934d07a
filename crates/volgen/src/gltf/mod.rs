//! The only code that knows the glTF file format.

mod document;
mod read;
mod write;

pub use read::{Detail, FileRead, Gltf};
pub use write::Glb;
#[doc(hidden)]
pub use write::GlbBuilder;
pub(crate) use write::{MAX_GLB_BYTES, write_shadow};
