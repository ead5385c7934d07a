//! The only code that knows the glTF file format.

mod document;
mod read;
mod write;

pub use read::{Detail, FileRead, Gltf};
pub use write::Glb;
#[doc(hidden)]
pub use write::GlbBuilder;
pub(crate) use write::{MAX_GLB_BYTES, too_large_for_glb, write_shadow};

/// The extension that marks a shadow file.
const EXTENSION: &str = "VOLGEN_shadow_volume";
/// The version of that extension.
const FORMAT_VERSION: u64 = 1;
/// The name of the material of the `quads` layout. It outlives optimisers, which drop unknown extensions.
const QUADS_MATERIAL: &str = "volgen_shadow_quads";
