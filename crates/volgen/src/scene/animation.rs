//! Samples keyframes, by the rules of glTF.

use glam::{DQuat, DVec4};

/// Keyframes that move nodes and set morph weights.
#[derive(Clone)]
#[non_exhaustive]
pub struct Animation {
    /// Its name.
    pub name: Option<String>,
    /// The time of its last key, in seconds.
    pub duration: f64,
    pub(crate) channels: Vec<Channel>,
}

impl Animation {
    /// The same time, if no key is within `reach` seconds of it.
    pub(crate) fn nearest_key(&self, time: f64, reach: f64) -> f64 {
        let keys = self.channels.iter().flat_map(|channel| &channel.times).map(|&key| f64::from(key));
        let keys = keys.filter(|key| (key - time).abs() <= reach);
        keys.min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs())).unwrap_or(time)
    }
}

#[derive(Clone)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one.
    pub times: Vec<f32>,
    /// The same number for each time; for a spline, an in-tangent, a value and an out-tangent.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}

impl Interpolation {
    /// How many values each key holds.
    pub fn values_per_key(self) -> usize {
        if self == Self::CubicSpline { 3 } else { 1 }
    }
}

impl Channel {
    /// The value at a key, or with `part` 0 and 2 its tangents.
    fn key(&self, key: usize, part: usize) -> impl Iterator<Item = f64> {
        let parts = self.interpolation.values_per_key();
        let width = self.values.len() / self.times.len() / parts;
        self.values[(key * parts + part % parts) * width..][..width].iter().map(|&value| f64::from(value))
    }

    /// The values at all keys, without tangents.
    pub fn keys(&self) -> impl Iterator<Item = f64> {
        (0..self.times.len()).flat_map(|key| self.key(key, 1))
    }

    pub fn sample(&self, time: f64) -> Vec<f64> {
        let after = self.times.partition_point(|&key| f64::from(key) <= time);
        let before = after.saturating_sub(1);
        if after == 0 || after == self.times.len() || self.interpolation == Interpolation::Step {
            return self.key(before, 1).collect();
        }
        let span = f64::from(self.times[after]) - f64::from(self.times[before]);
        let t = (time - f64::from(self.times[before])) / span;
        let ends = self.key(before, 1).zip(self.key(after, 1));
        if self.interpolation == Interpolation::CubicSpline {
            let tangents = self.key(before, 2).zip(self.key(after, 0));
            let hermite = |((a, b), (leaving, arriving)): ((f64, f64), (f64, f64))| {
                a + (b - a) * t * t * (3.0 - 2.0 * t) + span * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
            };
            ends.zip(tangents).map(hermite).collect()
        } else if self.property == Property::Rotation {
            let turn = |key: usize| {
                DQuat::from_vec4(DVec4::from_slice(&Vec::from_iter(self.key(key, 1))).normalize_or(DVec4::W))
            };
            turn(before).slerp(turn(after), t).to_array().to_vec()
        } else {
            ends.map(|(a, b)| a + (b - a) * t).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(interpolation: Interpolation, values: &[f32], time: f64) -> Vec<f64> {
        let (times, values) = (vec![1.0, 3.0], values.to_vec());
        Channel { node: 0, property: Property::Weights, interpolation, times, values }.sample(time)
    }

    #[test]
    fn keys_are_interpolated_and_held_at_the_ends() {
        assert_eq!(sample(Interpolation::Linear, &[2.0, 6.0], 1.5), [3.0]);
        assert_eq!(sample(Interpolation::Linear, &[2.0, 6.0], 0.0), [2.0]);
        assert_eq!(sample(Interpolation::Linear, &[2.0, 6.0], 9.0), [6.0]);
        assert_eq!(sample(Interpolation::Step, &[2.0, 6.0], 2.9), [2.0]);
        assert_eq!(sample(Interpolation::CubicSpline, &[0.0, 2.0, 4.0, 0.0, 6.0, 0.0], 2.0), [5.0]);
    }
}
