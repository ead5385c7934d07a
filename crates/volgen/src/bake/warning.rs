//! What a user should know of a bake.

use serde::Serialize;

use super::{MeshReport, Quality};
use crate::Place;

/// Something that is right, but may not be what the user expects.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A name for the kind of warning, which stays the same between releases.
    pub code: &'static str,
    /// An explanation for people.
    pub message: String,
}

pub(super) fn warnings(meshes: &[MeshReport], quality: Option<Quality>, unmatched: Vec<&String>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if meshes.iter().all(|mesh| mesh.faces == 0) {
        let message = "nothing in it casts a shadow, so the shadow file is empty".into();
        warnings.push(Warning { code: "nothing-to-cast", message });
    }
    for pattern in unmatched {
        warnings.push(Warning {
            code: "pattern-unmatched",
            message: format!("the pattern {pattern:?} matches no name in it"),
        });
    }
    let is_empty = |mesh: &&MeshReport| mesh.faces == 0 && mesh.source_triangles > 0;
    if let Some(first) = meshes.iter().find(is_empty).filter(|_| meshes.iter().any(|mesh| mesh.faces > 0)) {
        let (count, first) = (meshes.iter().filter(is_empty).count(), Place::Mesh(first.index, first.name.clone()));
        let cause =
            if quality.is_some() { "being clear or too small for the budget" } else { "being clear or without area" };
        warnings.push(Warning {
            code: "meshes-dropped",
            message: format!("{count} of its meshes cast nothing, {cause}; the first is {first}"),
        });
    }
    if quality.is_some_and(|own| !own.meets(Quality::LEAST_OVERLAP, Quality::MOST_FALSE_SHADOW)) {
        warnings.push(Warning {
            code: "poor-proxy",
            message: "the proxy's shadow is far from the true one; give it a larger budget".into(),
        });
    }
    warnings
}
