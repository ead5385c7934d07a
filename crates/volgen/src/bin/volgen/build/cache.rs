//! Remembers what each output of a folder build was made from, in one file at the top of the outputs.
//!
//! Losing it costs only a rebuild.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use volgen::Options;
use volgen::cli::{Failure, output};

use super::job::{Job, Outcome};
use super::record::{Record, digest};
use crate::args::Build;

const NAME: &str = ".volgen-cache.json";

pub struct Cache {
    settings: String,
    out_dir: Option<PathBuf>,
    force: bool,
    /// By the folder of the cache file, then by the output's path from there.
    records: BTreeMap<PathBuf, BTreeMap<String, Record>>,
}

impl Cache {
    pub fn load(options: &Options, args: &Build) -> Self {
        let settings =
            json!([env!("CARGO_PKG_VERSION"), options, args.reading.root.as_deref().map(Path::to_string_lossy)]);
        let folders =
            args.inputs.iter().filter(|input| input.is_dir()).map(|input| args.out_dir.as_ref().unwrap_or(input));
        let read = |folder: &Path| serde_json::from_str(&std::fs::read_to_string(folder.join(NAME)).ok()?).ok();
        let records = folders.map(|folder| (folder.clone(), read(folder).unwrap_or_default())).collect();
        Self {
            settings: digest(blake3::hash(settings.to_string().as_bytes())),
            out_dir: args.out_dir.clone(),
            force: args.force,
            records,
        }
    }

    fn place<'a>(&'a self, job: &'a Job) -> Option<(&'a Path, String)> {
        let folder = job.folder.as_ref().map(|own| self.out_dir.as_ref().unwrap_or(own))?;
        Some((folder, job.output.strip_prefix(folder).ok()?.to_string_lossy().into()))
    }

    /// The job's record, if its output is what baking would write.
    pub fn fresh(&self, job: &Job) -> Option<Record> {
        let (folder, name) = self.place(job).filter(|_| !self.force)?;
        let mut record =
            self.records.get(folder)?.get(&name).filter(|record| record.settings == self.settings)?.clone();
        (record.input, record.output) = (record.input.confirmed(&job.input)?, record.output.confirmed(&job.output)?);
        for (name, state) in &mut record.resources {
            *state = state.confirmed(&job.base().join(name))?;
        }
        Some(record)
    }

    /// Writes the cache files in which something has changed.
    pub fn save<'a>(mut self, results: impl Iterator<Item = (&'a Job, &'a Outcome)>) -> Result<(), Failure> {
        let (mut records, mut changed) = (std::mem::take(&mut self.records), std::collections::BTreeSet::new());
        for (job, outcome) in results {
            let (Some((folder, name)), Some(new)) = (self.place(job), outcome.record()) else { continue };
            let own = records.entry(folder.into()).or_default();
            let is_same =
                |old: &Record| (&old.input, &old.resources, &old.output) == (&new.input, &new.resources, &new.output);
            if matches!(outcome, Outcome::Baked(_)) || !own.get(&name).is_some_and(is_same) {
                own.insert(name, Record { settings: self.settings.clone(), ..new.clone() });
                changed.insert(folder.to_owned());
            }
        }
        changed.iter().try_for_each(|folder| {
            output::write(&folder.join(NAME), |file| file.write_all(&serde_json::to_vec(&records[folder])?))
        })
    }
}
