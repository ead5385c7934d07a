//! Finds what is wrong with a source mesh, and where.

use crate::topology::{Winding, connect, orient};
use crate::{Mesh, MeshError, Repairs};

/// The defects of a mesh once it is welded. Edges are pairs of the mesh's own vertex indices.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Defects {
    /// Edges with one face.
    pub open: Vec<[u32; 2]>,
    /// Edges whose two faces disagree on their winding.
    pub flipped: Vec<[u32; 2]>,
    /// Edges with three faces or more.
    pub non_manifold: Vec<[u32; 2]>,
    /// Triangles with no area.
    pub degenerate: Vec<[u32; 3]>,
    /// What baking would put right.
    pub repairs: Repairs,
}

/// Lists the defects of a mesh.
///
/// ```
/// let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
/// let defects = volgen::inspect(&volgen::Mesh::new(&positions[..], &[0, 1, 2][..]))?;
/// assert_eq!(defects.open.len(), 3);
/// # Ok::<(), volgen::MeshError>(())
/// ```
pub fn inspect(mesh: &Mesh) -> Result<Defects, MeshError> {
    let connected = connect(mesh)?;
    let (surface, irregular) = (&connected.surface, &connected.irregular);
    let edge = |corner: u32| surface.edge(corner).map(|vertex| surface.sources[vertex as usize]);
    Ok(Defects {
        open: irregular.borders.iter().map(|&corner| edge(corner)).collect(),
        flipped: irregular.flipped.iter().map(|corners| edge(corners[0])).collect(),
        non_manifold: irregular.junctions.iter().map(|corners| edge(corners[0])).collect(),
        degenerate: mesh.faces().iter().filter(|face| !mesh.has_area(face)).copied().collect(),
        repairs: orient(connected, &mesh.rig, Winding::Outward).repairs,
    })
}
