//! Bakes a source, with options that depend on its length. Whatever is written must read back watertight.
#![no_main]

mod mutate;

use volgen::verify::closure;
use volgen::{Budget, Gltf, Layout, Options};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut options = Options::default();
    options.layout = Layout::ALL[file.len() / 4 % 4];
    options.budget = (file.len() / 16).is_multiple_of(16).then_some(Budget::Faces(10));
    let Ok(baked) = Gltf::from_bytes(file).and_then(|source| volgen::bake_gltf(&source, &options)) else { return };
    for primitive in baked.glb.to_scene().expect("the output reads").primitives() {
        let closure = closure(&primitive.mesh, primitive.extrusion.as_ref().expect("the output has a layout"));
        assert!(closure.is_watertight(), "{:?}: {closure:?}", options.layout);
    }
});
