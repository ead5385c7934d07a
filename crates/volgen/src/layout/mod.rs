//! The four ways to lay out one closed topology.

mod adjacency;
mod edges;
mod flat;
mod hull;
mod laid_out;
mod quads;
mod shadow_mesh;

use crate::topology::Topology;
use crate::{Mesh, Rig};
use laid_out::LaidOut;
pub use shadow_mesh::{Extrusion, Layout, ShadowMesh};

pub(crate) fn lay_out(topology: Topology, rig: &Rig, layout: Layout) -> ShadowMesh {
    let (faces, repairs) = (topology.face_count(), topology.repairs);
    let LaidOut { positions, sources, triangles, extrusion } = match layout {
        Layout::Quads => quads::lay_out(topology.into_closed(), rig.is_rigid()),
        Layout::Adjacency => adjacency::lay_out(topology),
        Layout::Edges => edges::lay_out(topology),
        Layout::Hull => hull::lay_out(topology),
    };
    let mesh = Mesh { rig: rig.select(&sources), ..Mesh::new(positions, triangles.into_flattened()) };
    ShadowMesh { mesh, extrusion, sources, faces, repairs }
}
