//! A perspective camera that orbits a pivot.

use glam::dcamera::rh::proj::directx::perspective_infinite_reverse;
use glam::{DMat4, DQuat, DVec2, DVec3};
use volgen::scene::{Pose, Projection};

use crate::Model;

/// Points at infinity have no image in a parallel projection, so one is shown from this many half heights away.
const TELEPHOTO: f64 = 200.0;
/// The near plane, in radii of the scene. Any closer, and depths get too small for a GPU to cull coarsely by them.
const NEAR: f64 = 1e-4;
/// A file's camera may ask for one as close as this.
const NEAREST: f64 = 1e-8;

/// A camera in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub(crate) eye: DVec3,
    /// It looks along its -Z.
    pub(crate) rotation: DQuat,
    /// The vertical field of view, in radians.
    field_of_view: f64,
    /// The distance to the near plane.
    pub(crate) near: f64,
    /// The distance to the point that it orbits.
    distance: f64,
    /// Whether it stands for an orthographic camera, from far behind its near plane.
    is_telephoto: bool,
}

impl Camera {
    pub(crate) fn in_scene(model: &Model, pose: &Pose) -> Option<Self> {
        let (node, projection) = model.scene.cameras().next()?;
        let world = pose.worlds[node];
        let (eye, forward) = (world.w_axis.truncate(), -world.z_axis.truncate().try_normalize()?);
        let rotation =
            glam::dcamera::rh::view::look_to_quat(forward, world.y_axis.truncate().try_normalize()?).inverse();
        let (field_of_view, near, setback) = match projection {
            Projection::Perspective { field_of_view, near } => (field_of_view, near, 0.0),
            Projection::Orthographic(half) => (2.0 * TELEPHOTO.recip().atan(), 0.0, TELEPHOTO * half),
        };
        let distance = (model.centre - eye).dot(forward).max(0.1 * model.radius) + setback;
        Some(Self {
            eye: eye - forward * setback,
            rotation,
            field_of_view,
            near: setback + near.clamp(NEAREST * model.radius, NEAR * model.radius),
            distance,
            is_telephoto: setback > 0.0,
        })
    }

    /// From above and to one side, with room for the shadow.
    pub(crate) fn framing(model: &Model, pose: &Pose, aspect: f64) -> Self {
        let (rotation, field_of_view) = (DQuat::from_rotation_y(0.5) * DQuat::from_rotation_x(-0.5), 0.65f64);
        let bounds = model.bounds(pose).unwrap_or(crate::bounds::Bounds::from_iter([DVec3::NEG_ONE, DVec3::ONE]));
        let pivot = bounds.centre() - DVec3::Y * 0.1 * (bounds.high.y - bounds.low.y);
        let distance = 1.1 * bounds.radius().max(1e-3 * model.radius)
            / ((field_of_view / 2.0).tan() * aspect.min(1.0)).atan().sin();
        Self {
            eye: pivot + rotation * DVec3::Z * distance,
            rotation,
            field_of_view,
            near: NEAR * model.radius,
            distance,
            is_telephoto: false,
        }
    }

    fn pivot(&self) -> DVec3 {
        self.eye - self.rotation * DVec3::Z * self.distance
    }

    /// Turns about the pivot, by angles to the right and down.
    pub fn orbit(&mut self, turn: DVec2) {
        let pivot = self.pivot();
        self.rotation = (DQuat::from_rotation_y(-turn.x) * self.rotation * DQuat::from_rotation_x(-turn.y)).normalize();
        self.eye = pivot + self.rotation * DVec3::Z * self.distance;
    }

    /// Drags the pivot's plane right and down, in heights of the screen.
    pub fn pan(&mut self, drag: DVec2) {
        self.eye -= self.shift(drag, self.distance);
    }

    /// How far a point at some depth moves to follow such a drag.
    pub fn shift(&self, drag: DVec2, depth: f64) -> DVec3 {
        self.rotation * DVec3::new(drag.x, -drag.y, 0.0) * 2.0 * self.half_height() * depth
    }

    /// Multiplies how much of the pivot's plane is seen.
    pub fn zoom(&mut self, factor: f64) {
        if self.is_telephoto {
            self.field_of_view = 2.0 * (self.half_height() * factor).atan();
            return;
        }
        self.eye += self.rotation * DVec3::Z * self.distance * (factor - 1.0);
        self.distance *= factor;
        self.near = self.near.min(0.01 * self.distance);
    }

    /// Half the height of the picture, at distance 1.
    pub(crate) fn half_height(&self) -> f64 {
        (self.field_of_view / 2.0).tan()
    }

    /// From world space to clip space, with depth reversed and the far plane at infinity.
    pub fn view_projection(&self, aspect: f64) -> DMat4 {
        let view = DMat4::from_rotation_translation(self.rotation, self.eye).inverse();
        perspective_infinite_reverse(self.field_of_view, aspect, self.near) * view
    }

    /// The vector from the eye to a point of the picture at depth 1. The picture runs from -1 to 1, right and up.
    pub(crate) fn ray(&self, point: DVec2, aspect: f64) -> DVec3 {
        self.rotation * (point * DVec2::new(aspect, 1.0) * self.half_height()).extend(-1.0)
    }
}
