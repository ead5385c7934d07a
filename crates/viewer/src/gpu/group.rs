//! Bind groups whose layouts follow from what they hold.

use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

/// One binding, numbered by its place in the list.
#[derive(Clone, Copy)]
pub enum Bound<'a> {
    Uniform(&'a wgpu::Buffer),
    Read(&'a wgpu::Buffer),
    Write(&'a wgpu::Buffer),
    /// A texture that is filtered.
    Color(&'a wgpu::TextureView),
    /// A texture whose texels are loaded.
    Data(&'a wgpu::TextureView),
    DataLayers(&'a wgpu::TextureView),
    DepthLayers(&'a wgpu::TextureView),
    Sampler(&'a wgpu::Sampler),
    Comparison(&'a wgpu::Sampler),
}

#[derive(Clone)]
pub struct Group {
    pub(super) layout: wgpu::BindGroupLayout,
    pub bindings: wgpu::BindGroup,
}

impl<'a> Bound<'a> {
    fn describe(self) -> (BindingType, BindingResource<'a>) {
        let buffer = |ty, buffer: &'a wgpu::Buffer| {
            (BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }, buffer.as_entire_binding())
        };
        let texture = |sample_type, view_dimension, view: &'a wgpu::TextureView| {
            let multisampled = view.texture().sample_count() > 1;
            (BindingType::Texture { sample_type, view_dimension, multisampled }, BindingResource::TextureView(view))
        };
        let float = |filterable: bool| TextureSampleType::Float { filterable };
        match self {
            Self::Uniform(own) => buffer(BufferBindingType::Uniform, own),
            Self::Read(own) => buffer(BufferBindingType::Storage { read_only: true }, own),
            Self::Write(own) => buffer(BufferBindingType::Storage { read_only: false }, own),
            Self::Color(view) => texture(float(true), TextureViewDimension::D2, view),
            Self::Data(view) => texture(float(false), TextureViewDimension::D2, view),
            Self::DataLayers(view) => texture(float(false), TextureViewDimension::D2Array, view),
            Self::DepthLayers(view) => texture(TextureSampleType::Depth, TextureViewDimension::D2Array, view),
            Self::Sampler(own) => {
                (BindingType::Sampler(wgpu::SamplerBindingType::Filtering), BindingResource::Sampler(own))
            }
            Self::Comparison(own) => {
                (BindingType::Sampler(wgpu::SamplerBindingType::Comparison), BindingResource::Sampler(own))
            }
        }
    }
}

impl Group {
    pub(super) fn new(device: &wgpu::Device, label: &str, bound: &[Bound]) -> Self {
        let entry = |(binding, &own): (u32, &Bound<'_>)| {
            let visibility = if matches!(own, Bound::Write(_)) {
                ShaderStages::COMPUTE
            } else {
                ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE
            };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty: own.describe().0, count: None }
        };
        let (label, entries) = (Some(label), &(0..).zip(bound).map(entry).collect::<Vec<_>>());
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let entries = &(0..)
            .zip(bound)
            .map(|(binding, own)| wgpu::BindGroupEntry { binding, resource: own.describe().1 })
            .collect::<Vec<_>>();
        Self {
            bindings: device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout: &layout, entries }),
            layout,
        }
    }
}
