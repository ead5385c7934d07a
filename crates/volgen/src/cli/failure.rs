//! Why a command failed, and the exit code for that.

use std::fmt::Display;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A check did not pass, or the viewer cannot draw.
    Unmet = 1,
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
    /// The message has the error's causes too.
    pub fn new(kind: Kind, error: impl Display) -> Self {
        Self { kind, message: format!("{error:#}") }
    }

    /// For a command that has said what went wrong.
    pub fn already_reported(kind: Kind) -> Self {
        Self::new(kind, "")
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Kind::Usage, message)
    }

    pub fn overwriting(path: &Path) -> Self {
        Self::usage(format!("{} is an input, and is never overwritten", path.display()))
    }

    pub fn input(path: &Path, cause: impl Display) -> Self {
        Self::new(Kind::Input, format!("{}: {cause}", path.display()))
    }

    pub fn write(path: &Path, cause: impl Display) -> Self {
        Self::new(Kind::Write, format!("cannot write {}: {cause}", path.display()))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}
