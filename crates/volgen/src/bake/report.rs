//! What a bake did to each mesh.

use serde::Serialize;

use crate::error::Result;
use crate::scene::{Scene, SceneMesh};
use crate::verify::{Sweep, Tally, compare};
use crate::{Detail, Glb, Gltf, Place, Repairs, ShadowMesh};

/// The counts of one mesh, before and after.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MeshReport {
    /// The index of the mesh in the source.
    pub index: usize,
    /// Its name.
    pub name: Option<String>,
    /// The source's vertices, in the primitives that cast.
    pub source_vertices: usize,
    /// The source's triangles, likewise.
    pub source_triangles: usize,
    /// The vertices written.
    pub vertices: usize,
    /// The faces written, back sides included and degenerate quads aside.
    pub faces: usize,
    /// All triangles written.
    pub triangles: usize,
    /// What was put right.
    pub repairs: Repairs,
}

impl MeshReport {
    pub(super) fn of_source((index, mesh): (usize, &SceneMesh)) -> Self {
        Self {
            index,
            name: mesh.name.clone(),
            source_vertices: mesh.primitives.iter().map(|own| own.mesh.positions.len()).sum(),
            source_triangles: mesh.primitives.iter().map(|own| own.mesh.faces().len()).sum(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, shadow: &ShadowMesh) {
        self.repairs += shadow.repairs;
        if shadow.faces > 0 {
            self.vertices += shadow.mesh.positions.len();
            self.faces += shadow.faces;
            self.triangles += shadow.mesh.faces().len();
        }
    }
}

/// How well a proxy stands for its source, measured over a sweep of lights and poses.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Quality {
    /// Intersection over union of its shadow and the true one.
    pub overlap: f64,
    /// The share of the source's lit surface that it darkens.
    pub false_shadow: f64,
}

impl Quality {
    /// A proxy with less overlap is poor.
    pub const LEAST_OVERLAP: f64 = 0.8;
    /// So is one with more false shadow.
    pub const MOST_FALSE_SHADOW: f64 = 0.05;

    pub(super) fn measure(source: &Scene, proxy: &Glb) -> Result<Self> {
        let Tally { overlap, false_shadow, .. } = compare(
            source,
            &Gltf::from_bytes(proxy.to_vec())?.scene(Detail::Shape)?,
            &Sweep { lights: 8, points: 1500, ..Sweep::default() },
        );
        Ok(Self { overlap, false_shadow })
    }
}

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
    if quality.is_some_and(|own| own.overlap < Quality::LEAST_OVERLAP || own.false_shadow > Quality::MOST_FALSE_SHADOW)
    {
        warnings.push(Warning {
            code: "poor-proxy",
            message: "the proxy's shadow is far from the true one; give it a larger budget".into(),
        });
    }
    warnings
}
