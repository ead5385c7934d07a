//! The textures that a frame is drawn into.

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbaImage;
use wgpu::{TextureFormat, TextureView};

use super::{Attachments, Gpu};

/// A picture with its depth and stencil.
pub struct Target {
    /// Its width and height in pixels.
    pub size: UVec2,
    picture: TextureView,
    multisampled: Option<TextureView>,
    depth_stencil: TextureView,
    wide_counter: Option<TextureView>,
}

impl Target {
    /// A target with one sample for each pixel.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        ensure!(
            size.min_element() > 0 && size.max_element() <= limit,
            "this adapter draws 1 to {limit} pixels along a side"
        );
        let picture = gpu.attachment("picture", TextureFormat::Rgba8UnormSrgb, size.extend(1), 1);
        let depth_stencil = gpu.attachment("depth and stencil", gpu.depth_stencil_format(), size.extend(1), 1);
        Ok(Self { size, picture, multisampled: None, depth_stencil, wide_counter: None })
    }

    pub(crate) fn set_samples(&mut self, gpu: &Gpu, samples: u32) {
        if samples != self.samples() {
            let attachment =
                |label: &str, format: TextureFormat| gpu.attachment(label, format, self.size.extend(1), samples);
            self.multisampled = (samples > 1).then(|| attachment("samples", TextureFormat::Rgba8UnormSrgb));
            self.depth_stencil = attachment("depth and stencil", gpu.depth_stencil_format());
            self.wide_counter = None;
        }
    }

    pub(crate) fn samples(&self) -> u32 {
        self.depth_stencil.texture().sample_count()
    }

    pub(crate) fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }

    pub(crate) fn stencil_only(&self) -> Attachments<'_> {
        Attachments { depth: Some(&self.depth_stencil), ..Attachments::default() }
    }

    pub(crate) fn with_color(&self) -> Attachments<'_> {
        Attachments { color: self.multisampled.as_ref().or(Some(&self.picture)), ..self.stencil_only() }
    }

    /// What resolves the samples into the picture, if there are several.
    pub(crate) fn resolving(&self) -> Option<Attachments<'_>> {
        Some(Attachments {
            color: Some(self.multisampled.as_ref()?),
            resolve: Some(&self.picture),
            ..Attachments::default()
        })
    }

    /// A float to count in: exact to 16 million where 32 bits can be blended, and otherwise to 2,048.
    pub(crate) fn wide_counter(&mut self, gpu: &Gpu) -> TextureView {
        let (size, samples) = (self.size.extend(1), self.samples());
        let flags = gpu.adapter.get_texture_format_features(TextureFormat::R32Float).flags;
        let has_32_bits =
            gpu.device.features().contains(wgpu::Features::FLOAT32_BLENDABLE) && flags.sample_count_supported(samples);
        let format = if has_32_bits { TextureFormat::R32Float } else { TextureFormat::R16Float };
        self.wide_counter.get_or_insert_with(|| gpu.attachment("wide counter", format, size, samples)).clone()
    }

    /// The picture, with its sRGB bytes left undecoded, as egui wants it.
    pub fn gamma_view(&self) -> TextureView {
        self.picture
            .texture()
            .create_view(&wgpu::TextureViewDescriptor { format: Some(TextureFormat::Rgba8Unorm), ..Default::default() })
    }

    /// Copies the picture from the GPU.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbaImage> {
        let (texture, row) =
            (self.picture.texture(), (4 * self.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.empty_buffer("picture", usage, u64::from(row) * u64::from(self.size.y));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        let pixels = gpu.read::<[u8; 4]>(&buffer)?;
        Ok(RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            pixels[y as usize * row as usize / 4 + x as usize].into()
        }))
    }
}
