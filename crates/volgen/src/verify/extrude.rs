//! What a renderer does with each layout: the triangles of the shadow volume.

use glam::{DMat3, DVec3, Vec3};

use super::Light;
use super::balance::{Odd, odd_edges};
use super::faces::{edges, neighbours, places};
use super::triangles::normal;
use crate::Extrusion;
use crate::scene::{Draw, Primitive};

/// The volume of one draw, whose vertices lie at `near`. It reaches `length` past them.
pub fn volume(primitive: &Primitive, draw: &Draw, near: &[DVec3], light: Light, length: f64) -> Vec<[DVec3; 3]> {
    let mesh = &primitive.mesh;
    let sign = if draw.is_mirrored() { -1.0 } else { 1.0 };
    let extruded = |&point: &DVec3| point - light.from(point).normalize_or_zero() * length;
    let far: Vec<DVec3> = near.iter().map(extruded).collect();
    // Sorting the corners gives a face the same answer from each of its edges, and its back side the other answer.
    let faces_light = |[a, b, c]: [u32; 3]| {
        let mut sorted = [a, b, c];
        sorted.sort_unstable();
        let corners = sorted.map(|vertex| near[vertex as usize]);
        (sign * normal(corners).dot(light.from(corners[0])) > 0.0) ^ (a > b) ^ (b > c) ^ (a > c)
    };
    let cap = |face: [u32; 3]| [face.map(|v| near[v as usize]), [face[0], face[2], face[1]].map(|v| far[v as usize])];
    let side = |[from, to]: [u32; 2]| {
        let (a, b) = (from as usize, to as usize);
        [[near[b], near[a], far[a]], [near[b], far[a], far[b]]]
    };
    let lit_faces = || mesh.faces().iter().copied().filter(|&face| faces_light(face));

    match primitive.extrusion.as_ref().unwrap_or(&Extrusion::Hull) {
        Extrusion::Quads { normals } => {
            let DMat3 { x_axis: x, y_axis: y, z_axis: z } = DMat3::from_mat4(draw.matrix);
            let cofactor = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
            let plane = |vertex: usize| match (
                mesh.rig.is_rigid(),
                normals.get(vertex),
                near[vertex / 3 * 3..].first_chunk(),
            ) {
                (true, Some(&own), _) => cofactor * Vec3::from(own).as_dvec3(),
                (false, _, Some(&corners)) => normal(corners),
                _ => DVec3::ZERO,
            };
            let moved = |vertex: usize| {
                if sign * plane(vertex).dot(light.from(near[vertex])) > 0.0 { near[vertex] } else { far[vertex] }
            };
            let moved: Vec<DVec3> = (0..near.len()).map(moved).collect();
            mesh.faces().iter().map(|face| face.map(|vertex| moved[vertex as usize])).collect()
        }
        Extrusion::Adjacency { faces } => {
            let lit = faces.iter().filter(|face| faces_light([face[0], face[2], face[4]]));
            let silhouette = lit.flat_map(neighbours).filter(|&across| !faces_light(across));
            lit_faces().flat_map(cap).chain(silhouette.flat_map(|[to, from, _]| side([from, to]))).collect()
        }
        Extrusion::Edges { edges, doubled_edges, .. } => {
            let all = edges.iter().chain(&edges[edges.len() - doubled_edges..]);
            let silhouette = all.filter_map(|&[a, b, c, d]| match (faces_light([a, b, c]), faces_light([b, a, d])) {
                (true, false) => Some([a, b]),
                (false, true) => Some([b, a]),
                _ => None,
            });
            lit_faces().flat_map(cap).chain(silhouette.flat_map(side)).collect()
        }
        Extrusion::Hull => {
            let places = places(mesh);
            let lit: Vec<[u32; 3]> = lit_faces().map(|face| face.map(|vertex| places[vertex as usize])).collect();
            let rim = odd_edges(near.len(), lit.iter().flat_map(|&face| edges(face)));
            let silhouette = rim.into_iter().flat_map(|Odd { key: [low, high, _], net, .. }| {
                std::iter::repeat_n(if net > 0 { [low, high] } else { [high, low] }, net.unsigned_abs() as usize)
            });
            lit_faces().flat_map(cap).chain(silhouette.flat_map(side)).collect()
        }
    }
}
