//! Finds the models and the shadow files below a folder, and names the one after the other.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::terminal;
use crate::Gltf;

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    gltf_files(folder, |stem| !stem.ends_with(".shadow"))
}

pub fn shadows(folder: &Path) -> Vec<PathBuf> {
    gltf_files(folder, |stem| stem.ends_with(".shadow"))
}

/// Whether a file that was taken for a source is a shadow file under another name.
pub fn is_shadow(file: &Gltf) -> bool {
    file.provenance().is_some() || file.rewritten_from().is_some()
}

/// Beside the source, or as far below `out_dir` as that is below `base`.
pub fn shadow_of(source: &Path, base: &Path, out_dir: Option<&Path>) -> PathBuf {
    let mirrored = out_dir.map(|out| out.join(source.strip_prefix(base).unwrap_or(source)));
    mirrored.as_deref().unwrap_or(source).with_extension("shadow.glb")
}

/// In order. A folder that cannot be listed is among them, so that it fails in its turn.
fn gltf_files(folder: &Path, is_wanted: fn(&str) -> bool) -> Vec<PathBuf> {
    let chosen = |entry: DirEntry| {
        if entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir() {
            terminal::say(&format!("warning: {} is a link to a folder, and is not followed", entry.path().display()));
        }
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // Files that start with `._` are the metadata that macOS leaves on other systems' disks.
        let stem = name.strip_suffix(".glb").or(name.strip_suffix(".gltf")).filter(|stem| !stem.starts_with("._"));
        (!entry.file_type().is_dir() && stem.is_some_and(is_wanted)).then(|| entry.into_path())
    };
    let entries = WalkDir::new(folder).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    entries.into_iter().filter_map(|entry| entry.map_or_else(|error| error.path().map(PathBuf::from), chosen)).collect()
}
