//! Gives each fan of faces a vertex of its own, and for a hull makes the mesh a strict two-manifold.

use std::collections::HashSet;

use foldhash::fast::RandomState;
use glam::{DVec3, I64Vec3};

use crate::arrays;
use crate::topology::{Surface, Topology, next, previous};

/// The closed surface, in which the two sides of a sheet can move apart. With a `thickness`, sheets have one, no two
/// edges join the same vertices, and no two faces have the same three.
pub fn close(topology: Topology, thickness: Option<f32>) -> Surface {
    let (fronts, sheets) = (topology.surface.faces.len(), topology.two_sided.clone());
    let mut surface = topology.into_closed();
    split_fans(&mut surface);
    let Some(thickness) = thickness.map(f64::from) else { return surface };

    // Along a border the normals of the two sides cancel, so only inner vertices move.
    let normals = vertex_normals(&surface);
    let sheets = sheets.into_iter().map(|face| face as usize).chain(fronts..surface.faces.len());
    let mut moved = vec![false; surface.positions.len()];
    for vertex in sheets
        .flat_map(|face| surface.faces[face])
        .filter(|&vertex| !std::mem::replace(&mut moved[vertex as usize], true))
    {
        surface.positions[vertex as usize] =
            (surface.point(vertex) + normals[vertex as usize] * thickness / 2.0).as_vec3().into();
    }

    while split_repeats(&mut surface, thickness) {}
    surface
}

/// Returns whether it split anything. Splitting moves a face's edges, so each face is split once a call at most.
fn split_repeats(surface: &mut Surface, lift: f64) -> bool {
    let (mut edges, mut is_split) = (HashSet::<[u32; 2], RandomState>::default(), vec![false; surface.faces.len()]);
    let repeats: Vec<bool> = (0..3 * surface.faces.len() as u32)
        .map(|corner| surface.edge(corner))
        .map(|edge| edge[0] < edge[1] && !edges.insert(edge))
        .collect();
    for (corner, is_repeat) in (0..).zip(repeats) {
        let faces = [corner, surface.opposite(corner)].map(|own| own as usize / 3);
        let is_pillow =
            [next(corner), previous(corner)].iter().all(|&own| surface.opposite(own) as usize / 3 == faces[1]);
        if (is_repeat || is_pillow) && faces.iter().all(|&face| is_split.get(face) == Some(&false)) {
            faces.iter().for_each(|&face| is_split[face] = true);
            if is_repeat { split_edge(surface, corner, lift) } else { split_face(surface, corner, lift) }
        }
    }
    is_split.contains(&true)
}

fn split_fans(surface: &mut Surface) {
    let (mut numbers, mut originals) = (vec![u32::MAX; 3 * surface.faces.len()], Vec::new());
    for start in 0..numbers.len() as u32 {
        let mut corner = start;
        if numbers[start as usize] == u32::MAX {
            while numbers[corner as usize] == u32::MAX {
                numbers[corner as usize] = originals.len() as u32;
                corner = surface.around(corner);
            }
            originals.push(surface.vertex(start));
        }
    }
    surface.faces = numbers.as_chunks().0.to_vec();
    (surface.positions, surface.sources) =
        (arrays::gather(&surface.positions, &originals), arrays::gather(&surface.sources, &originals));
}

/// The average of the unit normals around each vertex.
fn vertex_normals(surface: &Surface) -> Vec<DVec3> {
    let mut sums = vec![glam::DVec4::ZERO; surface.positions.len()];
    for (face, vertices) in surface.faces.iter().enumerate() {
        vertices
            .iter()
            .for_each(|&vertex| sums[vertex as usize] += surface.normal(face).normalize_or_zero().extend(1.0));
    }
    sums.into_iter().map(|sum| sum.truncate() / sum.w).collect()
}

/// A vertex amid the given ones, lifted off a corner's face.
fn add_centre(surface: &mut Surface, corner: u32, among: &[u32], lift: f64) -> u32 {
    let centre = among.iter().map(|&vertex| surface.point(vertex)).sum::<DVec3>() / among.len() as f64;
    surface.add_vertex(centre + surface.normal(corner as usize / 3).normalize_or_zero() * lift, among[0])
}

/// Moves the far end of a corner's edge to `vertex`, and returns the first corner of a face that takes over the rest.
fn shorten(surface: &mut Surface, corner: u32, vertex: u32) -> u32 {
    let added = surface.add_face([surface.vertex(corner), vertex, surface.edge(corner)[1]]);
    surface.faces.as_flattened_mut()[previous(corner) as usize] = vertex;
    surface.join(added + 1, surface.opposite(next(corner)));
    surface.join(added + 2, next(corner));
    added
}

fn split_edge(surface: &mut Surface, corner: u32, lift: f64) {
    let (opposite, vertex) = (surface.opposite(corner), add_centre(surface, corner, &surface.edge(corner), lift));
    let (near, far) = (shorten(surface, corner, vertex), shorten(surface, opposite, vertex));
    surface.join(corner, far);
    surface.join(opposite, near);
}

fn split_face(surface: &mut Surface, corner: u32, lift: f64) {
    let ([from, to], opposite) = (surface.edge(corner), surface.opposite(corner));
    let vertex = add_centre(surface, corner, &[from, to, surface.vertex(corner)], lift);
    let (second, third) = (shorten(surface, corner, vertex), surface.add_face([vertex, from, to]));
    surface.join(third, opposite);
    surface.join(third + 1, second);
    surface.join(third + 2, corner);
}

/// Moves vertices inward until no two are so close that welding by position would join them.
pub fn separate(surface: &mut Surface, thickness: f32) {
    let largest = surface.positions.iter().flatten().fold(0.0f32, |largest, value| largest.max(value.abs()));
    let gap = f64::from((thickness / 8.0).max(4.0 * f32::EPSILON * largest).max(f32::MIN_POSITIVE));
    let mut taken = HashSet::<I64Vec3, RandomState>::default();
    for (vertex, normal) in vertex_normals(surface).into_iter().enumerate() {
        let (mut point, step) = (surface.point(vertex as u32), -normal.normalize_or(DVec3::Y) * gap);
        let cell = |point: DVec3| (point / gap).floor().as_i64vec3();
        while (0..27).any(|k| taken.contains(&(cell(point) + I64Vec3::new(k % 3, k / 3 % 3, k / 9) - 1))) {
            point += step;
        }
        taken.insert(cell(point));
        surface.positions[vertex] = point.as_vec3().into();
    }
}
