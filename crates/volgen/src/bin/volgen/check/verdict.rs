//! All that is found of one shadow file.

use std::path::Path;

use serde::Serialize;
use volgen::Gltf;
use volgen::cli::{Failure, Kind, MeshVerdict, Problem, read_shadow};
use volgen::verify::Tally;

use super::rays::against_rays;
use crate::args::Check;

#[derive(Serialize)]
pub struct Verdict {
    passed: bool,
    watertight: bool,
    meshes: Vec<MeshVerdict>,
    rays: Option<Tally>,
    problems: Vec<Problem>,
    /// The same, for people.
    #[serde(skip)]
    pub lines: Vec<String>,
}

impl Verdict {
    pub fn new(args: &Check, path: &Path, source: Option<(&Path, &Gltf)>) -> Result<Self, Failure> {
        let file = args.reading.open(path, None)?;
        let (shadow, meshes) = read_shadow(&file).map_err(|error| Failure::refusal(path, error))?;
        let mut problems: Vec<Problem> = meshes.iter().filter_map(MeshVerdict::leak).collect();
        let watertight = problems.is_empty();

        let mut lines = Vec::from_iter(watertight.then(|| format!("watertight: {} meshes", shadow.meshes.len())));
        let mut rays = None;
        if let Some((path, source)) = source {
            let casting = file
                .provenance()
                .map_or_else(|| args.reading.options(Default::default()).casting, |own| own.casting.clone());
            let source = source.casters(&casting).map_err(|error| Failure::refusal(path, error))?;
            let (tally, outcome) = against_rays(args, &file, &source, &shadow, casting.alpha_tolerance);
            outcome.map_or_else(|problem| problems.push(problem), |line| lines.push(line));
            rays = Some(tally);
        }
        lines.extend(problems.iter().map(|problem| format!("FAILED: {}", problem.message)));
        Ok(Self { passed: problems.is_empty(), watertight, meshes, rays, problems, lines })
    }

    pub fn failure(&self) -> Option<Kind> {
        (!self.passed).then_some(Kind::Unmet)
    }
}
