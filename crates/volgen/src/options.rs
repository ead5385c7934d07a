//! What to bake, and how.

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::Layout;
use crate::scene::Scene;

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
    /// The size of a proxy; none for the exact shadow.
    pub budget: Option<Budget>,
}

/// How many faces a proxy may have, over all meshes: back sides included, degenerate quads aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Budget {
    /// This share of the source's triangles that have area.
    Ratio(f64),
    /// This many.
    Faces(usize),
}

impl Budget {
    /// The fewest faces that can always be had.
    pub const LEAST_FACES: usize = crate::limits::LEAST_BUDGET;

    pub(crate) fn faces(self, source_triangles: usize) -> usize {
        match self {
            // The product of 0.1 and 30 must not round down to 2.
            Self::Ratio(ratio) => (ratio * source_triangles as f64 + 1e-6) as usize,
            Self::Faces(faces) => faces,
        }
    }
}

/// Which parts of a source cast shadows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Casting {
    /// What to do with materials that are not opaque.
    pub alpha: Alpha,
    /// How far a traced cut-out may stray, in texels. Textures under 256 texels get proportionally less.
    pub alpha_tolerance: f64,
    /// Nodes whose names match cast nothing, nor do the nodes below them. `*` matches any text and `?` one character.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_nodes: Vec<String>,
    /// Materials whose names match cast nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_materials: Vec<String>,
}

impl Casting {
    /// The patterns that match nothing, and so are probably misspelled.
    pub(crate) fn unmatched(&self, scene: &Scene) -> Vec<&String> {
        let matches =
            |pattern: &String, name: &Option<String>| matches_any(std::slice::from_ref(pattern), name.as_deref());
        let nodes = self.exclude_nodes.iter().filter(|own| !scene.nodes.iter().any(|node| matches(own, &node.name)));
        nodes
            .chain(
                self.exclude_materials
                    .iter()
                    .filter(|own| !scene.materials.iter().any(|material| matches(own, &material.name))),
            )
            .collect()
    }
}

impl Default for Casting {
    fn default() -> Self {
        Self { alpha: Alpha::default(), alpha_tolerance: 1.0, exclude_nodes: Vec::new(), exclude_materials: Vec::new() }
    }
}

/// What to do with `MASK` and `BLEND` materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Alpha {
    /// Cast where alpha reaches the cutoff, by tracing that outline into geometry.
    #[default]
    Cut,
    /// Cast whole faces, and open no image.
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
    /// Whether it is a proxy, and so not exact.
    pub proxy: bool,
}

pub(crate) fn matches_any(patterns: &[String], name: Option<&str>) -> bool {
    name.is_some_and(|name| patterns.iter().any(|pattern| WildMatch::new(pattern).matches(name)))
}
