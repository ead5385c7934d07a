//! Building single files.

use volgen_tools::shapes::{cube, torus, volume};
use volgen_tools::stage::{Stage, model};

use crate::support::{Folder, RunsVolgen};

#[test]
fn the_shadow_lands_beside_its_source() {
    let folder = Folder::default().with("props/Crate.v2.GLB", model(cube()));
    let run = folder.run("build props/Crate.v2.GLB").exits(0).says("12 faces");
    assert_eq!(run.stdout, "");
    assert!(folder.read("props/Crate.v2.shadow.glb").starts_with(b"glTF"));
}

#[test]
fn the_demo_needs_no_files() {
    let folder = Folder::default();
    folder.run("demo").exits(0);
    assert_eq!(folder.read("demo.glb"), volgen_assets::DEMO);
    assert!(folder.path("demo.shadow.glb").exists());
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::default().with("a.glb", model(cube()));
    folder.run("build a.glb -o ./a.glb").exits(2).says("never overwritten");
    assert_eq!(folder.read("a.glb"), model(cube()));
}

#[test]
fn a_file_with_nothing_to_cast_warns() {
    Folder::default()
        .with("a.glb", Stage::default().finish())
        .run("build a.glb")
        .exits(0)
        .says("warning: a.glb: nothing");
}

#[test]
fn threads_do_not_change_the_bytes() {
    let folder = Folder::default().with("a.glb", model(torus(100_000)));
    folder.run("build a.glb -o 1.glb --threads 1").exits(0);
    folder.run("build a.glb -o 5.glb --threads 5").exits(0);
    assert!(folder.read("1.glb") == folder.read("5.glb"));
}

#[test]
fn exit_codes_tell_usage_from_input_from_output() {
    let folder = Folder::default().with("a.glb", model(cube()));
    folder.run("build a.glb --layout round").exits(2);
    folder.run("build missing.glb").exits(3).says("missing.glb");
    folder.run("build a.glb -o a.glb/b.glb").exits(4).says("cannot write");
}

#[test]
fn the_demo_replaces_only_itself() {
    let folder = Folder::default();
    folder.run("demo").exits(0);
    folder.run("demo").exits(0);
    folder.with("demo.glb", "mine").run("demo").exits(4).says("would be lost");
}

#[test]
fn a_gltf_output_is_one_file_that_holds_the_same() {
    let folder = Folder::default().with("a.glb", volgen_assets::DEMO);
    folder.run("build a.glb -o out/a.gltf").exits(0);
    assert_eq!(folder.list("out"), ["a.gltf"]);
    folder.run("check out/a.gltf --source a.glb").exits(0);
}

#[test]
fn an_obj_is_a_hull_with_outward_faces_even_when_mirrored() {
    let mut stage = Stage::default();
    let node = stage.prop("my\nring", torus(4000));
    stage.json["nodes"][node]["scale"] = serde_json::json!([-2, 1, 1]);
    let folder = Folder::default().with("a.glb", stage.finish());
    folder.run("build a.glb -o a.obj --layout quads").exits(2);
    folder.run("build a.glb -o a.obj --max-triangles 300").exits(0).says("overlap 0.9");
    let text = String::from_utf8(folder.read("a.obj")).unwrap();
    let rows = |kind: &'static str| {
        text.lines()
            .filter_map(move |line| line.strip_prefix(kind))
            .map(|row| row.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f32>>())
    };
    let points: Vec<[f32; 3]> = rows("v ").map(|row| row.try_into().unwrap()).collect();
    let hull = volgen::Mesh::new(points, rows("f ").flatten().map(|index| index as u32 - 1).collect::<Vec<_>>());
    assert_eq!(hull.faces().len(), 300);
    assert!((3.5..4.9).contains(&volume(&hull)) && text.contains("o my_ring.0\n"));
}

#[test]
fn a_budget_that_cannot_be_met_names_one_that_can() {
    let folder = Folder::default().with("a.glb", model(torus(400)));
    folder.run("build a.glb --max-triangles 1").exits(3).says("the least that can is 4");
    folder.run("build a.glb --max-triangles 4").exits(0).says("4 faces");
    folder.run("build a.glb --ratio 0").exits(2);
    folder.run("build a.glb --ratio 0.5 --max-triangles 9").exits(2);
}

#[test]
fn the_report_has_counts_repairs_and_warning_codes() {
    let folder = Folder::default().with("a.glb", model(volgen_tools::shapes::sheet()));
    folder.run("build a.glb --report r.json --exclude-node nothing*").exits(0);
    let report: serde_json::Value = serde_json::from_slice(&folder.read("r.json")).unwrap();
    let (file, mesh) = (&report["files"][0], &report["files"][0]["meshes"][0]);
    assert_eq!(
        (&report["version"], &file["status"], &file["warnings"][0]["code"]),
        (&1.into(), &"baked".into(), &"pattern-unmatched".into())
    );
    assert_eq!(
        [&mesh["sourceTriangles"], &mesh["faces"], &mesh["repairs"]["backFaces"], &mesh["repairs"]["openEdges"]],
        [2, 4, 2, 4]
    );
}

#[test]
fn completions_know_the_flags() {
    Folder::default().run("completions bash").exits(0).says("--max-triangles");
}

#[test]
fn an_obj_keeps_its_budget_over_all_copies() {
    let mut stage = Stage::default();
    let node = stage.prop("wheel", torus(2000));
    stage.instance(node, &[[1.0; 3], [2.5; 3], [6.0; 3]]);
    let folder = Folder::default().with("a.glb", stage.finish());
    let run = folder.run("build a.glb -o a.obj --max-triangles 300").exits(0);
    let faces = String::from_utf8(folder.read("a.obj")).unwrap().matches("\nf ").count();
    assert!((270..=300).contains(&faces));
    run.says(&format!("{faces} faces"));
    folder.run("build a.glb -o a.obj --max-triangles 8").exits(3).says("needs --max-triangles 12 or more");
    folder.run("build a.glb -o a.obj --max-triangles 12").exits(0);
    folder.run("check a.obj").exits(3).says("an OBJ file");
    folder.run("build a.glb -o a.FBX").exits(2);
    folder.run("build a.glb -o texture.png").exits(2);
}
