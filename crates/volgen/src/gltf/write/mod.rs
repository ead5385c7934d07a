//! Writes a shadow file: the source's scenes, nodes, skins and animations around new meshes.
//!
//! What is kept is copied from the source's JSON, so that no number is rounded.

mod animation;
mod glb;
mod primitive;

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::{EXTENSION, FORMAT_VERSION, Gltf, QUADS_MATERIAL};
use crate::error::Result;
use crate::{Layout, Provenance, ShadowMesh};
pub use glb::{Glb, GlbBuilder, MAX_GLB_BYTES, too_large_for_glb};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const LIGHTS: &str = "KHR_lights_punctual";
const VISIBILITY: &str = "KHR_node_visibility";

struct Writer<'a> {
    source: &'a Gltf,
    builder: GlbBuilder,
    /// The new index of each mesh that casts.
    mesh_numbers: Vec<Option<usize>>,
    /// The new mesh of each node.
    node_meshes: Vec<Option<usize>>,
    copied_accessors: HashMap<usize, usize>,
    extensions_used: BTreeSet<&'static str>,
}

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
        root["materials"] = json!([{ "name": if layout == Layout::Quads { QUADS_MATERIAL } else { "volgen_shadow" } }]);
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

impl Writer<'_> {
    fn node(&mut self, index: usize, source: &Value, skinned: &[bool]) -> Result<Value> {
        let mut node =
            pick(source, &["name", "children", "matrix", "translation", "rotation", "scale", "camera", "extras"]);
        for name in [LIGHTS, VISIBILITY] {
            if let Some(extension) = source["extensions"].get(name) {
                node["extensions"][name] = extension.clone();
                self.extensions_used.insert(name);
            }
        }
        let Some(mesh) = self.node_meshes[index] else { return Ok(node) };
        node["mesh"] = json!(mesh);
        for name in ["weights"].into_iter().chain(skinned[mesh].then_some("skin")) {
            source.get(name).into_iter().for_each(|value| node[name] = value.clone());
        }
        for (name, &accessor) in &self.source.document.nodes[index].extensions.instancing.attributes {
            if !name.starts_with('_') {
                node["extensions"][INSTANCING]["attributes"][name] = json!(self.copy(accessor)?);
                self.extensions_used.insert(INSTANCING);
            }
        }
        Ok(node)
    }

    fn skin(&mut self, index: usize, source: &Value) -> Result<Value> {
        let mut skin = pick(source, &["name", "joints", "skeleton", "extras"]);
        if let Some(accessor) = self.source.document.skins[index].inverse_bind_matrices {
            skin["inverseBindMatrices"] = json!(self.copy(accessor)?);
        }
        Ok(skin)
    }

    /// Copies a source accessor as plain floats, once.
    fn copy(&mut self, accessor: usize) -> Result<usize> {
        if let Some(&copy) = self.copied_accessors.get(&accessor) {
            return Ok(copy);
        }
        let width = self.source.document.accessors[accessor].width();
        let copy = self.builder.floats(self.source.floats(accessor)?.into_owned(), width);
        self.copied_accessors.insert(accessor, copy);
        Ok(copy)
    }
}

fn list(array: &Value) -> impl Iterator<Item = (usize, &Value)> {
    array.as_array().into_iter().flatten().enumerate()
}

/// An object with those of the named properties that are there and are not empty lists, which glTF forbids.
fn pick(source: &Value, names: &[&str]) -> Value {
    let present = names.iter().filter_map(|&name| Some((name, source.get(name)?)));
    present
        .filter(|(_, value)| value.as_array().is_none_or(|list| !list.is_empty()))
        .map(|(name, value)| (name, value.clone()))
        .collect()
}
