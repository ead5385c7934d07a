use std::sync::LazyLock;

use glam::{UVec2, Vec3};
use image::RgbaImage;
use serde_json::json;
use volgen::scene::Moment;
use volgen::{Gltf, Options};
use volgen_tools::shapes::{Edit, sheet};
use volgen_tools::stage::Stage;
use volgen_viewer::{Gpu, Model, Technique, View, Viewer};

pub const SIZE: UVec2 = UVec2::new(320, 240);
pub const VIEWER: &str = env!("CARGO_BIN_EXE_volgen-view");

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

pub fn open_gltf(gltf: Gltf, options: Options) -> (Viewer, View) {
    let model = Model::new(gltf, None, options).unwrap();
    let view = View::of(&model, Moment::Rest, 4.0 / 3.0);
    (Viewer::new(&GPU, model).unwrap(), view)
}

pub fn open(file: &[u8]) -> (Viewer, View) {
    open_gltf(Gltf::from_bytes(file).unwrap(), Options::default())
}

/// A floor, a camera that looks at the origin, and a light that shines toward it.
pub fn set(eye: Vec3, kind: &str, light: Vec3) -> Stage {
    let mut stage = Stage::default();
    stage.prop("floor", sheet().placed(Vec3::splat(16.0), Vec3::ZERO));
    stage.camera(eye, Vec3::ZERO, 0.9);
    stage.light(json!({ "type": kind }), light, Vec3::ZERO);
    stage
}

/// The share of surface pixels, away from borders, on which a view's mask differs from rays.
pub fn wrong_share(viewer: &mut Viewer, view: &View) -> f64 {
    let difference = viewer.difference(view, Technique::Rays, SIZE).unwrap();
    difference.wrong as f64 / difference.surface.max(1) as f64
}

/// The share of pixels that differ visibly.
pub fn changed_share(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let changed = a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 3));
    changed.count() as f64 / f64::from(a.width() * a.height())
}
