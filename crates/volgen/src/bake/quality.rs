//! Measures a proxy against its source.

use std::fmt;

use serde::Serialize;

use crate::Glb;
use crate::error::Result;
use crate::scene::Scene;
use crate::verify::{Sweep, Tally, compare};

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

    /// Whether it has at least this overlap, and at most this false shadow.
    pub fn meets(&self, least_overlap: f64, most_false_shadow: f64) -> bool {
        self.overlap >= least_overlap && self.false_shadow <= most_false_shadow
    }

    pub(super) fn measure(source: &Scene, proxy: &Glb) -> Result<Self> {
        Ok(compare(source, &proxy.to_scene()?, &Sweep { lights: 8, points: 1500, ..Sweep::default() }).into())
    }
}

impl From<Tally> for Quality {
    fn from(Tally { overlap, false_shadow, .. }: Tally) -> Self {
        Self { overlap, false_shadow }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "overlap {:.3}, false shadow {:.2}%", self.overlap, 100.0 * self.false_shadow)
    }
}
