//! Writes the GLSL and HLSL versions of `shaders/extrude.wgsl`.

fn main() -> anyhow::Result<()> {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders"));
    for (name, text) in volgen_tools::drop_ins::translate(&std::fs::read_to_string(folder.join("extrude.wgsl"))?)? {
        std::fs::write(folder.join(name), text)?;
    }
    Ok(())
}
