//! Writes a hull as Wavefront OBJ: the default scene at rest, in world space, one object for each drawn copy.

use std::io::{self, BufWriter, Write};

use volgen::scene::{Moment, Scene};

pub fn faces(scene: &Scene) -> usize {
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
