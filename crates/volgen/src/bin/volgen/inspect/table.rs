//! Findings, as text for people.

use comfy_table::{CellAlignment, ColumnConstraint, Row, Table, Width, presets};
use volgen::glam::Vec3;

use super::findings::{Inspection, Location, MeshInspection};

/// How many defects of each kind the table locates.
const SHOWN: usize = 3;
const NAME_WIDTH: u16 = 40;
const COLUMNS: [&str; 8] =
    ["mesh", "triangles", "open edges", "flipped edges", "non-manifold", "degenerate", "faces to turn", "shadow faces"];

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

fn counts(meshes: &[MeshInspection]) -> Vec<String> {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(COLUMNS);
    let total = std::array::from_fn(|column| meshes.iter().map(|mesh| mesh.counts()[column]).sum());
    let rows = meshes.iter().map(|mesh| (label(mesh.index, &mesh.name), mesh.counts()));
    for (name, counts) in rows.chain([("total".into(), total)]) {
        let mut row = Row::from([name].into_iter().chain(counts.map(|count| count.to_string())));
        row.max_height(1);
        table.add_row(row);
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
        .set_constraints([ColumnConstraint::UpperBoundary(Width::Fixed(NAME_WIDTH))])
        .trim_fmt()
        .lines()
        .map(String::from)
        .collect()
}

pub fn lines(Inspection { meshes, shadow_bytes, .. }: &Inspection) -> Vec<String> {
    let mut lines = counts(meshes);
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
