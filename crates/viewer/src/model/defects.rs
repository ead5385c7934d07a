//! The source's faulty edges, as coloured lines.

use volgen::Mesh;
use volgen::scene::SceneMesh;

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const YELLOW: [f32; 3] = [1.0, 0.8, 0.0];
const MAGENTA: [f32; 3] = [1.0, 0.0, 1.0];

pub struct MeshDefects {
    /// All the primitives as one.
    pub mesh: Mesh<'static>,
    /// Both ends of each line in turn, with its colour.
    pub ends: Vec<(u32, [f32; 3])>,
}

impl MeshDefects {
    pub fn new(source: &SceneMesh<'static>) -> Self {
        let mesh = source.joined();
        let defects = volgen::inspect(&mesh).expect("a mesh that was read is valid");
        let kinds = [(defects.open, RED), (defects.flipped, YELLOW), (defects.non_manifold, MAGENTA)];
        let ends = kinds
            .into_iter()
            .flat_map(|(edges, color)| edges.into_flattened().into_iter().map(move |end| (end, color)));
        Self { mesh, ends: ends.collect() }
    }
}
