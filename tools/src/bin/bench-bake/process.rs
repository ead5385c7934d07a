//! Timings of the `volgen` command, from file to file.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use volgen_tools::programs::{self, sibling};
use volgen_tools::shapes::{Shape, cube, torus};
use volgen_tools::stage::Stage;
use volgen_tools::timing::{header, seconds};

use crate::inputs;

/// How many of the given files are timed, largest first.
const FILES: usize = 5;

pub fn table(size: usize, files: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("in.glb"), folder.path().join("out.glb"));
    let (volgen, baseline) = (sibling("volgen")?, sibling("meshopt-adjacency")?);
    let milliseconds = |command: &mut Command| milliseconds(command, &output);
    let build = |input: &Path, layout: &str| {
        milliseconds(
            Command::new(&volgen)
                .arg("build")
                .arg(input)
                .args(["--alpha", "ignore", "--layout", layout, "-o"])
                .arg(&output),
        )
    };

    header(&["whole process", "volgen, ms", "read, meshoptimizer, write, ms", "ratio"]);
    std::fs::write(&input, bare_model(torus(size)))?;
    let theirs = milliseconds(Command::new(baseline).arg(&input).arg(&output));
    for layout in ["adjacency", "edges", "hull", "quads"] {
        let ours = build(&input, layout);
        println!("| {size} triangles, `{layout}` | {ours:.0} | {theirs:.0} | {:.1}x |", theirs / ours);
    }
    std::fs::write(&input, bare_model(cube()))?;
    println!("| a cube | {:.1} | | |", build(&input, "quads"));
    for path in &inputs::largest(files, FILES) {
        let triangles = inputs::triangles_in(path);
        println!(
            "| {}, {triangles} triangles | {:.0} | | |",
            path.file_stem().unwrap_or_default().display(),
            build(path, "quads")
        );
    }
    Ok(())
}

/// Each run writes a new `output`, if any: replacing a file costs a program more than anything that it does itself.
pub fn milliseconds(command: &mut Command, output: &Path) -> f64 {
    let (folder, mut runs) = (tempfile::tempdir().expect("there is a temporary folder"), 0..);
    1e3 * seconds(|| {
        programs::output(command).expect("the command succeeds");
        std::fs::rename(output, folder.path().join(format!("{:?}", runs.next())))
    })
}

/// A file with positions and indices alone.
fn bare_model(shape: Shape) -> Vec<u8> {
    let mut stage = Stage::default();
    stage.json["meshes"] = serde_json::json!([{ "primitives": [stage.builder.primitive(shape)] }]);
    stage.node(None, serde_json::json!({ "mesh": 0 }));
    stage.finish()
}
