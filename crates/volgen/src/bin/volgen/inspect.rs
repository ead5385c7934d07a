//! `volgen inspect`.

use rayon::prelude::*;
use serde::Serialize;
use volgen::glam::{DVec3, Vec3};
use volgen::scene::{Moment, Pose, Scene};
use volgen::{Alpha, Cause, Detail, Mesh, MeshReport, Options, Repairs};

use crate::args::Inspect;
use crate::failure::Failure;
use crate::output;

/// How many defects of each kind the table locates.
const SHOWN: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Inspection {
    version: u32,
    meshes: Vec<MeshInspection>,
    /// The size of the shadow file in the `quads` layout.
    shadow_bytes: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MeshInspection {
    index: usize,
    name: Option<String>,
    nodes: Vec<NodeName>,
    triangles: usize,
    open_edges: Vec<Location>,
    flipped_edges: Vec<Location>,
    non_manifold_edges: Vec<Location>,
    degenerate_faces: Vec<Location>,
    repairs: Repairs,
    shadow_faces: usize,
    shadow_triangles: usize,
}

#[derive(Serialize)]
struct NodeName {
    index: usize,
    name: Option<String>,
}

/// The middle of an edge or a face: in the mesh's space, and in the world for the first node that shows it.
#[derive(Serialize)]
struct Location {
    position: [f32; 3],
    world: Option<[f32; 3]>,
}

pub fn run(args: &Inspect) -> Result<(), Failure> {
    let (source, refuse) = (args.reading.open(&args.input, None)?, |error| Failure::input(&args.input, error));
    let mut options = Options::default();
    options.casting = args.reading.casting.clone().into();
    let baked = match volgen::bake_gltf(&source, &options) {
        Err(error) if matches!(error.cause, Cause::Image(_) | Cause::Limit(_)) => {
            output::say(&format!("warning: {}: costs are for --alpha ignore: {error}", args.input.display()));
            options.casting.alpha = Alpha::Ignore;
            volgen::bake_gltf(&source, &options)
        }
        baked => baked,
    };
    let (baked, scene) = (baked.map_err(refuse)?, source.scene(Detail::Shape).map_err(refuse)?);
    let pose = scene.pose(Moment::Rest);
    let meshes: Result<_, volgen::MeshError> =
        baked.meshes.par_iter().map(|report| inspect_mesh(&scene, &pose, report)).collect();
    let inspection = Inspection {
        version: 1,
        meshes: meshes.map_err(|error| refuse(error.into()))?,
        shadow_bytes: baked.glb.size(),
    };
    if args.json { output::print(&output::json(&inspection)) } else { output::print_lines(&table(&inspection)) }
}

fn inspect_mesh(scene: &Scene, pose: &Pose, report: &MeshReport) -> Result<MeshInspection, volgen::MeshError> {
    let mesh = Mesh::concat(scene.meshes[report.index].primitives.iter().map(|primitive| primitive.mesh.clone()));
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

fn label(index: usize, name: &Option<String>) -> String {
    name.as_ref().map_or(index.to_string(), |name| format!("{index} \"{}\"", volgen::printable(name)))
}

impl MeshInspection {
    fn defects(&self) -> [(&str, &[Location]); 4] {
        [
            ("open", &self.open_edges),
            ("flipped", &self.flipped_edges),
            ("non-manifold", &self.non_manifold_edges),
            ("degenerate", &self.degenerate_faces),
        ]
    }

    fn counts(&self) -> [usize; 7] {
        let [open, flipped, non_manifold, degenerate] = self.defects().map(|(_, locations)| locations.len());
        [self.triangles, open, flipped, non_manifold, degenerate, self.repairs.turned_faces, self.shadow_faces]
    }
}

fn table(Inspection { meshes, shadow_bytes, .. }: &Inspection) -> Vec<String> {
    const COLUMNS: [&str; 7] =
        ["triangles", "open edges", "flipped edges", "non-manifold", "degenerate", "faces to turn", "shadow faces"];
    let width = meshes.iter().map(|mesh| label(mesh.index, &mesh.name).chars().count()).fold(5, usize::max).min(40);
    let row = |name: &str, counts: [usize; 7]| {
        format!(
            "{name:width$.width$}{}",
            counts.iter().zip(COLUMNS).map(|(count, title)| format!("  {count:>0$}", title.len())).collect::<String>()
        )
    };
    let mut lines = vec![format!("{:width$}  {}", "mesh", COLUMNS.join("  "))];
    lines.extend(meshes.iter().map(|mesh| row(&label(mesh.index, &mesh.name), mesh.counts())));
    lines.push(row("total", std::array::from_fn(|column| meshes.iter().map(|mesh| mesh.counts()[column]).sum())));

    for mesh in meshes.iter().filter(|mesh| mesh.defects().iter().any(|(_, locations)| !locations.is_empty())) {
        let node =
            mesh.nodes.first().map_or("no node".into(), |node| format!("node {}", label(node.index, &node.name)));
        lines.extend([String::new(), format!("mesh {}, on {node}:", label(mesh.index, &mesh.name))]);
        for (kind, locations) in mesh.defects().into_iter().filter(|(_, locations)| !locations.is_empty()) {
            let spaced = locations.iter().step_by(locations.len().div_ceil(SHOWN));
            let places: Vec<String> =
                spaced.map(|own| format!("{:.3}", Vec3::from(own.world.unwrap_or(own.position)))).collect();
            lines.push(format!("  {kind}: {}, as at {}", locations.len(), places.join(" ")));
        }
    }
    let (backs, triangles) =
        meshes.iter().fold((0, 0), |(backs, all), mesh| (backs + mesh.repairs.back_faces, all + mesh.shadow_triangles));
    lines.extend([
        String::new(),
        format!(
            "The shadow file will have {triangles} triangles with its quads, in {} KiB.",
            shadow_bytes.div_ceil(1024)
        ),
    ]);
    lines.extend(
        (backs > 0).then(|| {
            format!("{backs} faces lie in open surfaces and cost double. Closing those saves their back sides.")
        }),
    );
    lines
}
