//! Pipelines, made when they are first used, so that start-up compiles only what one view needs.

use std::collections::HashMap;

use wgpu::{CompareFunction, StencilFaceState, StencilOperation, TextureFormat};

use super::{Gpu, Group};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    Pose,
    Surface,
    Screen,
    Classic,
    Volume,
    LightVolume,
    Lines,
}

/// A render pipeline, less the formats of the pass that it is used in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub shader: Shader,
    pub vertex: &'static str,
    pub fragment: Option<&'static str>,
    /// An overridable constant to set to true.
    pub switch: Option<&'static str>,
    /// The number of vertex buffers, each of one three-float attribute.
    pub streams: u32,
    pub primitive: wgpu::PrimitiveState,
    pub depth: CompareFunction,
    pub writes_depth: bool,
    /// For front faces and back faces.
    pub stencil: [StencilFaceState; 2],
    pub stencil_read_mask: u32,
    pub stencil_write_mask: u32,
    pub blend: Option<wgpu::BlendState>,
}

impl State {
    pub const ADD: wgpu::BlendState = {
        let add = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Add,
        };
        wgpu::BlendState { color: add, alpha: add }
    };

    /// Triangles that are tested against depth and write nothing.
    pub fn new(shader: Shader) -> Self {
        Self {
            shader,
            vertex: "vertex",
            fragment: None,
            switch: None,
            streams: 0,
            primitive: wgpu::PrimitiveState::default(),
            depth: CompareFunction::Greater,
            writes_depth: false,
            stencil: [StencilFaceState::IGNORE; 2],
            stencil_read_mask: 0xFF,
            stencil_write_mask: 0xFF,
            blend: None,
        }
    }

    /// One triangle over every pixel that shows a surface.
    pub fn screen() -> Self {
        Self { depth: CompareFunction::Less, ..Self::new(Shader::Screen) }
    }

    pub fn translucent(self, fragment: &'static str) -> Self {
        Self { fragment: Some(fragment), blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..self }
    }

    pub fn lines(mut self) -> Self {
        self.primitive.topology = wgpu::PrimitiveTopology::LineList;
        self
    }

    pub fn culling(mut self, face: Option<wgpu::Face>) -> Self {
        self.primitive.cull_mode = face;
        self
    }

    pub fn mirrored(mut self, mirrored: bool) -> Self {
        self.primitive.front_face = if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
        self
    }

    /// Counts a volume in one two-sided, wrapping draw: its faces before the scene, or with `z_fail` those behind.
    pub fn counting(self, z_fail: bool) -> Self {
        let [up, down] = [StencilOperation::IncrementWrap, StencilOperation::DecrementWrap];
        let on_fail = |depth_fail_op| StencilFaceState { depth_fail_op, ..StencilFaceState::IGNORE };
        let on_pass = |pass_op| StencilFaceState { pass_op, ..StencilFaceState::IGNORE };
        Self { stencil: if z_fail { [down, up].map(on_fail) } else { [up, down].map(on_pass) }, ..self }
    }
}

/// The same test and operation for both faces.
pub fn stencil(compare: CompareFunction, pass_op: StencilOperation) -> [StencilFaceState; 2] {
    [StencilFaceState { compare, pass_op, ..StencilFaceState::IGNORE }; 2]
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formats {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

#[derive(Default)]
pub struct Cache {
    modules: HashMap<Shader, wgpu::ShaderModule>,
    render: HashMap<(State, Formats), wgpu::RenderPipeline>,
    compute: HashMap<(Shader, &'static str, Option<&'static str>), wgpu::ComputePipeline>,
}

impl Gpu {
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
    pub(super) fn render_pipeline(
        &self,
        state: State,
        formats: Formats,
        groups: &[Option<&Group>],
    ) -> wgpu::RenderPipeline {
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

    pub(super) fn compute_pipeline(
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
