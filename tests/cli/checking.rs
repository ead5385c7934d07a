//! `volgen inspect` and `volgen check`.

use glam::Vec3;
use serde_json::{Value, json};
use volgen::Mesh;
use volgen_tools::files::edited;
use volgen_tools::shapes::{Edit, cube, sheet, torus};
use volgen_tools::stage::{Stage, model};

use crate::support::{Folder, RunsVolgen};

#[test]
fn inspect_says_what_and_where() {
    let mut stage = Stage::default();
    let damaged = cube().with_faces(|faces| {
        faces[0].swap(0, 1);
        faces.push([0, 0, 1]);
    });
    let node = stage.prop("crate", Mesh::concat([damaged, sheet().placed(Vec3::ONE, Vec3::new(1.0, 0.5, 0.0))]));
    stage.json["nodes"][node]["translation"] = json!([10, 0, 0]);
    let folder = Folder::default().with("a.glb", stage.finish());
    folder
        .run("inspect a.glb")
        .exits(0)
        .says("node 0 \"crate\"")
        .says("non-manifold: 1, as at [10.500, 0.500, 0.000]")
        .says("2 faces lie in open");
    let mesh = &folder.run("inspect a.glb --json").exits(0).json()["meshes"][0];
    let counts = ["openEdges", "flippedEdges", "nonManifoldEdges", "degenerateFaces"]
        .map(|key| mesh[key].as_array().unwrap().len());
    assert_eq!((counts, &mesh["shadowFaces"]), ([3, 3, 1, 1], &json!(16)));
}

#[test]
fn every_layout_passes_and_another_source_fails() {
    let folder = Folder::default().with("a.glb", volgen_assets::DEMO).with("b.glb", model(cube()));
    for layout in ["quads", "adjacency", "edges", "hull"] {
        folder.run(&format!("build a.glb --layout {layout}")).exits(0);
        let verdict = folder.run("check a.shadow.glb --source a.glb --json").exits(0).json();
        assert_eq!((&verdict["passed"], &verdict["meshes"][0]["layout"]), (&json!(true), &json!(layout)));
    }
    folder.run("check a.shadow.glb --source b.glb").exits(1).says("FAILED: against rays");
    folder.run("build a.glb --exclude-node cage --alpha skip").exits(0);
    folder.run("check a.shadow.glb --source a.glb").exits(0);
}

#[test]
fn meshes_made_by_hand_are_judged_whole() {
    let mut halves = Stage::default();
    let material = halves.material("grey", [0.5; 3], false);
    let mesh = halves
        .mesh("box", [0..6, 6..12].map(|kept| (cube().with_faces(|faces| *faces = faces[kept].to_vec()), material)));
    halves.place(mesh, Vec3::ZERO, 0.0);
    let open_box = model(cube().with_faces(|faces| faces.truncate(10)));
    let folder =
        Folder::default().with("hand.glb", halves.finish()).with("cube.glb", model(cube())).with("open.glb", open_box);
    folder.run("check hand.glb --source cube.glb").exits(0);
    folder.run("check open.glb").exits(1).says("4 edges are open");
    folder.run("check hand.glb --source open.glb").exits(1).says("--proxy");
}

#[test]
fn a_proxy_is_held_to_thresholds() {
    let fat = model(torus(400).placed(Vec3::new(1.0, 1.3, 1.0), Vec3::ZERO));
    let folder = Folder::default().with("a.glb", model(torus(4000))).with("fat.glb", fat);
    folder.run("build a.glb --ratio 0.1").exits(0);
    folder.run("check a.shadow.glb --source a.glb").exits(0).says("proxy: overlap");
    folder.run("check a.shadow.glb --source a.glb --min-overlap 0.999").exits(1);
    assert_eq!(
        folder.run("check fat.glb --source a.glb --proxy --min-overlap 0 --json").exits(1).json()["problems"][0]["code"],
        "poor-proxy"
    );
}

#[test]
fn what_an_optimiser_removed_is_named() {
    let folder = Folder::default().with("a.glb", model(cube()));
    folder.run("build a.glb").exits(0);
    for keeps_extension in [true, false] {
        let optimised = |edit: fn(&mut Value)| {
            let file = edited(&folder.read("a.shadow.glb"), |json| {
                if !keeps_extension {
                    (json["extensions"], json["meshes"][0]["primitives"][0]["extensions"]) = (Value::Null, Value::Null);
                }
                edit(json);
            });
            folder.write("optimised.glb", file);
            folder.run("check optimised.glb")
        };
        optimised(|_| {}).exits(0);
        optimised(|json| json["accessors"][1]["count"] = json!(36)).exits(1).says("quads were removed");
        optimised(|json| json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = Value::Null)
            .exits(1)
            .says("normals were removed");
    }
}

#[test]
fn a_prop_that_has_left_the_source_fails_wherever_it_stood() {
    let ends = || Mesh::concat([-3.0, 3.0].map(|x| cube().placed(Vec3::ONE, Vec3::X * x)));
    for (size, place) in [(1.0, Vec3::Y * 6.0), (1.0, Vec3::Z * 500.0), (0.01, Vec3::ZERO), (0.01, Vec3::Y * 6.0)] {
        let mut stage = Stage::default();
        stage.prop("ends", ends());
        stage.prop("deleted", cube().placed(Vec3::splat(size), place));
        let folder = Folder::default().with("old.glb", stage.finish()).with("new.glb", model(ends()));
        folder.run("build old.glb").exits(0);
        folder.run("check old.shadow.glb --source new.glb").exits(1).says("wrongly shadowed");
        folder.run("check old.shadow.glb --source new.glb --proxy").exits(i32::from(size == 1.0));
    }
}

#[test]
fn every_animation_is_checked() {
    let with_last = |height: f32| {
        let mut stage = Stage::default();
        let node = stage.prop("box", cube());
        for y in [0.0, height] {
            stage.animate(node, "translation", 1.0, vec![[0.0, y, 0.0]; 2]);
        }
        let mut animations = vec![stage.json["animations"][0].clone(); 30];
        animations[..29].iter_mut().for_each(|own| own["channels"][1]["sampler"] = json!(0));
        stage.json["animations"] = animations.into();
        stage.finish()
    };
    let folder = Folder::default().with("a.glb", with_last(1.0)).with("b.glb", with_last(2.0));
    folder.run("build a.glb").exits(0);
    folder.run("check a.shadow.glb --source a.glb").exits(0);
    folder.run("check a.shadow.glb --source b.glb").exits(1);
}
