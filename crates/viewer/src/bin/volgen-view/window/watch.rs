//! Notices when a model's files change.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(300);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    last_look: Instant,
}

fn stamp(path: &PathBuf) -> Stamp {
    std::fs::metadata(path).and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { files: paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect(), last_look: Instant::now() }
    }

    pub fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < INTERVAL / 2 {
            return false;
        }
        self.last_look = Instant::now();
        self.files
            .iter_mut()
            .fold(false, |changed, (path, seen)| changed | (std::mem::replace(seen, stamp(path)) != *seen))
    }
}
