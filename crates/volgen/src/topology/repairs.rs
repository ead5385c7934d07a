//! Counts of what baking puts right.

use serde::Serialize;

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
