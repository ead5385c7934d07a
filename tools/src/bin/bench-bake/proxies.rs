//! The quality and speed of proxies and cut-outs.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use volgen::verify::{Sweep, compare};
use volgen::{Alpha, Budget, Gltf, Layout, Options};
use volgen_tools::foliage::tree;
use volgen_tools::shapes::torus;
use volgen_tools::timing::{header, seconds};

use crate::inputs;

const RATIO: f64 = 0.1;

/// For the files of 3,000 to 150,000 triangles.
pub fn quality(files: &[PathBuf]) -> Result<()> {
    let mut options = Options::default();
    (options.budget, options.casting.alpha) = (Some(Budget::Ratio(RATIO)), Alpha::Ignore);
    let mut sweep = Sweep::default();
    (sweep.lights, sweep.points) = (12, 1500);
    let row = |path: &PathBuf| -> Result<_> {
        let source = Gltf::open(path)?;
        let baked = volgen::bake_gltf(&source, &options)?;
        let tally = compare(&source.casters(&options.casting)?, &baked.glb.to_scene()?, &sweep);
        Ok((
            path.file_stem().unwrap_or_default().display().to_string(),
            baked.meshes.iter().map(|mesh| mesh.faces).sum::<usize>(),
            tally,
        ))
    };
    let rows: Vec<_> = files
        .par_iter()
        .filter(|path| (3000..=150_000).contains(&inputs::triangles_in(path)))
        .map(row)
        .collect::<Result<_>>()?;
    header(&[&format!("`--ratio {RATIO}`"), "faces", "overlap", "false shadow"]);
    for (name, faces, tally) in &rows {
        println!("| {name} | {faces} | {:.3} | {:.2}% |", tally.overlap, 100.0 * tally.false_shadow);
    }
    let [overlap, false_shadow] = rows
        .iter()
        .fold([0.0; 2], |[a, b], (.., tally)| [a + tally.overlap, b + tally.false_shadow])
        .map(|sum| sum / rows.len() as f64);
    println!("| mean | | {overlap:.3} | {:.2}% |", 100.0 * false_shadow);
    Ok(())
}

pub fn speed(largest: usize) -> Result<()> {
    header(&["all cores", "volgen, ms", "`meshopt::simplify`, ms", "times as long"]);
    for size in [largest / 10, largest] {
        let mesh = torus(size);
        let goal = (mesh.faces().len() as f64 * RATIO) as usize;
        let vertices = meshopt::VertexDataAdapter::new(bytemuck::cast_slice(&mesh.positions), 12, 0)?;
        let theirs = 1e3
            * seconds(|| {
                meshopt::simplify(&mesh.indices, &vertices, 3 * goal, 1.0, meshopt::SimplifyOptions::None, None)
            });
        let ours = 1e3 * seconds(|| volgen::bake_proxy(&mesh, Layout::Quads, goal).expect("the budget can be met"));
        println!("| a proxy of {size} triangles | {ours:.0} | {theirs:.0} | {:.0}x |", ours / theirs);
    }
    let source = Gltf::from_bytes(tree(largest / 100, 2048))?;
    let time =
        1e3 * seconds(|| volgen::bake_gltf(&source, &Options::default()).expect("the tree is within the limits"));
    println!("| {} cards with a 2048-pixel cut-out | {time:.0} | | |", largest / 100);
    Ok(())
}
