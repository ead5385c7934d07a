//! Opens a file: its JSON is validated and its buffers are read, and nothing is decoded yet.

use std::path::Path;

use bytes::Bytes;
use serde_json::Value;

use super::resource::{FileRead, Resources};
use super::view::Views;
use super::{container, validate};
use crate::error::Result;
use crate::gltf::document::{Document, material_name};
use crate::{Cause, Error, Layout, Provenance};

/// How much of a file to decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Geometry, skins and animations. No image is opened.
    Shape,
    /// Also what decides the alpha of materials that are not opaque. A missing image is an error.
    Alpha,
    /// Also normals and every base-colour texture. A missing image is listed in [`missing_textures`](crate::scene::Scene::missing_textures).
    Shading,
}

/// A validated `.glb` or `.gltf` file with its buffers.
pub struct Gltf {
    pub(in crate::gltf) json: Value,
    pub(in crate::gltf) document: Document,
    pub(super) resources: Resources,
    pub(super) views: Views,
    triangles: usize,
    rewritten_from: Option<Layout>,
}

impl Gltf {
    /// Opens a file. Its buffers must lie in its own folder or below.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_within(path, None)
    }

    /// Opens a file whose buffers may also lie anywhere below one of `roots`.
    pub fn open_within<'a>(path: impl AsRef<Path>, roots: impl IntoIterator<Item = &'a Path>) -> Result<Self, Error> {
        let resources = Resources::beside(path.as_ref(), roots);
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
        let is_named =
            |&layout: &Layout| document.materials.iter().any(|own| own.name.as_deref() == Some(material_name(layout)));
        let rewritten_from =
            [Layout::Quads, Layout::Hull].into_iter().find(is_named).filter(|_| document.extensions.shadow.is_none());
        Ok(Self { json, document, resources, views, triangles, rewritten_from })
    }

    /// The contents of a buffer view, decompressed.
    pub(super) fn view(&self, index: usize) -> Result<&[u8]> {
        self.views.get(&self.document, index)
    }

    /// The number of triangles that its meshes declare.
    #[doc(hidden)]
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

    /// What is left of its layout, if volgen wrote it and another tool has since dropped the extension.
    #[doc(hidden)]
    pub fn rewritten_from(&self) -> Option<Layout> {
        self.rewritten_from
    }
}
