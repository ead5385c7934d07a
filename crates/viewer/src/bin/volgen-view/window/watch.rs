//! Notices when a model's files change.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use eframe::egui;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use volgen::cli::terminal;

pub struct Watch {
    changes: Receiver<()>,
    _watcher: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn new(paths: &[PathBuf], context: &egui::Context) -> Self {
        let files: BTreeSet<PathBuf> = paths.iter().flat_map(|path| path.canonicalize()).collect();
        // Exporters often replace a file by renaming another, which only its folder sees.
        let folders: BTreeSet<PathBuf> = files.iter().filter_map(|file| file.parent()).map(PathBuf::from).collect();
        let ((sender, changes), context) = (channel(), context.clone());
        let notice = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))) {
                let _ = sender.send(());
                context.request_repaint();
            }
        };
        let watcher = notify::recommended_watcher(notice).and_then(|mut watcher| {
            folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive)).map(|()| watcher)
        });
        let complain =
            |error: notify::Error| terminal::say(&format!("warning: changed files will not reload: {error}"));
        Self { changes, _watcher: watcher.map_err(complain).ok() }
    }

    pub fn has_changed(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
