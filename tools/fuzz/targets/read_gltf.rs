//! Reads and poses a source.
#![no_main]

mod mutate;

use volgen::scene::Moment;
use volgen::{Detail, Gltf};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(gltf) = Gltf::from_bytes(file)
        && let Ok(scene) = gltf.scene(Detail::Shading)
    {
        let pose = scene.pose(Moment::Playing(0, 0.4));
        pose.draws.iter().take(16).for_each(|draw| _ = scene.positions(&pose, draw));
    }
});
