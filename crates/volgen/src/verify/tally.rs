//! What a comparison with rays found.

use serde::Serialize;

/// The outcome of a sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tally {
    /// Points in space that were judged.
    pub points: usize,
    /// Those wrongly lit.
    pub leaks: usize,
    /// Those wrongly shadowed.
    pub excess: usize,
    /// Those with a count below zero.
    pub negative: usize,
    /// Those wrongly lit within a pocket that a self-intersection has turned inside out.
    pub inside_out: usize,
    /// Intersection over union of the cast shadow and the true one.
    pub overlap: f64,
    /// The share of the source's lit surface that is darkened.
    pub false_shadow: f64,
}

impl Tally {
    /// The points that are wrong.
    pub fn wrong(&self) -> usize {
        self.leaks + self.excess + self.negative
    }

    /// Whether at most this share of the points is wrong. Up to 1% more may lie in inside-out pockets, which cannot be
    /// seen from outside.
    pub fn is_exact_within(&self, share: f64) -> bool {
        self.wrong() as f64 <= share * self.points as f64 && 100 * self.inside_out <= self.points
    }
}
