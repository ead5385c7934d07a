//! From a triangle soup to closed, outward-facing surfaces: weld, pair, orient, close.
//!
//! Connectivity is a corner table (Rossignac's): corner `3f + k` is the `k`th corner of face `f`, and it names the
//! half-edge across from it, which runs from its next corner to its previous one.

mod close;
mod junction;
mod orient;
mod pair;
mod patch;
mod prune;
mod region;
mod seam;
mod tangle;
mod weld;

use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::{Mesh, MeshError, Rig};
pub(crate) use pair::Irregular;

/// Each repair can expose another, but the result is exact after any number of rounds.
const MAX_REPAIR_ROUNDS: usize = 4;

/// What was found in a mesh and put right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Repairs {
    /// Vertices joined to an identical one.
    pub welded_vertices: usize,
    /// Boundary vertices joined to one that differed by rounding.
    pub rounded_vertices: usize,
    /// Faces dropped because they have no area.
    pub degenerate_faces: usize,
    /// Faces dropped because they repeat another.
    pub duplicate_faces: usize,
    /// Faces whose winding was reversed.
    pub turned_faces: usize,
    /// Faces that were given a back side.
    pub back_faces: usize,
    /// Edges that had one face.
    pub open_edges: usize,
    /// Edges whose two faces disagreed on their winding.
    pub flipped_edges: usize,
    /// Edges that had three faces or more.
    pub non_manifold_edges: usize,
}

impl std::ops::AddAssign for Repairs {
    fn add_assign(&mut self, other: Self) {
        self.welded_vertices += other.welded_vertices;
        self.rounded_vertices += other.rounded_vertices;
        self.degenerate_faces += other.degenerate_faces;
        self.duplicate_faces += other.duplicate_faces;
        self.turned_faces += other.turned_faces;
        self.back_faces += other.back_faces;
        self.open_edges += other.open_edges;
        self.flipped_edges += other.flipped_edges;
        self.non_manifold_edges += other.non_manifold_edges;
    }
}

/// Welded faces and their neighbours.
#[derive(Clone, Default)]
pub(crate) struct Surface {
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
        let regions = region::Regions::grow(&self.opposites);
        (regions.of_face, regions.count)
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let opposites = self.opposites.as_flattened_mut();
        opposites[a as usize] = b;
        opposites[b as usize] = a;
    }
}

pub(crate) fn next(corner: u32) -> u32 {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}

pub(crate) fn previous(corner: u32) -> u32 {
    if corner.is_multiple_of(3) { corner + 2 } else { corner - 1 }
}

/// An oriented surface. Faces that are not listed as two-sided form closed, outward-facing solids.
#[derive(Clone)]
pub(crate) struct Topology {
    pub surface: Surface,
    /// The faces that need a back side, in ascending order. They neighbour only each other.
    pub two_sided: Vec<u32>,
    pub repairs: Repairs,
}

impl Topology {
    pub fn new(mesh: &Mesh) -> Result<Self, MeshError> {
        let (surface, irregular, repairs) = connect(mesh)?;
        Ok(Self::from_connected(surface, &irregular, repairs, &mesh.rig))
    }

    /// The number of faces, back sides included.
    pub fn face_count(&self) -> usize {
        self.surface.faces.len() + self.two_sided.len()
    }

    pub fn from_connected(mut surface: Surface, irregular: &Irregular, mut repairs: Repairs, rig: &Rig) -> Self {
        let two_sided = orient::orient(&mut surface, irregular, rig, &mut repairs);
        Self { surface, two_sided, repairs }
    }
}

/// Welds a mesh, drops the faces that add nothing, and pairs the edges that have two agreeing faces.
pub(crate) fn connect(mesh: &Mesh) -> Result<(Surface, Irregular, Repairs), MeshError> {
    let mut surface = weld::weld(mesh)?;
    let mut repairs = Repairs {
        welded_vertices: mesh.positions.len() - surface.positions.len(),
        degenerate_faces: mesh.faces().len() - surface.faces.len(),
        ..Repairs::default()
    };
    let mut irregular = pair::pair(&mut surface);
    let mut seams_may_remain = true;
    for _ in 0..MAX_REPAIR_ROUNDS {
        let duplicates = prune::duplicates(&surface, &irregular);
        let rounded = if seams_may_remain { seam::find(&surface, &irregular.borders, &mesh.rig) } else { Vec::new() };
        // A pose can give a flat face area, and a closing seam can make it part of a solid.
        let keep_slivers = !mesh.rig.is_rigid() || !rounded.is_empty();
        let slivers = if keep_slivers { Vec::new() } else { prune::border_slivers(&surface, &irregular.borders) };
        if duplicates.is_empty() && rounded.is_empty() && slivers.is_empty() {
            break;
        }
        seams_may_remain = !duplicates.is_empty();
        let faces_before = surface.faces.len();
        seam::close(&mut surface, &rounded);
        prune::remove(&mut surface.faces, duplicates.iter().chain(&slivers));
        repairs.rounded_vertices += rounded.len();
        repairs.duplicate_faces += duplicates.len();
        repairs.degenerate_faces += faces_before - surface.faces.len() - duplicates.len();
        irregular = pair::pair(&mut surface);
    }
    repairs.open_edges = irregular.borders.len();
    repairs.flipped_edges = irregular.flipped.len();
    repairs.non_manifold_edges = irregular.junctions.len();
    Ok((surface, irregular, repairs))
}
