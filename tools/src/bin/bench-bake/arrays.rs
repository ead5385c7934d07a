//! Timings of the library, from arrays in memory.

use std::path::PathBuf;

use volgen::{Layout, ShadowMesh};
use volgen_tools::baseline;
use volgen_tools::shapes::Shape;
use volgen_tools::timing::{geometric_mean, header, on_threads, seconds};

use crate::inputs::{self, DEFORMING, HOSTILE, USUAL};
use crate::memory;

fn bake(mesh: &Shape, layout: Layout) -> ShadowMesh {
    volgen::bake(mesh, layout).expect("benchmark meshes are valid")
}

fn volgen_seconds(meshes: &[Shape], layout: Layout, threads: usize) -> f64 {
    on_threads(threads, || seconds(|| meshes.iter().for_each(|mesh| drop(std::hint::black_box(bake(mesh, layout))))))
}

fn meshopt_seconds(meshes: &[Shape]) -> f64 {
    seconds(|| {
        meshes.iter().for_each(|mesh| drop(std::hint::black_box(baseline::adjacency(&mesh.positions, &mesh.indices))))
    })
}

fn triangles(meshes: &[Shape]) -> usize {
    meshes.iter().map(|mesh| mesh.faces().len()).sum()
}

pub fn adjacency(files: &[PathBuf], largest: usize) {
    header(&["input", "triangles", "meshoptimizer, M/s", "volgen, M/s", "one thread", "two threads"]);
    let (mut generated, mut read, mut doubles) = (Vec::new(), Vec::new(), Vec::new());
    let mut row = |name: &str, meshes: &[Shape]| {
        let (count, theirs, ours) =
            (triangles(meshes), meshopt_seconds(meshes), volgen_seconds(meshes, Layout::Adjacency, 1));
        let double =
            (count >= 99_000 && meshes.len() == 1).then(|| theirs / volgen_seconds(meshes, Layout::Adjacency, 2));
        doubles.extend(double);
        let (millions, double) = (count as f64 / 1e6, double.map_or(String::new(), |ratio| format!("{ratio:.1}x")));
        println!(
            "| {name} | {count} | {:.1} | {:.1} | {:.1}x | {double} |",
            millions / theirs,
            millions / ours,
            theirs / ours
        );
        theirs / ours
    };
    for (name, make) in USUAL {
        let sizes = std::iter::successors(Some(1000), |size| Some(size * 10)).take_while(|&size| size <= largest);
        generated.extend(sizes.map(|size| row(name, &[make(size)])));
    }
    for path in files {
        if let Some(meshes) = inputs::meshes(path).filter(|meshes| triangles(meshes) >= 1000) {
            read.push(row(&path.file_stem().unwrap_or_default().to_string_lossy(), &meshes));
        }
    }
    println!();
    header(&["inputs", "count", "geometric mean", "least"]);
    let all = [&generated[..], &read].concat();
    for (name, ratios) in
        [("generated", generated), ("files", read), ("all, one thread", all), ("100,000 up, two threads", doubles)]
    {
        if let Some(least) = ratios.iter().copied().reduce(f64::min) {
            println!("| {name} | {} | {:.2}x | {least:.1}x |", ratios.len(), geometric_mean(&ratios));
        }
    }
}

pub fn layouts(size: usize) {
    println!("{size} triangles on one thread: the ratio to meshoptimizer, and bytes of scratch memory a triangle.\n");
    header(&["input", "quads", "adjacency", "edges", "hull"]);
    for (name, make) in USUAL.into_iter().chain(DEFORMING).chain(HOSTILE) {
        let meshes = [make(size)];
        let theirs = meshopt_seconds(&meshes);
        let cell = |layout: Layout| {
            let scratch = memory::scratch_bytes(|| bake(&meshes[0], layout)) / triangles(&meshes);
            format!("{:.1}x, {scratch} B", theirs / volgen_seconds(&meshes, layout, 1))
        };
        println!("| {name} | {} |", Layout::ALL.map(cell).join(" | "));
    }
}

pub fn threads(size: usize) {
    let cores = rayon::current_num_threads();
    header(&[&format!("{size} triangles"), "one thread, ms", &format!("{cores} threads, ms"), "gain"]);
    for (name, make) in USUAL {
        let meshes = [make(size)];
        let [one, all] = [1, cores].map(|threads| 1e3 * volgen_seconds(&meshes, Layout::Adjacency, threads));
        println!("| {name} | {one:.0} | {all:.0} | {:.1}x |", one / all);
    }
}

pub fn growth(largest: usize) {
    let sizes = [largest / 100, largest / 10, largest];
    header(&["input", &format!("{} triangles, ms", sizes[0]), "ten times as many", "ten times again"]);
    for (name, make) in USUAL.into_iter().chain(HOSTILE) {
        let [small, medium, large] = sizes.map(|size| 1e3 * volgen_seconds(&[make(size)], Layout::Adjacency, 1));
        println!("| {name} | {small:.1} | {:.1}x | {:.1}x |", medium / small, large / medium);
    }
}
