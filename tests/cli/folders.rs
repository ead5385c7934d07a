//! Building whole trees, again and again.

use volgen_tools::files::separated;
use volgen_tools::shapes::{cube, sheet, torus};
use volgen_tools::stage::model;

use crate::support::{Folder, RunsVolgen};

fn tree() -> Folder {
    Folder::default()
        .with("in/a.glb", model(cube()))
        .with_gltf("in/props/b", &model(sheet()))
        .with("in/props/deep/C.GLB", model(torus(100)))
}

#[test]
fn the_tree_is_mirrored_past_shadow_files_and_bad_ones() {
    let folder = tree().with("in/bad.glb", "").with("in/notes.txt", "").with("in/._a.glb", "");
    folder.run("build in/a.glb").exits(0);
    folder.run("build in/a.glb -o in/renamed.glb").exits(0);
    let run = folder
        .run("build in --out-dir out --report r.json")
        .exits(3)
        .says("bad.glb")
        .says("3 baked, 0 unchanged, 1 failed");
    assert!(!run.stderr.contains(['\r', '\x1b']), "a progress bar is only for terminals");
    assert_eq!(
        folder.list("out"),
        [".volgen-cache.json", "a.shadow.glb", "props/b.shadow.glb", "props/deep/C.shadow.glb"]
    );
    assert_eq!(folder.read("out/a.shadow.glb"), folder.read("in/a.shadow.glb"));
    assert!(String::from_utf8(folder.read("r.json")).unwrap().contains("\"exitCode\": 3"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_a_progress_bar() {
    tree()
        .with("in/slow.glb", model(torus(40_000)))
        .shell("TERM=xterm script -qec 'stty cols 80; $VOLGEN build in --ratio 0.2' /dev/null")
        .says("/4 files");
}

#[test]
fn a_collision_is_refused_before_anything_is_written() {
    let folder = tree().with_gltf("in/a", &model(cube()));
    folder.run("build in --out-dir out").exits(2).says("a.glb").says("a.gltf");
    folder.run("build in/a.glb --report in/a.glb").exits(2).says("never overwritten");
    assert!(!folder.path("out").exists());
    folder.run("build in/a.glb in/../in/a.glb --out-dir out").exits(0);
}

#[test]
fn only_what_has_changed_is_baked_again() {
    let folder = tree();
    let build =
        |flags: &str, summary: &str| _ = folder.run(&format!("build in --out-dir out{flags}")).exits(0).says(summary);
    build("", "3 baked");
    let first = folder.modified("out/a.shadow.glb");
    folder.write("in/a.glb", model(cube()));
    build(" --report r.json", "0 baked, 3 unchanged");
    assert!(String::from_utf8(folder.read("r.json")).unwrap().contains("\"backFaces\": 2"));

    // The same size and the same modification time, as some version-control tools leave a changed file.
    let (mut buffer, time) = (folder.read("in/props/b.bin"), folder.modified("in/props/b.bin"));
    buffer[0] ^= 1;
    std::thread::sleep(std::time::Duration::from_millis(20));
    folder.write("in/props/b.bin", buffer);
    std::fs::File::options().write(true).open(folder.path("in/props/b.bin")).unwrap().set_modified(time).unwrap();
    build("", "1 baked, 2 unchanged");
    folder.write("out/props/b.shadow.glb", "damaged");
    build("", "1 baked, 2 unchanged");
    assert_eq!(folder.modified("out/a.shadow.glb"), first);

    build(" --layout hull", "3 baked");
    build(" --layout hull --force", "3 baked");
    let cache = String::from_utf8(folder.read("out/.volgen-cache.json")).unwrap();
    folder.write("out/.volgen-cache.json", cache.replace("\"settings\":\"", "\"settings\":\"older"));
    build(" --layout hull", "3 baked");
    folder.write("out/.volgen-cache.json", "{");
    build(" --layout hull", "3 baked");
}

#[test]
fn a_changed_image_counts_and_is_in_the_depfile() {
    let mut stage = volgen_tools::stage::Stage::default();
    volgen_tools::foliage::fern(&mut stage);
    stage.json["images"][0] = serde_json::json!({ "uri": "../art/my%20fern%23$1;.png" });
    let folder = Folder::default().with_gltf("in/fern", &stage.finish()).with("art/keep", "");
    folder.run("build in").exits(3).says("my fern").says("--alpha ignore");
    for size in [64, 32] {
        volgen_tools::foliage::frond(size).save(folder.path("art/my fern#$1;.png")).unwrap();
        folder.run("build in --depfile d").exits(0).says("1 baked");
    }
    assert_eq!(folder.read("d"), b"in/fern.shadow.glb: in/fern.gltf in/../art/my\\ fern\\#$$1?.png in/fern.bin\n");
}

#[test]
fn a_single_build_always_writes() {
    let folder = tree();
    folder.run("build in/a.glb -o a.glb").exits(0);
    let first = folder.modified("a.glb");
    std::thread::sleep(std::time::Duration::from_millis(20));
    folder.run("build in/a.glb -o a.glb").exits(0);
    assert!(folder.modified("a.glb") > first);
}

#[test]
fn buffers_stay_within_the_root() {
    let (json, buffer) = separated(&model(cube()), "../shared/a.bin");
    let folder =
        Folder::default().with("in/models/a.gltf", json).with("in/shared/a.bin", &buffer).with("secret.bin", &buffer);
    folder.run("build in/models/a.gltf").exits(3).says("--root");
    folder.run("build in/models/a.gltf --root in").exits(0);
    folder.run("build in --out-dir out").exits(0);
    if cfg!(unix) {
        folder
            .shell("ln -sf ../../secret.bin in/shared/a.bin; $VOLGEN build in --out-dir other")
            .exits(3)
            .says("--root");
    }
    for uri in ["http://localhost/a.bin", "file:///a.bin", "/a.bin", "C:\\a.bin"] {
        folder.write("b.gltf", separated(&model(cube()), uri).0);
        folder.run("build b.gltf").exits(3).says("not a relative path");
    }
}

#[test]
fn a_buffer_with_bytes_to_spare_is_unchanged_when_it_is_saved_again() {
    let folder = tree();
    let padded = [folder.read("in/props/b.bin"), vec![0; 4]].concat();
    for summary in ["3 baked", "0 baked"] {
        std::thread::sleep(std::time::Duration::from_millis(20));
        folder.write("in/props/b.bin", &padded);
        folder.run("build in --out-dir out").exits(0).says(summary);
    }
}

#[test]
fn a_whole_tree_is_checked_against_its_sources() {
    let folder = tree();
    folder.run("build in/a.glb -o in/renamed.glb").exits(0);
    folder.run("build in --out-dir out").exits(0);
    folder.run("check out --source in").exits(0).says("b.shadow.glb: against rays").says("3 passed, 0 failed");
    folder.write("in/a.glb", model(torus(100)));
    folder.run("check out").exits(0).says("3 passed");
    folder.run("check out --source in").exits(1).says("a.shadow.glb: FAILED");
    folder.write("in/new.glb", model(cube()));
    let report = folder.run("check out --source in --json").exits(3).says("2 passed, 2 failed").json();
    assert_eq!([&report["passed"], &report["files"][0]["passed"], &report["files"][2]["passed"]], [false, false, true]);
    assert_eq!(report["files"][1]["error"]["exitCode"], 3);
    folder.run("check out --source in/a.glb").exits(2);
    folder.run("check gone --source in").exits(3).says("gone: there is no such folder");
    folder.run("check in").exits(3).says("nothing to check");
}

#[test]
fn a_file_that_two_buffers_share_counts_to_the_end_of_the_longer() {
    let two = volgen_tools::files::edited(&model(cube()), |json| {
        volgen_tools::stage::push(&mut json["buffers"], serde_json::json!({ "uri": "a.bin", "byteLength": 4 }));
    });
    let folder = Folder::default().with_gltf("in/a", &two);
    folder.run("build in").exits(0);
    let mut buffer = folder.read("in/a.bin");
    buffer[300] ^= 1;
    std::thread::sleep(std::time::Duration::from_millis(20));
    folder.write("in/a.bin", buffer);
    folder.run("build in").exits(0).says("1 baked");
}
