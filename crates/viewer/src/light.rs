//! Directional, point and spot lights.

use std::str::FromStr;

use anyhow::{Context, bail};
use glam::{DVec3, DVec4};
use volgen::scene::{Lamp, LampKind, Pose};

use crate::Model;

/// A light in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Its shape, colour and range.
    pub lamp: Lamp,
    /// Where it is, unless it is directional.
    pub position: DVec3,
    /// The unit vector that it shines along, unless it is a point light.
    pub direction: DVec3,
}

impl Default for Light {
    fn default() -> Self {
        let lamp = Lamp { kind: LampKind::Directional, color: [1.0, 0.96, 0.88], range: None };
        Self { lamp, position: DVec3::ZERO, direction: DVec3::new(0.55, -0.78, -0.23).normalize() }
    }
}

impl Light {
    /// The shape of a new spot light.
    pub const SPOT: LampKind = LampKind::Spot { inner: 0.45, outer: 0.6 };

    /// The file's own lights.
    pub fn in_scene(model: &Model, pose: &Pose) -> impl Iterator<Item = Self> {
        model.scene.nodes.iter().zip(&pose.worlds).filter_map(|(node, world)| {
            Some(Self {
                lamp: node.lamp.filter(|_| node.shown)?,
                position: world.w_axis.truncate(),
                direction: -world.z_axis.truncate().try_normalize()?,
            })
        })
    }

    /// Whether its rays are parallel.
    pub fn is_directional(&self) -> bool {
        self.lamp.kind == LampKind::Directional
    }

    /// Its position with a w of 1, or the direction toward it with a w of 0.
    pub(crate) fn homogeneous(&self) -> DVec4 {
        if self.is_directional() { (-self.direction).extend(0.0) } else { self.position.extend(1.0) }
    }

    pub(crate) fn range(&self) -> Option<f64> {
        self.lamp.range.filter(|_| !self.is_directional())
    }

    pub(crate) fn for_rays(&self) -> volgen::verify::Light {
        if self.is_directional() {
            volgen::verify::Light::Toward(-self.direction)
        } else {
            volgen::verify::Light::At(self.position)
        }
    }
}

/// Reads `sun:X,Y,Z`, `point:X,Y,Z[,RANGE]` or `spot:X,Y,Z[,RANGE]`. Suns and spots shine toward the origin.
impl FromStr for Light {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (kind, numbers) = text.split_once(':').context("expected KIND:X,Y,Z")?;
        let kind = match kind {
            "sun" => LampKind::Directional,
            "point" => LampKind::Point,
            "spot" => Self::SPOT,
            _ => bail!("the kind is sun, point or spot"),
        };
        let numbers: Vec<f64> = numbers.split(',').map(str::parse).collect::<Result<_, _>>()?;
        if !(3..=4).contains(&numbers.len()) || !numbers.iter().all(|number| number.is_finite()) {
            bail!("expected X,Y,Z and perhaps a range");
        }
        let position = DVec3::from_slice(&numbers);
        let lamp = Lamp { kind, range: numbers.get(3).copied().filter(|&range| range > 0.0), ..Self::default().lamp };
        Ok(Self { lamp, position, direction: -position.normalize_or(DVec3::Y) })
    }
}
