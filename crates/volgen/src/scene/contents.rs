//! All that a file holds.

use super::{Animation, Joint, Material, Node, Primitive, Projection, SceneMesh};
use crate::Mesh;

/// The contents of a model or of a shadow file.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The meshes.
    pub meshes: Vec<SceneMesh<'a>>,
    /// The materials, followed by the default one.
    pub materials: Vec<Material>,
    /// The nodes of every scene in the file.
    pub nodes: Vec<Node>,
    /// The animations.
    pub animations: Vec<Animation>,
    /// Textures that shading wanted and that could not be read.
    pub missing_textures: Vec<String>,
    pub(crate) skins: Vec<Vec<Joint>>,
    /// All nodes, each after its parent.
    pub(crate) order: Vec<usize>,
}

impl<'a> Scene<'a> {
    /// The same scene, with copies of the arrays that it borrowed from its file.
    pub fn into_owned(self) -> Scene<'static> {
        let own = |Primitive { mesh, material, normals, uvs, alphas, extrusion }: Primitive| {
            let mesh = Mesh { rig: mesh.rig, ..Mesh::new(mesh.positions.into_owned(), mesh.indices.into_owned()) };
            Primitive { mesh, material, normals, uvs, alphas, extrusion }
        };
        let Self { meshes, materials, nodes, animations, missing_textures, skins, order } = self;
        let meshes = (meshes.into_iter())
            .map(|mesh| SceneMesh { name: mesh.name, primitives: mesh.primitives.into_iter().map(own).collect() })
            .collect();
        Scene { meshes, materials, nodes, animations, missing_textures, skins, order }
    }

    /// Takes the meshes off the chosen nodes and all below them, and empties the meshes that only they drew.
    pub(crate) fn exclude_nodes(&mut self, chosen: impl Fn(&Node) -> bool) {
        let mut excluded = vec![false; self.nodes.len()];
        let mut orphaned = vec![false; self.meshes.len()];
        for &index in &self.order {
            let node = &mut self.nodes[index];
            excluded[index] = chosen(node) || node.parent.is_some_and(|parent| excluded[parent]);
            node.mesh.take_if(|_| excluded[index]).into_iter().for_each(|mesh| orphaned[mesh] = true);
        }
        self.nodes.iter().filter_map(|node| node.mesh).for_each(|mesh| orphaned[mesh] = false);
        self.meshes
            .iter_mut()
            .zip(orphaned)
            .filter(|(_, orphaned)| *orphaned)
            .for_each(|(mesh, _)| mesh.primitives.clear());
    }

    /// The cameras that are shown, each with its node.
    pub fn cameras(&self) -> impl Iterator<Item = (usize, Projection)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.camera.filter(|_| node.shown)?)))
    }

    /// The primitives of all its meshes.
    pub fn primitives(&self) -> impl Iterator<Item = &Primitive<'a>> {
        self.meshes.iter().flat_map(|mesh| &mesh.primitives)
    }
}
