//! Reads a shadow file, and does what `volgen check` does with it.
#![no_main]

mod mutate;

use volgen::verify::{Sweep, closure, compare};
use volgen::{Detail, Extrusion, Gltf};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(gltf) = Gltf::from_bytes(file)
        && let Ok(scene) = gltf.scene(Detail::Shape)
    {
        for primitive in scene.primitives() {
            closure(&primitive.mesh, primitive.extrusion.as_ref().unwrap_or(&Extrusion::Hull));
        }
        let mut sweep = Sweep::default();
        (sweep.poses, sweep.lights, sweep.points) = (2, 2, 4);
        compare(&scene, &scene, &sweep);
    }
});
