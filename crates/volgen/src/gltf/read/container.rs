//! From a file's bytes to its JSON and its binary chunk. The contents decide the kind of file, not its name.

use bytes::Bytes;
use serde_json::Value;

use crate::Cause;

const GLB_HEADER_BYTES: usize = 12;
pub const LFS_POINTER: &[u8] = b"version https://git-lfs";

const OBJ: &str = "it looks like an OBJ file; only glTF is read, so export it or bake it as .glb";
/// What is often found under a glTF name, by its first bytes.
const IMPOSTORS: [(&[u8], &str); 9] = [
    (LFS_POINTER, "it is a Git LFS pointer; fetch the real file with `git lfs pull`"),
    (b"Kaydara FBX", "it is an FBX file; convert it to glTF"),
    (b"; FBX", "it is an FBX file; convert it to glTF"),
    (b"# ", OBJ),
    (b"mtllib ", OBJ),
    (b"o ", OBJ),
    (b"v ", OBJ),
    (b"\xFF\xFE", "it is UTF-16 text; save it as UTF-8"),
    (b"\xFE\xFF", "it is UTF-16 text; save it as UTF-8"),
];

/// What these bytes are, if they are something that is often mistaken for glTF data.
pub fn impostor(bytes: &[u8]) -> Option<&'static str> {
    IMPOSTORS.iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, cause)| *cause)
}

pub fn unpack(file: &Bytes) -> Result<(Value, Option<Bytes>), Cause> {
    let refuse = |cause: &str| Cause::NotGltf(cause.into());
    if let Some(cause) = impostor(file).or(file.is_empty().then_some("it is empty")) {
        return Err(refuse(cause));
    }
    if !file.starts_with(b"glTF") {
        return Ok((parse(file)?, None));
    }
    let word = |at: usize| file.get(at..at + 4).map(bytemuck::pod_read_unaligned).map(u32::from_le);
    match (word(4), word(8)) {
        (Some(1), _) => Err(refuse("it is glTF 1.0; convert it to 2.0")),
        (_, Some(length)) if (GLB_HEADER_BYTES..=file.len()).contains(&(length as usize)) => {
            let glb =
                gltf::Glb::from_slice(&file[..length as usize]).map_err(|e| refuse(&format!("broken GLB: {e}")))?;
            Ok((parse(&glb.json)?, glb.bin.map(|chunk| file.slice_ref(&chunk))))
        }
        _ => Err(refuse("the GLB is truncated: its length is not the one in its header")),
    }
}

fn parse(bytes: &[u8]) -> Result<Value, Cause> {
    let text = String::from_utf8_lossy(bytes);
    let mut json = serde_json::from_str(text.trim_matches(['\u{FEFF}', '\0', ' '])).map_err(|error| {
        Cause::NotGltf(format!("its JSON is {}: {error}", if error.is_eof() { "truncated" } else { "malformed" }))
    })?;
    respell(&mut json);
    Ok(json)
}

/// Makes `3.0` and `3e0` into `3`, and drops null properties, so that spelling cannot change the result.
fn respell(json: &mut Value) {
    match json {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|value| value.fract() == 0.0 && value.abs() < 1e18) {
                *json = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(respell),
        Value::Object(properties) => {
            properties.retain(|_, value| !value.is_null());
            properties.values_mut().for_each(respell);
        }
        _ => {}
    }
}
