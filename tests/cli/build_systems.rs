//! The examples for Make, CMake and Cargo build, and a touched buffer rebuilds just its own model.
#![cfg(target_os = "linux")]

use volgen_tools::shapes::{cube, sheet};
use volgen_tools::stage::model;

use crate::support::{Folder, RunsVolgen};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn assert_rebuilds_one(example: &str, set_up: &str, build: &str, shadows: &str) {
    let folder = Folder::default().with("assets/a.glb", model(cube())).with_gltf("assets/b", &model(sheet()));
    folder
        .shell(&format!(
            "set -e; cp -r '{ROOT}/tools/examples/{example}/.' .; {set_up}; {build}; ln -s \"$({shadows})\" found"
        ))
        .exits(0);
    let times = || ["found/a.shadow.glb", "found/b.shadow.glb"].map(|name| folder.modified(name));
    let first = times();
    folder.shell(build).exits(0);
    assert_eq!(times(), first);
    folder.shell(&format!("sleep 0.1; touch assets/b.bin; {build}")).exits(0);
    assert!(times()[0] == first[0] && times()[1] > first[1]);
}

#[test]
fn make() {
    let re_exported = "$VOLGEN build assets/a.glb -o assets/c.gltf; make; mv assets/c.gltf assets/c.glb";
    assert_rebuilds_one("make", re_exported, "make", "echo shadows");
}

#[test]
fn cmake_with_ninja() {
    assert_rebuilds_one(
        "cmake",
        "cmake -G Ninja -B build -DVOLGEN=$VOLGEN",
        "cmake --build build",
        "echo build/shadows",
    );
}

#[test]
fn cargo() {
    let set_up = format!("sed -i 's|\"../../..|\"{ROOT}|' Cargo.toml; cp '{ROOT}/Cargo.lock' .");
    let run = concat!("cargo run --quiet --offline --target-dir '", env!("CARGO_TARGET_TMPDIR"), "/cargo-example'");
    assert_rebuilds_one("cargo", &set_up, run, &format!("dirname \"$({run} | head -1)\""));
}
