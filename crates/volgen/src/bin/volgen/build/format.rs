//! What to write, by the name of the output.

use std::path::Path;

#[derive(PartialEq)]
pub enum Format {
    Glb,
    Gltf,
    Obj,
}

impl Format {
    /// None for an image or another kind of model. Any other name, such as that of a temporary file, gets a GLB.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gltf") => Some(Self::Gltf),
            Some("obj") => Some(Self::Obj),
            Some("3ds" | "blend" | "dae" | "fbx" | "ply" | "stl" | "usd" | "usda" | "usdc" | "usdz" | "x") => None,
            Some("jpeg" | "jpg" | "ktx2" | "png" | "webp") => None,
            _ => Some(Self::Glb),
        }
    }
}
