//! Copies nodes, skins and accessors from a source. They come from its JSON, so that no number is rounded.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::GlbBuilder;
use crate::Gltf;
use crate::error::Result;

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const LIGHTS: &str = "KHR_lights_punctual";
pub const VISIBILITY: &str = "KHR_node_visibility";

pub struct Writer<'a> {
    pub source: &'a Gltf,
    pub builder: GlbBuilder,
    /// The new index of each mesh that casts.
    pub mesh_numbers: Vec<Option<usize>>,
    /// The new mesh of each node.
    pub node_meshes: Vec<Option<usize>>,
    pub copied_accessors: HashMap<usize, usize>,
    pub extensions_used: BTreeSet<&'static str>,
}

impl Writer<'_> {
    pub fn node(&mut self, index: usize, source: &Value, skinned: &[bool]) -> Result<Value> {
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

    pub fn skin(&mut self, index: usize, source: &Value) -> Result<Value> {
        let mut skin = pick(source, &["name", "joints", "skeleton", "extras"]);
        if let Some(accessor) = self.source.document.skins[index].inverse_bind_matrices {
            skin["inverseBindMatrices"] = json!(self.copy(accessor)?);
        }
        Ok(skin)
    }

    /// Copies a source accessor as plain floats, once.
    pub fn copy(&mut self, accessor: usize) -> Result<usize> {
        if let Some(&copy) = self.copied_accessors.get(&accessor) {
            return Ok(copy);
        }
        let width = self.source.document.accessors[accessor].width();
        let copy = self.builder.floats(self.source.floats(accessor)?.into_owned(), width);
        self.copied_accessors.insert(accessor, copy);
        Ok(copy)
    }
}

/// An object with those of the named properties that are there and are not empty lists, which glTF forbids.
pub fn pick(source: &Value, names: &[&str]) -> Value {
    let present = names.iter().filter_map(|&name| Some((name, source.get(name)?)));
    present
        .filter(|(_, value)| value.as_array().is_none_or(|list| !list.is_empty()))
        .map(|(name, value)| (name, value.clone()))
        .collect()
}
