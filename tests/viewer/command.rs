//! The real binary, with no window.

use serde_json::json;
use volgen::{Budget, Gltf, Layout, Options};
use volgen_tools::files::{edited, separated};
use volgen_tools::folder::{Folder, Run};
use volgen_tools::shapes::{Edit, cube, lathe};
use volgen_tools::stage::{Stage, model};

use crate::support::VIEWER;

fn command(folder: &Folder, args: &str) -> std::process::Command {
    let mut command = folder.command(VIEWER, &format!("--size 160x120 {args}"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run(folder: &Folder, args: &str) -> Run {
    Run::of(&mut command(folder, args))
}

#[test]
fn masks_hold_three_values_and_benchmarks_two_times() {
    let folder = Folder::default().with("cube.glb", model(cube()));
    let figures = run(&folder, "--mask m.png --screenshot s.png --bench 2 --animation play --time 0.5").exits(0).json();
    let [shadow, frame] = ["shadow_ms", "frame_ms"].map(|key| figures[key].as_f64().unwrap());
    assert!(0.0 < shadow && shadow < frame);
    assert_eq!(folder.picture("s.png").dimensions(), (160, 120));

    run(&folder, "cube.glb --no-ground --mask new/m.png").exits(0);
    let values: std::collections::BTreeSet<u8> = folder.picture("new/m.png").pixels().map(|pixel| pixel[0]).collect();
    assert_eq!(Vec::from_iter(values), [0, 128, 255]);
}

#[test]
fn a_shadow_file_of_any_layout_can_be_drawn_by_any_technique() {
    for layout in Layout::ALL {
        let mut options = Options::default();
        options.layout = layout;
        let baked = volgen::bake_gltf(&Gltf::from_bytes(volgen_assets::DEMO).unwrap(), &options).unwrap();
        let folder = Folder::default().with("s.glb", baked.glb.to_vec());
        for technique in ["volume", "zfail"] {
            let args = format!("--shadow s.glb --technique {technique} --compare rays --difference --mask d.png");
            let figures = run(&folder, &args).exits(0).json();
            assert!(figures["wrong_pixels"].as_u64().unwrap() < 5, "{layout:?}, {technique}: {figures}");
        }
    }
}

#[test]
fn a_proxy_whose_sides_cross_can_be_the_model() {
    let mut options = Options::default();
    (options.layout, options.budget) = (Layout::Hull, Some(Budget::Faces(120)));
    let ribbon = Gltf::from_bytes(model(lathe(200, 1, |v| (1.0, 0.17 * v)))).unwrap();
    let folder = Folder::default().with("a.glb", volgen::bake_gltf(&ribbon, &options).unwrap().glb.to_vec());
    let [volume, zfail] = ["volume", "zfail"].map(|technique| {
        run(&folder, &format!("a.glb --technique {technique} --screenshot s.png")).exits(0);
        folder.picture("s.png")
    });
    let differing = volume.pixels().zip(zfail.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 20).count();
    assert!(differing < 10, "{differing}");
}

#[test]
fn a_missing_texture_only_warns() {
    let file = edited(&model(cube()), |json| {
        json["materials"][0] =
            json!({ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
        (json["textures"], json["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "gone.png" }]));
    });
    run(&Folder::default().with("a.glb", file), "a.glb --screenshot s.png").exits(0).says("warning").says("gone.png");
}

#[test]
fn a_shadow_file_that_leaks_is_named() {
    let folder = Folder::default().with("a.glb", model(volgen_tools::shapes::sheet()));
    run(&folder, "a.glb --shadow a.glb --mask m.png").exits(0).says("not watertight");

    let mut halves = Stage::default();
    let material = halves.material("grey", [0.5; 3], false);
    halves.mesh("box", [0..6, 6..12].map(|kept| (cube().with_faces(|faces| *faces = faces[kept].to_vec()), material)));
    folder.write("halves.glb", halves.finish());
    assert!(!run(&folder, "a.glb --shadow halves.glb --mask m.png").exits(0).stderr.contains("watertight"));
}

#[test]
fn a_shadow_file_of_another_model_is_named() {
    let baked = volgen::bake_gltf(&Gltf::from_bytes(model(cube())).unwrap(), &Options::default()).unwrap();
    let folder = Folder::default().with("a.glb", model(cube())).with("s.glb", baked.glb.to_vec());
    run(&folder, "--shadow s.glb --mask m.png").exits(0).says("other nodes");
    assert!(!run(&folder, "a.glb --shadow s.glb --mask m.png").exits(0).stderr.contains("other nodes"));
}

#[test]
fn failures_say_what_to_do() {
    let (json, buffer) = separated(&model(cube()), "../b.bin");
    let folder = Folder::default().with("a.glb", model(cube())).with("in/b.gltf", json).with("b.bin", buffer);
    run(&folder, "").exits(1).says("--screenshot");
    Run::of(command(&folder, "--screenshot s.png").env("WGPU_BACKEND", "noop")).exits(1).says("mesa-vulkan-drivers");
    run(&folder, "--animation dance --mask m.png").exits(2).says("play");
    run(&folder, "--mask m.png --screenshot m.png").exits(2).says("one file");
    run(&folder, "--shadow a.glb --ratio 0.5").exits(2).says("cannot be used with");
    run(&folder, "--screenshot s.jpg").exits(2).says("PNG");
    run(&folder, "--animation play --mask m.png").exits(0).says("without --time");
    run(&folder, "a.glb --max-triangles 3 --mask m.png").exits(3).says("try --max-triangles 4");
    run(&folder, "gone.glb --mask m.png").exits(3).says("gone.glb");
    run(&folder, "in/b.gltf --mask m.png").exits(3).says("--root");
    run(&folder, "in/b.gltf --root . --mask b.bin").exits(2).says("never overwritten");
    run(&folder, "a.glb --screenshot ./a.glb").exits(2).says("never overwritten");
    run(&folder, "--mask a.glb/m.png").exits(4).says("a.glb/m.png");
}
