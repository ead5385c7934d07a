//! Materials on the GPU: bind group 1 of `surface.wgsl`.

use std::collections::HashMap;
use std::sync::Arc;

use glam::UVec2;
use volgen::scene::{Image, Material, Wrap};
use wgpu::{AddressMode, FilterMode, TextureFormat};

use crate::Gpu;
use crate::gpu::{Bound, Group};

pub const GROUND_COLOR: [f32; 4] = [0.72, 0.7, 0.66, 1.0];

/// One group for each material. Images that several use are uploaded once.
pub fn upload(gpu: &Gpu, materials: &[Material]) -> Vec<Group> {
    let white = gpu.texture("white", TextureFormat::Rgba8UnormSrgb, UVec2::ONE, &[u8::MAX; 4]);
    let (mut images, mut samplers) = (HashMap::new(), HashMap::new());
    let group = |material: &Material| {
        let texture = material.texture.as_ref();
        let view = texture
            .map_or(&white, |own| images.entry(Arc::as_ptr(&own.image)).or_insert_with(|| image(gpu, &own.image)));
        let wrap = texture.map_or([Wrap::Repeat; 2], |own| own.wrap);
        let [smooth, nearest] = samplers
            .entry(wrap)
            .or_insert_with(|| [FilterMode::Linear, FilterMode::Nearest].map(|filter| sampler(gpu, wrap, filter)));
        let uniform = gpu.uniform("material", [material.color, [material.cutoff.unwrap_or(0.0); 4]]);
        gpu.group(
            "material",
            &[Bound::Uniform(&uniform), Bound::Color(view), Bound::Sampler(smooth), Bound::Sampler(nearest)],
        )
    };
    materials.iter().map(group).collect()
}

/// An image that is too large for the adapter keeps every `step`th texel.
fn image(gpu: &Gpu, Image { width, height, pixels, .. }: &Image) -> wgpu::TextureView {
    let step = width.max(height).div_ceil(gpu.device.limits().max_texture_dimension_2d);
    let rows = pixels.chunks(*width as usize).step_by(step as usize);
    let texels: Vec<[u8; 4]> = rows.flat_map(|row| row.iter().step_by(step as usize)).copied().collect();
    gpu.texture(
        "base colour",
        TextureFormat::Rgba8UnormSrgb,
        UVec2::new(width.div_ceil(step), height.div_ceil(step)),
        texels.as_flattened(),
    )
}

fn sampler(gpu: &Gpu, wrap: [Wrap; 2], filter: FilterMode) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    })
}
