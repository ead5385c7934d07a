//! Why a command failed, and the exit code for that.

use std::fmt::Display;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Check = 1,
    Usage = 2,
    Input = 3,
    Write = 4,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
}

impl Failure {
    /// For a command that has said what went wrong.
    pub fn already_reported(kind: Kind) -> Self {
        Self { kind, message: String::new() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self { kind: Kind::Usage, message: message.into() }
    }

    pub fn overwriting(path: &Path) -> Self {
        Self::usage(format!("{} is an input, and is never overwritten", path.display()))
    }

    pub fn input(path: &Path, cause: impl Display) -> Self {
        Self { kind: Kind::Input, message: format!("{}: {cause}", path.display()) }
    }

    pub fn write(path: &Path, cause: impl Display) -> Self {
        Self { kind: Kind::Write, message: format!("cannot write {}: {cause}", path.display()) }
    }
}
