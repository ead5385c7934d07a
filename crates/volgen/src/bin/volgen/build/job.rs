//! Bakes one file.

use std::path::{Path, PathBuf};

use serde_json::json;
use volgen::cli::{Failure, output};
use volgen::{Baked, Gltf, Options};

use super::format::Format;
use super::record::{FileState, Record};
use super::{obj, obj_budget};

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
        let format = Format::of(&self.output);
        let baked = match format {
            Some(Format::Obj) => obj_budget::bake(&self.input, source, options)?,
            _ => volgen::bake_gltf(source, options).map_err(|error| Failure::refusal(&self.input, error))?,
        };
        let (files, mut faces) = (source.files_read(), baked.meshes.iter().map(|mesh| mesh.faces).sum());
        output::refuse_overwriting(&self.output, files.iter().map(|file| file.path.clone()))?;
        output::write(&self.output, |file| match format {
            Some(Format::Gltf) => baked.glb.write_embedded_gltf_to(file),
            Some(Format::Obj) => {
                obj::write(&baked.glb.to_scene().map_err(std::io::Error::other)?, file).map(|written| faces = written)
            }
            _ => baked.glb.write_to(file),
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
        Ok((record, self.messages(&baked, faces)))
    }

    fn messages(&self, baked: &Baked, faces: usize) -> Vec<String> {
        let mut lines: Vec<String> =
            baked.warnings.iter().map(|own| format!("warning: {}: {}", self.input.display(), own.message)).collect();
        let triangles: usize = baked.meshes.iter().map(|mesh| mesh.source_triangles).sum();
        let backs: usize = baked.meshes.iter().map(|mesh| mesh.repairs.back_faces).sum();
        let counts = format!("{}: {faces} faces from {triangles} triangles", self.output.display());
        match baked.quality {
            Some(quality) => lines.push(format!("{counts}; {quality}")),
            None if self.folder.is_some() => {}
            None if backs > 0 => lines.push(format!("{counts}; {backs} are back sides of open surfaces")),
            None => lines.push(counts),
        }
        lines
    }
}
