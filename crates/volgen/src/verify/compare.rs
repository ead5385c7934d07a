//! Compares a shadow file's stencil counts with rays against its source, over a sweep of poses and lights.

use std::cell::LazyCell;

use fastrand::Rng;
use glam::DVec3;
use rayon::prelude::*;

use super::count::Counter;
use super::extrude::Caster;
use super::triangles::{Crossing, Triangles, normal};
use super::{Light, Rays, Tally};
use crate::scene::{Pose, Scene};

/// A lit surface is tested this many radii toward the light, and only where the light does not graze it.
const SURFACE_LIFT: f64 = 1e-3;
const GRAZING: f64 = 0.2;
const PHASE_STEP: f64 = 0.381_966;

/// How thoroughly to compare. The same sweep always gives the same tally.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Poses, if the source moves. The first is the rest pose.
    pub poses: usize,
    /// Lights for each pose, directional and point in turn. All lie outside the model.
    pub lights: usize,
    /// Points of each kind for each light: near the surface, on a ground behind the model, and on the surface.
    pub points: usize,
    /// The width of the band along a true shadow's border in which either answer passes, in radii of the model.
    pub slack: f64,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { poses: 4, lights: 6, points: 1000, slack: 1e-4 }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Near,
    Ground,
    LitSurface,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Right,
    Leak,
    Excess,
    Negative,
    InsideOut,
}

struct Sample {
    site: Site,
    truth: bool,
    counted: bool,
    verdict: Verdict,
}

/// Poses both scenes alike, extrudes `shadow` as its layout says, and counts at points in and around its shadows.
pub fn compare(source: &Scene, shadow: &Scene, sweep: &Sweep) -> Tally {
    let mut samples: Vec<Sample> = Vec::new();
    for (index, moment) in source.moments(sweep.poses, PHASE_STEP).into_iter().enumerate() {
        let (source_pose, shadow_pose) = (source.sampled_pose(moment), shadow.sampled_pose(moment));
        let place = || shadow_pose.draws.iter().map(|draw| shadow.positions(&shadow_pose, draw)).collect();
        let (truth, positions) = rayon::join(|| Rays::new(source, &source_pose), place);
        let judge = Judge { areas: running_areas(&truth), truth: &truth, shadow, pose: &shadow_pose, sweep, positions };
        samples.par_extend(
            (0..sweep.lights).into_par_iter().flat_map_iter(|light| judge.light(index * sweep.lights + light)),
        );
    }
    let count = |test: &dyn Fn(&Sample) -> bool| samples.iter().filter(|sample| test(sample)).count();
    let verdicts = |verdict: Verdict| count(&|sample| sample.verdict == verdict);
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let either = count(&|s| s.site == Site::Ground && (s.truth || s.counted));
    Tally {
        points: count(&|s| s.site != Site::LitSurface),
        leaks: verdicts(Verdict::Leak),
        excess: verdicts(Verdict::Excess),
        negative: verdicts(Verdict::Negative),
        inside_out: verdicts(Verdict::InsideOut),
        overlap: 1.0 - share(count(&|s| s.site == Site::Ground && s.truth != s.counted), either),
        false_shadow: share(
            count(&|s| s.site == Site::LitSurface && s.counted),
            count(&|s| s.site == Site::LitSurface),
        ),
    }
}

/// One pose of both scenes.
struct Judge<'a> {
    truth: &'a Rays<'a>,
    shadow: &'a Scene<'a>,
    pose: &'a Pose,
    sweep: &'a Sweep,
    /// The vertices of each draw of the shadow.
    positions: Vec<Vec<DVec3>>,
    /// The running total of the source's areas.
    areas: Vec<f64>,
}

fn running_areas(truth: &Rays) -> Vec<f64> {
    let totals = truth.triangles.corners.iter().scan(0.0, |total, &corners| {
        *total += normal(corners).length();
        Some(*total)
    });
    totals.collect()
}

impl Judge<'_> {
    fn light(&self, seed: usize) -> Vec<Sample> {
        let Triangles { centre, radius, .. } = self.truth.triangles;
        let rng = &mut Rng::with_seed(seed as u64);
        let axis = direction(rng);
        let ray = axis.cross(direction(rng)).normalize();
        let light = if seed.is_multiple_of(2) { Light::Toward(axis) } else { Light::At(centre + axis * 2.5 * radius) };
        let points = self.points(light, axis, rng);
        let count = |add: fn(&mut Counter, &Caster)| {
            let mut counter = Counter::new(points.iter().map(|&(_, point)| point), ray, axis, light);
            for (draw, near) in self.pose.draws.iter().zip(&self.positions) {
                let (primitive, sign) = (self.shadow.primitive(draw), if draw.is_mirrored() { -1 } else { 1 });
                add(&mut counter, &Caster { primitive, draw, sign, near, light, length: 8.0 * radius });
            }
            counter.counts
        };
        let counts = count(|counter, caster| {
            let (vertices, triangles) = caster.volume();
            counter.add(&vertices, &triangles, caster.sign);
        });
        let enclosures = LazyCell::new(|| {
            count(|counter, caster| counter.add(caster.near, caster.primitive.mesh.faces(), caster.sign))
        });

        let judge = |(index, &(site, point)): (usize, &(Site, DVec3))| {
            let (truth, count) = (self.truth.is_shadowed(point, light), counts[index]);
            let mut differs_nearby =
                || self.truth.is_shadowed(point + direction(rng) * self.sweep.slack * radius, light) != truth;
            let verdict = match count {
                _ if site == Site::LitSurface || (count >= 0 && truth == (count > 0)) => Verdict::Right,
                _ if (0..32).any(|_| differs_nearby()) => Verdict::Right,
                ..0 => Verdict::Negative,
                1.. => Verdict::Excess,
                0 if enclosures[index] < 0 => Verdict::InsideOut,
                0 => Verdict::Leak,
            };
            Sample { site, truth, counted: count != 0, verdict }
        };
        points.iter().enumerate().map(judge).collect()
    }

    fn points(&self, light: Light, axis: DVec3, rng: &mut Rng) -> Vec<(Site, DVec3)> {
        let Triangles { centre, radius, .. } = self.truth.triangles;
        let (across, along) = axis.any_orthonormal_pair();
        let mut points = Vec::new();
        for index in 0..self.sweep.points {
            let offset = across * (2.0 * rng.f64() - 1.0) + along * (2.0 * rng.f64() - 1.0) - axis * 1.01;
            points.push((Site::Ground, centre + offset * radius));
            // Every other point picks its triangle evenly, so that small details are tested too.
            if let Some((point, _)) = self.surface_point(rng, index % 2 == 0) {
                let offset = direction(rng) * 0.3 * rng.f64().powi(4)
                    - light.from(point).normalize() * (rng.f64().powi(2) - 0.1);
                points.push((Site::Near, point + offset * radius));
            }
            if let Some((point, crossing)) = self.surface_point(rng, true) {
                let toward = light.from(point).normalize();
                let lifted = point + toward * SURFACE_LIFT * radius;
                let facing = normal(self.truth.triangles.corners[crossing.triangle]).normalize().dot(toward);
                if facing.abs() > GRAZING && self.truth.is_solid(crossing) && !self.truth.is_shadowed(lifted, light) {
                    points.push((Site::LitSurface, lifted));
                }
            }
        }
        points
    }

    fn surface_point(&self, rng: &mut Rng, by_area: bool) -> Option<(DVec3, Crossing)> {
        let goal = rng.f64() * self.areas.last()?;
        let triangle =
            if by_area { self.areas.partition_point(|&total| total < goal) } else { rng.usize(..self.areas.len()) };
        let (spread, turn) = (rng.f64().sqrt(), rng.f64());
        let weights = DVec3::new(1.0 - spread, spread * (1.0 - turn), spread * turn);
        let [a, b, c] = self.truth.triangles.corners[triangle];
        Some((a * weights.x + b * weights.y + c * weights.z, Crossing { triangle, distance: 0.0, weights }))
    }
}

/// A unit vector, evenly distributed.
fn direction(rng: &mut Rng) -> DVec3 {
    let mut candidates = std::iter::repeat_with(|| DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0);
    candidates.find(|vector| (0.01..1.0).contains(&vector.length_squared())).unwrap_or(DVec3::X).normalize()
}
