//! What `inspect` finds, in the shape of its JSON.

use serde::Serialize;
use volgen::glam::{DVec3, Vec3};
use volgen::scene::{Pose, Scene};
use volgen::{MeshReport, Repairs};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub version: u32,
    pub meshes: Vec<MeshInspection>,
    /// The size of the shadow file in the `quads` layout.
    pub shadow_bytes: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MeshInspection {
    pub index: usize,
    pub name: Option<String>,
    pub nodes: Vec<NodeName>,
    pub triangles: usize,
    pub open_edges: Vec<Location>,
    pub flipped_edges: Vec<Location>,
    pub non_manifold_edges: Vec<Location>,
    pub degenerate_faces: Vec<Location>,
    pub repairs: Repairs,
    pub shadow_faces: usize,
    pub shadow_triangles: usize,
}

#[derive(Serialize)]
pub struct NodeName {
    pub index: usize,
    pub name: Option<String>,
}

/// The middle of an edge or a face: in the mesh's space, and in the world for the first node that shows it.
#[derive(Serialize)]
pub struct Location {
    pub position: [f32; 3],
    pub world: Option<[f32; 3]>,
}

pub fn inspect_mesh(scene: &Scene, pose: &Pose, report: &MeshReport) -> Result<MeshInspection, volgen::MeshError> {
    let mesh = scene.meshes[report.index].joined();
    let (defects, draw) = (volgen::inspect(&mesh)?, pose.draws.iter().find(|draw| draw.mesh == report.index));
    let locate = |vertices: &[u32]| {
        let middle = |place: &dyn Fn(usize) -> DVec3| {
            (vertices.iter().map(|&vertex| place(vertex as usize)).sum::<DVec3>() / vertices.len() as f64)
                .as_vec3()
                .into()
        };
        Location {
            position: middle(&|vertex| Vec3::from(mesh.positions[vertex]).into()),
            world: draw.map(|draw| middle(&|vertex| pose.position(draw, &mesh, vertex))),
        }
    };
    let edges = |edges: &[[u32; 2]]| edges.iter().map(|edge| locate(edge)).collect();
    let nodes = scene.nodes.iter().enumerate().filter(|(_, node)| node.mesh == Some(report.index));
    let mut nodes: Vec<NodeName> = nodes.map(|(index, node)| NodeName { index, name: node.name.clone() }).collect();
    nodes.sort_by_key(|node| draw.is_none_or(|draw| draw.node != node.index));
    Ok(MeshInspection {
        index: report.index,
        name: report.name.clone(),
        nodes,
        triangles: mesh.faces().len(),
        open_edges: edges(&defects.open),
        flipped_edges: edges(&defects.flipped),
        non_manifold_edges: edges(&defects.non_manifold),
        degenerate_faces: defects.degenerate.iter().map(|face| locate(face)).collect(),
        repairs: defects.repairs,
        shadow_faces: report.faces,
        shadow_triangles: report.triangles,
    })
}
