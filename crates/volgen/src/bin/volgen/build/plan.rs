//! Finds the inputs and names their outputs. Anything that would lose a file is refused before one is written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use volgen::cli::{Failure, search, terminal};

use super::job::Job;
use crate::args::Build;

pub fn jobs(args: &Build) -> Result<Vec<Job>, Failure> {
    if args.output.is_some() && (args.inputs.len() > 1 || args.inputs[0].is_dir()) {
        return Err(Failure::usage("-o names one file; use --out-dir for several inputs or a folder"));
    }
    let mut jobs = Vec::new();
    for input in &args.inputs {
        let is_folder = input.is_dir();
        let base = if is_folder { input } else { input.parent().unwrap_or(input) };
        for path in if is_folder { search::sources(input) } else { vec![input.clone()] } {
            let output = args.output.clone().unwrap_or_else(|| search::shadow_of(&path, base, args.out_dir.as_deref()));
            jobs.push(Job { input: path, output, folder: is_folder.then(|| input.clone()) });
        }
    }
    if jobs.is_empty() {
        terminal::say("warning: no .glb or .gltf file was found");
    }
    refuse_collisions(&mut jobs, args)?;
    Ok(jobs)
}

/// Also drops the repeats of an input that is named twice.
fn refuse_collisions(jobs: &mut Vec<Job>, args: &Build) -> Result<(), Failure> {
    let mut real_folders: HashMap<PathBuf, PathBuf> = HashMap::new();
    let mut key = |path: &Path| {
        let folder = path.parent().unwrap_or(path);
        let real = real_folders.entry(folder.into()).or_insert_with(|| {
            folder.join(".").canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_else(|_| folder.into())
        });
        let key = real.join(path.file_name().unwrap_or_default()).into_os_string();
        if cfg!(any(windows, target_os = "macos")) { key.to_string_lossy().to_lowercase().into() } else { key }
    };
    let keys: Vec<_> = jobs.iter().map(|job| (key(&job.input), key(&job.output))).collect();
    let inputs: std::collections::HashSet<_> = keys.iter().map(|(input, _)| input).collect();
    let mut writers = HashMap::new();
    let mut is_repeat = Vec::new();
    for (index, (input, output)) in keys.iter().enumerate() {
        let first: usize = *writers.entry(output.clone()).or_insert(index);
        if keys[first].0 != *input {
            let [first, second, output] =
                [&jobs[first].input, &jobs[index].input, &jobs[index].output].map(|path| path.display());
            return Err(Failure::usage(format!("{first} and {second} would both be written to {output}; rename one")));
        } else if inputs.contains(output) {
            return Err(Failure::overwriting(&jobs[index].output));
        }
        is_repeat.push(first != index);
    }
    for path in args.report.iter().chain(&args.depfile) {
        if inputs.contains(&key(path)) {
            return Err(Failure::overwriting(path));
        } else if writers.insert(key(path), 0).is_some() {
            return Err(Failure::usage(format!("two outputs would both be written to {}", path.display())));
        }
    }
    let mut is_repeat = is_repeat.into_iter();
    jobs.retain(|_| is_repeat.next() == Some(false));
    Ok(())
}
