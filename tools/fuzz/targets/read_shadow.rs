//! Reads a shadow file, and does what `volgen check` does with it.
#![no_main]

mod mutate;

use volgen::Gltf;
use volgen::verify::{Sweep, compare};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(gltf) = Gltf::from_bytes(file)
        && let Ok((scene, verdicts)) = volgen::cli::read_shadow(&gltf)
    {
        verdicts.iter().for_each(|verdict| _ = verdict.leak());
        let mut sweep = Sweep::default();
        (sweep.poses, sweep.lights, sweep.points) = (2, 2, 4);
        compare(&scene, &scene, &sweep);
    }
});
