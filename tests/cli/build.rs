//! Building single files.

use volgen_tools::shapes::{cube, torus};
use volgen_tools::stage::{Stage, model};

use crate::support::Folder;

#[test]
fn the_shadow_lands_beside_its_source() {
    let folder = Folder::new().with("props/Crate.v2.GLB", model(cube()));
    let run = folder.run("build props/Crate.v2.GLB").exits(0).says("12 faces");
    assert_eq!(run.stdout, "");
    assert!(folder.read("props/Crate.v2.shadow.glb").starts_with(b"glTF"));
}

#[test]
fn the_demo_needs_no_files() {
    let folder = Folder::new();
    folder.run("demo").exits(0);
    assert_eq!(folder.read("demo.glb"), volgen_assets::DEMO);
    assert!(folder.path("demo.shadow.glb").exists());
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new().with("a.glb", model(cube()));
    folder.run("build a.glb -o ./a.glb").exits(2).says("never overwritten");
    assert_eq!(folder.read("a.glb"), model(cube()));
}

#[test]
fn a_file_with_nothing_to_cast_warns() {
    Folder::new().with("a.glb", Stage::default().finish()).run("build a.glb").exits(0).says("warning: a.glb: nothing");
}

#[test]
fn threads_do_not_change_the_bytes() {
    let folder = Folder::new().with("a.glb", model(torus(100_000)));
    folder.run("build a.glb -o 1.glb --threads 1").exits(0);
    folder.run("build a.glb -o 5.glb --threads 5").exits(0);
    assert!(folder.read("1.glb") == folder.read("5.glb"));
}

#[test]
fn exit_codes_tell_usage_from_input_from_output() {
    let folder = Folder::new().with("a.glb", model(cube()));
    folder.run("build a.glb --layout round").exits(2);
    folder.run("build missing.glb").exits(3).says("missing.glb");
    folder.run("build a.glb -o a.glb/b.glb").exits(4).says("cannot write");
}
