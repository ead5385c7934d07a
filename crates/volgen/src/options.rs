//! What to bake, and how.

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::Layout;

/// The choices of [`bake_gltf`](crate::bake_gltf). Start from the default and set fields.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Options {
    /// The kind of renderer to write for.
    pub layout: Layout,
    /// Which parts of the source cast.
    #[serde(flatten)]
    pub casting: Casting,
}

/// Which parts of a source cast shadows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Casting {
    /// What to do with materials that are not opaque.
    pub alpha: Alpha,
    /// Nodes whose names match cast nothing, nor do the nodes below them. `*` matches any text and `?` one character.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_nodes: Vec<String>,
    /// Materials whose names match cast nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_materials: Vec<String>,
}

/// What to do with `MASK` and `BLEND` materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Alpha {
    /// Cast whole faces, and open no image.
    #[default]
    Ignore,
    /// Cast nothing.
    Skip,
}

/// What a shadow file records of its baking, so that it can be checked against its source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Provenance {
    /// Which parts of the source it stands for.
    #[serde(flatten)]
    pub casting: Casting,
}

pub(crate) fn matches_any(patterns: &[String], name: Option<&str>) -> bool {
    name.is_some_and(|name| patterns.iter().any(|pattern| WildMatch::new(pattern).matches(name)))
}
