//! Everything that decides one picture of a model.

use clap::ValueEnum;
use volgen::scene::Moment;

use crate::{Camera, Light, Model};

/// A camera, lights, a pose and the way to draw them.
#[derive(Clone, PartialEq)]
pub struct View {
    /// The camera.
    pub camera: Camera,
    /// At least one light. Masks and overlays show the first.
    pub lights: Vec<Light>,
    /// The pose.
    pub moment: Moment,
    /// The way to draw.
    pub settings: Settings,
    /// Draws the first light's visibility in place of colours, with all surfaces two-sided: 128 for background, 0
    /// for surfaces that face away, and otherwise 255 times the visibility. A light's cone and range do not count.
    pub mask: bool,
}

impl View {
    /// The file's first camera and light where it has them, and a good default otherwise.
    pub fn of(model: &Model, moment: Moment, aspect: f64) -> Self {
        let pose = model.scene.pose(moment);
        let lights = vec![Light::in_scene(model, &pose).next().unwrap_or_default()];
        let camera = Camera::in_scene(model, &pose).unwrap_or_else(|| Camera::framing(model, &pose, aspect));
        Self { camera, lights, moment, settings: Settings::default(), mask: false }
    }

    /// The same view by another technique.
    pub fn with(&self, technique: Technique) -> Self {
        Self { settings: Settings { technique, ..self.settings }, ..self.clone() }
    }

    /// The same view as a mask.
    pub fn as_mask(&self) -> Self {
        Self { mask: true, ..self.clone() }
    }
}

/// The way to draw.
#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub struct Settings {
    /// How shadows are made.
    #[arg(long, value_enum, default_value_t)]
    pub technique: Technique,
    /// What to draw over the picture.
    #[arg(long, value_enum, default_value_t)]
    pub overlay: Overlay,
    /// Leave out the ground plane.
    #[arg(long)]
    pub no_ground: bool,
    /// Use 4x multisampling.
    #[arg(long)]
    pub msaa: bool,
    /// Apply stencil shadows by a translucent full-screen mask, not by lighting only where the count is zero.
    #[arg(long)]
    pub darken: bool,
    /// Count in the wide counter even if the scene seems to have fewer than 256 layers.
    #[arg(long)]
    pub wide_counter: bool,
    /// How a light with a range finds the pixels that it reaches.
    #[arg(long, value_enum, default_value_t)]
    pub light_volume: LightVolume,
    /// For the shadow-map techniques.
    #[command(flatten)]
    pub map: MapSettings,
}

/// The tuning of shadow maps.
#[derive(Clone, Copy, PartialEq, clap::Args)]
pub struct MapSettings {
    /// Texels along a side of a shadow map.
    #[arg(long = "map-size", value_name = "TEXELS", default_value_t = Self::default().resolution)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=8192))]
    pub resolution: u32,
    /// How far surfaces are lifted before they are looked up, in widths of the filter.
    #[arg(long = "map-bias", value_name = "WIDTHS", default_value_t = Self::default().bias)]
    pub bias: f32,
    /// How much mapped shadows lighten with distance from the light, from 0 to 1.
    #[arg(long = "map-fade", value_name = "SHARE", default_value_t)]
    pub fade: f32,
    /// Map only the faces that look away from the light, which cures acne.
    #[arg(long = "map-cull-front")]
    pub cull_front: bool,
}

impl Default for MapSettings {
    fn default() -> Self {
        Self { resolution: 2048, bias: 1.0, fade: 0.0, cull_front: false }
    }
}

/// How shadows are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Technique {
    /// Exact stencil volumes from silhouettes.
    #[default]
    Volume,
    /// Classic z-fail on the quads layout.
    Zfail,
    /// Classic z-pass on the quads layout; wrong when the camera is in shadow.
    Zpass,
    /// The visible mesh, extruded by its vertex normals; always wrong.
    Cheap,
    /// A shadow map with one comparison.
    Map,
    /// A shadow map with a filtering comparison sampler.
    Pcf,
    /// Three by three such samples.
    Pcf3,
    /// A variance shadow map.
    Vsm,
    /// Rays on the CPU: the truth.
    Rays,
}

impl Technique {
    /// Whether it counts in the stencil buffer.
    pub(crate) fn is_stencil(self) -> bool {
        matches!(self, Self::Volume | Self::Zfail | Self::Zpass | Self::Cheap)
    }

    /// Whether it uses a shadow map.
    pub fn is_map(self) -> bool {
        !self.is_stencil() && self != Self::Rays
    }
}

/// What to draw over the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Overlay {
    /// Nothing.
    #[default]
    None,
    /// The translucent shadow volume.
    Volume,
    /// Its wireframe.
    Wireframe,
    /// The silhouette edges.
    Silhouette,
    /// The stencil count, from blue for 1 to red for 8 or more.
    Count,
    /// The shadow map.
    Map,
    /// The source's open edges in red, flipped ones in yellow and non-manifold ones in magenta.
    Defects,
}

/// How a light with a range finds the pixels that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum LightVolume {
    /// It shades all of them.
    None,
    /// Front faces set a mark, and back faces that are too near clear it.
    #[default]
    ThreePass,
    /// Front and back faces each add one.
    Counted,
}
