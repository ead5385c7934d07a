//! Assembles accessors into a GLB. Arrays are moved in and written from where they lie, never copied.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use bytemuck::Pod;
use bytes::Bytes;
use gltf::json::accessor::{FLOAT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

use crate::{Cause, Error, Influence, Mesh, arrays};

pub const MAX_GLB_BYTES: usize = u32::MAX as usize;

/// The JSON follows three pieces of header. After it come the binary chunk's header and its data.
const JSON_PIECE: usize = 3;

pub fn too_large_for_glb() -> Error {
    let way_out = "choose --layout edges, make a proxy with --ratio, or split the model";
    Cause::Limit(format!("the output would be past the limit of 4 GiB for a GLB file; {way_out}")).into()
}

/// A finished binary glTF file.
pub struct Glb {
    pieces: Vec<Bytes>,
}

impl Glb {
    /// The size of the file in bytes.
    pub fn size(&self) -> usize {
        self.pieces.iter().map(Bytes::len).sum()
    }

    /// Writes the file.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        self.pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        out.flush()
    }

    /// Writes the same as one `.gltf` file, with its buffer in a data URI.
    pub fn write_embedded_gltf_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        let mut root: serde_json::Map<String, Value> = serde_json::from_slice(&self.pieces[JSON_PIECE])?;
        let Some(buffers) = root.remove("buffers") else {
            return serde_json::to_writer(&mut out, &root).map_err(io::Error::from).and(out.flush());
        };
        // The buffer goes last, so that it can be encoded straight into the file.
        let (rest, length) = (Value::from(root).to_string(), &buffers[0]["byteLength"]);
        write!(
            out,
            r#"{},"buffers":[{{"byteLength":{length},"uri":"data:application/octet-stream;base64,"#,
            &rest[..rest.len() - 1]
        )?;
        let mut encoder = EncoderWriter::new(out, &BASE64_STANDARD);
        self.pieces[JSON_PIECE + 2..].iter().try_for_each(|piece| encoder.write_all(piece))?;
        let mut out = encoder.finish()?;
        out.write_all(br#""}]}"#)?;
        out.flush()
    }

    /// The bytes of the file.
    pub fn to_vec(&self) -> Vec<u8> {
        self.pieces.concat()
    }
}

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
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunk = |length: usize, kind: &[u8]| Bytes::from([&(length as u32).to_le_bytes(), kind].concat());
        let mut glb = Glb {
            pieces: vec![Bytes::from_static(b"glTF\x02\0\0\0"), chunk(0, b""), chunk(text.len(), b"JSON"), text.into()],
        };
        if self.length > 0 {
            glb.pieces.push(chunk(self.length, b"BIN\0"));
            glb.pieces.extend(self.pieces);
        }
        glb.pieces[1] = chunk(glb.size(), b"");
        if glb.size() > MAX_GLB_BYTES { Err(too_large_for_glb()) } else { Ok(glb) }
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
