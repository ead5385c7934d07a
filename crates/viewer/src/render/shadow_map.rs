//! Draws shadow maps: one layer where that holds every caster, and the six of a cube for a light among them.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::dcamera::rh::proj::directx::{orthographic, perspective_infinite_reverse};
use glam::dcamera::rh::view::look_to_mat4;
use glam::{DMat4, DVec3, Mat4, UVec3};
use volgen::Layout;
use volgen::scene::LampKind;
use wgpu::{TextureFormat, TextureView, TextureViewDimension};

use super::frame::Frame;
use super::surface::{Selection, Surfaces};
use crate::bounds::Bounds;
use crate::gpu::{Attachments, Bound, Group, Shader, State, Work};
use crate::{Gpu, Light, Technique};

/// The near plane of a perspective map, in radii.
const NEAR: f64 = 1e-3;
/// The tangent of half the widest view that one layer covers well.
const WIDEST: f64 = 1.5;
/// Texels that a filter may read past the edge of what a layer covers.
const BORDER: f64 = 4.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    view_projections: [Mat4; 6],
    is_cube: u32,
    filtering: u32,
    near: f32,
    lift: f32,
    fade: f32,
    padding: [u32; 3],
}

pub struct ShadowMaps {
    sampler: wgpu::Sampler,
    /// By format and size, so that lights of several kinds do not remake them in turn.
    textures: Vec<wgpu::Texture>,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu) -> Self {
        let (mag_filter, min_filter, compare) =
            (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear, Some(wgpu::CompareFunction::GreaterEqual));
        Self {
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            }),
            textures: Vec::new(),
        }
    }

    fn texture(&mut self, gpu: &Gpu, format: TextureFormat, side: u32, layers: usize) -> wgpu::Texture {
        self.textures.retain(|own| own.width() == side || own.width() == 1 || side == 1);
        let suits = |own: &&wgpu::Texture| {
            (own.format(), own.width(), own.depth_or_array_layers()) == (format, side, layers as u32)
        };
        self.textures.iter().find(suits).cloned().unwrap_or_else(|| {
            let texture =
                gpu.attachment("shadow map", format, UVec3::new(side, side, layers as u32), 1).texture().clone();
            self.textures.push(texture.clone());
            texture
        })
    }

    /// Returns bind group 2 of `shadow_map.wgsl`.
    pub fn draw(&mut self, frame: &mut Frame, light: &Light, surfaces: &Surfaces) -> Result<Group> {
        let (gpu, settings, technique) = (frame.gpu, frame.view.settings.map, frame.view.settings.technique);
        let side = settings.resolution.min(gpu.device.limits().max_texture_dimension_2d);
        let (matrices, width) = cameras(frame, light, 1.0 + 2.0 * BORDER / f64::from(side));
        let depths = self.texture(gpu, TextureFormat::Depth32Float, side, matrices.len());
        // The shadow mesh gives every sheet a back side, which survives the culling of front faces.
        let posed = if settings.cull_front { frame.shadow(Layout::Edges)? } else { frame.visible.clone() };
        for (index, &matrix) in matrices.iter().enumerate() {
            let (group, layer) = (frame.group_through(matrix, light, &posed), layer(&depths, index));
            let mut pass = frame.recorder.render(
                Work::Shadow("shadow map"),
                Attachments { depth: Some(&layer), clear_depth: true, ..Attachments::default() },
            );
            let state = State { writes_depth: true, ..State::new(Shader::Surface) };
            if settings.cull_front {
                let state = State { vertex: "bare_vertex", streams: 1, ..state }.culling(Some(wgpu::Face::Front));
                posed.draw(&mut pass, |pass, _, mirrored| {
                    pass.set(state.mirrored(mirrored), &[Some(&group)]);
                    true
                });
            } else {
                let selection = Selection { ground: false, culling: false };
                surfaces.draw(
                    &mut pass,
                    &posed,
                    State { fragment: Some("depth_only"), ..state },
                    &group,
                    None,
                    selection,
                );
            }
        }

        let (filtering, texels) = match technique {
            Technique::Pcf => (1, 1.5),
            Technique::Pcf3 => (2, 2.6),
            Technique::Vsm => (3, 1.5),
            _ => (0, 0.8),
        };
        let uniforms = Uniforms {
            view_projections: std::array::from_fn(|index| matrices[index % matrices.len()].as_mat4()),
            is_cube: (matrices.len() > 1).into(),
            filtering,
            near: if light.is_directional() { 0.0 } else { NEAR as f32 },
            lift: settings.bias * texels * width as f32 / side as f32,
            fade: settings.fade,
            padding: [0; 3],
        };
        let (uniforms, depths) = (gpu.uniform("shadow map", uniforms), layers(&depths));
        let sampler = self.sampler.clone();
        let group = |moments: &wgpu::Texture| {
            gpu.group(
                "shadow map",
                &[
                    Bound::Uniform(&uniforms),
                    Bound::DepthLayers(&depths),
                    Bound::Comparison(&sampler),
                    Bound::DataLayers(&layers(moments)),
                ],
            )
        };
        let without_moments = group(&self.texture(gpu, TextureFormat::Rg32Float, 1, 1));
        if technique != Technique::Vsm {
            return Ok(without_moments);
        }
        let moments = self.texture(gpu, TextureFormat::Rg32Float, side, matrices.len());
        for index in 0..matrices.len() {
            let (layer, state) = (layer(&moments, index), State { fragment: Some("moments"), ..State::screen() });
            let attachments =
                Attachments { color: Some(&layer), clear_color: Some(wgpu::Color::BLACK), ..Attachments::default() };
            let mut pass = frame.recorder.render(Work::Shadow("moments"), attachments);
            pass.set(state, &[None, None, Some(&without_moments)]).draw(0..3, index as u32..index as u32 + 1);
        }
        Ok(group(&moments))
    }
}

/// A matrix for each layer, fitted to the casters, and the width that a layer covers: at distance 1 in perspective.
fn cameras(frame: &Frame, light: &Light, border: f64) -> (Vec<DMat4>, f64) {
    let to_unit = frame.model.to_unit();
    let casters = frame.model.bounds(&frame.visible.pose).unwrap_or(frame.world).transformed(to_unit).grown(1e-3);
    let look = |from: DVec3, direction: DVec3| {
        look_to_mat4(from, direction, if direction.y.abs() < 0.99 { DVec3::Y } else { DVec3::Z })
    };
    if light.is_directional() {
        let view = look(casters.centre(), light.direction);
        let Bounds { low, high } = casters.transformed(view);
        let half = high * border;
        return (
            vec![orthographic(-half.x, half.x, -half.y, half.y, -low.z, -high.z) * view],
            2.0 * half.x.max(half.y),
        );
    }
    let position = to_unit.transform_point3(light.position);
    let (toward, distance) = (casters.centre() - position).normalize_and_length();
    let around_casters = (distance > casters.radius()).then(|| (toward, (casters.radius() / distance).asin().tan()));
    let around_cone = match light.lamp.kind {
        LampKind::Spot { outer, .. } if !frame.view.mask => Some((light.direction, outer.tan().abs())),
        _ => None,
    };
    // A cube is needed only where no one view holds every caster that is lit.
    let narrowest =
        around_casters.into_iter().chain(around_cone).min_by(|a, b| a.1.total_cmp(&b.1)).filter(|view| view.1 < WIDEST);
    let (directions, tangent) = narrowest
        .map_or((DVec3::AXES.iter().flat_map(|&axis| [axis, -axis]).collect(), 1.0), |(own, tangent)| {
            (vec![own], tangent)
        });
    let projection = perspective_infinite_reverse(2.0 * (tangent * border).atan(), 1.0, NEAR);
    (directions.into_iter().map(|direction| projection * look(position, direction)).collect(), 2.0 * tangent)
}

fn layer(texture: &wgpu::Texture, index: usize) -> TextureView {
    let dimension = Some(TextureViewDimension::D2);
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension,
        base_array_layer: index as u32,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

fn layers(texture: &wgpu::Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2Array),
        ..Default::default()
    })
}
