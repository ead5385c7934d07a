//! `volgen check`, of one file or of a folder.

mod rays;
mod verdict;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use volgen::cli::{Failure, search, terminal};

use crate::args::Check;
use verdict::Verdict;

const VERSION: u32 = 1;

pub fn run(args: &Check) -> Result<(), Failure> {
    match (args.shadow.is_dir(), args.source.as_deref()) {
        (true, Some(source)) if source.is_dir() => {
            let pair = |path: PathBuf| (search::shadow_of(&path, source, Some(&args.shadow)), Some(path));
            folder(args, search::sources(source).into_iter().map(pair).collect())
        }
        (true, Some(_)) => Err(Failure::usage("--source must be a folder when the shadows are one")),
        (true, None) => folder(args, search::shadows(&args.shadow).into_iter().map(|path| (path, None)).collect()),
        (false, Some(source)) if source.is_dir() => {
            Err(Failure::input(&args.shadow, "there is no such folder of shadows"))
        }
        (false, source) => file(args, source),
    }
}

fn file(args: &Check, source: Option<&Path>) -> Result<(), Failure> {
    let opened = source.map(|path| args.reading.open(path, None)).transpose()?;
    let verdict = Verdict::new(args, &args.shadow, source.zip(opened.as_ref()))?;
    if args.json {
        let mut report = json!(verdict);
        report["version"] = VERSION.into();
        terminal::print(&terminal::json(&report))?
    } else {
        terminal::print_lines(&verdict.lines)?
    }
    Failure::worst_of(verdict.failure())
}

/// Each pair is a shadow file and its source.
fn folder(args: &Check, pairs: Vec<(PathBuf, Option<PathBuf>)>) -> Result<(), Failure> {
    let (mut files, mut failures): (Vec<Value>, Vec<_>) = Default::default();
    for (shadow, source) in &pairs {
        let opened = source.as_ref().map(|path| args.reading.open(path, args.source.as_deref())).transpose();
        if opened.as_ref().is_ok_and(|file| file.as_ref().is_some_and(search::is_shadow)) {
            continue;
        }
        let mut entry = match opened.and_then(|file| Verdict::new(args, shadow, source.as_deref().zip(file.as_ref()))) {
            Ok(verdict) => {
                let lines = verdict.lines.iter().map(|line| format!("{}: {line}", shadow.display()));
                terminal::print_lines(&Vec::from_iter(lines.filter(|_| !args.json)))?;
                failures.extend(verdict.failure());
                json!(verdict)
            }
            Err(failure) => {
                terminal::say(&format!("error: {failure}"));
                failures.push(failure.kind);
                json!({ "passed": false, "error": failure })
            }
        };
        (entry["shadow"], entry["source"]) =
            (json!(shadow.to_string_lossy()), json!(source.as_deref().map(Path::to_string_lossy)));
        files.push(entry);
    }
    if files.is_empty() {
        return Err(Failure::input(args.source.as_ref().unwrap_or(&args.shadow), "there is nothing to check in it"));
    }
    if args.json {
        terminal::print(&terminal::json(
            &json!({ "version": VERSION, "passed": failures.is_empty(), "files": files }),
        ))?;
    }
    terminal::say(&format!("{} passed, {} failed", files.len() - failures.len(), failures.len()));
    Failure::worst_of(failures)
}
