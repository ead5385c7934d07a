//! Bakes one file.

use std::path::{Path, PathBuf};

use serde_json::json;
use volgen::cli::{Failure, output};
use volgen::{Baked, Gltf, Options};

use super::obj;
use super::record::{FileState, Record};

pub struct Job {
    pub input: PathBuf,
    pub output: PathBuf,
    /// The folder that was searched for it. Only such jobs are skipped when nothing has changed.
    pub folder: Option<PathBuf>,
}

pub enum Outcome {
    Baked(Record),
    Unchanged(Record),
    /// A shadow file under another name, found in a folder.
    Skipped,
    Failed(Failure),
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Baked(_) => "baked",
            Self::Unchanged(_) => "unchanged",
            Self::Skipped => "skipped",
            Self::Failed(_) => "failed",
        }
    }

    pub fn record(&self) -> Option<&Record> {
        if let Self::Baked(record) | Self::Unchanged(record) = self { Some(record) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

#[derive(PartialEq)]
pub enum Format {
    Glb,
    Gltf,
    Obj,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gltf" => Self::Gltf,
            Some(extension) if extension == "obj" => Self::Obj,
            _ => Self::Glb,
        }
    }
}

impl Job {
    /// The folder that a record's paths start from.
    pub fn base(&self) -> &Path {
        self.input.parent().unwrap_or(&self.input)
    }

    /// The input, then its buffers and images.
    pub fn files_read(&self, record: &Record) -> Vec<PathBuf> {
        [self.input.clone()]
            .into_iter()
            .chain(record.resources.iter().map(|(name, _)| self.base().join(name)))
            .collect()
    }

    /// Returns its record, and the lines to show for it.
    pub fn bake(&self, source: &Gltf, options: &Options) -> Result<(Record, Vec<String>), Failure> {
        let baked = volgen::bake_gltf(source, options).map_err(|error| Failure::input(&self.input, error))?;
        let files = source.files_read();
        output::refuse_overwriting(&self.output, files.iter().map(|file| file.path.clone()))?;
        output::write(&self.output, |file| match Format::of(&self.output) {
            Format::Glb => baked.glb.write_to(file),
            Format::Gltf => baked.glb.write_embedded_gltf_to(file),
            Format::Obj => obj::write(&baked.glb.to_scene().map_err(std::io::Error::other)?, file),
        })?;

        let summary = json!({ "meshes": baked.meshes, "warnings": baked.warnings, "proxy": baked.quality });
        let mut record = Record {
            summary: serde_json::value::to_raw_value(&summary).expect("a value is JSON"),
            ..Record::default()
        };
        for file in files {
            let state =
                if self.folder.is_some() { FileState::new(&file.metadata, &file.bytes) } else { FileState::default() };
            match file.path.strip_prefix(self.base()) {
                Ok(name) if file.path != self.input => record.resources.push((name.to_string_lossy().into(), state)),
                _ => record.input = state,
            }
        }
        if self.folder.is_some() {
            record.output = FileState::written(&self.output, &baked.glb);
        }
        Ok((record, self.messages(&baked)))
    }

    fn messages(&self, baked: &Baked) -> Vec<String> {
        let mut lines: Vec<String> =
            baked.warnings.iter().map(|own| format!("warning: {}: {}", self.input.display(), own.message)).collect();
        let [triangles, faces, backs] = baked.meshes.iter().fold([0; 3], |[triangles, faces, backs], mesh| {
            [triangles + mesh.source_triangles, faces + mesh.faces, backs + mesh.repairs.back_faces]
        });
        let counts = format!("{}: {faces} faces from {triangles} triangles", self.output.display());
        match baked.quality {
            Some(own) => lines.push(format!(
                "{counts}; overlap {:.3}, false shadow {:.2}%",
                own.overlap,
                100.0 * own.false_shadow
            )),
            None if self.folder.is_some() => {}
            None if backs > 0 => lines.push(format!("{counts}; {backs} are back sides of open surfaces")),
            None => lines.push(counts),
        }
        lines
    }
}
