//! Gives each vertex a quadric that says how much moving it changes the model's shadow.
//!
//! A face counts by its area in the model, by how often it is drawn, and by how much light reaches it.

use glam::DVec3;

use super::Usage;
use super::light::Light;
use super::quadric::Quadric;
use crate::topology::Topology;

/// What a face that no light reaches still counts for.
const HIDDEN: f32 = 0.01;
/// A border counts like a strip of this share of its patch's girth.
const BORDER: f64 = 0.05;
/// Faces that meet at a cosine below this form a blade, whose edge is held like a border.
const BLADE: f64 = -0.7;

#[derive(Clone, Copy)]
struct Patch {
    area: f64,
    low: DVec3,
    high: DVec3,
    tally: [f32; 2],
}

/// The quadrics are about the first vertex, which keeps them precise far from the origin.
pub fn weigh(topology: &Topology, light: &Light, usage: &Usage) -> Vec<Quadric> {
    let surface = &topology.surface;
    let (patch_of, count) = surface.patches();
    let tally = |vertex: u32| light.tallies[surface.sources[vertex as usize] as usize];
    let mut patches = vec![Patch { area: 0.0, low: DVec3::MAX, high: DVec3::MIN, tally: [1.0, 0.5] }; count];
    for (face, vertices) in surface.faces.iter().enumerate() {
        let patch = &mut patches[patch_of[face] as usize];
        patch.area += surface.normal(face).length() / 2.0;
        for &vertex in vertices {
            (patch.low, patch.high) = (patch.low.min(surface.point(vertex)), patch.high.max(surface.point(vertex)));
            patch.tally = [0, 1].map(|column| patch.tally[column] + tally(vertex)[column]);
        }
    }

    let mut quadrics = vec![Quadric::default(); surface.positions.len()];
    for (face, vertices) in surface.faces.iter().enumerate() {
        let patch = patches[patch_of[face] as usize];
        let girth = (patch.area / patch.low.distance(patch.high)).max(usage.skin().into());
        // A few samples say little, so the patch's average counts as some more.
        let [samples, beams] = [0, 1].map(|column| vertices.iter().map(|&vertex| tally(vertex)[column]).sum::<f32>());
        let exposure = HIDDEN + (beams + 8.0 * patch.tally[1] / patch.tally[0]) / (samples + 8.0);
        let weight = f64::from(exposure) * usage.copies as f64 * f64::from(usage.scale).powi(4);

        let (normal, double_area) = surface.normal(face).normalize_and_length();
        let mut add = |vertices: &[u32], normal: DVec3, area: f64| {
            let plane = Quadric::plane(normal, surface.point(vertices[0]) - surface.point(0), weight * area);
            vertices.iter().for_each(|&vertex| quadrics[vertex as usize] = quadrics[vertex as usize] + plane);
        };
        if double_area == 0.0 {
            continue;
        }
        add(vertices, normal, double_area / 6.0);
        for corner in 3 * face as u32..3 * face as u32 + 3 {
            let (opposite, edge) = (surface.opposite(corner), surface.edge(corner));
            let folds = || {
                surface.edge(opposite) != edge
                    && surface.normal(opposite as usize / 3).normalize_or_zero().dot(normal) < BLADE
            };
            if opposite == corner || folds() {
                let (along, length) = (surface.point(edge[1]) - surface.point(edge[0])).normalize_and_length();
                add(&edge, along.cross(normal), length * girth * BORDER);
            }
        }
    }
    quadrics
}
