//! What a renderer does with each layout: the triangles of the shadow volume.

use std::borrow::Cow;

use glam::{DMat3, DVec3, Vec3};

use super::Light;
use super::balance::{Odd, odd_edges};
use super::faces::{edges, neighbours, placed, places};
use super::triangles::normal;
use crate::scene::{Draw, Primitive};
use crate::{Extrusion, arrays};

/// One draw of a shadow mesh, under one light.
pub struct Caster<'a> {
    pub primitive: &'a Primitive<'a>,
    pub draw: &'a Draw,
    /// -1 if that is mirrored, and otherwise 1.
    pub sign: i32,
    /// Where its vertices lie.
    pub near: &'a [DVec3],
    pub light: Light,
    /// How far past them its volume reaches.
    pub length: f64,
}

impl Caster<'_> {
    /// The vertices and the triangles of its volume.
    pub fn volume(&self) -> (Vec<DVec3>, Cow<'_, [[u32; 3]]>) {
        let (mesh, far) = (&self.primitive.mesh, self.near.len() as u32);
        let extrusion = self.primitive.extrusion.as_ref().unwrap_or(&Extrusion::Hull);
        if let Extrusion::Quads { normals } = extrusion {
            return (self.extruded_by_planes(normals), mesh.faces().into());
        }
        let lit: Vec<[u32; 3]> = mesh.faces().iter().copied().filter(|&face| self.faces_light(face)).collect();
        let sides =
            self.silhouette(extrusion, &lit).into_iter().flat_map(|[a, b]| [[b, a, far + a], [b, far + a, far + b]]);
        let far_caps = lit.iter().map(|&[a, b, c]| [far + a, far + c, far + b]);
        let vertices = self.near.iter().copied().chain(self.near.iter().map(|&point| self.extruded(point)));
        (vertices.collect(), lit.iter().copied().chain(far_caps).chain(sides).collect())
    }

    fn extruded(&self, point: DVec3) -> DVec3 {
        point - self.light.from(point).normalize_or_zero() * self.length
    }

    fn is_lit(&self, plane: DVec3, point: DVec3) -> bool {
        f64::from(self.sign) * plane.dot(self.light.from(point)) > 0.0
    }

    /// Sorting the corners gives a face the same answer from each of its edges, and its back side the other answer.
    fn faces_light(&self, [a, b, c]: [u32; 3]) -> bool {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let corners = [self.near[low as usize], self.near[(a ^ b ^ c ^ low ^ high) as usize], self.near[high as usize]];
        self.is_lit(normal(corners), corners[0]) ^ (a > b) ^ (b > c) ^ (a > c)
    }

    fn extruded_by_planes(&self, normals: &[[f32; 3]]) -> Vec<DVec3> {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = DMat3::from_mat4(self.draw.matrix);
        let (cofactor, is_rigid) =
            (DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)), self.primitive.mesh.rig.is_rigid());
        let mut moved = arrays::zeroed(self.near.len());
        for (vertex, (moved, &point)) in moved.iter_mut().zip(self.near).enumerate() {
            let plane = match (is_rigid, normals.get(vertex), self.near[vertex / 3 * 3..].first_chunk()) {
                (true, Some(&own), _) => cofactor * Vec3::from(own).as_dvec3(),
                (false, _, Some(&corners)) => normal(corners),
                _ => DVec3::ZERO,
            };
            *moved = if self.is_lit(plane, point) { point } else { self.extruded(point) };
        }
        moved
    }

    /// The edges of the lit faces that have no lit neighbour.
    fn silhouette(&self, extrusion: &Extrusion, lit: &[[u32; 3]]) -> Vec<[u32; 2]> {
        match extrusion {
            Extrusion::Adjacency { faces } => {
                let around =
                    faces.iter().filter(|face| self.faces_light([face[0], face[2], face[4]])).flat_map(neighbours);
                around.filter(|&across| !self.faces_light(across)).map(|[to, from, _]| [from, to]).collect()
            }
            Extrusion::Edges { edges, doubled_edges, .. } => {
                let parting =
                    |&[a, b, c, d]: &[u32; 4]| match (self.faces_light([a, b, c]), self.faces_light([b, a, d])) {
                        (true, false) => Some([a, b]),
                        (false, true) => Some([b, a]),
                        _ => None,
                    };
                edges.iter().chain(&edges[edges.len() - doubled_edges..]).filter_map(parting).collect()
            }
            Extrusion::Quads { .. } | Extrusion::Hull => {
                let places = places(&self.primitive.mesh);
                let directed = lit.iter().flat_map(|&face| edges(placed(&places, face)));
                let repeated = |Odd { key: [low, high, _], net, .. }: Odd| {
                    std::iter::repeat_n(if net > 0 { [low, high] } else { [high, low] }, net.unsigned_abs() as usize)
                };
                odd_edges(places.len(), directed).into_iter().flat_map(repeated).collect()
            }
        }
    }
}
