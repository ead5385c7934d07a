//! Assembles arrays into accessors. They are moved in, never copied.

use bytemuck::Pod;
use bytes::Bytes;
use gltf::json::accessor::{FLOAT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

use super::Glb;
use crate::{Error, Influence, Mesh, arrays};

/// Collects buffer views and accessors. Methods return the index of what they add.
#[derive(Default)]
pub struct GlbBuilder {
    pieces: Vec<Bytes>,
    length: usize,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

struct AsBytes<T>(Vec<T>);

impl<T: Pod> AsRef<[u8]> for AsBytes<T> {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl GlbBuilder {
    /// A buffer view.
    pub fn view<T: Pod + Send>(&mut self, items: Vec<T>) -> usize {
        let bytes = Bytes::from_owner(AsBytes(items));
        self.views.push(json!({ "buffer": 0, "byteOffset": self.length, "byteLength": bytes.len() }));
        let padding = bytes.len().next_multiple_of(4) - bytes.len();
        self.length += bytes.len() + padding;
        self.pieces.extend([bytes, Bytes::from_static(&[0; 3][..padding])]);
        self.views.len() - 1
    }

    fn accessor<T: Pod + Send>(&mut self, components: Vec<T>, code: u32, width: usize, target: Option<u32>) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            9 | 16 => format!("MAT{}", width.isqrt()),
            _ => format!("VEC{width}"),
        };
        let (count, view) = (components.len() / width, self.view(components));
        target.into_iter().for_each(|target| self.views[view]["target"] = json!(target));
        self.accessors.push(json!({ "bufferView": view, "componentType": code, "count": count, "type": kind }));
        self.accessors.len() - 1
    }

    /// An accessor that is not a vertex attribute. Scalars get the bounds that keyframe times need.
    pub fn floats(&mut self, components: Vec<f32>, width: usize) -> usize {
        let limits = (width == 1).then(|| bounds::<1>(components.as_chunks().0));
        let accessor = self.accessor(components, FLOAT, width, None);
        limits.into_iter().for_each(|limits| self.bound(accessor, limits));
        accessor
    }

    /// A vertex attribute.
    pub fn attribute<const N: usize>(&mut self, values: Vec<[f32; N]>) -> usize {
        self.accessor(values.into_flattened(), FLOAT, N, Some(ARRAY_BUFFER))
    }

    /// Vertex indices, in 16 bits where they fit.
    pub fn indices(&mut self, indices: Vec<u32>, vertex_count: usize) -> usize {
        if vertex_count <= usize::from(u16::MAX) {
            self.accessor(arrays::map(&indices, |&index| index as u16), UNSIGNED_SHORT, 1, Some(ELEMENT_ARRAY_BUFFER))
        } else {
            self.accessor(indices, UNSIGNED_INT, 1, Some(ELEMENT_ARRAY_BUFFER))
        }
    }

    fn bound(&mut self, accessor: usize, [low, high]: [Value; 2]) {
        (self.accessors[accessor]["min"], self.accessors[accessor]["max"]) = (low, high);
    }

    fn positions(&mut self, positions: Vec<[f32; 3]>) -> usize {
        let (limits, accessor) = (bounds(&positions), self.attribute(positions));
        self.bound(accessor, limits);
        accessor
    }

    /// A morph target, sparse if it leaves most vertices alone.
    fn deltas(&mut self, deltas: Vec<[f32; 3]>) -> usize {
        // A sparse accessor needs at least one entry.
        let moved = arrays::filter(deltas.len(), |vertex| vertex == 0 || deltas[vertex] != [0.0; 3]);
        if 2 * moved.len() > deltas.len() {
            return self.positions(deltas);
        }
        let (count, values, indices) = (moved.len(), self.view(arrays::gather(&deltas, &moved)), self.view(moved));
        let indices = json!({ "bufferView": indices, "componentType": UNSIGNED_INT });
        let sparse = json!({ "count": count, "indices": indices, "values": { "bufferView": values } });
        self.accessors.push(json!({ "componentType": FLOAT, "count": deltas.len(), "type": "VEC3", "sparse": sparse }));
        self.bound(self.accessors.len() - 1, bounds(&deltas));
        self.accessors.len() - 1
    }

    /// The JSON of a primitive that holds a mesh with its skin and morph targets.
    pub fn primitive(&mut self, Mesh { positions, indices, rig }: Mesh) -> Value {
        let count = positions.len();
        let mut primitive = json!({ "attributes": { "POSITION": self.positions(positions.into_owned()) } });
        primitive["indices"] = json!(self.indices(indices.into_owned(), count));
        for set in 0..rig.width().div_ceil(4) {
            let own = |vertex: usize| -> [Influence; 4] {
                std::array::from_fn(|slot| rig.influences(vertex).get(4 * set + slot).copied().unwrap_or_default())
            };
            let joints: Vec<u16> =
                (0..count).map(|vertex| own(vertex).map(|i| i.joint)).collect::<Vec<_>>().into_flattened();
            primitive["attributes"][format!("JOINTS_{set}")] = json!(if joints.iter().max() <= Some(&u8::MAX.into()) {
                self.accessor(arrays::map(&joints, |&joint| joint as u8), UNSIGNED_BYTE, 4, Some(ARRAY_BUFFER))
            } else {
                self.accessor(joints, UNSIGNED_SHORT, 4, Some(ARRAY_BUFFER))
            });
            let weights = (0..count).map(|vertex| own(vertex).map(|i| i.weight)).collect();
            primitive["attributes"][format!("WEIGHTS_{set}")] = json!(self.attribute(weights));
        }
        if !rig.morphs.is_empty() {
            primitive["targets"] =
                rig.morphs.into_iter().map(|deltas| json!({ "POSITION": self.deltas(deltas) })).collect();
        }
        primitive
    }

    /// The file, given the rest of its JSON.
    pub fn finish(self, mut root: Value) -> Result<Glb, Error> {
        (root["bufferViews"], root["accessors"]) = (self.views.into(), self.accessors.into());
        if self.length > 0 {
            root["buffers"] = json!([{ "byteLength": self.length }]);
        }
        root.as_object_mut().into_iter().for_each(|root| root.retain(|_, value| *value != json!([])));
        Glb::new(&root, self.pieces)
    }
}

fn bounds<const N: usize>(values: &[[f32; N]]) -> [Value; 2] {
    let (mut low, mut high) = ([f32::MAX; N], [f32::MIN; N]);
    for value in values {
        for axis in 0..N {
            low[axis] = if value[axis] < low[axis] { value[axis] } else { low[axis] };
            high[axis] = if value[axis] > high[axis] { value[axis] } else { high[axis] };
        }
    }
    [json!(low[..]), json!(high[..])]
}
