//! What a draw asks of its pipeline.

use wgpu::{CompareFunction, StencilFaceState, StencilOperation};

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
