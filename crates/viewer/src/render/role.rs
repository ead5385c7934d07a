//! What a set of meshes is on the GPU for.

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Has normals and paint, and ends with the ground.
    Visible,
    /// Has face normals.
    Quads,
    /// Has positions alone.
    Edges,
}
