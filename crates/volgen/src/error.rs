//! Typed errors that say where the fault is.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::iter::ParallelIterator;

use crate::limits;

/// Why a [`Mesh`](crate::Mesh) cannot be baked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum MeshError {
    /// The indices end within a triangle.
    #[error("{indices} indices do not make whole triangles")]
    PartialTriangle { indices: usize },
    /// A triangle uses a vertex that is not there.
    #[error("triangle {triangle} has index {index}, which is out of range for {vertices} vertices")]
    IndexOutOfRange { triangle: usize, index: u32, vertices: usize },
    /// A position is infinite or not a number.
    #[error("the position of vertex {vertex} is not finite")]
    NonFinite { vertex: usize },
    /// The rig is for another number of vertices.
    #[error("the skin or a morph target does not have one entry for each vertex")]
    RigMismatch,
    /// The mesh is past the limit of triangles or of vertices.
    #[error("the mesh is past the limit of {} triangles or {} vertices", limits::TRIANGLES, limits::VERTICES)]
    TooLarge,
    /// No proxy is as small as was asked.
    #[error("a budget of {budget} faces cannot be met; the least that can is {}", limits::LEAST_BUDGET)]
    Budget { budget: usize },
}

/// A part of a glTF file, by its index in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of glTF")]
pub enum Place {
    Accessor(usize),
    Animation(usize),
    Buffer(usize),
    BufferView(usize),
    Image(usize),
    Material(usize, Option<String>),
    Mesh(usize, Option<String>),
    Node(usize),
    Primitive(usize),
    Scene(usize),
    Skin(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (kind, index, name) = match self {
            Self::Accessor(index) => ("accessor", index, &None),
            Self::Animation(index) => ("animation", index, &None),
            Self::Buffer(index) => ("buffer", index, &None),
            Self::BufferView(index) => ("buffer view", index, &None),
            Self::Image(index) => ("image", index, &None),
            Self::Material(index, name) => ("material", index, name),
            Self::Mesh(index, name) => ("mesh", index, name),
            Self::Node(index) => ("node", index, &None),
            Self::Primitive(index) => ("primitive", index, &None),
            Self::Scene(index) => ("scene", index, &None),
            Self::Skin(index) => ("skin", index, &None),
        };
        write!(f, "{kind} {index}")?;
        name.iter().try_for_each(|name| write!(f, " {name:?}"))
    }
}

/// What is wrong with a glTF file.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A file could not be read.
    #[error("cannot read {0:?}: {1}")]
    Io(PathBuf, Arc<std::io::Error>),
    /// The bytes are something else, or are cut short.
    #[error("not a glTF 2.0 file: {0}")]
    NotGltf(String),
    /// The file breaks the glTF specification.
    #[error("{0}")]
    Invalid(String),
    /// The file needs an extension, or a version of one, that volgen does not know.
    #[error("the required extension {0} is not supported")]
    Unsupported(String),
    /// A buffer lies outside the folder that may be read. [`open_within`](crate::Gltf::open_within) adds others.
    #[error("the URI {0:?} leads outside the folder {1:?}")]
    OutsideRoot(String, PathBuf),
    /// The input is past a limit, which the message states.
    #[error("{0}")]
    Limit(String),
    /// A cut-out is too much to trace. A larger [tolerance](crate::Casting::alpha_tolerance) gives fewer triangles.
    #[error(
        "tracing its cut-out would pass the limit of {} triangles, as its texture is tiled too often or is too detailed",
        limits::CUT_TRIANGLES
    )]
    CutOutTooDetailed,
    /// The shadow file is too large for its format. The `quads` layout is by far the largest.
    #[error("the output would be past the limit of 4 GiB for a GLB file")]
    OutputTooLarge,
    /// An image that a cut-out needs is missing or broken. [`Alpha::Ignore`](crate::Alpha::Ignore) needs none.
    #[error("{0}")]
    Image(String),
    /// A mesh cannot be baked.
    #[error(transparent)]
    Mesh(#[from] MeshError),
}

/// A fault in a glTF file, and where it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// The parts that hold the fault, outermost first: a mesh, its primitive and that one's accessor, say.
    pub places: Vec<Place>,
    /// The fault.
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.places.iter().try_for_each(|place| write!(f, "{place}: "))?;
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}

impl<C: Into<Cause>> From<C> for Error {
    fn from(cause: C) -> Self {
        Self { places: Vec::new(), cause: cause.into() }
    }
}

/// Escapes the control characters that names and messages from a file may hold, for a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Runs `work`, and notes that any error of its lies within `place`.
pub(crate) fn within<T>(place: Place, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|mut error| {
        error.places.insert(0, place);
        error
    })
}

/// Collects parallel results. The error is the first in order, whichever thread met one first.
pub(crate) fn first_error<T: Send>(results: impl ParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

/// Makes an [`Error`] for a breach of the specification.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::from($crate::Cause::Invalid(format!($($message)*))) };
}

/// Returns such an error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::error::invalid!($($message)*));
        }
    };
}

pub(crate) use {invalid, require};
