//! Decides whether 256 layers may lie along one ray of light, which would wrap an 8-bit count to zero.
//!
//! Each part adds its layers to the cells of a grid over the light's rays that its box may meet.

use glam::{DMat4, DVec3, USizeVec3};

use super::plan::Job;
use crate::Light;
use crate::bounds::Bounds;

const WRAP: u32 = 256;

pub fn may_wrap(jobs: &[Job], light: &Light) -> bool {
    let layers = |job: &Job| job.part.layers << u32::from(job.both_ways);
    if jobs.iter().map(layers).fold(0, u32::saturating_add) < WRAP {
        return false;
    }
    // Parallel rays are named by where they cross a plane, and the rays of a point by their unit vectors.
    let (x, y) = light.direction.any_orthonormal_pair();
    let across = DMat4::from_cols(x.extend(0.0), y.extend(0.0), glam::DVec4::ZERO, glam::DVec4::W).transpose();
    let rays = |job: &Job| {
        if light.is_directional() {
            return job.bounds.transformed(across);
        }
        let (direction, distance) = (job.bounds.centre() - light.position).normalize_and_length();
        let spread = if distance > job.bounds.radius() { (job.bounds.radius() / distance).asin() } else { 2.0 };
        Bounds { low: (direction - spread).max(DVec3::NEG_ONE), high: (direction + spread).min(DVec3::ONE) }
    };
    let size = if light.is_directional() { USizeVec3::new(192, 192, 1) } else { USizeVec3::splat(40) };
    let boxes: Vec<Bounds> = jobs.iter().map(rays).collect();
    let all = boxes.iter().copied().fold(Bounds::default(), Bounds::union);
    let cell = |point: DVec3| ((point - all.low) / (all.high - all.low) * size.as_dvec3()).as_usizevec3().min(size - 1);
    let mut grid = vec![0u32; size.element_product()];
    for (job, own) in jobs.iter().zip(boxes) {
        let (low, high) = (cell(own.low), cell(own.high));
        for row in (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (z * size.y + y) * size.x)) {
            grid[row + low.x..=row + high.x].iter_mut().for_each(|total| *total += layers(job));
            if grid[row + low.x..=row + high.x].iter().max() >= Some(&WRAP) {
                return true;
            }
        }
    }
    false
}
