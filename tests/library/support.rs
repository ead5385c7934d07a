use std::collections::BTreeSet;

use volgen::verify::{self, Sweep, Tally};
use volgen::{Baked, Gltf, Layout, Options};

pub fn options(layout: Layout) -> Options {
    let mut options = Options::default();
    options.layout = layout;
    options.casting.alpha = volgen::Alpha::Ignore;
    options
}

pub fn quick_sweep() -> Sweep {
    let mut sweep = Sweep::default();
    (sweep.lights, sweep.points) = (4, 300);
    sweep
}

pub fn judge(file: &[u8], options: &Options, sweep: &Sweep) -> (Baked, Tally) {
    judge_gltf(&Gltf::from_bytes(file).unwrap(), options, sweep)
}

/// Bakes a file, asserts that what was written is watertight, and compares it with rays.
pub fn judge_gltf(source: &Gltf, options: &Options, sweep: &Sweep) -> (Baked, Tally) {
    let baked = volgen::bake_gltf(source, options).unwrap();
    let shadow = baked.glb.to_scene().unwrap();
    for primitive in shadow.primitives() {
        let closure = verify::closure(&primitive.mesh, primitive.extrusion.as_ref().unwrap());
        assert!(closure.is_watertight(), "{:?}: {closure:?}", options.layout);
    }
    let tally = verify::compare(&source.casters(&options.casting).unwrap(), &shadow, sweep);
    (baked, tally)
}

pub fn faces(baked: &Baked) -> usize {
    baked.meshes.iter().map(|mesh| mesh.faces).sum()
}

/// Asserts that every layout of a file is exact, and returns the number of faces.
#[track_caller]
pub fn exact_faces(file: &[u8]) -> usize {
    let counts = Layout::ALL.map(|layout| {
        let (baked, tally) = judge(file, &options(layout), &quick_sweep());
        assert!(tally.points > 0 && tally.wrong() + tally.inside_out == 0, "{layout:?}: {tally:?}");
        faces(&baked)
    });
    assert_eq!(counts, [counts[0]; 4]);
    counts[0]
}

/// How many different sets of three vertices a mesh's faces have.
pub fn distinct_faces(mesh: &volgen::Mesh) -> usize {
    BTreeSet::from_iter(mesh.faces().iter().map(|&face| BTreeSet::from(face))).len()
}
