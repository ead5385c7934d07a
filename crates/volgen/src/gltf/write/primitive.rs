//! Writes one shadow mesh as a glTF primitive.

use serde_json::{Value, json};

use super::GlbBuilder;
use crate::gltf::document::EXTENSION;
use crate::{Extrusion, ShadowMesh};

pub fn write(builder: &mut GlbBuilder, shadow: ShadowMesh) -> Value {
    let vertex_count = shadow.mesh.positions.len();
    let mut primitive = builder.primitive(shadow.mesh);
    let mut extension = json!({ "layout": shadow.extrusion.layout() });
    match shadow.extrusion {
        Extrusion::Quads { normals } => primitive["attributes"]["NORMAL"] = json!(builder.attribute(normals)),
        Extrusion::Adjacency { faces } => {
            extension["adjacency"] = json!(builder.indices(faces.into_flattened(), vertex_count))
        }
        Extrusion::Edges { edges, doubled_edges, back_faces } => {
            extension["edges"] = json!(builder.indices(edges.into_flattened(), vertex_count));
            extension["doubledEdges"] = json!(doubled_edges);
            extension["backFaces"] = json!(back_faces);
        }
        Extrusion::Hull => {}
    }
    primitive["material"] = json!(0);
    primitive["extensions"][EXTENSION] = extension;
    primitive
}
