//! Shadow files in other renderers and tools. `tools/test.sh` installs and builds what these run.

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec3, vec3};
use serde_json::json;
use volgen::scene::Moment;
use volgen::{Gltf, Options};
use volgen_tools::folder::{Folder, Run};
use volgen_tools::shapes::{Edit, cube, sheet, torus};
use volgen_tools::stage::{Stage, model};
use volgen_tools::{demo, drop_ins, figure};
use volgen_viewer::{Difference, Model, View};

use crate::support::{SIZE, VIEWER, set};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn built(name: &str) -> PathBuf {
    Path::new(VIEWER).with_file_name(name)
}

#[track_caller]
fn assert_matches_rays(mask: &image::RgbaImage, file: Vec<u8>, moment: Moment) {
    let model = Model::new(Gltf::from_bytes(file).unwrap(), None, Options::default()).unwrap();
    let truth = model.traced_mask(&View::of(&model, moment, 1.0), UVec2::from(mask.dimensions())).unwrap();
    let Difference { surface, wrong, .. } = Difference::new(mask, &truth);
    assert!(
        truth.pixels().filter(|pixel| pixel[0] == 0).count() > 3000 && wrong * 2000 <= surface,
        "{wrong} of {surface}"
    );
}

/// A folder with `scene.glb` and its shadow.
fn baked(file: Vec<u8>, layout: &str) -> Folder {
    let folder = Folder::default().with("scene.glb", file);
    folder.execute(built("volgen"), &format!("build scene.glb --layout {layout}")).exits(0);
    folder
}

fn pack(folder: &Folder, args: &str) {
    folder.execute(format!("{ROOT}/tools/three/node_modules/.bin/gltfpack"), args).exits(0);
}

/// Has three.js draw `scene.glb` to `mask.png`.
fn photograph(folder: &Folder) -> Run {
    let (script, size) = (format!("{ROOT}/tools/three/capture.js"), format!("{}x{}", 2 * SIZE.x, 2 * SIZE.y));
    Run::of(folder.command("node", "").args([&script, ".", "model=scene.glb&time=0.7&mask", &size, "mask.png"]))
}

#[test]
fn three_js_refuses_another_layout() {
    photograph(&baked(model(cube()), "edges")).exits(1).says("not in the quads layout");
}

#[test]
fn three_js_refuses_a_deforming_shadow_that_was_reordered() {
    let folder = baked(volgen_assets::DEMO.into(), "quads");
    pack(&folder, "-i scene.shadow.glb -o scene.shadow.glb");
    photograph(&folder).exits(1).says("reordered");
}

#[test]
fn three_js_draws_what_rays_do() {
    for (kind, scale) in [("directional", 1.0), ("point", 1.0), ("directional", 400.0)] {
        let eye = vec3(2.0, 3.5, 5.0);
        let mut stage = set(eye, kind, vec3(-2.1, 5.0, 1.3));
        let walker = figure::mesh(&mut stage, 12);
        figure::place(&mut stage, walker, vec3(0.3, 0.0, 1.5), 0.5, 0.0);
        // A mirrored copy overlaps the original, so their counts would cancel if one had the wrong sign.
        let cage = stage.prop("cage", demo::cage().placed(Vec3::ONE, vec3(0.2, 0.3, -1.0)));
        stage.node(None, json!({ "mesh": stage.json["nodes"][cage]["mesh"], "scale": [-1, 1.1, 1] }));
        let mut ring = torus(200).placed(Vec3::splat(0.5), vec3(-1.8, 1.0, 0.5));
        ring.rig.morphs = vec![ring.positions.iter().map(|p| [0.0, p[2] * p[2], 0.0]).collect()];
        let ring = stage.prop("ring", ring);
        stage.animate(ring, "weights", 2.0, vec![[0.0], [2.0]]);
        let boxes = stage.prop("boxes", cube().placed(Vec3::splat(0.5), vec3(1.9, 0.6, 0.1)));
        stage.instance(boxes, &[[1.0, 1.0, 1.0], [1.05, 2.2, -1.0]]);

        // The bias must suit any size. three.js wants its camera unscaled.
        let roots: Vec<_> = stage.json["scenes"][0]["nodes"].as_array().unwrap().clone();
        stage.json["scenes"][0]["nodes"] = json!([1]);
        stage.json["nodes"][1]["translation"] = json!((eye * scale).to_array());
        stage.json["cameras"][0]["perspective"]["znear"] = json!(0.05 * scale);
        let children: Vec<_> = roots.into_iter().filter(|root| root != 1).collect();
        stage.node(None, json!({ "children": children, "scale": [scale, scale, scale] }));

        let folder = baked(stage.finish(), "quads");
        photograph(&folder).exits(0);
        assert_matches_rays(&folder.picture("mask.png"), folder.read("scene.glb"), Moment::Playing(0, 0.7));
    }
}

#[test]
fn the_wgpu_example_draws_what_rays_do() {
    let folder = Folder::default();
    folder.execute(built("wgpu-example"), "").exits(0);
    let mut mask = folder.picture("shadow.png");
    mask.pixels_mut()
        .for_each(|pixel| pixel[0] = [0, 128, 255][usize::from(pixel[0] > 100) + usize::from(pixel[0] > 140)]);

    let mut stage = Stage::default();
    stage.prop("floor", sheet().placed(Vec3::splat(6.0), Vec3::ZERO));
    stage.prop("walls", cube().with_faces(|faces| faces.truncate(8)).placed(vec3(1.4, 0.5, 1.4), Vec3::Y * 1.25));
    stage.camera(vec3(3.0, 4.0, 6.0), Vec3::ZERO, 0.9);
    stage.light(json!({ "type": "directional" }), vec3(-2.1, 5.0, 1.3), Vec3::ZERO);
    assert_matches_rays(&mask, stage.finish(), Moment::Rest);
}

#[test]
fn the_drop_ins_are_current_and_compile() {
    let folder = Folder::default();
    for (name, text) in drop_ins::translate(volgen_shaders::EXTRUDE).unwrap() {
        assert_eq!(std::fs::read_to_string(format!("{ROOT}/shaders/{name}")).unwrap(), text, "run make-shaders");
        let call = "volgen_extrude(p, volgen_rigid_normal(m, volgen_posed_normal(p, p, p)), l, 0.0)";
        let (program, flags) = if name.ends_with("glsl") {
            (
                format!(
                    "#version 300 es\n{text}in vec3 p; uniform mat3 m; uniform vec4 l; void main() {{ gl_Position = {call}; }}"
                ),
                "",
            )
        } else {
            (
                format!(
                    "{text}float3x3 m; float4 l; float4 main(float3 p : POSITION) : SV_Position {{ return {call}; }}"
                ),
                "-D -V -e main",
            )
        };
        folder.write("shader.vert", program);
        folder.execute("glslangValidator", &format!("{flags} shader.vert")).exits(0);
    }
}

#[test]
fn shadows_survive_default_gltfpack_and_packed_sources_bake() {
    let folder = Folder::default();
    let volgen = |args: &str| folder.execute(built("volgen"), args).exits(0);
    volgen("demo");
    pack(&folder, "-i demo.shadow.glb -o packed.shadow.glb");
    volgen("check packed.shadow.glb --source demo.glb");

    // It shakes faster than gltfpack samples.
    let shaking = |keys: u8| {
        let mut stage = Stage::default();
        let node = stage.prop("box", cube());
        let places = (0..keys).map(|key| [f32::from(key % 2), f32::from(key.saturating_sub(48)), 0.0]);
        stage.animate(node, "translation", f32::from(keys - 1) / 47.0, places.collect());
        stage.finish()
    };
    folder.write("shaking.glb", shaking(48));
    folder.write("longer.glb", shaking(200));
    for layout in ["quads", "hull"] {
        volgen(&format!("build shaking.glb --layout {layout}"));
        pack(&folder, "-i shaking.shadow.glb -o packed.shadow.glb");
        volgen("check packed.shadow.glb --source shaking.glb");
        folder.execute(built("volgen"), "check packed.shadow.glb --source longer.glb").exits(1);
    }

    pack(&folder, "-i demo.glb -o small.glb -cc");
    volgen("build small.glb");
    volgen("check small.shadow.glb --source small.glb");
}
