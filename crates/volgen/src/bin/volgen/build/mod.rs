//! `volgen build`: plan the jobs, run those that are out of date, then report.

mod cache;
mod depfile;
mod format;
mod job;
mod obj;
mod obj_budget;
mod plan;
mod record;
mod report;
mod schedule;

use std::io::Write;
use std::path::Path;

use volgen::cli::{Failure, output, terminal};
use volgen::{Layout, Options};

use crate::args::Build;
use cache::Cache;
use format::Format;
use job::Outcome;

pub fn run(args: &Build) -> Result<(), Failure> {
    let options = options(args)?;
    let jobs = plan::jobs(args)?;
    let cache = Cache::load(&options, args);
    let outcomes = schedule::run(&jobs, args, &options, &cache)?;
    let results = || jobs.iter().zip(&outcomes);

    let write = |path: &Path, text: String| {
        output::refuse_overwriting(
            path,
            results().flat_map(|(job, outcome)| outcome.record().map(|record| job.files_read(record))).flatten(),
        )?;
        output::write(path, |file| file.write_all(text.as_bytes()))
    };
    let mut written = cache.save(results());
    let worst = outcomes.iter().filter_map(Outcome::failure).map(|failure| failure.kind).max();
    if let Some(path) = args.report.as_ref().filter(|path| worst.is_some() && report::would_destroy(path)) {
        written = Err(Failure::write(path, "it is no report, and may be a buffer or an image of an input that failed"));
    } else if let Some(path) = &args.report {
        written = written.and(write(path, report::text(&options, results())));
    }
    if let Some(path) = args.depfile.as_ref().filter(|_| worst.is_none()) {
        let rules =
            results().filter_map(|(job, outcome)| Some(depfile::rule(&job.output, &job.files_read(outcome.record()?))));
        written = written.and(write(path, rules.collect()));
    }
    if jobs.len() != 1 || jobs[0].folder.is_some() {
        let count = |status: &str| outcomes.iter().filter(|outcome| outcome.status() == status).count();
        terminal::say(&format!(
            "{} baked, {} unchanged, {} failed",
            count("baked"),
            count("unchanged"),
            count("failed")
        ));
    }
    written?;
    Failure::worst_of(worst)
}

fn options(args: &Build) -> Result<Options, Failure> {
    let format = args.output.as_deref().map_or(Some(Format::Glb), Format::of);
    let is_obj = format.ok_or_else(|| Failure::usage("-o can write a .glb, .gltf or .obj file"))? == Format::Obj;
    // A model's images are mostly left unopened, so only their names can protect them.
    if args.report.iter().chain(&args.depfile).any(|path| Format::of(path).is_none()) {
        return Err(Failure::usage("--report and --depfile write text; that name is of an image or a model"));
    }
    let mut options = args.reading.options(args.budget);
    options.layout = args.layout.unwrap_or(if is_obj { Layout::Hull } else { Layout::Quads });
    if is_obj && options.layout != Layout::Hull {
        return Err(Failure::usage("an .obj file can hold only --layout hull"));
    }
    Ok(options)
}
