//! A budget counts a shared mesh once, but an OBJ file holds each copy. So the budget is lowered until all of them fit.

use std::path::Path;

use volgen::cli::Failure;
use volgen::{Baked, Budget, Gltf, Options, bake_gltf};

use super::obj;

pub fn bake(input: &Path, source: &Gltf, options: &Options) -> Result<Baked, Failure> {
    let (mut lowered, refuse) = (options.clone(), |error| Failure::refusal(input, error));
    loop {
        let baked = bake_gltf(source, &lowered).map_err(refuse)?;
        let Some(Budget::Faces(limit)) = options.budget else { return Ok(baked) };
        let stored: usize = baked.meshes.iter().map(|mesh| mesh.faces).sum();
        let drawn = obj::faces(&baked.glb.to_scene().map_err(refuse)?);
        if drawn <= limit {
            return Ok(baked);
        } else if stored <= Budget::LEAST_FACES {
            let cause = format!("an OBJ file holds every copy of a mesh, so it needs --max-triangles {drawn} or more");
            return Err(Failure::input(input, cause));
        }
        lowered.budget = Some(Budget::Faces((stored * limit / drawn).max(Budget::LEAST_FACES)));
    }
}
