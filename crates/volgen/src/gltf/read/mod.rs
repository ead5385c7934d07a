//! Opens a glTF file and decodes it. No input can cause a panic, or an allocation that the limits do not allow.

mod accessor;
mod animation;
mod container;
mod draco;
mod image;
mod material;
mod meshopt;
mod node;
mod primitive;
mod resource;
mod validate;
mod view;

use std::path::Path;

use bytes::Bytes;
use rayon::prelude::*;
use serde_json::Value;

use super::document::{Document, Material};
use super::{EXTENSION, QUADS_MATERIAL};
use crate::error::{Result, first_error, within};
use crate::options::matches_any;
use crate::scene::{Scene, SceneMesh};
use crate::{Alpha, Casting, Cause, Error, Place, Provenance};
pub use resource::FileRead;
use resource::Resources;
use view::Views;

/// How much of a file to decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Geometry, skins and animations. No image is opened.
    Shape,
    /// Also what decides the alpha of materials that are not opaque. A missing image is an error.
    Alpha,
    /// Also normals and every base-colour texture. A missing image is listed in [`Scene::missing_textures`].
    Shading,
}

/// A validated `.glb` or `.gltf` file with its buffers.
pub struct Gltf {
    pub(super) json: Value,
    pub(super) document: Document,
    resources: Resources,
    views: Views,
    triangles: usize,
}

impl Gltf {
    /// Opens a file. Its buffers must lie in its own folder or below.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_within(path.as_ref(), resource::folder_of(path.as_ref()))
    }

    /// Opens a file whose buffers may also lie anywhere below `root`.
    pub fn open_within(path: impl AsRef<Path>, root: impl AsRef<Path>) -> Result<Self, Error> {
        let resources = Resources::beside(path.as_ref(), root.as_ref());
        Self::new(resources.read_file(path.as_ref(), usize::MAX)?, resources)
    }

    /// Reads a file that is in memory. It can refer to no other file.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::new(bytes.into().into(), Resources::default())
    }

    fn new(file: Bytes, resources: Resources) -> Result<Self> {
        let (json, chunk) = container::unpack(&file)?;
        validate::versions(&json)?;
        let document: Document = serde_path_to_error::deserialize(&json).map_err(|e| Cause::Invalid(e.to_string()))?;
        let triangles = validate::document(&document)?;
        let views = Views::load(&document, file.len(), chunk, &resources)?;
        Ok(Self { json, document, resources, views, triangles })
    }

    /// Decodes the meshes, nodes and animations.
    pub fn scene(&self, detail: Detail) -> Result<Scene<'_>, Error> {
        self.scene_without(detail, |_| false)
    }

    /// Decodes only what casts. Excluded nodes lose their meshes, and meshes that only they draw are left empty.
    pub fn casters(&self, casting: &Casting) -> Result<Scene<'_>, Error> {
        let detail = if casting.alpha == Alpha::Cut { Detail::Alpha } else { Detail::Shape };
        let mut scene = self.scene_without(detail, |material| {
            casting.alpha == Alpha::Skip && material.cutoff().is_some()
                || matches_any(&casting.exclude_materials, material.name.as_deref())
        })?;
        if casting.alpha == Alpha::Ignore {
            scene.materials.iter_mut().for_each(|material| material.cutoff = None);
        }
        scene.exclude_nodes(|node| matches_any(&casting.exclude_nodes, node.name.as_deref()));
        Ok(scene)
    }

    fn scene_without(&self, detail: Detail, excluded: impl Fn(&Material) -> bool + Sync) -> Result<Scene<'_>> {
        self.views.renew_allowance();
        let document = &self.document;
        let (nodes, order) = node::read_nodes(self)?;
        let skins = node::read_skins(self)?;
        let mut joint_counts: Vec<Option<usize>> = vec![None; document.meshes.len()];
        for (mesh, skin) in nodes.iter().filter_map(|node| node.mesh.zip(node.skin)) {
            joint_counts[mesh] = Some(skins[skin].len().min(joint_counts[mesh].unwrap_or(usize::MAX)));
        }
        let read_mesh = |index: usize| {
            let mesh = &document.meshes[index];
            let primitives = mesh.primitives.par_iter().enumerate().map(|(number, primitive)| {
                if primitive.material.is_some_and(|material| excluded(&document.materials[material])) {
                    return Ok(None);
                }
                within(Place::Primitive(number), || primitive::read(self, mesh, primitive, joint_counts[index], detail))
            });
            let primitives = within(Place::Mesh(index, mesh.name.clone()), || first_error(primitives))?;
            Ok(SceneMesh { name: mesh.name.clone(), primitives: primitives.into_iter().flatten().collect() })
        };
        let meshes = first_error((0..document.meshes.len()).into_par_iter().map(read_mesh))?;
        let (materials, missing_textures) = material::read_all(self, &meshes, detail)?;
        Ok(Scene { meshes, materials, nodes, animations: animation::read_all(self)?, missing_textures, skins, order })
    }

    /// The number of triangles that its meshes declare.
    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// Every file that has been read so far: this one, its buffers and the images that were needed.
    pub fn files_read(&self) -> Vec<FileRead> {
        self.resources.files_read()
    }

    /// How the file was baked, if it is a shadow file that still has volgen's extension.
    pub fn provenance(&self) -> Option<&Provenance> {
        self.document.extensions.shadow.as_ref()
    }

    /// Whether volgen wrote it in the `quads` layout and another tool has since dropped the extension.
    pub fn is_rewritten_quads(&self) -> bool {
        self.json["extensions"].get(EXTENSION).is_none()
            && self.document.materials.iter().any(|material| material.name.as_deref() == Some(QUADS_MATERIAL))
    }
}
