//! `volgen build`: plan the jobs, run those that are out of date, then report.

mod cache;
mod depfile;
mod job;
mod obj;
mod plan;
mod record;
mod schedule;

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use volgen::cli::{Failure, output, terminal};
use volgen::{Layout, Options};

use crate::args::Build;
use cache::Cache;
use job::{Format, Job, Outcome};

const REPORT_VERSION: u32 = 1;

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
    if let Some(path) = &args.report {
        let files: Vec<Value> = results().map(|(job, outcome)| entry(job, outcome)).collect();
        let report = json!({ "version": REPORT_VERSION, "volgen": env!("CARGO_PKG_VERSION"), "options": options, "files": files });
        written = written.and(write(path, terminal::json(&report)));
    }
    let worst = outcomes.iter().filter_map(Outcome::failure).map(|failure| failure.kind).max();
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
    worst.map_or(Ok(()), |kind| Err(Failure::already_reported(kind)))
}

fn options(args: &Build) -> Result<Options, Failure> {
    let is_obj = args.output.as_deref().is_some_and(|path| Format::of(path) == Format::Obj);
    let mut options = args.reading.options(args.budget);
    options.layout = args.layout.unwrap_or(if is_obj { Layout::Hull } else { Layout::Quads });
    if is_obj && options.layout != Layout::Hull {
        return Err(Failure::usage("an .obj file can hold only --layout hull"));
    }
    Ok(options)
}

fn entry(job: &Job, outcome: &Outcome) -> Value {
    let mut entry = outcome
        .record()
        .and_then(|record| serde_json::from_str(record.summary.get()).ok())
        .filter(Value::is_object)
        .unwrap_or(json!({}));
    (entry["input"], entry["output"]) = (job.input.to_string_lossy().into(), job.output.to_string_lossy().into());
    entry["status"] = outcome.status().into();
    outcome
        .failure()
        .into_iter()
        .for_each(|failure| entry["error"] = json!({ "exitCode": failure.kind as u8, "message": failure.message }));
    entry
}
