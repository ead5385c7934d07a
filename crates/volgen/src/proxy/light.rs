//! Samples where light reaches a mesh: the rays that leave its surface and hit nothing.

use fastrand::Rng;
use glam::Vec3A;
use rayon::prelude::*;

use super::Usage;
use super::tracer::Tracer;
use crate::topology::Topology;

/// Samples for each face of the budget. Its first few hundred faces are large, and get more.
const SAMPLES_PER_FACE: usize = 22;
const EXTRA_SAMPLES: usize = 400;
const FIRST_FACES: usize = 400;
const LINES_PER_TASK: usize = 1024;
/// Light that grazes a surface by more than this cosine hardly lights it.
const GRAZING: f32 = 0.15;
/// The share of its lift that takes a beam clear of its own face.
const FOOTHOLD: f32 = 0.02;

/// A ray that escapes. It starts a skin's depth off the surface.
#[derive(Clone, Copy)]
pub struct Beam {
    pub origin: Vec3A,
    pub direction: Vec3A,
    pub face: u32,
    pub from_back: bool,
    /// Lifting took it through another face, as beside an edge. It does not show that light reaches its own.
    pub has_slipped: bool,
    /// It leaves a sheet, and light reaches the other side along the same line.
    pub is_two_way: bool,
}

pub struct Light {
    /// For each pose, the source and its beams.
    pub poses: Vec<(Tracer, Vec<Beam>)>,
    /// For each source vertex: the samples on its faces, and the beams that left them.
    pub tallies: Vec<[f32; 2]>,
    /// The area of the model that one sample stands for, over all copies and poses.
    pub sample_area: f32,
}

impl Light {
    /// `share` is this mesh's part of the whole model's samples, and `area` that of one copy.
    pub fn new(
        Topology { surface, two_sided, .. }: &Topology,
        usage: &Usage,
        budget: usize,
        share: f32,
        area: f32,
    ) -> Self {
        let poses = usage.poses.len().max(1);
        let total =
            ((EXTRA_SAMPLES * budget.min(FIRST_FACES) + SAMPLES_PER_FACE * budget) as f32 * share) as usize + 64;
        let per_pose = total / poses.isqrt();
        let mut tallies = vec![[0.0; 2]; surface.sources.iter().max().map_or(0, |&last| last as usize + 1)];
        let sample_pose = |pose: usize| {
            let points = usage.posed(surface, pose);
            let tracer = Tracer::new(&points, &surface.faces);
            let faces = spread(&points, &surface.faces, per_pose, pose);
            let clear = |ways: [Beam; 2]| {
                let (tracer, is_sheet) = (&tracer, two_sided.binary_search(&ways[0].face).is_ok());
                let foot = ways[0].origin.midpoint(ways[1].origin);
                let slipped = move |beam: &Beam| {
                    is_sheet && !tracer.is_clear_between(foot.lerp(beam.origin, FOOTHOLD), beam.origin)
                };
                let escapes =
                    ways.map(|beam| (is_sheet || !beam.from_back) && tracer.is_clear(beam.origin, beam.direction));
                let escaping = ways.into_iter().filter(move |beam| escapes[usize::from(beam.from_back)]);
                escaping.map(move |beam| Beam { has_slipped: slipped(&beam), is_two_way: escapes == [true; 2], ..beam })
            };
            let beams: Vec<Beam> =
                lines(&points, &surface.faces, &faces, usage.skin(), pose).flat_map_iter(clear).collect();
            for (face, column) in faces.iter().map(|&face| (face, 0)).chain(beams.iter().map(|beam| (beam.face, 1))) {
                surface.faces[face as usize]
                    .iter()
                    .for_each(|&vertex| tallies[surface.sources[vertex as usize] as usize][column] += 1.0);
            }
            (tracer, beams)
        };
        let sample_area = area * usage.copies as f32 / (per_pose * poses) as f32;
        Self { poses: (0..poses).map(sample_pose).collect(), tallies, sample_area }
    }
}

/// Beams that pass through a proxy and miss the source altogether. Their shadows would fall on other meshes.
pub fn stray_beams(
    source: &Tracer,
    points: &[Vec3A],
    faces: &[[u32; 3]],
    count: usize,
    skin: f32,
    seed: usize,
) -> Vec<Beam> {
    let picked = spread(points, faces, count, seed);
    let misses = |ways: &[Beam; 2]| {
        ways.iter().rev().all(|beam| source.is_clear(ways[0].origin.midpoint(ways[1].origin), beam.direction))
    };
    lines(points, faces, &picked, skin, seed)
        .filter(misses)
        .map(|[front, back]| Beam { direction: front.direction, ..back })
        .collect()
}

/// One random line through each picked face.
fn lines(
    points: &[Vec3A],
    faces: &[[u32; 3]],
    picked: &[u32],
    skin: f32,
    seed: usize,
) -> impl ParallelIterator<Item = [Beam; 2]> {
    picked.par_chunks(LINES_PER_TASK).enumerate().flat_map_iter(move |(task, picked)| {
        let mut rng = Rng::with_seed((task as u64) << 32 | seed as u64);
        picked
            .iter()
            .map(move |&face| line(faces[face as usize].map(|vertex| points[vertex as usize]), face, skin, &mut rng))
    })
}

/// About `count` faces, in order, each as often as its area earns.
fn spread(points: &[Vec3A], faces: &[[u32; 3]], count: usize, seed: usize) -> Vec<u32> {
    let area = |face: &[u32; 3]| {
        let [a, b, c] = face.map(|vertex| points[vertex as usize].as_dvec3());
        Some((b - a).cross(c - a).length()).filter(|area| area.is_finite()).unwrap_or_default()
    };
    let (step, mut owed) = (faces.iter().map(area).sum::<f64>() / count as f64, Rng::with_seed(seed as u64).f64());
    let repeats = (0..).zip(faces).flat_map(|(index, face)| {
        owed += area(face) / step.max(f64::MIN_POSITIVE);
        let whole = owed as usize;
        owed -= whole as f64;
        std::iter::repeat_n(index, whole)
    });
    repeats.collect()
}

/// From a random point of a triangle, the two ways along a random line.
fn line([a, b, c]: [Vec3A; 3], face: u32, skin: f32, rng: &mut Rng) -> [Beam; 2] {
    let normal = (b - a).as_dvec3().cross((c - a).as_dvec3()).normalize_or(glam::DVec3::Z).as_vec3a();
    let point = a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt());
    let candidates = std::iter::repeat_with(|| Vec3A::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0);
    let mut directions = candidates.filter(|vector| vector.length_squared() < 1.0).filter_map(Vec3A::try_normalize);
    let direction = directions.find(|direction| direction.dot(normal) > GRAZING).unwrap_or(normal);
    [1.0, -1.0].map(|sign| Beam {
        origin: point + (normal + direction) * skin * sign,
        direction: direction * sign,
        face,
        from_back: sign < 0.0,
        has_slipped: false,
        is_two_way: false,
    })
}
