//! Compares a shadow file's stencil counts with rays against its source, over a sweep of poses and lights.

use std::cell::LazyCell;

use fastrand::Rng;
use glam::DVec3;
use rayon::prelude::*;

use super::count::Counter;
use super::extrude::Caster;
use super::sites::{Placed, Site, Sites, direction};
use super::triangles::Triangles;
use super::{Light, Rays, Tally};
use crate::scene::{Moment, Pose, Scene};

const PHASE_STEP: f64 = 0.381_966;
/// The longest step at which an optimiser resamples animations, in seconds.
const RESAMPLING: f64 = 0.1;

/// How thoroughly to compare. The same sweep always gives the same tally.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Poses, if the source moves. The first is the rest pose.
    pub poses: usize,
    /// Lights for each pose, directional and point in turn. All lie outside the model.
    pub lights: usize,
    /// Points of each kind for each light: near the surface, on a ground behind the model, and on the surface.
    /// A quarter as many lie behind the shadow mesh's own faces.
    pub points: usize,
    /// The width of the band along a true shadow's border in which either answer passes, in radii of the model.
    pub slack: f64,
    /// Whether to pose only at the shadow's own keyframes, between which an optimiser that resamples them strays.
    pub at_keys: bool,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { poses: 4, lights: 6, points: 1000, slack: 1e-4, at_keys: false }
    }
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
        let moment = match moment {
            Moment::Playing(animation, time) if sweep.at_keys => Moment::Playing(
                animation,
                shadow.animations.get(animation).map_or(time, |own| own.nearest_key(time, RESAMPLING)),
            ),
            other => other,
        };
        let (source_pose, shadow_pose) = (source.sampled_pose(moment), shadow.sampled_pose(moment));
        let place = |draw| (shadow.positions(&shadow_pose, draw), shadow.primitive(draw).mesh.faces());
        let (truth, placed): (_, Vec<Placed>) =
            rayon::join(|| Rays::new(source, &source_pose), || shadow_pose.draws.iter().map(place).collect());
        let judge = Judge {
            sites: Sites::new(&truth, &placed),
            truth: &truth,
            shadow,
            pose: &shadow_pose,
            sweep,
            placed: &placed,
        };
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
    placed: &'a [Placed<'a>],
    sites: Sites<'a>,
}

impl Judge<'_> {
    fn light(&self, seed: usize) -> Vec<Sample> {
        let Triangles { centre, radius, .. } = self.truth.triangles;
        let (reach, rng) = (self.sites.reach, &mut Rng::with_seed(seed as u64));
        let axis = direction(rng);
        let ray = axis.cross(direction(rng)).normalize();
        let light = if seed.is_multiple_of(2) { Light::Toward(axis) } else { Light::At(centre + axis * 2.5 * reach) };
        let points = self.sites.points(self.sweep.points, light, axis, rng);
        let count = |add: fn(&mut Counter, &Caster)| {
            let mut counter = Counter::new(points.iter().map(|&(_, point)| point), ray, axis, light);
            for (draw, (near, _)) in self.pose.draws.iter().zip(self.placed) {
                let (primitive, sign) = (self.shadow.primitive(draw), if draw.is_mirrored() { -1 } else { 1 });
                add(&mut counter, &Caster { primitive, draw, sign, near, light, length: 8.0 * reach });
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
}
