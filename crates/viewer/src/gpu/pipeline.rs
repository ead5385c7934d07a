//! Pipelines, made when they are first used, so that start-up compiles only what one view needs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use wgpu::TextureFormat;

use super::{Group, Shader, State};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formats {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

#[derive(Default)]
struct Cache {
    modules: HashMap<Shader, wgpu::ShaderModule>,
    render: HashMap<(State, Formats), wgpu::RenderPipeline>,
    compute: HashMap<(Shader, &'static str, Option<&'static str>), wgpu::ComputePipeline>,
}

#[derive(Clone)]
pub struct Pipelines {
    device: wgpu::Device,
    cache: Arc<Mutex<Cache>>,
}

impl Pipelines {
    pub fn new(device: wgpu::Device) -> Self {
        Self { device, cache: Arc::default() }
    }

    fn module(&self, modules: &mut HashMap<Shader, wgpu::ShaderModule>, shader: Shader) -> wgpu::ShaderModule {
        let source = match shader {
            Shader::Pose => volgen_shaders::POSE,
            Shader::Surface => volgen_shaders::SURFACE,
            Shader::Screen => volgen_shaders::SCREEN,
            Shader::Classic => volgen_shaders::CLASSIC,
            Shader::Volume => volgen_shaders::VOLUME,
            Shader::LightVolume => volgen_shaders::LIGHT_VOLUME,
            Shader::Lines => volgen_shaders::LINES,
        };
        let (label, source) = (format!("{shader:?}"), wgpu::ShaderSource::Wgsl(source.into()));
        modules
            .entry(shader)
            .or_insert_with(|| {
                self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&label), source })
            })
            .clone()
    }

    fn layout(&self, groups: &[Option<&Group>]) -> wgpu::PipelineLayout {
        let bind_group_layouts = &groups.iter().map(|group| group.map(|group| &group.layout)).collect::<Vec<_>>();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
    }

    /// Entry points decide the groups' layouts, so those are no part of the key.
    pub fn render(&self, state: State, formats: Formats, groups: &[Option<&Group>]) -> wgpu::RenderPipeline {
        let Cache { modules, render, .. } = &mut *self.cache.lock().expect("no pipeline panics");
        let create = || {
            let module = &self.module(modules, state.shader);
            let constants = Vec::from_iter(state.switch.map(|name| (name, 1.0)));
            let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let attributes: Vec<_> =
                (0..state.streams).map(|location| wgpu::vertex_attr_array![location => Float32x3]).collect();
            let stream = |attributes| {
                Some(wgpu::VertexBufferLayout { array_stride: 12, step_mode: wgpu::VertexStepMode::Vertex, attributes })
            };
            let buffers: Vec<_> = attributes.iter().map(|own| stream(own)).collect();
            let targets = Vec::from_iter(
                formats.color.map(|format| Some(wgpu::ColorTargetState { blend: state.blend, ..format.into() })),
            );
            let [front, back] = state.stencil;
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: state.fragment.or(Some(state.vertex)),
                layout: Some(&self.layout(groups)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(state.vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: &buffers,
                },
                fragment: state.fragment.map(|entry| wgpu::FragmentState {
                    module,
                    entry_point: Some(entry),
                    compilation_options,
                    targets: &targets,
                }),
                primitive: state.primitive,
                depth_stencil: formats.depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(state.writes_depth),
                    depth_compare: Some(state.depth),
                    stencil: wgpu::StencilState {
                        front,
                        back,
                        read_mask: state.stencil_read_mask,
                        write_mask: state.stencil_write_mask,
                    },
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState { count: formats.samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        render.entry((state, formats)).or_insert_with(create).clone()
    }

    pub fn compute(
        &self,
        shader: Shader,
        entry: &'static str,
        switch: Option<&'static str>,
        groups: &[Option<&Group>],
    ) -> wgpu::ComputePipeline {
        let Cache { modules, compute, .. } = &mut *self.cache.lock().expect("no pipeline panics");
        let create = || {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&self.layout(groups)),
                module: &self.module(modules, shader),
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &Vec::from_iter(switch.map(|name| (name, 1.0))),
                    ..Default::default()
                },
                cache: None,
            })
        };
        compute.entry((shader, entry, switch)).or_insert_with(create).clone()
    }
}
