//! Makes textures.

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::Gpu;

fn descriptor(label: &str, format: TextureFormat, size: glam::UVec3) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

impl Gpu {
    /// A texture to draw into, with `size.z` layers.
    pub(crate) fn attachment(
        &self,
        label: &str,
        format: TextureFormat,
        size: glam::UVec3,
        sample_count: u32,
    ) -> TextureView {
        let mut usage = TextureUsages::RENDER_ATTACHMENT;
        usage.set(TextureUsages::TEXTURE_BINDING, !format.has_stencil_aspect());
        usage.set(TextureUsages::COPY_SRC, format.is_srgb() && sample_count == 1);
        let view_formats = &[format.remove_srgb_suffix()];
        let descriptor =
            wgpu::TextureDescriptor { sample_count, usage, view_formats, ..descriptor(label, format, size) };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture to read from.
    pub(crate) fn texture(&self, label: &str, format: TextureFormat, size: UVec2, texels: &[u8]) -> TextureView {
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor(label, format, size.extend(1)),
            Default::default(),
            texels,
        );
        texture.create_view(&Default::default())
    }
}
