//! Moves a proxy's vertices as little as will let every beam out.
//!
//! Where a face blocks a beam, it lies in open air, and that point of it is asked to go to the nearest point of the
//! source. That is a linear constraint. Hildreth's method finds the least movement that meets them all, and then the
//! beams are cast again. The two sides of a thin wall may pass through each other: each still lies behind the side
//! that it stands for, which is all that a stencil count needs.

use glam::Vec3A;
use rayon::prelude::*;

use super::Usage;
use super::light::{Beam, Light, stray_beams};
use super::tracer::Tracer;
use crate::topology::Surface;

const ROUNDS: usize = 24;
const SWEEPS: usize = 10;
/// A beam that was clear is cast once in so many rounds.
const TURNS: usize = 6;
/// Each round looks for one stray beam for so many of the source's.
const STRAYS: usize = 40;
/// Fitting ends when no more than one beam in so many is blocked. Going on would only shrink the shadow.
const GOOD_ENOUGH: usize = 2000;
/// Each round pushes less, so that demands that conflict settle.
const COOLING: f32 = 0.9;
/// Beams find the deepest point of a face only roughly, so each asks for a little more.
const OVERSHOOT: f32 = 1.1;
/// The most that one beam may push, in multiples of how deep it is blocked. It bounds what cannot be satisfied.
const MAX_FORCE: f32 = 3.0;
/// The share of that for a beam of a sheet, whose two sides would otherwise fight.
const TWO_WAY_FORCE: f32 = 0.5;
/// The share for a beam that is blocked far from its surface. It stands for a thin fringe, and a near one for a face.
const FAR_FORCE: f32 = 0.1;
/// Far, in multiples of how deep it is blocked.
const FAR: f32 = 10.0;

/// Holds the sum of `gradients` times the movement of `vertices` to at most `limit`.
struct Constraint {
    vertices: [u32; 3],
    gradients: [Vec3A; 3],
    limit: f32,
    force: f32,
    max_force: f32,
}

pub fn fit(surface: &mut Surface, light: &Light, usage: &Usage) {
    let start: Vec<Vec3A> = surface.positions.iter().map(|&position| position.into()).collect();
    let mut moves = vec![Vec3A::ZERO; start.len()];
    let mut constraints: Vec<Constraint> = Vec::new();
    // Beams that have been blocked are cast every round, and the others in turn.
    let mut suspects: Vec<Vec<bool>> = light.poses.iter().map(|(_, beams)| vec![false; beams.len()]).collect();
    let mut max_force = MAX_FORCE;
    for round in (0..ROUNDS).take_while(|_| !start.is_empty()) {
        let (mut cast_count, mut blocked) = (0, 0);
        for (pose, ((source, beams), suspects)) in light.poses.iter().zip(&mut suspects).enumerate() {
            let points = usage.posed(surface, pose);
            let proxy = Tracer::new(&points, &surface.faces);
            let constrain = |beam: &Beam, is_stray: bool| {
                let (face, weights) = proxy.hit(beam.origin, beam.direction, true)?;
                let vertices = surface.faces[face];
                let point: Vec3A = (0..3).map(|k| points[vertices[k] as usize] * weights[k]).sum();
                let (outward, depth) = (point - source.nearest(point)?).normalize_and_length();
                let linear = |k: usize| usage.transform(pose, surface.sources[vertices[k] as usize]).matrix3;
                let gradients = [0, 1, 2].map(|k| linear(k).transpose() * outward * weights[k]);
                let share = if is_stray || point.distance(beam.origin) > FAR * depth {
                    FAR_FORCE
                } else if beam.is_two_way {
                    TWO_WAY_FORCE
                } else {
                    1.0
                };
                let mut constraint =
                    Constraint { vertices, gradients, limit: 0.0, force: 0.0, max_force: max_force * depth * share };
                constraint.limit = constraint.moved(&moves) - depth * OVERSHOOT;
                Some(constraint)
            };
            let cast = beams.par_iter().zip(suspects).enumerate().with_min_len(1024).filter_map(
                |(index, (beam, is_suspect))| {
                    let constraint = (*is_suspect || (index + round) % TURNS == 0).then(|| constrain(beam, false))?;
                    *is_suspect = constraint.is_some();
                    constraint
                },
            );
            let known = constraints.len();
            constraints.par_extend(cast);
            (cast_count, blocked) = (cast_count + beams.len() / TURNS, blocked + constraints.len() - known);
            let strays = stray_beams(
                source,
                &points,
                &surface.faces,
                beams.len() / STRAYS,
                usage.skin(),
                round * light.poses.len() + pose,
            );
            constraints.par_extend(strays.par_iter().with_min_len(256).filter_map(|beam| constrain(beam, true)));
        }
        if blocked * GOOD_ENOUGH <= cast_count {
            break;
        }
        max_force *= COOLING;
        (0..SWEEPS).for_each(|_| constraints.iter_mut().for_each(|constraint| constraint.relax(&mut moves)));
        constraints.retain(|constraint| constraint.force > 0.0);
        surface.positions = start.iter().zip(&moves).map(|(start, own)| (start + own).into()).collect();
    }
}

impl Constraint {
    fn moved(&self, moves: &[Vec3A]) -> f32 {
        (0..3).map(|k| self.gradients[k].dot(moves[self.vertices[k] as usize])).sum()
    }

    fn relax(&mut self, moves: &mut [Vec3A]) {
        let stiffness: f32 = self.gradients.iter().map(|gradient| gradient.length_squared()).sum();
        let force = (self.force + (self.moved(moves) - self.limit) / stiffness).max(0.0).min(self.max_force);
        (0..3).for_each(|k| moves[self.vertices[k] as usize] -= self.gradients[k] * (force - self.force));
        self.force = force;
    }
}
