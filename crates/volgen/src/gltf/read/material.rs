//! Decodes materials, and those of their base-colour images that are needed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use rayon::prelude::*;
use serde_json::Value;

use super::resource::Reach;
use super::{Detail, Gltf, image};
use crate::error::{Result, invalid, within};
use crate::gltf::document;
use crate::scene::{Image, Material, SceneMesh, Texture, Wrap};
use crate::{Cause, Error, Place};

/// Where a texture may name its image, best first. The core one is a fallback that every reader agrees on.
const SOURCES: [&str; 3] = ["/source", "/extensions/EXT_texture_webp/source", "/extensions/KHR_texture_basisu/source"];

/// The materials followed by the default one, and the messages of images that shading can do without.
pub fn read_all(gltf: &Gltf, meshes: &[SceneMesh], detail: Detail) -> Result<(Vec<Material>, Vec<String>)> {
    let mut materials: Vec<Material> =
        gltf.document.materials.iter().map(untextured).chain([Material::default()]).collect();
    // A primitive has coordinates only where its texture is wanted.
    let textured = meshes.iter().flat_map(|mesh| &mesh.primitives).filter(|primitive| !primitive.uvs.is_empty());
    let wanted: BTreeSet<usize> = textured.map(|primitive| primitive.material).collect();
    let needs_alpha = |&index: &usize| {
        materials[index].cutoff.is_some_and(|cutoff| cutoff > 0.0 && cutoff <= materials[index].color[3])
    };
    let wanted: Vec<usize> =
        wanted.into_iter().filter(|index| detail == Detail::Shading || needs_alpha(index)).collect();

    let texture_of = |material: usize| {
        let info = gltf.document.materials[material].paint().base_color_texture.as_ref();
        info.map_or(&Value::Null, |info| &gltf.json["textures"][info.index])
    };
    let source_of =
        |material: usize| SOURCES.iter().find_map(|at| texture_of(material).pointer(at)?.as_u64()).map(|i| i as usize);
    let sources: BTreeSet<usize> = wanted.iter().filter_map(|&material| source_of(material)).collect();
    let pixels = AtomicU64::new(0);
    let images: BTreeMap<usize, Result<Arc<Image>>> =
        sources.into_par_iter().map(|index| (index, load(gltf, index, detail, &pixels))).collect();

    let mut missing = Vec::new();
    for index in wanted {
        let image = match source_of(index) {
            Some(source) => images[&source].clone(),
            None if texture_of(index).is_null() => Err(invalid!("its texture is out of range")),
            None => Err(invalid!("its texture has no PNG, JPEG, WebP or KTX2 image")),
        };
        let sampler =
            texture_of(index)["sampler"].as_u64().map_or(&Value::Null, |i| &gltf.json["samplers"][i as usize]);
        match within(Place::Material(index, materials[index].name.clone()), || image) {
            Ok(image) => {
                materials[index].texture =
                    Some(Texture { image, wrap: [wrap(&sampler["wrapS"]), wrap(&sampler["wrapT"])] })
            }
            Err(error) if detail == Detail::Shading => missing.push(error.to_string()),
            Err(Error { places, cause }) => return Err(Error { places, cause: Cause::Image(cause.to_string()) }),
        }
    }
    Ok((materials, missing))
}

fn untextured(material: &document::Material) -> Material {
    Material {
        name: material.name.clone(),
        color: material.paint().base_color_factor.unwrap_or([1.0; 4]),
        cutoff: material.cutoff(),
        double_sided: material.double_sided,
        texture: None,
    }
}

fn wrap(mode: &Value) -> Wrap {
    use gltf::json::texture::{CLAMP_TO_EDGE, MIRRORED_REPEAT};
    match mode.as_u64().map(|mode| mode as u32) {
        Some(CLAMP_TO_EDGE) => Wrap::Clamp,
        Some(MIRRORED_REPEAT) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

fn load(gltf: &Gltf, index: usize, detail: Detail, pixels: &AtomicU64) -> Result<Arc<Image>> {
    let json = &gltf.json["images"][index];
    let decode = |bytes: &[u8], name: &str| {
        image::decode(bytes, detail == Detail::Alpha, pixels)
            .map_err(|cause| invalid!("cannot decode {name:?}: {cause}"))
    };
    let name = json["name"].as_str().unwrap_or("embedded");
    let image = within(Place::Image(index), || match (json["uri"].as_str(), json["bufferView"].as_u64()) {
        (Some(uri), _) => decode(
            &gltf.resources.read_uri(uri, Reach::Anywhere, usize::MAX)?,
            if uri.starts_with("data:") { name } else { uri },
        ),
        (None, Some(view)) => decode(gltf.view(view as usize)?, name),
        _ if json.is_null() => Err(invalid!("it is out of range")),
        (None, None) => Err(invalid!("it has no data")),
    })?;
    Ok(Arc::new(image))
}
