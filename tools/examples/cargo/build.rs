//! Bakes each model in `assets/` into `OUT_DIR`, unless its shadow is newer than all that it is made from.

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    for entry in std::fs::read_dir("assets")? {
        let model = entry?.path();
        if model.extension().is_some_and(|extension| extension == "gltf" || extension == "glb") {
            let shadow = out_dir.join(model.with_extension("shadow.glb").file_name().ok_or("a model has a name")?);
            bake(&model, &shadow).map_err(|error| format!("{}: {error}", model.display()))?;
        }
    }
    Ok(())
}

fn bake(model: &Path, shadow: &Path) -> Result<(), Box<dyn Error>> {
    let (source, options) = (volgen::Gltf::open(model)?, volgen::Options::default());
    // This opens the images that cut-outs need, so that they are listed too.
    source.casters(&options.casting)?;
    let mut newest = std::env::current_exe()?.metadata()?.modified()?;
    for file in source.files_read() {
        println!("cargo::rerun-if-changed={}", volgen::printable(&file.path.to_string_lossy()));
        newest = newest.max(file.metadata.modified()?);
    }
    if !shadow.metadata().and_then(|metadata| metadata.modified()).is_ok_and(|baked| baked > newest) {
        std::fs::write(shadow, volgen::bake_gltf(&source, &options)?.glb.to_vec())?;
    }
    Ok(())
}
