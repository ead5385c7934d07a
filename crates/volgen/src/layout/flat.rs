//! Splits vertices by face normal. In a rigid mesh, the faces of a flat region keep sharing theirs.
//!
//! A region is flat when all its vertices lie on the plane of its first face to within their rounding. The test is
//! against that one plane, never from neighbour to neighbour, so a gentle curve cannot pass as flat.

use glam::DVec3;
use rayon::prelude::*;

use crate::arrays::{self, BLOCK};
use crate::topology::{Surface, next, previous};

/// How far a vertex may lie off the plane: as a share of its coordinates, and at most as a share of the mesh's size.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;
const TOLERANCE: f64 = 2e-6;
const UNSET: u32 = u32::MAX;

/// Faces over split vertices, each with the welded vertex that it copies and its face's normal.
pub struct Split {
    pub faces: Vec<[u32; 3]>,
    pub vertices: Vec<u32>,
    pub normals: Vec<[f32; 3]>,
}

pub fn own_vertices(surface: &Surface) -> Split {
    let numbers = arrays::filter(surface.faces.len(), |_| true);
    Split {
        faces: arrays::map(&numbers, |face| [3 * face, 3 * face + 1, 3 * face + 2]),
        vertices: surface.faces.as_flattened().to_vec(),
        normals: arrays::map(&numbers, |&face| [unit_normal(surface, face as usize); 3]).into_flattened(),
    }
}

pub fn share_vertices(surface: &Surface) -> Split {
    let mut faces = arrays::zeroed::<[u32; 3]>(surface.faces.len());
    let mut face_normals = arrays::zeroed::<[f32; 3]>(faces.len());
    let counts: Vec<usize> = (faces.par_chunks_mut(BLOCK).zip(face_normals.par_chunks_mut(BLOCK)).enumerate())
        .map(|(block, (faces, normals))| {
            let regions = grow_regions(surface, block * BLOCK, normals);
            number_corners(surface, block * BLOCK, &regions, faces.as_flattened_mut())
        })
        .collect();

    let total = counts.iter().sum();
    let (mut vertices, mut normals) = (arrays::zeroed(total), arrays::zeroed(total));
    let pieces = arrays::split(&mut vertices, &counts).into_par_iter().zip(arrays::split(&mut normals, &counts));
    faces.par_chunks_mut(BLOCK).zip(pieces).enumerate().for_each(
        |(block, (faces, ((base, vertices), (_, normals))))| {
            for (face, numbers) in (block * BLOCK..).zip(faces) {
                for (number, vertex) in numbers.iter_mut().zip(surface.faces[face]) {
                    vertices[*number as usize] = vertex;
                    normals[*number as usize] = face_normals[face];
                    *number += base as u32;
                }
            }
        },
    );
    Split { faces, vertices, normals }
}

/// A face with no area casts nothing, so any normal will do for it.
fn unit_normal(surface: &Surface, face: usize) -> [f32; 3] {
    surface.normal(face).normalize_or(DVec3::Z).as_vec3().into()
}

/// The region of each face in the block that starts at `first`. Fills in the normals of those faces.
fn grow_regions(surface: &Surface, first: usize, normals: &mut [[f32; 3]]) -> Vec<u32> {
    let mut regions = vec![UNSET; normals.len()];
    let mut frontier = Vec::new();
    for seed in 0..normals.len() {
        if regions[seed] != UNSET {
            continue;
        }
        // A face with no area has no plane; a neighbour may still take it in.
        let plane = surface.normal(first + seed).try_normalize();
        normals[seed] = plane.unwrap_or(DVec3::Z).as_vec3().into();
        let Some(normal) = plane else { continue };
        let origin = surface.point(surface.faces[first + seed][0]);
        regions[seed] = seed as u32;
        frontier.push(seed);
        while let Some(face) = frontier.pop() {
            for corner in surface.opposites[first + face] {
                let neighbour = (corner as usize / 3).wrapping_sub(first);
                let far = surface.point(surface.vertex(corner));
                let rounding = ROUNDING * far.abs().max(origin.abs()).max_element();
                if normal.dot(far - origin).abs() <= rounding.min(TOLERANCE * f64::from(surface.size))
                    && regions.get(neighbour) == Some(&UNSET)
                    && surface.normal(first + neighbour).dot(normal) >= 0.0
                {
                    regions[neighbour] = seed as u32;
                    normals[neighbour] = normals[seed];
                    frontier.push(neighbour);
                }
            }
        }
    }
    regions
}

/// Gives one number to each fan of corners around a vertex within a region, and returns how many there are.
fn number_corners(surface: &Surface, first: usize, regions: &[u32], numbers: &mut [u32]) -> usize {
    let base = 3 * first as u32;
    numbers.fill(UNSET);
    let mut count = 0;
    for start in 0..numbers.len() {
        if numbers[start] != UNSET {
            continue;
        }
        numbers[start] = count;
        let region = regions[start / 3];
        let mut walk = |step: fn(u32) -> u32| {
            let mut corner = start;
            loop {
                corner = step(surface.opposite(step(base + corner as u32))).wrapping_sub(base) as usize;
                if regions.get(corner / 3) != Some(&region) || numbers[corner] != UNSET {
                    return;
                }
                numbers[corner] = count;
            }
        };
        if region != UNSET {
            walk(next);
            walk(previous);
        }
        count += 1;
    }
    count as usize
}
