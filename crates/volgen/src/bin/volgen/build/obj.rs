//! Writes a hull as Wavefront OBJ: the default scene at rest, in world space, one object for each drawn copy.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use volgen::cli::Failure;
use volgen::scene::{Moment, Scene};
use volgen::{Baked, Budget, Options};

/// A budget counts a shared mesh once, but here each copy is written. So it is lowered until all of them fit.
pub fn within_budget(
    input: &Path,
    options: &Options,
    bake: impl Fn(&Options) -> Result<Baked, Failure>,
) -> Result<Baked, Failure> {
    let (mut baked, mut options) = (bake(options)?, options.clone());
    let Some(Budget::Faces(limit)) = options.budget else { return Ok(baked) };
    loop {
        let drawn = faces(&baked.glb.to_scene().map_err(|error| Failure::refusal(input, error))?);
        if drawn <= limit {
            return Ok(baked);
        }
        let stored: usize = baked.meshes.iter().map(|mesh| mesh.faces).sum();
        options.budget = Some(Budget::Faces(stored * limit / drawn));
        let too_many =
            |_| Failure::input(input, format!("an OBJ file holds every copy of a mesh, and those need {drawn} faces"));
        baked = bake(&options).map_err(too_many)?;
    }
}

fn faces(scene: &Scene) -> usize {
    scene.pose(Moment::Rest).draws.iter().map(|draw| scene.primitive(draw).mesh.faces().len()).sum()
}

/// Returns the number of faces.
pub fn write(scene: &Scene, out: impl Write) -> io::Result<usize> {
    let (mut out, pose, mut first) = (BufWriter::new(out), scene.pose(Moment::Rest), 1);
    writeln!(out, "# A shadow hull from volgen")?;
    for (index, draw) in pose.draws.iter().enumerate() {
        let (mesh, name) = (&scene.primitive(draw).mesh, scene.nodes[draw.node].name.as_deref().unwrap_or("shadow"));
        // Importers merge objects of one name, and a name must stay one word.
        writeln!(out, "o {}.{index}", name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_"))?;
        for point in scene.positions(&pose, draw) {
            let [x, y, z] = point.as_vec3().to_array();
            writeln!(out, "v {x} {y} {z}")?;
        }
        for face in mesh.faces() {
            let [a, b, c] = face.map(|vertex| first + vertex as usize);
            if draw.is_mirrored() { writeln!(out, "f {a} {c} {b}")? } else { writeln!(out, "f {a} {b} {c}")? }
        }
        first += mesh.positions.len();
    }
    out.flush().map(|()| faces(scene))
}
