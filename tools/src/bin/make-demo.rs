//! Writes the demo scene to `assets/demo.glb`.

fn main() -> std::io::Result<()> {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/demo.glb"), volgen_tools::demo::demo())
}
