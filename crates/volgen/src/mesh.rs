//! The input to every geometry stage: triangles over plain arrays, and how they deform.

use std::borrow::Cow;

use glam::{DVec3, Vec3};

use crate::arrays;
use crate::rig::{Blend, Rig, blend};

/// An indexed triangle list. It may be open, flipped, non-manifold or unwelded.
///
/// Coordinates are right-handed, and a face is seen from the front when its corners run counter-clockwise.
#[derive(Clone, Debug, Default)]
pub struct Mesh<'a> {
    /// One position for each vertex.
    pub positions: Cow<'a, [[f32; 3]]>,
    /// Three vertex indices for each triangle.
    pub indices: Cow<'a, [u32]>,
    /// Skin influences and morph targets; empty for a rigid mesh.
    pub rig: Rig,
}

impl<'a> Mesh<'a> {
    /// A rigid mesh over borrowed or owned arrays.
    pub fn new(positions: impl Into<Cow<'a, [[f32; 3]]>>, indices: impl Into<Cow<'a, [u32]>>) -> Self {
        Self { positions: positions.into(), indices: indices.into(), rig: Rig::default() }
    }

    /// The indices, three at a time.
    pub fn faces(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    /// Joins meshes into one, without welding them.
    pub fn concat(meshes: impl IntoIterator<Item = Self>) -> Self {
        let mut meshes = meshes.into_iter();
        let mut whole = meshes.next().unwrap_or_default();
        for mesh in meshes {
            let base = whole.positions.len();
            whole.rig.append(base, &mesh.rig, mesh.positions.len());
            whole.positions.to_mut().extend_from_slice(&mesh.positions);
            whole.indices.to_mut().extend(mesh.indices.iter().map(|index| index + base as u32));
        }
        whole
    }

    /// For each vertex, the normals of its faces, summed by their areas and left at that length.
    #[doc(hidden)]
    pub fn vertex_normals(&self) -> Vec<[f32; 3]> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for face in self.faces() {
            let [a, b, c] = face.map(|vertex| Vec3::from(self.positions[vertex as usize]));
            face.iter().for_each(|&vertex| sums[vertex as usize] += (b - a).cross(c - a));
        }
        bytemuck::cast_vec(sums)
    }

    pub(crate) fn has_area(&self, face: &[u32; 3]) -> bool {
        let [a, b, c] = face.map(|vertex| Vec3::from(self.positions[vertex as usize]).as_dvec3());
        (b - a).cross(c - a) != DVec3::ZERO
    }

    /// Adds vertices that each lie at the given weights of three others.
    pub(crate) fn add_blends(&mut self, blends: &[Blend]) {
        self.rig.add_blends(blends);
        let positions = arrays::map(blends, |own| blend(&self.positions, own));
        self.positions.to_mut().extend(positions);
    }

    pub(crate) fn drop_unused_vertices(&mut self) {
        let used = compact(self.indices.to_mut(), self.positions.len());
        (self.positions, self.rig) = (arrays::gather(&self.positions, &used).into(), self.rig.select(&used));
    }
}

/// Renumbers `indices` in order of first use, and returns the old number of each new vertex.
pub(crate) fn compact(indices: &mut [u32], vertex_count: usize) -> Vec<u32> {
    let mut numbers = arrays::zeroed::<u32>(vertex_count);
    let mut used = Vec::with_capacity(vertex_count.min(indices.len()));
    for index in indices {
        let number = &mut numbers[*index as usize];
        if *number == 0 {
            used.push(*index);
            *number = used.len() as u32;
        }
        *index = *number - 1;
    }
    used
}
