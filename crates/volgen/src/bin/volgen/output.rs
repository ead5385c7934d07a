//! Files that are written whole or not at all, and messages that are safe for a terminal.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::failure::Failure;

/// Fills a temporary file beside `path`, then renames it into place.
pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = || {
        let folder = path.parent().unwrap_or(path).join(".");
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new().prefix(".volgen-").make_in(folder, |path| File::create_new(path))?;
        fill(file.as_file_mut())?;
        file.persist(path)?;
        io::Result::Ok(())
    };
    attempt().map_err(|error| Failure::write(path, error))
}

/// Prints one line to standard error. With that closed, there is nowhere to complain.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", volgen::printable(line));
}
