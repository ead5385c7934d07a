//! Tells that a file has changed, without reading it.

use std::fs::Metadata;

/// A digest of its size and dates.
pub fn stamp(metadata: &Metadata) -> u64 {
    // A tool can restore a file's modification time, but not the time of its last change.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    std::hash::BuildHasher::hash_one(
        &foldhash::quality::FixedState::default(),
        (identity, metadata.len(), metadata.modified().ok()),
    )
}
