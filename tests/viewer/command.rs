//! The real binary, with no window.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use volgen::{Gltf, Layout, Options};
use volgen_tools::shapes::cube;
use volgen_tools::stage::{edited, model};

use crate::support::VIEWER;

/// The exit code, and all that was printed.
fn run(folder: &Path, args: &str, environment: &[(&str, &str)]) -> (i32, String) {
    let mut command = Command::new(VIEWER);
    command
        .current_dir(folder)
        .args(["--size", "160x120"])
        .args(args.split_whitespace())
        .envs(environment.iter().copied());
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn figures(printed: &str) -> Value {
    serde_json::from_str(printed.lines().next().unwrap()).unwrap()
}

#[test]
fn masks_hold_three_values_and_benchmarks_two_times() {
    let folder = tempfile::tempdir().unwrap();
    let (code, printed) =
        run(folder.path(), "--mask m.png --screenshot s.png --bench 2 --animation play --time 0.5", &[]);
    assert_eq!(code, 0, "{printed}");
    let [shadow, frame] = ["shadow_ms", "frame_ms"].map(|key| figures(&printed)[key].as_f64().unwrap());
    assert!(0.0 < shadow && shadow < frame);
    assert_eq!(image::image_dimensions(folder.path().join("s.png")).unwrap(), (160, 120));

    std::fs::write(folder.path().join("cube.glb"), model(cube())).unwrap();
    assert_eq!(run(folder.path(), "cube.glb --no-ground --mask m.png", &[]).0, 0);
    let values: std::collections::BTreeSet<u8> =
        image::open(folder.path().join("m.png")).unwrap().into_luma8().into_raw().into_iter().collect();
    assert_eq!(Vec::from_iter(values), [0, 128, 255]);
}

#[test]
fn a_shadow_file_of_any_layout_can_be_drawn_by_any_technique() {
    let folder = tempfile::tempdir().unwrap();
    for layout in Layout::ALL {
        let mut options = Options::default();
        options.layout = layout;
        let baked = volgen::bake_gltf(&Gltf::from_bytes(volgen_assets::DEMO).unwrap(), &options).unwrap();
        std::fs::write(folder.path().join("s.glb"), baked.glb.to_vec()).unwrap();
        for technique in ["volume", "zfail"] {
            let (_, printed) = run(
                folder.path(),
                &format!("--shadow s.glb --technique {technique} --compare rays --difference --mask d.png"),
                &[],
            );
            assert!(figures(&printed)["wrong_pixels"].as_u64() < Some(5), "{layout:?}, {technique}: {printed}");
        }
    }
}

#[test]
fn a_missing_texture_only_warns() {
    let folder = tempfile::tempdir().unwrap();
    let file = edited(&model(cube()), |json| {
        json["materials"][0] =
            json!({ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
        (json["textures"], json["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "gone.png" }]));
    });
    std::fs::write(folder.path().join("a.glb"), file).unwrap();
    let (code, printed) = run(folder.path(), "a.glb --screenshot s.png", &[]);
    assert!(code == 0 && printed.contains("warning") && printed.contains("gone.png"), "{printed}");
}

#[test]
fn failures_say_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let expect = |args: &str, environment: &[(&str, &str)], code: i32, text: &str| {
        let outcome = run(folder.path(), args, environment);
        assert!(outcome.0 == code && outcome.1.contains(text), "{args}: {outcome:?}");
    };
    expect("", &[], 1, "--screenshot");
    expect("--screenshot s.png", &[("WGPU_BACKEND", "noop")], 1, "mesa-vulkan-drivers");
    expect("--animation dance --mask m.png", &[], 2, "play");
    expect("gone.glb --mask m.png", &[], 3, "gone.glb");
    std::fs::write(folder.path().join("a.glb"), model(cube())).unwrap();
    expect("a.glb --screenshot ./a.glb", &[], 2, "never overwritten");
    expect("--mask no/m.png", &[], 4, "no/m.png");
}
