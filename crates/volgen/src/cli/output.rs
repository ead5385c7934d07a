//! Files that are written whole or not at all, and never over an input.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::Failure;

/// Fills a temporary file beside `path`, then renames it into place.
pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = || {
        // A device or a pipe must not be replaced, and a link is kept.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return fill(&mut File::create(path)?);
        }
        let path = if path.is_symlink() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            std::fs::create_dir_all(folder)?;
        }
        Ok(filled(folder, fill)?.persist(&path)?)
    };
    attempt().map_err(|error| Failure::write(path, error))
}

fn filled(folder: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<tempfile::TempPath> {
    let mut named = tempfile::Builder::new();
    named.prefix(".volgen-");
    // Linux can keep the file nameless until it is full, so that even a kill leaves nothing behind.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
        use std::os::fd::AsRawFd;
        if let Ok(mut file) =
            open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into()).map(File::from)
            && let handle = format!("/proc/self/fd/{}", file.as_raw_fd())
            && Path::new(&handle).exists()
        {
            fill(&mut file)?;
            return Ok(named
                .make_in(folder, |name| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?))?
                .into_temp_path());
        }
    }
    let mut file = named.make_in(folder, |name| File::create_new(name))?;
    fill(file.as_file_mut())?;
    Ok(file.into_temp_path())
}

/// Fails if `output` is one of the files that were read.
pub fn refuse_overwriting(output: &Path, files_read: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    if files_read.into_iter().flat_map(|path| path.canonicalize()).any(|path| path == real) {
        Err(Failure::overwriting(output))
    } else {
        Ok(())
    }
}
