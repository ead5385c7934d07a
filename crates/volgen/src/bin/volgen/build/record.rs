//! What an output was made from. Contents decide whether a file has changed; its metadata only saves reading it.

use std::fs::Metadata;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use volgen::Glb;
use volgen::cli::stamp;

/// A digest of a file's metadata, and one of its contents; and how many bytes those are, if only some were read.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FileState(u64, String, Option<u64>);

pub fn digest(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].into()
}

impl FileState {
    pub fn new(metadata: &Metadata, contents: &[u8]) -> Self {
        let partial = Some(contents.len() as u64).filter(|&read| read < metadata.len());
        Self(stamp(metadata), digest(blake3::hash(contents)), partial)
    }

    pub fn written(path: &Path, glb: &Glb) -> Self {
        let mut hasher = blake3::Hasher::new();
        glb.write_to(&mut hasher)
            .and(path.metadata())
            .map_or_else(|_| Self::default(), |metadata| Self(stamp(&metadata), digest(hasher.finalize()), None))
    }

    /// The state of the file now, if its contents are the same.
    pub fn confirmed(&self, path: &Path) -> Option<Self> {
        let now = stamp(&path.metadata().ok().filter(Metadata::is_file)?);
        let hash = || {
            let contents = std::fs::File::open(path).ok()?.take(self.2.unwrap_or(u64::MAX));
            Some(digest(blake3::Hasher::new().update_reader(contents).ok()?.finalize()))
        };
        (now == self.0 || hash()? == self.1).then(|| Self(now, self.1.clone(), self.2))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// A digest of volgen's version and the options.
    pub settings: String,
    pub input: FileState,
    /// Buffers and images, by their paths from the input's folder.
    pub resources: Vec<(String, FileState)>,
    pub output: FileState,
    /// The file's part of the report, left unparsed unless one is written.
    pub summary: Box<RawValue>,
}
