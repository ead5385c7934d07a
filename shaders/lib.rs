//! volgen's shaders, as complete WGSL modules.

macro_rules! module {
    ($($file:literal),+) => { concat!($(include_str!(concat!($file, ".wgsl"))),+) };
}

/// The drop-in functions that extrude the `quads` layout. They have no bindings and no entry point.
pub const EXTRUDE: &str = module!("extrude");
/// Skinning and morphing.
pub const POSE: &str = module!("extrude", "pose");
/// The visible meshes.
pub const SURFACE: &str = module!("extrude", "frame", "shadow_map", "surface");
/// Passes that cover the screen.
pub const SCREEN: &str = module!("extrude", "frame", "shadow_map", "screen");
/// Volumes extruded in the vertex shader.
pub const CLASSIC: &str = module!("extrude", "frame", "classic");
/// Volumes from silhouettes that a compute pass finds.
pub const VOLUME: &str = module!("extrude", "frame", "volume");
/// The sphere or cone of a light.
pub const LIGHT_VOLUME: &str = module!("extrude", "frame", "light_volume");
/// Coloured lines.
pub const LINES: &str = module!("extrude", "frame", "lines");
