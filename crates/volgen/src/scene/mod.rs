//! A decoded model, free of its file format: meshes, materials, nodes and animations, and how to pose them.
//!
//! Everything keeps the index that it has in the file.

mod animation;
mod material;
mod pose;

use glam::{DMat4, DQuat, DVec3};

use crate::{Extrusion, Mesh};
pub use animation::Animation;
pub(crate) use animation::{Channel, Interpolation, Property};
pub use material::{Image, Material, Texture, Wrap};
pub use pose::{Draw, Moment, Pose};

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

    /// The primitive behind a draw.
    pub fn primitive(&self, draw: &Draw) -> &Primitive<'a> {
        &self.meshes[draw.mesh].primitives[draw.primitive]
    }
}

/// A mesh that nodes can draw.
#[derive(Clone)]
#[non_exhaustive]
pub struct SceneMesh<'a> {
    /// Its name.
    pub name: Option<String>,
    /// Its primitives that have triangles.
    pub primitives: Vec<Primitive<'a>>,
}

/// Triangles with one material.
#[derive(Clone)]
#[non_exhaustive]
pub struct Primitive<'a> {
    /// The geometry.
    pub mesh: Mesh<'a>,
    /// An index into [`Scene::materials`].
    pub material: usize,
    /// Vertex normals; empty if there are none or they were not asked for.
    pub normals: Vec<[f32; 3]>,
    /// Coordinates in the material's texture, after its transform; empty likewise.
    pub uvs: Vec<[f32; 2]>,
    /// The alpha of the vertex colours; empty likewise.
    pub alphas: Vec<f32>,
    /// The layout's data, in a shadow file that volgen wrote.
    pub extrusion: Option<Extrusion>,
}

/// A node of the hierarchy.
#[derive(Clone)]
#[non_exhaustive]
pub struct Node {
    /// Its name.
    pub name: Option<String>,
    /// Its parent.
    pub parent: Option<usize>,
    /// The mesh that it draws.
    pub mesh: Option<usize>,
    /// Whether it is a visible part of the default scene.
    pub shown: bool,
    /// A camera that looks along its -Z.
    pub camera: Option<Projection>,
    /// A light that shines along its -Z.
    pub lamp: Option<Lamp>,
    pub(crate) transform: Transform,
    pub(crate) skin: Option<usize>,
    pub(crate) weights: Vec<f64>,
    pub(crate) instances: Option<Vec<DMat4>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Transform {
    Matrix(DMat4),
    Parts { translation: DVec3, rotation: DQuat, scale: DVec3 },
}

impl Transform {
    pub fn matrix(self) -> DMat4 {
        match self {
            Self::Matrix(matrix) => matrix,
            Self::Parts { translation, rotation, scale } => {
                let rotation = DQuat::from_vec4(glam::DVec4::from(rotation).normalize_or(glam::DVec4::W));
                DMat4::from_scale_rotation_translation(scale, rotation, translation)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Joint {
    pub node: usize,
    pub inverse_bind: DMat4,
}

/// How a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// In perspective, with this vertical field of view in radians.
    Perspective(f64),
    /// In parallel, with this half height.
    Orthographic(f64),
}

/// A punctual light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Its shape.
    pub kind: LampKind,
    /// Its linear colour.
    pub color: [f32; 3],
    /// The distance at which it ends, if it does.
    pub range: Option<f64>,
}

/// The shape of a punctual light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LampKind {
    /// Parallel rays.
    Directional,
    /// Rays in all directions.
    Point,
    /// A cone.
    Spot {
        /// The half angle at which it starts to fade, in radians.
        inner: f64,
        /// The half angle at which it ends.
        outer: f64,
    },
}
