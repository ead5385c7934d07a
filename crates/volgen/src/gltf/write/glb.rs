//! The GLB container. Its pieces are written from where they lie.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use bytes::Bytes;
use serde_json::Value;

use crate::scene::Scene;
use crate::{Cause, Detail, Error, Gltf};

pub const MAX_GLB_BYTES: usize = u32::MAX as usize;

/// The JSON follows three pieces of header. After it come the binary chunk's header and its data.
const JSON_PIECE: usize = 3;

/// A finished binary glTF file.
pub struct Glb {
    pieces: Vec<Bytes>,
}

impl Glb {
    pub(super) fn new(root: &Value, buffer: Vec<Bytes>) -> Result<Self, Error> {
        let length: usize = buffer.iter().map(Bytes::len).sum();
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunk = |length: usize, kind: &[u8]| Bytes::from([&(length as u32).to_le_bytes(), kind].concat());
        let mut glb = Self {
            pieces: vec![Bytes::from_static(b"glTF\x02\0\0\0"), chunk(0, b""), chunk(text.len(), b"JSON"), text.into()],
        };
        if length > 0 {
            glb.pieces.push(chunk(length, b"BIN\0"));
            glb.pieces.extend(buffer);
        }
        glb.pieces[1] = chunk(glb.size(), b"");
        if glb.size() > MAX_GLB_BYTES { Err(Cause::OutputTooLarge.into()) } else { Ok(glb) }
    }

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

    /// Reads the file back: its meshes, with their layouts' data, and its nodes and animations.
    pub fn to_scene(&self) -> Result<Scene<'static>, Error> {
        Ok(Gltf::from_bytes(self.to_vec())?.scene(Detail::Shape)?.into_owned())
    }
}
