//! The JSON of `--report`.

use std::path::Path;

use serde_json::{Value, json};
use volgen::Options;
use volgen::cli::terminal;

use super::job::{Job, Outcome};

const VERSION: u32 = 1;

pub fn text<'a>(options: &Options, results: impl Iterator<Item = (&'a Job, &'a Outcome)>) -> String {
    let files: Vec<Value> = results.map(|(job, outcome)| entry(job, outcome)).collect();
    terminal::json(
        &json!({ "version": VERSION, "volgen": env!("CARGO_PKG_VERSION"), "options": options, "files": files }),
    )
}

/// Whether a file is there that is not an earlier report.
pub fn would_destroy(path: &Path) -> bool {
    let is_report =
        |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).is_ok_and(|json| json.get("volgen").is_some());
    !path.starts_with("/dev")
        && path.metadata().is_ok_and(|existing| existing.is_file() && existing.len() > 0)
        && !std::fs::read(path).is_ok_and(is_report)
}

fn entry(job: &Job, outcome: &Outcome) -> Value {
    let mut entry = outcome
        .record()
        .and_then(|record| serde_json::from_str(record.summary.get()).ok())
        .filter(Value::is_object)
        .unwrap_or(json!({}));
    (entry["input"], entry["output"]) = (job.input.to_string_lossy().into(), job.output.to_string_lossy().into());
    entry["status"] = outcome.status().into();
    outcome.failure().into_iter().for_each(|failure| entry["error"] = json!(failure));
    entry
}
