//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use volgen::{Alpha, Layout, Options};

/// Bakes any glTF into a watertight shadow mesh, for exact stencil shadow volumes.
#[derive(Parser)]
#[command(name = "volgen", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Bake models into shadow files.
    Build(Build),
    /// Write demo.glb and its demo.shadow.glb here.
    Demo,
}

#[derive(Parser)]
pub struct Build {
    /// The .glb or .gltf files.
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The file to write [default: NAME.shadow.glb beside the input].
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    pub output: Option<PathBuf>,
    /// The folder to write NAME.shadow.glb into.
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// The kind of renderer to write for.
    #[arg(long, value_enum, default_value_t)]
    pub layout: Layout,
    /// What MASK and BLEND materials cast.
    #[arg(long, value_enum, default_value_t)]
    pub alpha: Alpha,
    /// Make a proxy with this share of the source's triangles.
    #[arg(long, value_name = "R")]
    pub ratio: Option<f64>,
    /// How many threads to use [default: one for each core].
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Build {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.layout = self.layout;
        options.casting.alpha = self.alpha;
        options.budget = self.ratio.map(volgen::Budget::Ratio);
        options
    }
}
