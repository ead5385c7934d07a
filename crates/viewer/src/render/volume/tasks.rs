//! Cuts jobs into the workgroups of `volume.wgsl`, in batches whose worst case fits the list of triangles.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use super::plan::Job;
use crate::Light;

const WORKGROUP: usize = 64;
const FACES: u32 = 0x100;
const TWICE: u32 = 0x200;
const MIRRORED: u32 = 0x400;
const Z_FAIL: u32 = 0x800;
const CAPPED: u32 = 0x1000;
const OUTLINED: u32 = 0x2000;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Task {
    light: Vec4,
    instance: u32,
    base_vertex: u32,
    first_item: u32,
    flags: u32,
}

#[derive(Default)]
pub struct Batch {
    pub tasks: Vec<Task>,
    /// The most triangles that the tasks can list for z-pass and for z-fail.
    pub worst_cases: [usize; 2],
}

/// There is always at least one batch.
pub fn batches(jobs: &[Job], light: &Light, capacity: usize, outlined: bool) -> Vec<Batch> {
    let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
    let to_infinity = if light.is_directional() { 1 } else { 2 };
    let (mut full, mut batch) = (Vec::new(), Batch::default());
    for job in jobs {
        let common = flag(job.mirrored, MIRRORED)
            | flag(job.z_fail, Z_FAIL)
            | flag(job.capped, CAPPED)
            | flag(outlined, OUTLINED);
        let mut add = |items: &Range<usize>, flags: u32, triangles_each: usize| {
            for first in items.clone().step_by(WORKGROUP) {
                let count = WORKGROUP.min(items.end - first);
                if batch.worst_cases.iter().sum::<usize>() + count * triangles_each > capacity {
                    full.push(std::mem::take(&mut batch));
                }
                batch.worst_cases[usize::from(job.z_fail)] += count * triangles_each;
                let (instance, base_vertex, flags) = (job.instance, job.base_vertex, common | flags | count as u32);
                batch.tasks.push(Task {
                    light: job.light.as_vec4(),
                    instance,
                    base_vertex,
                    first_item: first as u32,
                    flags,
                });
            }
        };
        let side = to_infinity + if job.z_fail { 0 } else { 2 };
        add(&job.part.edges, flag(job.both_ways, TWICE), side << u32::from(job.both_ways));
        (0..=u32::from(job.both_ways)).for_each(|_| add(&job.part.doubled_edges, TWICE, 2 * side));
        if job.capped {
            add(
                &job.part.faces,
                FACES | flag(job.both_ways || job.part.is_sheet, TWICE),
                if job.z_fail { to_infinity } else { 1 },
            );
        }
    }
    full.push(batch);
    full
}
