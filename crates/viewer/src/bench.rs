//! Times frames, with the lights moving so that nothing can be kept from one to the next.

use std::time::Instant;

use anyhow::Result;
use glam::{DQuat, UVec2};

use crate::{PassTime, Target, View, Viewer};

/// Frames that compile pipelines and warm caches, and are not timed.
const WARM_UP: usize = 3;

/// Medians over the frames, in milliseconds.
#[derive(Clone, Debug)]
pub struct Timings {
    /// All GPU work that shadows add to a frame; for `rays`, the CPU's.
    pub shadow_ms: f64,
    /// All GPU work of a frame, and that of `rays`.
    pub frame_ms: f64,
    /// A frame by the clock, from posing on the CPU until the GPU has finished.
    pub wall_ms: f64,
    /// The passes of the last frame.
    pub passes: Vec<PassTime>,
}

/// Draws a view so many times.
pub fn bench(viewer: &mut Viewer, view: &View, size: UVec2, frames: usize) -> Result<Timings> {
    let mut target = Target::new(&viewer.gpu, size)?;
    let total = |passes: &[PassTime], shadow: bool| {
        passes.iter().filter(|pass| pass.is_shadow == shadow).map(|pass| pass.ms).sum::<f64>()
    };
    let (mut samples, mut passes) = (Vec::new(), Vec::new());
    for frame in 0..WARM_UP + frames {
        let mut view = view.clone();
        let turn = DQuat::from_rotation_y(0.05 * (frame as f64 * 0.37).sin());
        for light in &mut view.lights {
            light.direction = turn * light.direction;
            light.position += (turn * glam::DVec3::X - glam::DVec3::X) * 0.2 * viewer.model.radius;
        }
        let start = Instant::now();
        passes = viewer.draw(&view, &mut target)?;
        let (wall, mut shadow, rest) =
            (start.elapsed().as_secs_f64() * 1e3, total(&passes, true), total(&passes, false));
        let whole = shadow + rest;
        if view.settings.technique.is_map() {
            // A map is looked up while lighting, so that part of its cost shows only against a frame with no shadows.
            shadow += (rest - total(&viewer.renderer.draw(&viewer.model, &view, &mut target, false)?, false)).max(0.0);
        }
        samples.push([shadow, whole, wall]);
    }
    let [shadow_ms, frame_ms, wall_ms] = [0, 1, 2].map(|column| {
        let mut values: Vec<f64> = samples[WARM_UP..].iter().map(|sample| sample[column]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    });
    Ok(Timings { shadow_ms, frame_ms, wall_ms, passes })
}
