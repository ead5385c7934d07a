//! The baseline for a whole process: reads a GLB's first primitive, calls meshoptimizer, and writes the arrays.
//!
//! It takes only tightly packed float positions and 32-bit indices, checks nothing and copies nothing.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::Value;

fn main() -> Result<()> {
    let [_, input, output] =
        std::env::args().collect::<Vec<_>>().try_into().ok().context("usage: meshopt-adjacency IN OUT")?;
    let file = std::fs::read(input)?;
    let glb = gltf::Glb::from_slice(&file)?;
    let (json, buffer): (Value, _) = (serde_json::from_slice(&glb.json)?, glb.bin.context("no binary chunk")?);
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let bytes = |accessor: &Value| {
        let view = &json["bufferViews"][number(&json["accessors"][number(accessor)]["bufferView"])];
        &buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    };
    let primitive = &json["meshes"][0]["primitives"][0];
    let positions = bytes(&primitive["attributes"]["POSITION"]);
    let adjacency = volgen_tools::baseline::adjacency(
        bytemuck::cast_slice(positions),
        bytemuck::cast_slice(bytes(&primitive["indices"])),
    );
    let mut out = std::fs::File::create(output)?;
    out.write_all(positions)?;
    Ok(out.write_all(bytemuck::cast_slice(&adjacency))?)
}
