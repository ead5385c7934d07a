//! Records a frame's passes, and times each: by timestamps, or else by submitting them one at a time.

use std::time::Instant;

use anyhow::Result;
use wgpu::{BufferUsages, LoadOp, Operations, StoreOp};

use super::pipeline::Formats;
use super::{Gpu, Group, Pass, Shader};

/// Passes past this many are timed together with the last.
const MAX_STAMPS: u32 = 1024;
const MAX_WORKGROUPS: usize = 1 << 15;

/// How long the passes of one name took in a frame.
#[derive(Clone, Debug)]
pub struct PassTime {
    /// What they do.
    pub name: &'static str,
    /// Whether a frame with no shadows would do without them.
    pub is_shadow: bool,
    /// From the end of the pass before, so that barriers and clears count.
    pub ms: f64,
}

/// The name of a pass, and what it is for.
#[derive(Clone, Copy)]
pub enum Work {
    Scene(&'static str),
    Shadow(&'static str),
}

#[derive(Clone, Copy, Default)]
pub struct Attachments<'a> {
    pub color: Option<&'a wgpu::TextureView>,
    pub resolve: Option<&'a wgpu::TextureView>,
    pub depth: Option<&'a wgpu::TextureView>,
    pub clear_color: Option<wgpu::Color>,
    pub clear_depth: bool,
    pub clear_stencil: bool,
}

pub struct Recorder<'a> {
    gpu: &'a Gpu,
    encoder: wgpu::CommandEncoder,
    stamps: Option<wgpu::QuerySet>,
    passes: Vec<PassTime>,
}

impl<'a> Recorder<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("pass times"), ty: wgpu::QueryType::Timestamp, count: MAX_STAMPS };
        let stamps = gpu.has_timestamps().then(|| gpu.device.create_query_set(&descriptor));
        Self { gpu, encoder: gpu.device.create_command_encoder(&Default::default()), stamps, passes: Vec::new() }
    }

    /// The label of a new pass, and where its start and end go among the stamps. Only the first needs a start.
    fn note(&mut self, work: Work) -> (&'static str, Option<u32>, Option<u32>) {
        let (Work::Scene(name) | Work::Shadow(name)) = work;
        let is_first = self.passes.is_empty();
        if self.stamps.is_none() {
            self.submit();
        }
        if self.passes.len() < MAX_STAMPS as usize - 1 {
            self.passes.push(PassTime { name, is_shadow: matches!(work, Work::Shadow(_)), ms: 0.0 });
        }
        (name, is_first.then_some(0), Some(self.passes.len() as u32))
    }

    /// Runs what is recorded, and charges the wait to the last pass.
    fn submit(&mut self) {
        let commands =
            std::mem::replace(&mut self.encoder, self.gpu.device.create_command_encoder(&Default::default())).finish();
        let start = Instant::now();
        self.gpu.queue.submit([commands]);
        // A lost device shows again when the frame is read.
        let _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        self.passes.last_mut().into_iter().for_each(|pass| pass.ms += start.elapsed().as_secs_f64() * 1e3);
    }

    pub fn render(&mut self, work: Work, to: Attachments) -> Pass<'_> {
        fn keep<T>(clear: Option<T>) -> Operations<T> {
            Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store }
        }
        let (label, beginning_of_pass_write_index, end_of_pass_write_index) = self.note(work);
        let color = |view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: to.resolve,
                ops: keep(to.clear_color),
            })
        };
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &Vec::from_iter(to.color.map(color)),
            depth_stencil_attachment: to.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(keep(to.clear_depth.then_some(0.0))),
                stencil_ops: view.texture().format().has_stencil_aspect().then(|| keep(to.clear_stencil.then_some(0))),
            }),
            timestamp_writes: (self.stamps.as_ref()).map(|query_set| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            }),
            ..Default::default()
        });
        let [color, depth] = [to.color, to.depth].map(|view| view.map(wgpu::TextureView::texture));
        let samples = color.or(depth).map_or(1, wgpu::Texture::sample_count);
        let formats =
            Formats { color: color.map(wgpu::Texture::format), depth: depth.map(wgpu::Texture::format), samples };
        Pass::new(&self.gpu.pipelines, pass, formats)
    }

    /// Runs one workgroup for each task. The shader must pass over the few more that fill the last row.
    pub fn compute(
        &mut self,
        work: Work,
        (shader, entry, switch): (Shader, &'static str, Option<&'static str>),
        groups: &[Option<&Group>],
        tasks: usize,
    ) {
        let (label, beginning_of_pass_write_index, end_of_pass_write_index) = self.note(work);
        let timestamp_writes = (self.stamps.as_ref()).map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index,
            end_of_pass_write_index,
        });
        let mut pass =
            self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
        pass.set_pipeline(&self.gpu.pipelines.compute(shader, entry, switch, groups));
        (0..)
            .zip(groups)
            .for_each(|(index, group)| pass.set_bind_group(index, group.map(|group| &group.bindings), &[]));
        let rows = tasks.div_ceil(MAX_WORKGROUPS).max(1);
        pass.dispatch_workgroups(tasks.div_ceil(rows) as u32, rows as u32, 1);
    }

    /// Submits the frame and waits for it.
    pub fn finish(mut self) -> Result<Vec<PassTime>> {
        self.submit();
        let (gpu, count) = (self.gpu, self.passes.len() as u32 + 1);
        if let Some(stamps) = &self.stamps {
            let size = u64::from(count * wgpu::QUERY_SIZE);
            let resolved = gpu.empty_buffer("pass times", BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, size);
            let readable = gpu.empty_buffer("pass times", BufferUsages::MAP_READ | BufferUsages::COPY_DST, size);
            self.encoder.resolve_query_set(stamps, 0..count, &resolved, 0);
            self.encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
            gpu.queue.submit([self.encoder.finish()]);
            for (pass, ticks) in self.passes.iter_mut().zip(gpu.read::<u64>(&readable)?.windows(2)) {
                pass.ms = ticks[1].saturating_sub(ticks[0]) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6;
            }
        }
        let mut totals: Vec<PassTime> = Vec::new();
        for pass in self.passes {
            match totals.iter_mut().find(|total| total.name == pass.name) {
                Some(total) => total.ms += pass.ms,
                None => totals.push(pass),
            }
        }
        Ok(totals)
    }
}
