//! Winds each patch consistently, turns the closed ones outward, and lists the faces of all others.
//!
//! Afterwards every corner has an opposite, except on the borders of two-sided faces.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::connect::{Connected, connect};
use super::patch::Patches;
use super::region::Regions;
use super::surface::reversed;
use super::{Repairs, Surface, junction, tangle};
use crate::arrays::{self, BLOCK};
use crate::{Mesh, MeshError, Rig};

/// An oriented surface. Faces that are not listed as two-sided form closed, outward-facing solids.
#[derive(Clone)]
pub struct Topology {
    pub surface: Surface,
    /// The faces that need a back side, in ascending order. They neighbour only each other.
    pub two_sided: Vec<u32>,
    pub repairs: Repairs,
}

/// Which way closed patches face.
#[derive(Clone, Copy, PartialEq)]
pub enum Winding {
    Outward,
    /// As most of their faces do. The two sides of a proxy's sheet pass through each other on purpose.
    AsGiven,
}

impl Topology {
    pub fn new(mesh: &Mesh) -> Result<Self, MeshError> {
        Self::wound(mesh, Winding::Outward)
    }

    pub fn wound(mesh: &Mesh, winding: Winding) -> Result<Self, MeshError> {
        Ok(orient(connect(mesh)?, &mesh.rig, winding))
    }

    /// The number of faces, back sides included.
    pub fn face_count(&self) -> usize {
        self.surface.faces.len() + self.two_sided.len()
    }

    /// For each face, whether it is two-sided.
    pub fn sheets(&self) -> Vec<bool> {
        let mut is_sheet = arrays::zeroed(self.surface.faces.len());
        self.two_sided.iter().for_each(|&face| is_sheet[face as usize] = true);
        is_sheet
    }
}

pub fn orient(Connected { mut surface, irregular, mut repairs }: Connected, rig: &Rig, winding: Winding) -> Topology {
    let regions = Regions::grow(&surface.opposites);
    let mut patches = Patches::new(&regions, !irregular.flipped.is_empty() || !irregular.junctions.is_empty());
    irregular.borders.iter().for_each(|&corner| patches.open(regions.of_corner(corner)));
    if rig.may_mirror {
        (0..regions.count as u32).for_each(|region| patches.open(region));
    }
    irregular.flipped.iter().for_each(|&[a, b]| patches.join(&mut surface, a, b));
    let inside_out = match winding {
        Winding::Outward => {
            junction::resolve(&mut surface, &irregular.junctions, &mut patches);
            tangle::open_tangles(&surface, &irregular.junctions, &mut patches);
            find_inside_out(&surface, rig, &mut patches)
        }
        Winding::AsGiven => {
            irregular.junctions.iter().for_each(|corners| junction::pair_as_wound(&mut surface, corners, &mut patches));
            vec![false; regions.count]
        }
    };

    let verdict = |region: u32| {
        let (patch, is_reversed) = patches.find(region);
        (patches.is_open(patch), is_reversed != inside_out[patch as usize])
    };
    let (open, turned): (Vec<bool>, Vec<bool>) = (0..regions.count as u32).map(verdict).unzip();
    if turned.contains(&true) {
        repairs.turned_faces = turn(&mut surface, &arrays::gather(&turned, &regions.of_face));
    }
    let listed = if open.contains(&true) { surface.faces.len() } else { 0 };
    let two_sided = arrays::filter(listed, |face| open[regions.of_face[face] as usize]);
    repairs.back_faces = two_sided.len();
    Topology { surface, two_sided, repairs }
}

/// For each patch, whether it is inside out at rest. No winding suits one that a morph target inverts, so it is opened.
fn find_inside_out(surface: &Surface, rig: &Rig, patches: &mut Patches) -> Vec<bool> {
    let at_rest: Vec<bool> =
        volumes(surface, patches, |vertex| surface.point(vertex)).into_iter().map(|volume| volume < 0.0).collect();
    for deltas in &rig.morphs {
        let delta = |vertex: u32| Vec3::from(deltas[surface.sources[vertex as usize] as usize]).as_dvec3();
        let morphed = volumes(surface, patches, |vertex| surface.point(vertex) + delta(vertex));
        let inverts = |&patch: &usize| morphed[patch] != 0.0 && (morphed[patch] < 0.0) != at_rest[patch];
        (0..at_rest.len()).filter(inverts).for_each(|patch| patches.open(patch as u32));
    }
    at_rest
}

/// Six times the signed volume of each closed patch, by the divergence theorem along x.
fn volumes(surface: &Surface, patches: &Patches, point: impl Fn(u32) -> DVec3 + Sync) -> Vec<f64> {
    let flux = |&[a, b, c]: &[u32; 3]| {
        let (a, b, c) = (point(a), point(b), point(c));
        (a.x + b.x + c.x) * ((b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y))
    };
    let blocks = surface.faces.par_chunks(BLOCK).zip(patches.regions.of_face.par_chunks(BLOCK));
    let sums: Vec<Vec<(u32, f64)>> = blocks
        .map(|(mut faces, regions)| {
            let runs = regions.chunk_by(u32::eq).filter_map(|run| {
                let (own, (patch, is_reversed)) = (faces.split_off(..run.len())?, patches.find(run[0]));
                let sign = if is_reversed { -1.0 } else { 1.0 };
                (!patches.is_open(patch)).then(|| (patch, sign * own.iter().map(flux).sum::<f64>()))
            });
            runs.collect()
        })
        .collect();
    let mut volumes = vec![0.0; patches.regions.count];
    sums.into_iter().flatten().for_each(|(patch, sum)| volumes[patch as usize] += sum);
    volumes
}

/// Swaps the last two corners of the marked faces, and returns how many there are.
fn turn(surface: &mut Surface, turned: &[bool]) -> usize {
    let rows = surface.faces.par_iter_mut().zip(&mut surface.opposites).zip(turned).with_min_len(BLOCK);
    rows.map(|((face, opposites), &is_turned)| {
        for corner in opposites.iter_mut().filter(|corner| turned[**corner as usize / 3]) {
            *corner = reversed(*corner);
        }
        if is_turned {
            face.swap(1, 2);
            opposites.swap(1, 2);
        }
        usize::from(is_turned)
    })
    .sum()
}
