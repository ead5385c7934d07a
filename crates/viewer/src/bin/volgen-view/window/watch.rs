//! Notices when a model's files change.
//!
//! It polls their paths. The system's notifications end when a folder is remade or a link is moved, as exports do, and
//! the `notify` crate's poller misses a second save within a second.

use std::fs::Metadata;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use volgen::FileRead;

pub const INTERVAL: Duration = Duration::from_millis(300);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch(Vec<(PathBuf, Stamp)>);

fn stamp(metadata: Metadata) -> Stamp {
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    /// It starts from the files as they were read, so a save during a long bake is not lost.
    pub fn new(files: Vec<FileRead>) -> Self {
        Self(files.into_iter().map(|file| (file.path, stamp(file.metadata))).collect())
    }

    pub fn has_changed(&mut self) -> bool {
        let is_new = |(path, seen): &mut (PathBuf, Stamp)| {
            std::mem::replace(seen, path.metadata().ok().and_then(stamp)) != *seen
        };
        self.0.iter_mut().map(is_new).fold(false, |any, own| any | own)
    }
}
