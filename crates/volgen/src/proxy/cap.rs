//! Caps the holes of open patches that light hardly enters, which saves their back sides.

use glam::Vec3A;
use rayon::prelude::*;

use super::Usage;
use super::light::{Beam, Light};
use super::tracer::Tracer;
use crate::topology::{Surface, Topology, next};
use crate::{Mesh, Rig, arrays};

/// The most light that capping may take away, as a share of what reaches the patch.
const LOSS: f32 = 0.004;

/// Takes the few beams that the caps block out of `light`, or fitting would bend the proxy to let them through.
pub fn cap(topology: &Topology, rig: &Rig, usage: &Usage, light: &mut Light) -> Topology {
    let surface = &topology.surface;
    let (patches, count) = surface.patches();
    let (mut positions, mut sources) = (surface.positions.clone(), surface.sources.clone());
    let (mut caps, mut owners) = (Vec::new(), Vec::new());
    let mut cappable = vec![true; count];
    let mut seen = vec![false; 3 * surface.faces.len()];
    for corner in topology.two_sided.iter().flat_map(|face| 3 * face..3 * face + 3) {
        let (patch, opposite) = (patches[corner as usize / 3] as usize, surface.opposite(corner));
        cappable[patch] &= opposite == corner || surface.edge(opposite) != surface.edge(corner);
        if opposite == corner && !seen[corner as usize] {
            let rim: Vec<[u32; 2]> = rim(surface, corner, &mut seen);
            let centre = rim.iter().map(|edge| surface.point(edge[0])).sum::<glam::DVec3>() / rim.len() as f64;
            caps.extend(rim.iter().map(|&[from, to]| [positions.len() as u32, to, from]));
            owners.resize(caps.len(), patch);
            positions.push(centre.as_vec3().into());
            sources.push(surface.sources[rim[0][0] as usize]);
        }
    }
    let with_centres = Surface { positions, sources, ..Surface::default() };

    // For each patch: the beams from its front, from its back, and those that its caps would block.
    let mut tallies = vec![[0.0f32; 3]; count];
    let mut blockers: Vec<Vec<Option<usize>>> = Vec::new();
    for (pose, (_, beams)) in light.poses.iter().enumerate().filter(|_| !caps.is_empty()) {
        let points: Vec<Vec3A> = usage.posed(&with_centres, pose);
        let tracer = Tracer::new(&points, &caps);
        let blocker = |beam: &Beam| Some(owners[tracer.hit(beam.origin, beam.direction, false)?.0]);
        blockers.push(beams.par_iter().map(blocker).collect());
        blockers[pose].iter().flatten().for_each(|&patch| tallies[patch][2] += 1.0);
        beams
            .iter()
            .filter(|beam| !beam.has_slipped)
            .for_each(|beam| tallies[patches[beam.face as usize] as usize][usize::from(beam.from_back)] += 1.0);
    }
    let is_capped = |patch: usize| {
        let [front, back, blocked] = tallies[patch];
        cappable[patch] && front.min(back).max(blocked) <= LOSS * (front + back)
    };
    for ((_, beams), blockers) in light.poses.iter_mut().zip(blockers) {
        let mut blockers = blockers.into_iter();
        beams.retain(|_| !blockers.next().flatten().is_some_and(is_capped));
    }
    let kept: Vec<[u32; 3]> =
        caps.into_iter().zip(owners).filter(|&(_, patch)| is_capped(patch)).map(|(cap, _)| cap).collect();
    if kept.is_empty() {
        return topology.clone();
    }
    let mesh = Mesh {
        rig: rig.select(&with_centres.sources),
        ..Mesh::new(with_centres.positions, [&surface.faces[..], &kept].concat().into_flattened())
    };
    let Ok(mut capped) = Topology::new(&mesh) else { return topology.clone() };
    capped.surface.sources = arrays::gather(&with_centres.sources, &capped.surface.sources);
    capped
}

/// The edges around the hole that a border corner lies on.
fn rim(surface: &Surface, mut corner: u32, seen: &mut [bool]) -> Vec<[u32; 2]> {
    let mut edges = Vec::new();
    while !std::mem::replace(&mut seen[corner as usize], true) {
        if surface.opposite(corner) == corner {
            edges.push(surface.edge(corner));
        }
        // Turns about the edge's end until it meets the next border.
        corner = next(surface.opposite(corner));
    }
    edges
}
