//! One frame under way: its recorder, its posed meshes, and the uniforms of `frame.wgsl`.

use std::rc::Rc;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec2, Mat4, Vec3, Vec4};
use volgen::Layout;
use volgen::scene::LampKind;

use super::geometry::{Geometry, Posed};
use crate::bounds::Bounds;
use crate::gpu::{Bound, Group, Recorder};
use crate::{Gpu, Light, Model, Target, View};

/// How far the world's box reaches past what it holds, in radii. It covers rounding and the bias of caps.
const WORLD_MARGIN: f64 = 2e-3;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    view_projection: Mat4,
    eye: Vec3,
    pixel: f32,
    light: Vec4,
    light_color: Vec3,
    light_range: f32,
    spot_axis: Vec3,
    spot_inner_cosine: f32,
    world_low: Vec3,
    spot_outer_cosine: f32,
    world_high: Vec3,
    is_mask: u32,
}

pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub model: &'a Model,
    pub view: &'a View,
    pub target: &'a mut Target,
    pub recorder: Recorder<'a>,
    pub visible: Rc<Posed<'a>>,
    /// A box around the near plane and every surface, in world space.
    pub world: Bounds,
    edges: (&'a Geometry, Option<Rc<Posed<'a>>>),
    quads: Option<(&'a Geometry, Option<Rc<Posed<'a>>>)>,
    /// Whether the stencil holds anything since it was cleared.
    stencil_is_used: bool,
}

impl<'a> Frame<'a> {
    pub fn new(
        gpu: &'a Gpu,
        model: &'a Model,
        view: &'a View,
        target: &'a mut Target,
        visible: &'a Geometry,
        edges: &'a Geometry,
        quads: Option<&'a Geometry>,
    ) -> Result<Self> {
        let mut recorder = Recorder::new(gpu);
        let visible = Rc::new(visible.pose(gpu, &mut recorder, model, model.scene.pose(view.moment))?);
        let ground = model.ground.filter(|_| !view.settings.no_ground).map(|ground| ground.bounds());
        let (edges, quads, world) = ((edges, None), quads.map(|quads| (quads, None)), Bounds::default());
        let mut frame =
            Self { gpu, model, view, target, recorder, visible, world, edges, quads, stencil_is_used: false };
        let contents = model.bounds(&frame.visible.pose).into_iter().chain(ground);
        frame.world = contents.fold(frame.near_plane(), Bounds::union).grown(WORLD_MARGIN * model.radius);
        Ok(frame)
    }

    /// The shadow in the `quads` layout, or otherwise in `edges`. It is posed when it is first needed.
    pub fn shadow(&mut self, layout: Layout) -> Result<Rc<Posed<'a>>> {
        let ((geometry, posed), scene) = match &mut self.quads {
            Some(quads) if layout == Layout::Quads => (quads, self.model.quads()?),
            _ => (&mut self.edges, &self.model.edges),
        };
        let pose =
            |recorder: &mut Recorder| geometry.pose(self.gpu, recorder, self.model, scene.pose(self.view.moment));
        let ready = posed.take().map_or_else(|| pose(&mut self.recorder).map(Rc::new), Ok)?;
        Ok(posed.insert(ready).clone())
    }

    /// Whether the next pass must clear the stencil before it writes there.
    pub fn claim_stencil(&mut self) -> bool {
        std::mem::replace(&mut self.stencil_is_used, true)
    }

    /// A box around the part of the near plane that is in the picture.
    pub fn near_plane(&self) -> Bounds {
        let camera = &self.view.camera;
        let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)];
        corners.into_iter().map(|corner| camera.eye + camera.ray(corner, self.target.aspect()) * camera.near).collect()
    }

    /// The width of a pixel at distance 1.
    pub fn pixel(&self) -> f64 {
        2.0 * self.view.camera.half_height() / f64::from(self.target.size.y)
    }

    /// Bind group 0, for drawing some posed meshes through the camera.
    pub fn group(&self, light: &Light, posed: &Posed) -> Group {
        let clip = self.view.camera.view_projection(self.target.aspect()) * self.model.to_unit().inverse();
        self.group_through(clip / self.model.radius, light, posed)
    }

    /// The same through any matrix from the renderer's space to clip space.
    pub fn group_through(&self, view_projection: DMat4, light: &Light, posed: &Posed) -> Group {
        let to_unit = self.model.to_unit();
        let point = |point| to_unit.transform_point3(point).as_vec3();
        let [inner, outer] = match light.lamp.kind {
            LampKind::Spot { inner, outer } => [inner, outer].map(|angle| angle.cos() as f32),
            _ => [-2.0, -3.0],
        };
        let uniforms = Uniforms {
            view_projection: view_projection.as_mat4(),
            eye: point(self.view.camera.eye),
            pixel: self.pixel() as f32,
            light: if light.is_directional() {
                light.homogeneous().as_vec4()
            } else {
                point(light.position).extend(1.0)
            },
            light_color: Vec3::from(light.lamp.color) * 0.95 / (self.view.lights.len() as f32).sqrt(),
            light_range: light.range().map_or(0.0, |range| range / self.model.radius) as f32,
            spot_axis: light.direction.as_vec3(),
            spot_inner_cosine: inner,
            world_low: point(self.world.low),
            spot_outer_cosine: outer,
            world_high: point(self.world.high),
            is_mask: self.view.mask.into(),
        };
        self.gpu.group("frame", &[Bound::Uniform(&self.gpu.uniform("frame", uniforms)), Bound::Read(&posed.instances)])
    }
}
