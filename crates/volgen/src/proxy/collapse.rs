//! Collapses edges, cheapest first over all the parts of a model, which shares the budget among them.
//!
//! Any edge may collapse: the faces on it go, and their neighbours are joined across the gap. So solids stay closed
//! while small holes, handles and parts vanish. Work goes in passes that each touch a vertex at most once.

use glam::DVec3;
use rayon::prelude::*;

use super::Usage;
use super::quadric::Quadric;
use crate::arrays::BLOCK;
use crate::mesh::compact;
use crate::topology::{Surface, Topology};
use crate::{Repairs, arrays};

/// A pass tries this share of the edges, so that it keeps close to their true order.
const PASS_SHARE: usize = 8;
/// A face may not turn by more than this cosine, unless nothing else is left.
const MAX_TURN: f64 = 0.2;
/// How much a difference in how two vertices deform counts, against a distance from a plane.
const DEFORMATION: f64 = 0.1;
const GONE: [u32; 3] = [u32::MAX; 3];

/// One part, on its way down.
pub struct Shrinking {
    surface: Surface,
    is_sheet: Vec<bool>,
    quadrics: Vec<Quadric>,
    /// What the quadrics are about.
    origin: DVec3,
    /// The faces around each vertex at the start of a pass: where each list starts, and the lists.
    starts: Vec<u32>,
    around: Vec<u32>,
    touched: Vec<bool>,
}

/// Collapses until at most `goal` faces are left, back sides included, or no more can go. Returns how many are.
pub fn collapse(parts: &mut [Shrinking], usages: &[&Usage], goal: usize) -> usize {
    let mut faces: usize =
        parts.iter().map(|part| part.is_sheet.len() + part.is_sheet.iter().filter(|&&is| is).count()).sum();
    let mut may_turn = false;
    while faces > goal {
        parts.par_iter_mut().for_each(Shrinking::start_pass);
        let edges = parts.par_iter().zip(usages).enumerate().flat_map(|(index, (part, usage))| {
            let corners = (0..3 * part.surface.faces.len() as u32).into_par_iter().with_min_len(BLOCK);
            corners.filter(|&corner| corner <= part.surface.opposite(corner)).map(move |corner| {
                let edge = part.surface.edge(corner);
                let cost = part.plan(edge, usage).0 / if part.is_sheet[corner as usize / 3] { 2.0 } else { 1.0 };
                ((cost as f32).to_bits(), index as u32, edge)
            })
        });
        let mut edges: Vec<(u32, u32, [u32; 2])> = edges.collect();
        let (before, mut tries) = (faces, (edges.len() / PASS_SHARE).min(2 * (faces - goal)).max(1));
        // Edges that are refused do not count as tries, so some more than those are put in order.
        let ordered = if may_turn { edges.len() } else { edges.len().min(3 * tries + 256) };
        if ordered < edges.len() {
            edges.select_nth_unstable(ordered);
        }
        edges[..ordered].par_sort_unstable();
        for &(_, index, edge) in &edges[..ordered] {
            let part = &mut parts[index as usize];
            let is_free = edge.iter().all(|&vertex| !part.touched[vertex as usize]);
            let removed =
                if is_free { part.try_collapse(edge, usages[index as usize], may_turn, faces) } else { Some(0) };
            faces -= removed.unwrap_or(0);
            tries -= usize::from(removed.is_some());
            if tries == 0 || faces <= goal {
                break;
            }
        }
        parts.par_iter_mut().for_each(Shrinking::sweep);
        if may_turn && faces == before {
            break;
        }
        may_turn = 200 * (before - faces) < before - goal || faces == before;
    }
    faces
}

impl Shrinking {
    pub fn new(quadrics: Vec<Quadric>, topology: Topology) -> Self {
        let (is_sheet, surface) = (topology.sheets(), topology.surface);
        let origin = if surface.positions.is_empty() { DVec3::ZERO } else { surface.point(0) };
        Self { surface, is_sheet, quadrics, origin, starts: Vec::new(), around: Vec::new(), touched: Vec::new() }
    }

    pub fn topology(&self) -> Topology {
        let two_sided = arrays::filter(self.is_sheet.len(), |face| self.is_sheet[face]);
        Topology { surface: self.surface.clone(), two_sided, repairs: Repairs::default() }
    }

    /// For the last few faces, which all lie on every edge and so cannot collapse. One of them is always enough.
    pub fn keep_largest_face(&mut self) {
        let area = |face: usize| self.surface.normal(face).length_squared();
        if let Some(face) = (0..self.is_sheet.len()).max_by(|&a, &b| area(a).total_cmp(&area(b))) {
            (self.surface.faces, self.surface.opposites, self.is_sheet) =
                (vec![self.surface.faces[face]], vec![[0, 1, 2]], vec![true]);
        }
    }

    fn start_pass(&mut self) {
        let vertices = self.surface.faces.as_flattened();
        self.touched = vec![false; self.surface.positions.len()];
        self.starts = vec![0; self.touched.len() + 1];
        vertices.iter().for_each(|&vertex| self.starts[vertex as usize] += 1);
        (1..self.starts.len()).for_each(|vertex| self.starts[vertex] += self.starts[vertex - 1]);
        self.around.resize(vertices.len(), 0);
        for (corner, &vertex) in (0..).zip(vertices) {
            self.starts[vertex as usize] -= 1;
            self.around[self.starts[vertex as usize] as usize] = corner / 3;
        }
    }

    /// Drops the faces and vertices that have gone.
    fn sweep(&mut self) {
        let surface = &mut self.surface;
        let kept = arrays::filter(surface.faces.len(), |face| surface.faces[face] != GONE);
        let mut numbers = vec![0; surface.faces.len()];
        (0..).zip(&kept).for_each(|(number, &face)| numbers[face as usize] = number);
        surface.opposites = arrays::map(&kept, |&face| {
            surface.opposites[face as usize].map(|corner| 3 * numbers[corner as usize / 3] + corner % 3)
        });
        (surface.faces, self.is_sheet) = (arrays::gather(&surface.faces, &kept), arrays::gather(&self.is_sheet, &kept));
        let used = compact(surface.faces.as_flattened_mut(), surface.positions.len());
        (surface.positions, surface.sources) =
            (arrays::gather(&surface.positions, &used), arrays::gather(&surface.sources, &used));
        self.quadrics = used.iter().map(|&vertex| self.quadrics[vertex as usize]).collect();
    }

    /// The cost of collapsing an edge, where its vertex goes, and the source whose rig that takes.
    fn plan(&self, [a, b]: [u32; 2], usage: &Usage) -> (f64, DVec3, u32) {
        let (surface, quadric) = (&self.surface, self.quadrics[a as usize] + self.quadrics[b as usize]);
        let (from, to) = (surface.point(a) - self.origin, surface.point(b) - self.origin);
        let middle = from.midpoint(to);
        let point = middle + (quadric.best_point(middle) - middle).clamp_length_max(from.distance(to));
        let [nearer, farther] =
            if point.distance_squared(from) <= point.distance_squared(to) { [a, b] } else { [b, a] }
                .map(|v| surface.sources[v as usize]);
        let placed = (point + self.origin).as_vec3a();
        let parting = |pose: usize| {
            usage
                .transform(pose, nearer)
                .transform_point3a(placed)
                .distance_squared(usage.transform(pose, farther).transform_point3a(placed))
        };
        let parting = f64::from((0..usage.poses.len()).map(parting).sum::<f32>()) / usage.poses.len().max(1) as f64;
        // The last term has short edges go first within flat regions.
        let drift = DEFORMATION * parting + 1e-9 * from.distance_squared(to);
        (quadric.error(point) + quadric.weight() * drift, point + self.origin, nearer)
    }

    /// Returns how many faces went; none if that would turn a face over or leave none of the `total`.
    fn try_collapse(&mut self, [a, b]: [u32; 2], usage: &Usage, may_turn: bool, total: usize) -> Option<usize> {
        let (_, point, source) = self.plan([a, b], usage);
        let Self { surface, starts, around, is_sheet, .. } = self;
        let of = |vertex: u32| {
            around[starts[vertex as usize] as usize..starts[vertex as usize + 1] as usize]
                .iter()
                .map(|&face| face as usize)
        };
        let has = |surface: &Surface, face: usize, vertex: u32| surface.faces[face].contains(&vertex);
        let turns = |face: usize| {
            let [x, y, z] = surface.faces[face]
                .map(|vertex| if vertex == a || vertex == b { point } else { surface.point(vertex) });
            let (before, after) = (surface.normal(face), (y - x).cross(z - x));
            before.dot(after) < MAX_TURN * (before.length_squared() * after.length_squared()).sqrt()
        };
        let removed: usize =
            of(a).filter(|&face| has(surface, face, b)).map(|face| 1 + usize::from(is_sheet[face])).sum();
        if removed == total
            || !may_turn && of(a).chain(of(b)).filter(|&face| has(surface, face, a) != has(surface, face, b)).any(turns)
        {
            return None;
        }
        for face in of(b) {
            if has(surface, face, a) {
                let [x, y] = [a, b].map(|vertex| {
                    3 * face as u32 + surface.faces[face].iter().take_while(|&&own| own != vertex).count() as u32
                });
                match (surface.opposite(x), surface.opposite(y)) {
                    (left, right) if left == x => surface.join(right, right),
                    (left, right) if right == y => surface.join(left, left),
                    (left, right) => surface.join(left, right),
                }
                surface.faces[face] = GONE;
            } else {
                surface.faces[face] = surface.faces[face].map(|vertex| if vertex == b { a } else { vertex });
            }
        }
        (surface.positions[a as usize], surface.sources[a as usize]) = (point.as_vec3().into(), source);
        self.quadrics[a as usize] = self.quadrics[a as usize] + self.quadrics[b as usize];
        (self.touched[a as usize], self.touched[b as usize]) = (true, true);
        Some(removed)
    }
}
