//! Changes one value of a GLB's JSON, or its binary chunk, and keeps the rest well formed.

use fastrand::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzzer_mutate};
use serde_json::{Value, json};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = Rng::with_seed(seed.into());
    let mutated = (rng.u8(..8) > 0).then(|| mutate_glb(&data[..size], &mut rng)).flatten();
    match mutated.filter(|file| file.len() <= max_size) {
        Some(file) => {
            data[..file.len()].copy_from_slice(&file);
            file.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});

fn mutate_glb(file: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let is_whole = file.get(8..12)? == (file.len() as u32).to_le_bytes();
    let mut glb = is_whole.then(|| gltf::Glb::from_slice(file).ok())??;
    if let Some(chunk) = glb.bin.as_mut().filter(|chunk| !chunk.is_empty() && rng.u8(..3) == 0) {
        let (start, chunk) = (rng.usize(..chunk.len()), chunk.to_mut());
        let length = (chunk.len() - start).min(16);
        fuzzer_mutate(&mut chunk[start..][..length], length, length);
    } else {
        let mut root: Value = serde_json::from_slice(&glb.json).ok()?;
        mutate_json(&mut root, rng);
        glb.json = root.to_string().into_bytes().into();
    }
    glb.to_vec().ok()
}

fn mutate_json(value: &mut Value, rng: &mut Rng) {
    let child = match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..12) == 0 => {
            return items.push(items[rng.usize(..items.len())].clone());
        }
        Value::Array(items) => rng.choice(items.iter_mut()),
        Value::Object(properties) => rng.choice(properties.values_mut()),
        _ => None,
    };
    if let Some(child) = child.filter(|_| rng.u8(..24) > 0) {
        return mutate_json(child, rng);
    }
    let number = value.as_f64().unwrap_or(1.0);
    let numbers = [
        0.0,
        1.0,
        2.0,
        3.0,
        -1.0,
        number + 1.0,
        number - 1.0,
        number * 2.0,
        number / 3.0,
        1e-30,
        1e30,
        1e300,
        4294967295.0,
        1e6,
    ];
    let words = [
        "SCALAR",
        "VEC3",
        "VEC4",
        "MAT4",
        "MASK",
        "BLEND",
        "STEP",
        "CUBICSPLINE",
        "weights",
        "scale",
        "quads",
        "edges",
        "hull",
    ];
    *value = match value {
        _ if rng.u8(..10) == 0 => Value::Null,
        Value::String(_) => json!(rng.choice(words)),
        Value::Bool(flag) => json!(!*flag),
        Value::Number(_) => json!(rng.choice(numbers)),
        _ => json!([]),
    };
}
