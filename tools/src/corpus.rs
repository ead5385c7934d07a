//! Finds real glTF files to test and time.

use std::path::PathBuf;

/// The files of the folder in `VOLGEN_CORPUS`, less those that its `MANIFEST.tsv` marks as `negative-test`.
pub fn valid_files() -> Vec<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("VOLGEN_CORPUS").expect("VOLGEN_CORPUS names a folder"));
    let manifest = std::fs::read_to_string(folder.join("MANIFEST.tsv")).unwrap_or_default();
    let invalid = manifest.lines().filter(|row| row.contains("negative-test")).filter_map(|row| row.split('\t').next());
    let invalid: Vec<PathBuf> = invalid.map(|name| folder.join(name)).collect();
    let valid: Vec<PathBuf> =
        volgen::cli::search::sources(&folder).into_iter().filter(|path| !invalid.contains(path)).collect();
    assert!(!valid.is_empty(), "there is no glTF file in {}", folder.display());
    valid
}
