//! Runs the workspace's programs.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

/// Another of the workspace's programs, built beside this one.
pub fn sibling(name: &str) -> Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION);
    ensure!(path.exists(), "{name} is not built; run `cargo build --release --workspace`");
    Ok(path)
}

/// What a command prints. Its failure is an error.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
