//! A render pass that finds its own pipelines.

use std::ops::{Deref, DerefMut};

use super::pipeline::{Formats, Pipelines};
use super::{Group, State};

pub struct Pass<'a> {
    pipelines: &'a Pipelines,
    pass: wgpu::RenderPass<'a>,
    formats: Formats,
    state: Option<State>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(pipelines: &'a Pipelines, pass: wgpu::RenderPass<'a>, formats: Formats) -> Self {
        Self { pipelines, pass, formats, state: None }
    }

    pub fn set(&mut self, state: State, groups: &[Option<&Group>]) -> &mut Self {
        if self.state.replace(state) != Some(state) {
            self.pass.set_pipeline(&self.pipelines.render(state, self.formats, groups));
        }
        (0..)
            .zip(groups)
            .for_each(|(index, group)| self.pass.set_bind_group(index, group.map(|group| &group.bindings), &[]));
        self
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.pass
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pass
    }
}
