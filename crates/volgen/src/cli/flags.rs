//! The flags that say what to read and what to bake.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::{Alpha, Budget, Casting, Gltf, Options};

/// Where a source may lie, and which parts of it cast.
#[derive(Clone, clap::Args)]
pub struct Reading {
    /// What MASK and BLEND materials cast.
    #[arg(long, value_enum, default_value_t)]
    alpha: Alpha,
    /// How far a traced cut-out may stray.
    #[arg(long, value_name = "TEXELS", default_value_t = Casting::default().alpha_tolerance, value_parser = number(0.0..=1024.0))]
    alpha_tolerance: f64,
    /// Leave out the nodes whose names match, and all below them. `*` and `?` are wildcards. May be repeated.
    #[arg(long, value_name = "PATTERN")]
    exclude_node: Vec<String>,
    /// Leave out the materials whose names match. May be repeated.
    #[arg(long, value_name = "PATTERN")]
    exclude_material: Vec<String>,
    /// A folder that buffers may lie in, besides the input's own.
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

impl Reading {
    /// `folder` is the one that was searched for the file, if any.
    pub fn open(&self, path: &Path, folder: Option<&Path>) -> Result<Gltf, Failure> {
        Gltf::open_within(path, folder.into_iter().chain(self.root.as_deref()))
            .map_err(|error| Failure::refusal(path, error))
    }

    pub fn options(&self, budget: BudgetFlags) -> Options {
        let Self { alpha, alpha_tolerance, exclude_node, exclude_material, .. } = self.clone();
        let casting =
            Casting { alpha, alpha_tolerance, exclude_nodes: exclude_node, exclude_materials: exclude_material };
        let budget = budget.ratio.map(Budget::Ratio).or(budget.max_triangles.map(Budget::Faces));
        Options { casting, budget, ..Options::default() }
    }
}

/// The size of a proxy.
#[derive(Clone, Copy, Default, clap::Args)]
#[group(multiple = false)]
pub struct BudgetFlags {
    /// Make a proxy, with at most this share of the source's triangles.
    #[arg(long, value_name = "R", value_parser = number(1e-9..=1.0))]
    pub ratio: Option<f64>,
    /// Make a proxy, with at most this many faces over all meshes, quads aside.
    #[arg(long, value_name = "N")]
    pub max_triangles: Option<usize>,
}

/// A parser for numbers in a range.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let expected = || format!("expected a number from {:?} to {:?}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(expected)
    }
}
