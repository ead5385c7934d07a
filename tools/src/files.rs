//! Changes finished `.glb` files.

use serde_json::Value;

/// A `.glb` file with its JSON changed.
pub fn edited(file: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (mut json, mut glb) = unpacked(file);
    edit(&mut json);
    glb.json = json.to_string().into_bytes().into();
    glb.to_vec().expect("it fits a GLB")
}

/// The JSON and the buffer of a `.glb` file, as a `.gltf` file that finds its buffer at `uri` would have them.
pub fn separated(file: &[u8], uri: &str) -> (String, Vec<u8>) {
    let (mut json, glb) = unpacked(file);
    json["buffers"][0]["uri"] = uri.into();
    (format!("{json:#}"), glb.bin.unwrap_or_default().into())
}

fn unpacked(file: &[u8]) -> (Value, gltf::Glb<'_>) {
    let glb = gltf::Glb::from_slice(file).expect("it is a GLB");
    (serde_json::from_slice(&glb.json).expect("it holds JSON"), glb)
}
