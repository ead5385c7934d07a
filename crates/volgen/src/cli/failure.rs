//! Why a command failed, and the exit code for that.

use std::fmt::Display;
use std::path::Path;

use serde::{Serialize, Serializer};

use crate::{Cause, Error, MeshError, limits};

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

    /// For a command that has already said what went wrong.
    pub fn worst_of(kinds: impl IntoIterator<Item = Kind>) -> Result<(), Self> {
        kinds.into_iter().max().map_or(Ok(()), |kind| Err(Self::new(kind, "")))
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

    /// An error of the library, with the flags that get around it.
    pub fn refusal(path: &Path, error: Error) -> Self {
        let way_out = match error.cause {
            Cause::OutsideRoot(..) => "pass --root with a folder that holds it",
            Cause::Image(_) => "--alpha ignore casts whole faces and needs no image",
            Cause::CutOutTooDetailed => {
                "raise --alpha-tolerance, or use --alpha ignore, --alpha skip or --exclude-material"
            }
            Cause::OutputTooLarge => {
                "make a proxy with --ratio, split the model, or choose --layout edges in place of quads"
            }
            Cause::Mesh(MeshError::Budget { .. }) => &format!("try --max-triangles {}", limits::LEAST_BUDGET),
            _ => return Self::input(path, error),
        };
        Self::input(path, format!("{error}; {way_out}"))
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

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "exitCode": self.kind as u8, "message": self.message }).serialize(serializer)
    }
}
