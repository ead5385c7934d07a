//! The command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use glam::UVec2;
use volgen::Gltf;
use volgen::cli::{BudgetFlags, Failure, Reading};
use volgen::scene::Moment;
use volgen_viewer::{Light, Model, Settings, Technique, View};

const EXAMPLES: &str = "\
Examples:
  volgen-view                                    Open the demo
  volgen-view model.glb --compare pcf            Stencil volumes beside a shadow map
  volgen-view model.glb --screenshot model.png   Draw with no window
  volgen-view model.glb --compare rays --difference --screenshot wrong.png
  volgen-view model.glb --technique zfail --size 1920x1080 --bench 50";

/// Shows a model's stencil shadow volumes beside shadow maps and ray-traced truth.
#[derive(Parser)]
#[command(name = "volgen-view", version, after_help = EXAMPLES)]
pub struct Args {
    /// The .glb or .gltf file [default: the demo].
    pub input: Option<PathBuf>,
    /// Its shadow file, in any layout [default: baked on the fly].
    #[arg(long, value_name = "FILE", conflicts_with = "BudgetFlags")]
    pub shadow: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub budget: BudgetFlags,
    /// A second technique, shown right of a divider.
    #[arg(long, value_enum, value_name = "TECHNIQUE")]
    pub compare: Option<Technique>,
    /// Show where the two techniques differ, in place of both.
    #[arg(long, requires = "compare")]
    pub difference: bool,
    /// The animation, by name or index [default: the first].
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// The time in the animation [default: the rest pose].
    #[arg(long, value_name = "SECONDS")]
    pub time: Option<f64>,
    /// A light in place of the file's: sun:X,Y,Z, point:X,Y,Z[,RANGE] or spot:X,Y,Z[,RANGE]. Suns and spots shine
    /// from there toward the origin. May be repeated.
    #[arg(long = "light", value_name = "LIGHT")]
    pub lights: Vec<Light>,
    /// Use all the file's lights, not just its first.
    #[arg(long, conflicts_with = "lights")]
    pub all_lights: bool,
    /// The picture's size in pixels.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// Write a picture, and open no window.
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Write the first light's visibility, and open no window.
    #[arg(long, value_name = "PNG")]
    pub mask: Option<PathBuf>,
    /// Time so many frames, print the medians as JSON, and open no window.
    #[arg(long, value_name = "FRAMES")]
    pub bench: Option<NonZeroUsize>,
    /// Print a completion script for a shell.
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    pub settings: Settings,
}

fn size(text: &str) -> Result<UVec2> {
    let (width, height) = text.split_once(['x', 'X']).context("expected WIDTHxHEIGHT")?;
    let size = UVec2::new(width.parse()?, height.parse()?);
    ensure!(size.min_element() > 0 && size.max_element() <= 8192, "each side is from 1 to 8192");
    Ok(size)
}

impl Args {
    pub fn open(&self) -> Result<Model, Failure> {
        let refuse = |error: anyhow::Error| match error.downcast() {
            Ok(error) => Failure::refusal(self.name(), error),
            Err(error) => Failure::input(self.name(), error),
        };
        let source = match &self.input {
            Some(path) => self.reading.open(path, None)?,
            None => Gltf::from_bytes(volgen_assets::DEMO).map_err(|error| refuse(error.into()))?,
        };
        let shadow = self.shadow.as_ref().map(|path| self.reading.open(path, None)).transpose()?;
        Model::new(source, shadow, self.reading.options(self.budget)).map_err(refuse)
    }

    pub fn name(&self) -> &Path {
        self.input.as_deref().unwrap_or("demo".as_ref())
    }

    /// The animation that was asked for, or the first.
    pub fn animation(&self, model: &Model) -> Result<usize> {
        let Some(wanted) = &self.animation else { return Ok(0) };
        let names: Vec<&str> =
            model.scene.animations.iter().map(|own| own.name.as_deref().unwrap_or_default()).collect();
        let index =
            names.iter().position(|name| name == wanted).or(wanted.parse().ok().filter(|&index| index < names.len()));
        index.with_context(|| format!("there is no animation {wanted:?}; the file has {names:?}"))
    }

    pub fn view(&self, model: &Model) -> Result<View> {
        let animation = self.animation(model)?;
        let moment = self.time.map_or(Moment::Rest, |time| Moment::Playing(animation, time));
        let mut view = View {
            settings: self.settings,
            ..View::of(model, moment, f64::from(self.size.x) / f64::from(self.size.y))
        };
        let lights = if self.all_lights {
            Light::in_scene(model, &model.scene.pose(moment)).collect()
        } else {
            self.lights.clone()
        };
        if !lights.is_empty() {
            view.lights = lights;
        }
        Ok(view)
    }
}
