//! How a model uses one of its meshes, which is what a proxy is fitted to.

use glam::{Affine3A, Vec3, Vec3A};

use crate::Mesh;
use crate::topology::Surface;

/// How far a proxy may stand out of the source, and how thick a hull's sheets are, in radii of the whole model.
const SKIN: f32 = 1.5e-4;

#[derive(Default)]
pub struct Usage {
    /// The length of one of its units, in radii of the whole model.
    pub scale: f32,
    /// How many times it is drawn.
    pub copies: usize,
    /// For some poses, the transform of each source vertex, at about the mesh's own scale. The first is at rest.
    pub poses: Vec<Vec<Affine3A>>,
}

impl Usage {
    /// For a mesh that is a whole model, and is not posed.
    pub fn alone(mesh: &Mesh) -> Self {
        let scale = radius(mesh.positions.iter().map(|&position| position.into())).recip();
        Self { scale: if scale.is_normal() { scale } else { 1.0 }, copies: 1, poses: Vec::new() }
    }

    pub(super) fn transform(&self, pose: usize, source: u32) -> Affine3A {
        self.poses.get(pose).map_or(Affine3A::IDENTITY, |transforms| transforms[source as usize])
    }

    pub(super) fn posed(&self, surface: &Surface, pose: usize) -> Vec<Vec3A> {
        let vertices = surface.positions.iter().zip(&surface.sources);
        vertices.map(|(&position, &source)| self.transform(pose, source).transform_point3a(position.into())).collect()
    }

    /// [`SKIN`] in the mesh's units.
    pub(super) fn skin(&self) -> f32 {
        SKIN / self.scale
    }
}

/// The radius of the box around some points.
pub fn radius(points: impl Iterator<Item = Vec3>) -> f32 {
    let (low, high) = points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
    (high - low).max(Vec3::ZERO).length() / 2.0
}
