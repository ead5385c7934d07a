//! Decodes a whole file.

use rayon::prelude::*;

use super::{Detail, Gltf, animation, material, node, primitive};
use crate::error::{Result, first_error, within};
use crate::gltf::document::Material;
use crate::options::matches_any;
use crate::scene::{Scene, SceneMesh};
use crate::{Alpha, Casting, Error, Place};

impl Gltf {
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
}
