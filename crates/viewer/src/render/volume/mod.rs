//! The `volume` technique: the CPU plans each part, a compute pass lists its triangles, and indirect draws count them.

mod depth;
mod plan;
mod tasks;

use anyhow::Result;
use volgen::Layout;
use volgen::scene::Scene;
use wgpu::util::DrawIndirectArgs;
use wgpu::{BufferUsages, CompareFunction, StencilOperation};

use super::frame::Frame;
use super::geometry::Posed;
use crate::gpu::{Attachments, Bound, Group, Shader, State, Work, stencil};
use crate::model::{Part, split};
use crate::{Gpu, Light, Overlay};
use tasks::Batch;

/// The list of triangles holds the worst case of one batch, in at most this many bytes.
const MAX_LIST_BYTES: u64 = 256 << 20;
const TRIANGLE_BYTES: u64 = 16;
const DRAW_BYTES: u64 = size_of::<DrawIndirectArgs>() as u64;

pub struct Volumes {
    /// By mesh and primitive.
    parts: Vec<Vec<Vec<Part>>>,
    items: wgpu::Buffer,
    list: wgpu::Buffer,
}

impl Volumes {
    pub fn new(gpu: &Gpu, edges: &Scene) -> Result<Self> {
        let mut items = Vec::new();
        let parts = edges
            .meshes
            .iter()
            .map(|mesh| mesh.primitives.iter().map(|own| split(own, &mut items)).collect())
            .collect();
        let list = gpu.empty_buffer("volume triangles", BufferUsages::STORAGE, TRIANGLE_BYTES);
        Ok(Self { parts, items: gpu.buffer("edges", BufferUsages::STORAGE, &items)?, list })
    }

    /// Leaves the stencil at zero where the light reaches. Counts up to `precision` are exact.
    pub fn count(&mut self, frame: &mut Frame, light: &Light, precision: u32) -> Result<()> {
        let posed = frame.shadow(Layout::Edges)?;
        let jobs = plan::jobs(frame, light, &posed, &self.parts);
        let is_wide = frame.view.settings.wide_counter || depth::may_wrap(&jobs, light);
        let counter = is_wide.then(|| frame.target.wide_counter(frame.gpu));
        let (group, mut clear_stencil) = (frame.group(light, &posed), frame.claim_stencil());
        let mut clear_color = Some(wgpu::Color::TRANSPARENT);
        for batch in tasks::batches(&jobs, light, capacity(frame.gpu), false) {
            let (listed, draws) = self.list(frame, &group, &posed, &batch)?;
            let (color, clear_color, clear_stencil) =
                (counter.as_ref(), clear_color.take(), std::mem::take(&mut clear_stencil));
            let name = if is_wide { "wide counter" } else { "stencil" };
            let mut pass = frame.recorder.render(
                Work::Shadow(name),
                Attachments { color, clear_color, clear_stencil, ..frame.target.stencil_only() },
            );
            for z_fail in [false, true].into_iter().filter(|&z_fail| batch.worst_cases[usize::from(z_fail)] > 0) {
                let state = State::new(Shader::Volume);
                let state = match (is_wide, z_fail) {
                    (false, _) => state.counting(z_fail),
                    (true, false) => State { fragment: Some("count_z_pass"), blend: Some(State::ADD), ..state },
                    (true, true) => State {
                        fragment: Some("count_z_fail"),
                        blend: Some(State::ADD),
                        depth: CompareFunction::LessEqual,
                        ..state
                    },
                };
                pass.set(state, &[Some(&group), Some(&listed)]).draw_indirect(&draws, DRAW_BYTES * u64::from(z_fail));
            }
        }
        if let Some(counter) = &counter {
            let fragment = Some(if frame.target.samples() > 1 { "multisampled_wide_count" } else { "wide_count" });
            let state = State {
                fragment,
                stencil: stencil(CompareFunction::Always, StencilOperation::IncrementClamp),
                ..State::screen()
            };
            let counts = frame.gpu.group("wide counter", &[Bound::Data(counter)]);
            frame
                .recorder
                .render(Work::Shadow("stencil"), frame.target.stencil_only())
                .set(state, &[None, Some(&counts)])
                .draw(0..3, 0..precision);
        }
        Ok(())
    }

    /// Draws the volume's sides, their wireframe or their silhouette edges.
    pub fn show(&mut self, frame: &mut Frame, light: &Light, overlay: Overlay) -> Result<()> {
        let posed = frame.shadow(Layout::Edges)?;
        let mut jobs = plan::jobs(frame, light, &posed, &self.parts);
        jobs.iter_mut().for_each(|job| (job.z_fail, job.capped, job.both_ways) = (false, false, false));
        let (group, sides) = (frame.group(light, &posed), State::new(Shader::Volume));
        let switch = (overlay == Overlay::Silhouette).then_some("SILHOUETTE_ONLY");
        let lines = State { vertex: "outline", switch, ..sides }.lines().translucent("ink");
        let (state, offset) =
            if overlay == Overlay::Volume { (sides.translucent("haze"), 0) } else { (lines, 2 * DRAW_BYTES) };
        for batch in tasks::batches(&jobs, light, capacity(frame.gpu), true) {
            let (listed, draws) = self.list(frame, &group, &posed, &batch)?;
            let mut pass = frame.recorder.render(Work::Scene("overlay"), frame.target.with_color());
            pass.set(state, &[Some(&group), Some(&listed)]).draw_indirect(&draws, offset);
        }
        Ok(())
    }

    /// Records the compute pass. Returns the group that reads its list, and its three indirect draws.
    fn list(
        &mut self,
        frame: &mut Frame,
        group: &Group,
        posed: &Posed,
        batch: &Batch,
    ) -> Result<(Group, wgpu::Buffer)> {
        let (gpu, positions) = (frame.gpu, &posed.geometry.streams[0]);
        let needed = batch.worst_cases.iter().sum::<usize>();
        if self.list.size() < needed as u64 * TRIANGLE_BYTES {
            let triangles = needed.next_power_of_two().min(capacity(gpu)) as u64;
            self.list = gpu.empty_buffer("volume triangles", BufferUsages::STORAGE, triangles * TRIANGLE_BYTES);
        }
        let draws = [0, 3 * batch.worst_cases[0] as u32, 0].map(|first_vertex| DrawIndirectArgs {
            first_vertex,
            instance_count: 1,
            ..Default::default()
        });
        let draws = gpu.buffer("volume draws", BufferUsages::STORAGE | BufferUsages::INDIRECT, &draws)?;
        let tasks = gpu.buffer("volume tasks", BufferUsages::STORAGE, &batch.tasks)?;
        let bound = [
            Bound::Read(positions),
            Bound::Write(&self.list),
            Bound::Read(&tasks),
            Bound::Read(&self.items),
            Bound::Write(&draws),
        ];
        let groups = [Some(group), Some(&gpu.group("silhouettes", &bound))];
        frame.recorder.compute(Work::Shadow("silhouettes"), (Shader::Volume, "find", None), &groups, batch.tasks.len());
        Ok((gpu.group("volume", &[Bound::Read(positions), Bound::Read(&self.list)]), draws))
    }
}

/// The most triangles in one batch.
fn capacity(gpu: &Gpu) -> usize {
    (gpu.storage_limit().min(MAX_LIST_BYTES) / TRIANGLE_BYTES) as usize
}
