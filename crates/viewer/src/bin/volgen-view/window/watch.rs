//! Notices when a model's files change.
//!
//! It polls their paths. The system's notifications end when a folder is remade or a link is moved, as exports do, and
//! the `notify` crate's poller misses a second save within a second.

use std::path::PathBuf;
use std::time::Duration;

use volgen::FileRead;
use volgen::cli::stamp;

pub const INTERVAL: Duration = Duration::from_millis(300);

/// None for a file that has gone.
type Stamp = Option<u64>;

pub struct Watch(Vec<(PathBuf, Stamp)>);

impl Watch {
    /// It starts from the files as they were read, so a save during a long bake is not lost.
    pub fn new(files: Vec<FileRead>) -> Self {
        Self(files.into_iter().map(|file| (file.path, Some(stamp(&file.metadata)))).collect())
    }

    pub fn has_changed(&mut self) -> bool {
        let is_new = |(path, seen): &mut (PathBuf, Stamp)| {
            std::mem::replace(seen, path.metadata().ok().as_ref().map(stamp)) != *seen
        };
        self.0.iter_mut().map(is_new).fold(false, |any, own| any | own)
    }
}
