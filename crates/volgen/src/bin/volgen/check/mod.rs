//! `volgen check`.

mod leaks;
mod problem;
mod rays;

use rayon::prelude::*;
use serde::Serialize;
use volgen::Detail;
use volgen::cli::{Failure, Kind, terminal};
use volgen::verify::Tally;

use crate::args::Check;
use leaks::{MeshVerdict, closures, leak};
use problem::Problem;
use rays::against_rays;

#[derive(Serialize)]
struct Verdict {
    version: u32,
    passed: bool,
    watertight: bool,
    meshes: Vec<MeshVerdict>,
    rays: Option<Tally>,
    problems: Vec<Problem>,
}

pub fn run(args: &Check) -> Result<(), Failure> {
    let file = args.reading.open(&args.shadow, None)?;
    // Another tool's quads are known only by their normals.
    let detail = if file.provenance().is_some() { Detail::Shape } else { Detail::Shading };
    let mut shadow = file.scene(detail).map_err(|error| Failure::input(&args.shadow, error))?;
    let judged = shadow.meshes.par_iter_mut().enumerate().flat_map_iter(|(index, mesh)| {
        let name = mesh.name.clone();
        let judged = closures(mesh, file.is_rewritten_quads());
        judged.into_iter().map(move |judged| MeshVerdict { index, name: name.clone(), judged })
    });
    let meshes: Vec<MeshVerdict> = judged.collect();
    let mut problems: Vec<Problem> = meshes.iter().filter_map(leak).collect();
    let watertight = problems.is_empty();

    let mut lines = Vec::from_iter(watertight.then(|| format!("watertight: {} meshes", shadow.meshes.len())));
    let mut rays = None;
    if let Some(path) = &args.source {
        let source = args.reading.open(path, None)?;
        let casting = file
            .provenance()
            .map_or_else(|| args.reading.options(Default::default()).casting, |own| own.casting.clone());
        let source = source.casters(&casting).map_err(|error| Failure::input(path, error))?;
        let (tally, outcome) = against_rays(args, &file, &source, &shadow, casting.alpha_tolerance);
        outcome.map_or_else(|problem| problems.push(problem), |line| lines.push(line));
        rays = Some(tally);
    }
    let verdict = Verdict { version: 1, passed: problems.is_empty(), watertight, meshes, rays, problems };
    lines.extend(verdict.problems.iter().map(|problem| format!("FAILED: {}", problem.message)));
    if args.json {
        terminal::print(&terminal::json(&verdict))?
    } else {
        terminal::print_lines(&lines)?
    }
    if verdict.passed { Ok(()) } else { Err(Failure::already_reported(Kind::Unmet)) }
}
