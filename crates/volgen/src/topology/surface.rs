//! Faces and their neighbours, as a corner table (Rossignac's).
//!
//! Corner `3f + k` is the `k`th corner of face `f`. It names the half-edge across from it, which runs from its next
//! corner to its previous one.

use glam::{DVec3, Vec3};

use super::region::Regions;

/// Welded faces and their neighbours.
#[derive(Clone, Default)]
pub struct Surface {
    pub positions: Vec<[f32; 3]>,
    /// The input vertex behind each position.
    pub sources: Vec<u32>,
    pub faces: Vec<[u32; 3]>,
    /// For each corner, the corner that faces it across its edge; itself where there is none.
    pub opposites: Vec<[u32; 3]>,
    /// The longest side of the bounding box.
    pub size: f32,
}

impl Surface {
    pub fn vertex(&self, corner: u32) -> u32 {
        self.faces.as_flattened()[corner as usize]
    }

    pub fn opposite(&self, corner: u32) -> u32 {
        self.opposites.as_flattened()[corner as usize]
    }

    /// The vertices that a corner's half-edge runs from and to.
    pub fn edge(&self, corner: u32) -> [u32; 2] {
        [self.vertex(next(corner)), self.vertex(previous(corner))]
    }

    /// The next corner at the same vertex, across the edge that leads to it.
    pub fn around(&self, corner: u32) -> u32 {
        next(self.opposite(next(corner)))
    }

    pub fn point(&self, vertex: u32) -> DVec3 {
        Vec3::from(self.positions[vertex as usize]).as_dvec3()
    }

    /// A face's normal, twice as long as its area.
    pub fn normal(&self, face: usize) -> DVec3 {
        let [a, b, c] = self.faces[face];
        (self.point(b) - self.point(a)).cross(self.point(c) - self.point(a))
    }

    /// For each face, the number of the set that paired edges connect it to; and how many sets there are.
    pub fn patches(&self) -> (Vec<u32>, usize) {
        let regions = Regions::grow(&self.opposites);
        (regions.of_face, regions.count)
    }

    /// Adds a vertex that deforms as `like` does, and returns its number.
    pub fn add_vertex(&mut self, point: DVec3, like: u32) -> u32 {
        self.positions.push(point.as_vec3().into());
        self.sources.push(self.sources[like as usize]);
        self.positions.len() as u32 - 1
    }

    /// Adds a face that is yet to be joined, and returns its first corner.
    pub fn add_face(&mut self, vertices: [u32; 3]) -> u32 {
        self.faces.push(vertices);
        self.opposites.push([0; 3]);
        3 * (self.faces.len() as u32 - 1)
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let opposites = self.opposites.as_flattened_mut();
        opposites[a as usize] = b;
        opposites[b as usize] = a;
    }
}

pub fn next(corner: u32) -> u32 {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}

pub fn previous(corner: u32) -> u32 {
    if corner.is_multiple_of(3) { corner + 2 } else { corner - 1 }
}

/// Where a corner goes when the last two of its face are swapped.
pub fn reversed(corner: u32) -> u32 {
    corner / 3 * 3 + (3 - corner % 3) % 3
}
