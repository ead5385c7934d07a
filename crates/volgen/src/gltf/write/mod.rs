//! Writes a shadow file: the source's scenes, nodes, skins and animations around new meshes.

mod animation;
mod builder;
mod glb;
mod primitive;
mod writer;

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::document::{EXTENSION, FORMAT_VERSION, material_name};
use crate::error::Result;
use crate::{Gltf, Layout, Provenance, ShadowMesh};
pub use builder::GlbBuilder;
pub use glb::{Glb, MAX_GLB_BYTES};
use writer::{INSTANCING, LIGHTS, Writer, pick};

/// `meshes` has the shadow primitives of each source mesh, and `casting` says which nodes keep theirs.
pub fn write_shadow(
    source: &Gltf,
    meshes: Vec<Vec<ShadowMesh>>,
    casting: &[bool],
    layout: Layout,
    provenance: &Provenance,
) -> Result<Glb> {
    let json = &source.json;
    let mut numbers = 0..;
    let mesh_numbers: Vec<Option<usize>> =
        meshes.iter().map(|own| if own.is_empty() { None } else { numbers.next() }).collect();
    let skinned: Vec<bool> = meshes.iter().flat_map(|own| own.iter().map(|p| p.mesh.rig.width() > 0).max()).collect();
    let nodes = source.document.nodes.iter().zip(casting);
    let mut writer = Writer {
        source,
        builder: GlbBuilder::default(),
        node_meshes: nodes.map(|(node, &casts)| mesh_numbers[node.mesh.filter(|_| casts)?]).collect(),
        mesh_numbers,
        copied_accessors: HashMap::new(),
        extensions_used: BTreeSet::from([EXTENSION]),
    };

    let mut root = pick(json, &["scene", "cameras"]);
    root["asset"] = pick(&json["asset"], &["copyright"]);
    root["asset"]["version"] = json!("2.0");
    root["asset"]["generator"] = json!(concat!("volgen ", env!("CARGO_PKG_VERSION")));
    root["extensions"][EXTENSION] = json!(provenance);
    root["extensions"][EXTENSION]["version"] = json!(FORMAT_VERSION);
    if let Some(lights) = json["extensions"].get(LIGHTS) {
        root["extensions"][LIGHTS] = lights.clone();
        writer.extensions_used.insert(LIGHTS);
    }
    root["scenes"] = list(&json["scenes"]).map(|(_, scene)| pick(scene, &["name", "nodes", "extras"])).collect();
    root["nodes"] =
        list(&json["nodes"]).map(|(index, node)| writer.node(index, node, &skinned)).collect::<Result<_>>()?;
    root["skins"] = list(&json["skins"]).map(|(index, skin)| writer.skin(index, skin)).collect::<Result<_>>()?;
    root["animations"] =
        (0..source.document.animations.len()).map(|index| writer.animation(index)).collect::<Result<_>>()?;
    if !skinned.is_empty() {
        root["materials"] = json!([{ "name": material_name(layout) }]);
    }
    root["meshes"] = (meshes.into_iter().enumerate().filter(|(_, primitives)| !primitives.is_empty()))
        .map(|(index, primitives)| {
            let mut mesh = pick(&json["meshes"][index], &["name", "weights", "extras"]);
            mesh["primitives"] = primitives.into_iter().map(|own| primitive::write(&mut writer.builder, own)).collect();
            mesh
        })
        .collect();
    root["extensionsUsed"] = json!(writer.extensions_used);
    let required = source
        .document
        .extensions_required
        .iter()
        .filter(|name| *name == INSTANCING && writer.extensions_used.contains(INSTANCING));
    root["extensionsRequired"] = required.map(String::as_str).collect();
    writer.builder.finish(root)
}

fn list(array: &Value) -> impl Iterator<Item = (usize, &Value)> {
    array.as_array().into_iter().flatten().enumerate()
}
