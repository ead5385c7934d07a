//! Resolves URIs to bytes, and notes which files were read. Nothing is fetched from a network.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use crate::error::{Result, invalid, require};
use crate::{Cause, arrays};

/// A file that was read.
#[derive(Clone)]
#[non_exhaustive]
pub struct FileRead {
    /// Its path, starting as the one that was opened did.
    pub path: PathBuf,
    /// Its metadata from just before it was read.
    pub metadata: std::fs::Metadata,
    /// What was read of it.
    pub bytes: Bytes,
}

#[derive(Default)]
pub struct Resources {
    /// The folder that URIs start from. None for a file in memory.
    folder: Option<PathBuf>,
    /// The folders that buffers may lie in: that one, then any others.
    roots: Vec<PathBuf>,
    files_read: Mutex<BTreeMap<PathBuf, FileRead>>,
}

/// How far a URI may lead.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// A buffer's bytes are copied to the output, so a hostile file must not choose them freely.
    WithinRoot,
    Anywhere,
}

impl Resources {
    pub fn beside<'a>(file: &Path, roots: impl IntoIterator<Item = &'a Path>) -> Self {
        let roots = [file.with_file_name(".")].into_iter().chain(roots.into_iter().map(PathBuf::from)).collect();
        Self { folder: Some(file.parent().unwrap_or(file).into()), roots, ..Self::default() }
    }

    pub fn files_read(&self) -> Vec<FileRead> {
        self.files_read.lock().expect("no reader panics").values().cloned().collect()
    }

    /// At most `limit` bytes of a regular file.
    pub fn read_file(&self, path: &Path, limit: usize) -> Result<Bytes> {
        let read = || {
            let metadata = path.metadata()?;
            if !metadata.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut bytes = arrays::try_zeroed(limit.min(metadata.len() as usize)).ok_or(io::ErrorKind::OutOfMemory)?;
            std::fs::File::open(path)?.read_exact(&mut bytes)?;
            Ok(FileRead { path: path.into(), metadata, bytes: bytes.into() })
        };
        let file = read().map_err(|error| unreadable(path, error))?;
        // Two buffers may be different lengths of one file.
        let mut files_read = self.files_read.lock().expect("no reader panics");
        if files_read.get(path).is_none_or(|earlier| earlier.bytes.len() < file.bytes.len()) {
            files_read.insert(path.into(), file.clone());
        }
        Ok(file.bytes)
    }

    pub fn read_uri(&self, uri: &str, reach: Reach, limit: usize) -> Result<Bytes> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            return Ok(data.decode_to_vec().map_err(|error| invalid!("its data URI is broken: {error}"))?.0.into());
        }
        let literal = uri.replace('\\', "/");
        let decoded = percent_encoding::percent_decode_str(&literal).decode_utf8_lossy().replace('\\', "/");
        let is_relative = !decoded.starts_with('/') && !decoded.split('/').next().unwrap_or_default().contains(':');
        require!(
            is_relative,
            "the URI {uri:?} is not a relative path; nothing is fetched from a network or by absolute path"
        );
        let folder = self.folder.as_ref().ok_or_else(|| invalid!("a file in memory cannot refer to {uri:?}"))?;

        // Some exporters leave `%` unescaped.
        let (decoded, literal) = (folder.join(decoded), folder.join(literal));
        let path = if !decoded.exists() && literal.exists() { literal } else { decoded };
        if reach == Reach::WithinRoot {
            let real = |path: &Path| path.canonicalize().map_err(|error| unreadable(path, error));
            let target = real(&path)?;
            if !self.roots.iter().flat_map(|root| real(root)).any(|root| target.starts_with(root)) {
                return Err(Cause::OutsideRoot(uri.into(), real(&self.roots[self.roots.len() - 1])?).into());
            }
        }
        self.read_file(&path, limit)
    }
}

fn unreadable(path: &Path, error: io::Error) -> Cause {
    Cause::Io(path.into(), Arc::new(error))
}
