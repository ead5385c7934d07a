//! The passes that draw the visible meshes: depth with ambient light, then each light.

use anyhow::Result;
use volgen::scene::Material;
use wgpu::{CompareFunction, StencilOperation};

use super::frame::Frame;
use super::geometry::{Geometry, Posed};
use super::material;
use super::role::Role;
use crate::gpu::{Attachments, Group, Pass, Shader, State, Work, stencil};
use crate::{Gpu, Light, Model};

/// The same as in `surface.wgsl`.
const BACKDROP: wgpu::Color = wgpu::Color { r: 0.62, g: 0.66, b: 0.72, a: 1.0 };
/// What sRGB encodes as 128.
const MASK_BACKDROP: wgpu::Color = wgpu::Color { r: 0.21586, g: 0.21586, b: 0.21586, a: 1.0 };

/// Where a light's pass finds its shadows.
pub enum Shadowing {
    None,
    Stencil,
    Map(Group),
    Rays(Group),
}

/// Which surfaces a pass draws.
#[derive(Clone, Copy)]
pub struct Selection {
    pub ground: bool,
    pub culling: bool,
}

pub struct Surfaces {
    pub geometry: Geometry,
    /// The scene's, then the ground's.
    materials: Vec<(Material, Group)>,
}

impl Surfaces {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self> {
        let mut ground = Material::default();
        ground.color = material::GROUND_COLOR;
        let materials: Vec<Material> = model.scene.materials.iter().cloned().chain([ground]).collect();
        let groups = material::upload(gpu, &materials);
        Ok(Self {
            geometry: Geometry::new(gpu, &model.scene, Role::Visible)?,
            materials: materials.into_iter().zip(groups).collect(),
        })
    }

    pub fn draw_depth_and_ambient(&self, frame: &mut Frame) {
        let (group, selection) = (frame.group(&frame.view.lights[0], &frame.visible), seen(frame));
        let clear_color = Some(if frame.view.mask { MASK_BACKDROP } else { BACKDROP });
        let attachments =
            Attachments { clear_color, clear_depth: true, clear_stencil: true, ..frame.target.with_color() };
        let state = State { fragment: Some("ambient"), writes_depth: true, ..State::new(Shader::Surface) };
        self.draw(
            &mut frame.recorder.render(Work::Scene("depth and ambient"), attachments),
            &frame.visible,
            state,
            &group,
            None,
            selection,
        );
    }

    /// Adds a light where the stencil equals `mark`; with none, everywhere.
    pub fn draw_light(&self, frame: &mut Frame, light: &Light, shadowing: &Shadowing, mark: Option<u32>) {
        let (fragment, shadows) = match shadowing {
            Shadowing::None | Shadowing::Stencil => ("lit", None),
            Shadowing::Map(group) => ("lit_by_map", Some(group)),
            Shadowing::Rays(group) => ("lit_by_rays", Some(group)),
        };
        // Changing the stencil keeps a second surface at the same depth from adding the light again.
        let once = stencil(CompareFunction::Equal, StencilOperation::Invert);
        let state = State {
            fragment: Some(fragment),
            depth: CompareFunction::Equal,
            stencil: once,
            blend: Some(State::ADD),
            ..State::new(Shader::Surface)
        };
        let (group, selection) = (frame.group(light, &frame.visible), seen(frame));
        let clear_stencil = mark.is_none() && frame.claim_stencil();
        let mut pass =
            frame.recorder.render(Work::Scene("light"), Attachments { clear_stencil, ..frame.target.with_color() });
        pass.set_stencil_reference(mark.unwrap_or(0));
        self.draw(&mut pass, &frame.visible, state, &group, shadows, selection);
    }

    pub fn draw(
        &self,
        pass: &mut Pass,
        posed: &Posed,
        state: State,
        frame: &Group,
        shadows: Option<&Group>,
        selection: Selection,
    ) {
        posed.draw(pass, |pass, slot, mirrored| {
            let (material, group) = &self.materials[slot.material.unwrap_or(self.materials.len() - 1)];
            let is_culled = !material.double_sided && selection.culling || slot.material.is_none();
            let state = State { streams: 3, switch: material.cutoff.map(|_| "ALPHA_TEST"), ..state };
            pass.set(
                state.mirrored(mirrored).culling(is_culled.then_some(wgpu::Face::Back)),
                &[Some(frame), Some(group), shadows],
            );
            slot.material.is_some() || selection.ground
        });
    }
}

fn seen(frame: &Frame) -> Selection {
    Selection { ground: !frame.view.settings.no_ground, culling: !frame.view.mask }
}
