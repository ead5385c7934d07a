//! Builds glTF files from generated meshes.

use std::collections::HashMap;

use glam::{Quat, Vec3};
use serde_json::{Value, json};
use volgen::GlbBuilder;

use crate::shapes::Shape;

/// A vertex keeps its own normal if its cosine to the average at its position is below this.
const CREASE: f32 = 0.85;

/// A glTF file under construction. Methods return the index of what they add.
pub struct Stage {
    /// The document, for anything that has no method.
    pub json: Value,
    /// Its accessors.
    pub builder: GlbBuilder,
}

impl Default for Stage {
    fn default() -> Self {
        let json = json!({ "asset": { "version": "2.0", "generator": "volgen-tools" }, "scene": 0, "scenes": [{}] });
        Self { json, builder: GlbBuilder::default() }
    }
}

/// Appends to a list that need not exist yet.
pub fn push(list: &mut Value, item: Value) -> usize {
    let mut items: Vec<Value> = list.as_array_mut().map(std::mem::take).unwrap_or_default();
    items.push(item);
    let index = items.len() - 1;
    *list = items.into();
    index
}

impl Stage {
    /// A plain material of a linear colour.
    pub fn material(&mut self, name: &str, [red, green, blue]: [f32; 3], double_sided: bool) -> usize {
        let paint = json!({ "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0 });
        push(
            &mut self.json["materials"],
            json!({ "name": name, "doubleSided": double_sided, "pbrMetallicRoughness": paint }),
        )
    }

    /// A mesh of primitives, each with a material.
    pub fn mesh(&mut self, name: &str, parts: impl IntoIterator<Item = (Shape, usize)>) -> usize {
        let primitive = |(shape, material): (Shape, usize)| {
            let normals = self.builder.attribute(normals(&shape));
            let mut primitive = self.builder.primitive(shape);
            (primitive["attributes"]["NORMAL"], primitive["material"]) = (normals.into(), material.into());
            primitive
        };
        let primitives: Value = parts.into_iter().map(primitive).collect();
        push(&mut self.json["meshes"], json!({ "name": name, "primitives": primitives }))
    }

    /// A node, below `parent` or at the root of the scene.
    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = push(&mut self.json["nodes"], node);
        match parent {
            Some(parent) => push(&mut self.json["nodes"][parent]["children"], index.into()),
            None => push(&mut self.json["scenes"][0]["nodes"], index.into()),
        };
        index
    }

    /// A grey, double-sided mesh on a node of its own.
    pub fn prop(&mut self, name: &str, shape: Shape) -> usize {
        let material = self.material(name, [0.6; 3], true);
        let mesh = self.mesh(name, [(shape, material)]);
        self.node(None, json!({ "name": name, "mesh": mesh }))
    }

    /// A node that draws a mesh at a place, turned about the y axis.
    pub fn place(&mut self, mesh: usize, translation: Vec3, turn: f32) -> usize {
        let (name, rotation) = (self.json["meshes"][mesh]["name"].clone(), Quat::from_rotation_y(turn).to_array());
        self.node(
            None,
            json!({ "name": name, "mesh": mesh, "translation": translation.to_array(), "rotation": rotation }),
        )
    }

    /// A perspective camera.
    pub fn camera(&mut self, eye: Vec3, target: Vec3, field_of_view: f32) -> usize {
        let lens = json!({ "type": "perspective", "perspective": { "yfov": field_of_view, "znear": 0.05 } });
        let mut node = aimed("camera", eye, target);
        node["camera"] = push(&mut self.json["cameras"], lens).into();
        self.node(None, node)
    }

    /// A `KHR_lights_punctual` light.
    pub fn light(&mut self, light: Value, position: Vec3, target: Vec3) -> usize {
        let mut node = aimed("light", position, target);
        node["extensions"]["KHR_lights_punctual"]["light"] =
            push(&mut self.json["extensions"]["KHR_lights_punctual"]["lights"], light).into();
        self.uses("KHR_lights_punctual");
        self.node(None, node)
    }

    /// Draws a node's mesh once at each scale, by GPU instancing.
    pub fn instance(&mut self, node: usize, scales: &[[f32; 3]]) {
        let scales = self.builder.floats(scales.concat(), 3);
        self.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"] =
            json!({ "attributes": { "SCALE": scales } });
        self.uses("EXT_mesh_gpu_instancing");
    }

    fn uses(&mut self, extension: &str) {
        if !self.json["extensionsUsed"].as_array().is_some_and(|used| used.contains(&extension.into())) {
            push(&mut self.json["extensionsUsed"], extension.into());
        }
    }

    /// Adds a channel with evenly spaced keys to the first animation.
    pub fn animate<const N: usize>(&mut self, node: usize, path: &str, seconds: f32, keys: Vec<[f32; N]>) {
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([{ "name": "play" }]);
        }
        let times = (0..keys.len()).map(|key| seconds * key as f32 / (keys.len() - 1) as f32).collect();
        let sampler =
            json!({ "input": self.builder.floats(times, 1), "output": self.builder.floats(keys.into_flattened(), N) });
        let animation = &mut self.json["animations"][0];
        let sampler = push(&mut animation["samplers"], sampler);
        push(&mut animation["channels"], json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
    }

    /// The bytes of the `.glb` file.
    pub fn finish(self) -> Vec<u8> {
        self.builder.finish(self.json).expect("generated scenes fit a GLB").to_vec()
    }
}

/// A `.glb` file that holds one shape.
pub fn model(shape: Shape) -> Vec<u8> {
    let mut stage = Stage::default();
    stage.prop("shape", shape);
    stage.finish()
}

fn aimed(name: &str, position: Vec3, target: Vec3) -> Value {
    let up = if (target - position).cross(Vec3::Y).length() < 1e-6 { Vec3::Z } else { Vec3::Y };
    let rotation = glam::camera::rh::view::look_at_quat(position, target, up).inverse().normalize();
    json!({ "name": name, "translation": position.to_array(), "rotation": rotation.to_array() })
}

/// Vertex normals, smooth across seams but not across creases.
fn normals(shape: &Shape) -> Vec<[f32; 3]> {
    let own: Vec<Vec3> = bytemuck::cast_vec(shape.vertex_normals());
    let place = |position: &[f32; 3]| position.map(|value| (value + 0.0).to_bits());
    let mut shared: HashMap<[u32; 3], Vec3> = HashMap::new();
    shape
        .positions
        .iter()
        .zip(&own)
        .for_each(|(position, normal)| *shared.entry(place(position)).or_default() += *normal);
    let choose = |(position, own): (&[f32; 3], Vec3)| {
        let smooth = shared[&place(position)].normalize_or(Vec3::Y);
        own.try_normalize().filter(|own| own.dot(smooth) < CREASE).unwrap_or(smooth).into()
    };
    shape.positions.iter().zip(own).map(choose).collect()
}
