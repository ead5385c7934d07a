//! The hierarchy, with its cameras and lights.

use glam::{DMat4, DQuat, DVec3};

/// A node of the hierarchy.
#[derive(Clone)]
#[non_exhaustive]
pub struct Node {
    /// Its name.
    pub name: Option<String>,
    pub(crate) parent: Option<usize>,
    /// The mesh that it draws.
    pub mesh: Option<usize>,
    /// Whether it is a visible part of the default scene.
    pub shown: bool,
    pub(crate) camera: Option<Projection>,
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

/// How a camera sees. It looks along its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// In perspective.
    Perspective {
        /// From top to bottom, in radians.
        field_of_view: f64,
        /// The distance to the near plane.
        near: f64,
    },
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
