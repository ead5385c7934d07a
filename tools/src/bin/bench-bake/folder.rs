//! Timings of a folder build.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use volgen_tools::programs::{output, sibling};
use volgen_tools::shapes::torus;
use volgen_tools::stage::model;
use volgen_tools::timing::header;

const ASSETS: usize = 1000;
const RUNS: usize = 5;

pub fn table() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let assets = scratch.path().join("assets");
    for index in 0..ASSETS {
        let folder = assets.join((index / 50).to_string());
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join(format!("{index}.glb")), model(torus(200 + 2 * index)))?;
    }
    let mut best = [f64::MAX; 3];
    for run in 0..RUNS {
        for (best, (threads, out)) in best.iter_mut().zip([("1", "one"), ("2", "two"), ("2", "two")]) {
            let mut build = Command::new(sibling("volgen")?);
            build
                .arg("build")
                .arg(&assets)
                .args(["--threads", threads, "--out-dir"])
                .arg(scratch.path().join(format!("{out}{run}")));
            let start = Instant::now();
            output(&mut build)?;
            *best = best.min(1e3 * start.elapsed().as_secs_f64());
        }
    }
    let [one, two, again] = best;
    header(&[&format!("{ASSETS} assets of 200 to 2,200 triangles"), "ms", "ratio"]);
    println!("| one thread | {one:.0} | |\n| two threads | {two:.0} | {:.2}x as fast |", one / two);
    println!("| again, with nothing changed | {again:.0} | {:.3} of the first |", again / two);
    Ok(())
}
