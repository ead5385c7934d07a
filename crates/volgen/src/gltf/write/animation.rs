//! Copies animations, without the channels whose targets a shadow file lacks.

use serde_json::{Value, json};

use super::writer::{LIGHTS, VISIBILITY, Writer, pick};
use crate::error::Result;
use crate::gltf::document::Target;
use crate::scene::Property;

const POINTER: &str = "KHR_animation_pointer";

impl Writer<'_> {
    pub(super) fn animation(&mut self, index: usize) -> Result<Value> {
        let (source, source_json) = (&self.source.document.animations[index], &self.source.json["animations"][index]);
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for channel in &source.channels {
            let Some(target) = self.target(&channel.target) else { continue };
            let mut sampler = pick(&source_json["samplers"][channel.sampler], &["interpolation"]);
            sampler["input"] = json!(self.copy(source.samplers[channel.sampler].input)?);
            sampler["output"] = json!(self.copy(source.samplers[channel.sampler].output)?);
            channels.push(json!({ "sampler": samplers.len(), "target": target }));
            samplers.push(sampler);
        }
        if channels.is_empty() {
            // Players find animations by index, so this one stays, with a channel that drives nothing.
            // An accessor may serve as input or as output, but not as both.
            let [times, values] = [(); 2].map(|()| self.builder.floats(vec![0.0], 1));
            channels.push(json!({ "sampler": 0, "target": { "path": "weights" } }));
            samplers.push(json!({ "input": times, "output": values }));
        }
        let mut animation = pick(source_json, &["name", "extras"]);
        (animation["channels"], animation["samplers"]) = (channels.into(), samplers.into());
        Ok(animation)
    }

    fn target(&mut self, target: &Target) -> Option<Value> {
        let driven = target.node_property();
        if driven.is_some_and(|(node, property)| property == Property::Weights && self.node_meshes[node].is_none()) {
            return None;
        }
        if let Some(node) = target.node {
            return driven.map(|_| json!({ "node": node, "path": target.path }));
        }
        let pointer = &target.extensions.pointer.pointer;
        let pointer = match pointer.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["nodes", node, "weights", _] => {
                (*self.node_meshes.get(node.parse::<usize>().ok()?)?).map(|_| pointer.clone())?
            }
            ["meshes", mesh, "weights"] => {
                format!("/meshes/{}/weights", (*self.mesh_numbers.get(mesh.parse::<usize>().ok()?)?)?)
            }
            ["nodes", _, _] | ["cameras", ..] | ["extensions", LIGHTS, ..] => pointer.clone(),
            ["nodes", _, "extensions", VISIBILITY, _] => pointer.clone(),
            _ => return None,
        };
        self.extensions_used.insert(POINTER);
        Some(json!({ "path": "pointer", "extensions": { POINTER: { "pointer": pointer } } }))
    }
}
