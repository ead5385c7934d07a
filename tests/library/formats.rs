//! Every way that glTF can store one mesh gives the same shadow.

use serde_json::{Value, json};
use volgen::{Cause, Detail, Gltf, Layout, Options, Place, bake_gltf};
use volgen_tools::stage::{Stage, push};

use crate::support::{exact_faces, options};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
const LIST: [u16; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

/// A file whose buffer views are `views` and whose JSON is then edited freely.
fn file(views: Vec<Vec<u8>>, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut stage = Stage::default();
    views.into_iter().for_each(|view| _ = stage.builder.view(view));
    stage.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }]);
    stage.node(None, json!({ "mesh": 0 }));
    volgen_tools::files::edited(&stage.finish(), |json| {
        json["accessors"] = json!([
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
            { "bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 12 },
        ]);
        edit(json);
    })
}

fn bytes<T: bytemuck::Pod>(items: &[T]) -> Vec<u8> {
    bytemuck::cast_slice(items).to_vec()
}

fn plain(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    file(vec![bytes(&CORNERS), bytes(&LIST)], edit)
}

fn shadow(file: Vec<u8>) -> Vec<u8> {
    bake_gltf(&Gltf::from_bytes(file).unwrap(), &Options::default()).unwrap().glb.to_vec()
}

#[test]
fn quantized_strided_and_sparse_positions_read_alike() {
    let expected = shadow(plain(|_| {}));
    let padded = CORNERS.map(|[x, y, z]| [x as i16, y as i16, z as i16, -1]);
    let quantized = file(vec![bytes(&padded), bytes(&LIST)], |json| {
        (json["accessors"][0]["componentType"], json["bufferViews"][0]["byteStride"]) = (json!(5122), json!(8));
        json["extensionsRequired"] =
            json!(["KHR_mesh_quantization", "KHR_materials_future", "KHR_technique_webgl", "EXT_texture_avif"]);
    });
    assert_eq!(shadow(quantized), expected);
    let sparse = file(vec![bytes(&CORNERS[1..]), bytes(&LIST), vec![1, 2, 3]], |json| {
        json["accessors"][0]["bufferView"] = Value::Null;
        json["accessors"][0]["sparse"] =
            json!({ "count": 3, "indices": { "bufferView": 2, "componentType": 5121 }, "values": { "bufferView": 0 } });
    });
    assert_eq!(shadow(sparse), expected);
}

#[test]
fn meshopt_views_read_alike() {
    let packed = meshopt::encode_vertex_buffer(&CORNERS).unwrap();
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let compressed = file(vec![packed.clone(), bytes(&LIST)], |json| {
            let fallback =
                push(&mut json["buffers"], json!({ "byteLength": 48, "extensions": { name: { "fallback": true } } }));
            let extension =
                json!({ "buffer": 0, "byteLength": packed.len(), "byteStride": 12, "count": 4, "mode": "ATTRIBUTES" });
            json["bufferViews"][0] = json!({ "buffer": fallback, "byteLength": 48, "extensions": { name: extension } });
        });
        assert_eq!(shadow(compressed), shadow(plain(|_| {})));
    }
}

#[test]
fn strips_and_fans_are_triangles_but_lines_are_not() {
    let with_mode = |mode: u32, indices: &[u16]| {
        file(vec![bytes(&CORNERS), bytes(indices)], |json| {
            (json["meshes"][0]["primitives"][0]["mode"], json["accessors"][1]["count"]) =
                (json!(mode), json!(indices.len()));
        })
    };
    assert_eq!(exact_faces(&with_mode(5, &[0, 1, 2, 3, 0, 1])), 4);
    assert_eq!(exact_faces(&with_mode(6, &[0, 1, 2, 3, 1])), 6);
    let baked = bake_gltf(&Gltf::from_bytes(with_mode(1, &LIST)).unwrap(), &Options::default()).unwrap();
    assert_eq!(baked.warnings[0].code, "nothing-to-cast");
    assert!(baked.glb.to_scene().unwrap().nodes[0].mesh.is_none());
}

#[test]
fn pointer_animations_keep_their_places() {
    let pointing = |pointer: &str| {
        let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        json!({ "name": pointer, "channels": [{ "sampler": 0, "target": target }], "samplers": [{ "input": 2, "output": 0 }] })
    };
    let source = file(vec![bytes(&CORNERS), bytes(&LIST), bytes(&[0f32, 1.0, 2.0, 3.0])], |json| {
        push(&mut json["accessors"], json!({ "bufferView": 2, "componentType": 5126, "type": "SCALAR", "count": 4 }));
        json["animations"] = json!([pointing("/materials/0/emissiveFactor"), pointing("/nodes/0/translation")]);
    });
    assert_eq!(exact_faces(&source), 4);
    let written = shadow(source);
    volgen_tools::files::edited(&written, |json| {
        let placeholder = &json["animations"][0]["samplers"][0];
        assert_ne!(placeholder["input"], placeholder["output"], "the validator refuses one accessor in both roles");
    });
    let written = Gltf::from_bytes(written).unwrap();
    let durations: Vec<f64> = written.scene(Detail::Shape).unwrap().animations.iter().map(|own| own.duration).collect();
    assert_eq!(durations, [0.0, 3.0]);
}

#[test]
fn errors_say_where_and_why() {
    let error =
        |file: Vec<u8>| Gltf::from_bytes(file).and_then(|gltf| bake_gltf(&gltf, &options(Layout::Hull))).err().unwrap();
    let wrong_type = error(plain(|json| json["accessors"][0]["type"] = json!("VEC2")));
    assert_eq!(wrong_type.places, [Place::Mesh(0, None), Place::Primitive(0), Place::Accessor(0)]);
    let unknown = error(plain(|json| json["extensionsRequired"] = json!(["ACME_displacement"])));
    assert!(matches!(unknown.cause, Cause::Unsupported(name) if name == "ACME_displacement"));
}
