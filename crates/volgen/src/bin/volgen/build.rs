//! `volgen build`.

use std::path::Path;

use volgen::Gltf;

use crate::args::Build;
use crate::failure::Failure;
use crate::output;

pub fn run(args: &Build) -> Result<(), Failure> {
    if args.output.is_some() && args.inputs.len() > 1 {
        return Err(Failure::usage("-o names one file; use --out-dir for several inputs"));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    pool.map_err(|error| Failure::usage(error.to_string()))?
        .install(|| args.inputs.iter().try_for_each(|input| build(args, input)))
}

fn build(args: &Build, input: &Path) -> Result<(), Failure> {
    let beside = input.with_extension("shadow.glb");
    let in_folder = args.out_dir.as_ref().map(|folder| folder.join(beside.file_name().unwrap_or_default()));
    let path = args.output.clone().or(in_folder).unwrap_or(beside);
    let source = Gltf::open(input).map_err(|error| Failure::input(input, error))?;
    let baked = volgen::bake_gltf(&source, &args.options()).map_err(|error| Failure::input(input, error))?;
    if path
        .canonicalize()
        .is_ok_and(|path| source.files_read().iter().flat_map(|read| read.canonicalize()).any(|read| read == path))
    {
        return Err(Failure::usage(format!("{} is an input, and is never overwritten", path.display())));
    }
    output::write(&path, |file| baked.glb.write_to(file))?;
    baked
        .warnings
        .iter()
        .for_each(|warning| output::say(&format!("warning: {}: {}", input.display(), warning.message)));
    output::say(&format!("{}: {} faces", path.display(), baked.meshes.iter().map(|mesh| mesh.faces).sum::<usize>()));
    Ok(())
}
