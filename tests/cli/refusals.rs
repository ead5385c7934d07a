//! Bad input exits 3 under a cap on memory, names the file and the cause, and leaves the old output alone.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};
use volgen_tools::files::edited;
use volgen_tools::shapes::{Edit, cube};
use volgen_tools::stage::{Stage, model};

use crate::support::{Folder, RunsVolgen};

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::default().with("bad.glb", file).with("bad.shadow.glb", "old");
    folder.shell("ulimit -v 2000000; $VOLGEN build bad.glb --threads 2").exits(3).says("bad.glb").says(cause);
    assert_eq!(folder.read("bad.shadow.glb"), b"old");
    assert_eq!(folder.list(""), ["bad.glb", "bad.shadow.glb"]);
}

/// A cube whose accessors are its normals, positions and indices, with the value at a pointer replaced.
fn cube_with(pointer: &str, value: Value) -> Vec<u8> {
    edited(&model(cube()), |json| {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match json.pointer_mut(parent).unwrap() {
            Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
            object => object[key] = value,
        }
    })
}

#[test]
fn files_that_are_something_else() {
    assert_refused("", "empty");
    assert_refused(&model(cube())[..500], "truncated");
    assert_refused(b"glTF\x02\0\0\0\x04\0\0\0", "truncated");
    assert_refused(r#"{"asset":{"version":"2.0"},"nodes":[{"#, "truncated");
    assert_refused("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "git lfs pull");
    assert_refused(r#"{"asset":{"version":"1.0"},"meshes":{}}"#, "glTF 1.0");
    assert_refused(b"glTF\x01\0\0\0\x14\0\0\0\0\0\0\0\0\0\0\0", "glTF 1.0");
    assert_refused(b"Kaydara FBX Binary  \0", "FBX");
    assert_refused("[".repeat(1_000_000), "recursion");
}

#[test]
fn node_cycles() {
    assert_refused(cube_with("/nodes/0/children", json!([0])), "cycle");
    assert_refused(
        cube_with("/nodes", json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }])),
        "cycle",
    );
}

#[test]
fn indices_and_counts_out_of_range() {
    let pointers = [
        "/scene",
        "/scenes/0/nodes/0",
        "/nodes/0/mesh",
        "/nodes/0/skin",
        "/nodes/0/camera",
        "/bufferViews/0/buffer",
        "/accessors/1/bufferView",
        "/meshes/0/primitives/0/indices",
        "/meshes/0/primitives/0/material",
        "/meshes/0/primitives/0/mode",
        "/meshes/0/primitives/0/attributes/POSITION",
    ];
    pointers.into_iter().for_each(|pointer| assert_refused(cube_with(pointer, json!(99)), "out of range"));
    assert_refused(cube_with("/accessors/1/count", json!(9)), "out of range");
    assert_refused(cube_with("/accessors/1/count", json!(99)), "runs past");
    assert_refused(cube_with("/accessors/1/count", json!(-1)), "accessors[1].count");
    assert_refused(cube_with("/bufferViews/1/byteOffset", json!(u64::MAX)), "runs past");
    assert_refused(cube_with("/bufferViews/1/byteStride", json!(4)), "stride");
}

#[test]
fn positions_that_are_not_finite() {
    for value in [f32::NAN, f32::INFINITY] {
        let mut shape = cube();
        shape.positions.to_mut()[3][1] = value;
        assert_refused(edited(&model(shape), |_| {}), "not finite");
    }
}

#[test]
fn a_missing_buffer() {
    assert_refused(cube_with("/buffers/0/uri", json!("gone.bin")), "gone.bin");
    assert_refused(cube_with("/buffers/0/byteLength", json!(4_000_000_000u64)), "truncated");
}

#[test]
fn tiny_files_that_declare_billions() {
    for count in [120_000_000u64, 4_000_000_000] {
        let declare = |edit: &dyn Fn(&mut Value)| {
            edited(&model(cube()), |json| {
                json["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 1 } });
                (json["accessors"][1]["count"], json["accessors"][1]["bufferView"]) = (json!(count), Value::Null);
                edit(json);
            })
        };
        assert_refused(declare(&|_| {}), "limit");
        let sparse =
            json!({ "count": 1, "indices": { "bufferView": 2, "componentType": 5123 }, "values": { "bufferView": 1 } });
        assert_refused(declare(&|json| json["accessors"][1]["sparse"] = sparse.clone()), "limit");
        let draco = json!({ "KHR_draco_mesh_compression": { "bufferView": 1, "attributes": { "POSITION": 0 } } });
        assert_refused(declare(&|json| json["meshes"][0]["primitives"][0]["extensions"] = draco.clone()), "limit");
        let meshopt = |json: &mut Value| {
            let packed =
                json!({ "buffer": 0, "byteLength": 64, "byteStride": 12, "count": count, "mode": "ATTRIBUTES" });
            volgen_tools::stage::push(&mut json["buffers"], json!({ "byteLength": 12 * count }));
            json["bufferViews"][1] =
                json!({ "buffer": 1, "byteLength": 12 * count, "extensions": { "EXT_meshopt_compression": packed } });
            json["accessors"][1]["bufferView"] = json!(1);
        };
        assert_refused(declare(&meshopt), "limit");
    }
}

#[test]
fn a_tiny_image_that_declares_billions() {
    // The header of a lossless WebP image of 16383 by 16383 pixels with alpha.
    let header = b"RIFF\x16\0\0\0WEBPVP8L\x0a\0\0\0\x2f\xfe\xbf\xff\x1f\0\0\0\0\0";
    let mut stage = Stage::default();
    volgen_tools::foliage::fern(&mut stage);
    stage.json["images"][0]["bufferView"] = stage.builder.view(header.to_vec()).into();
    assert_refused(stage.finish(), "16383x16383");
}

#[test]
fn an_output_too_large_for_a_glb() {
    let mut stage = Stage::default();
    stage.prop("ring", volgen_tools::shapes::torus(400_000).with_faces(|faces| faces.truncate(399_000)));
    stage.json["meshes"][0]["primitives"][0]["targets"] = vec![json!({}); 160].into();
    assert_refused(stage.finish(), "--layout edges");
}

#[test]
fn cut_outs_that_cannot_be_traced() {
    let fern = |edit: fn(&mut Value)| {
        let mut stage = Stage::default();
        volgen_tools::foliage::fern(&mut stage);
        edit(&mut stage.json);
        stage.finish()
    };
    assert_refused(fern(|json| json["textures"] = json!([])), "out of range; --alpha ignore");
    assert_refused(fern(|json| json["images"] = json!([])), "out of range; --alpha ignore");
    let tiled = fern(|json| {
        json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({ "KHR_texture_transform": { "scale": [1e5, 1e5] } });
    });
    assert_refused(tiled, "raise --alpha-tolerance");
}
