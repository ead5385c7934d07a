//! The command-line flags that `volgen` and `volgen-view` share.

use std::ops::RangeInclusive;

use crate::{Alpha, Budget, Casting};

/// Which parts of a source cast.
#[derive(Clone, clap::Args)]
pub struct CastingFlags {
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
}

impl From<CastingFlags> for Casting {
    fn from(CastingFlags { alpha, alpha_tolerance, exclude_node, exclude_material }: CastingFlags) -> Self {
        Self { alpha, alpha_tolerance, exclude_nodes: exclude_node, exclude_materials: exclude_material }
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

impl From<BudgetFlags> for Option<Budget> {
    fn from(flags: BudgetFlags) -> Self {
        flags.ratio.map(Budget::Ratio).or(flags.max_triangles.map(Budget::Faces))
    }
}

/// A parser for numbers in a range.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let expected = || format!("expected a number from {:?} to {:?}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(expected)
    }
}
