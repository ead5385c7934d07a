//! The meshes that are timed.

use std::path::{Path, PathBuf};

use glam::{Vec3, vec3};
use volgen::scene::SceneMesh;
use volgen::{Detail, Gltf, Mesh};
use volgen_tools::figure::skinned;
use volgen_tools::shapes::{Edit, Shape, fan, spray, torus};

/// A name, and how to make a mesh of about so many triangles.
pub type Kind = (&'static str, fn(usize) -> Shape);

pub const USUAL: [Kind; 5] = [
    ("closed", torus),
    ("holed", holed),
    ("unindexed", |triangles| torus(triangles).unindexed()),
    ("shuffled", |triangles| torus(triangles).with_faces(|faces| fastrand::Rng::with_seed(1).shuffle(faces))),
    ("small parts", small_parts),
];

pub const HOSTILE: [Kind; 3] = [
    ("one fan", fan),
    ("one shared edge", |triangles| spray(triangles, 2)),
    ("loose triangles", |triangles| spray(triangles, 0)),
];

pub const DEFORMING: [Kind; 2] =
    [("skinned", |triangles| skinned(torus(triangles), [0, 1], |p| p.x + 0.5)), ("morphed", morphed)];

fn holed(triangles: usize) -> Shape {
    let mut rng = fastrand::Rng::with_seed(1);
    torus(triangles).with_faces(|faces| faces.retain(|_| rng.usize(..100) > 0))
}

fn small_parts(triangles: usize) -> Shape {
    let place = |k: usize| 3.0 * vec3((k % 50) as f32, (k / 50 % 50) as f32, (k / 2500) as f32);
    Mesh::concat((0..triangles / 100).map(|k| torus(100).placed(Vec3::ONE, place(k))))
}

fn morphed(triangles: usize) -> Shape {
    let mut shape = torus(triangles);
    let target =
        |k: u8| shape.positions.iter().map(|&[x, _, z]| [0.0, 0.1 * (x * f32::from(k) + z).sin(), 0.0]).collect();
    shape.rig.morphs = (1..5).map(target).collect();
    shape
}

/// The meshes of a file, each with its primitives joined and without its rig. None if it cannot be read.
pub fn meshes(path: &Path) -> Option<Vec<Shape>> {
    let scene = Gltf::open(path).ok()?.scene(Detail::Shape).ok()?.into_owned();
    let joined = scene.meshes.iter().map(SceneMesh::joined);
    Some(joined.map(|mesh| Mesh::new(mesh.positions, mesh.indices)).collect())
}

pub fn triangles_in(path: &Path) -> usize {
    meshes(path).into_iter().flatten().map(|mesh| mesh.faces().len()).sum()
}

/// So many of the files with the most triangles, largest first.
pub fn largest(files: &[PathBuf], count: usize) -> Vec<PathBuf> {
    let mut files = files.to_vec();
    files.sort_by_cached_key(|path| std::cmp::Reverse(triangles_in(path)));
    files.truncate(count);
    files
}
