//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use volgen::cli::{BudgetFlags, Reading, number};
use volgen::{Layout, Quality};

const EXAMPLES: &str = "\
Examples:
  volgen demo                                         Write demo.glb and demo.shadow.glb here
  volgen build model.glb                              Write model.shadow.glb
  volgen inspect model.glb                            See what is open or flipped
  volgen check model.shadow.glb --source model.glb    Compare it with rays

Exit codes: 0 success, 1 a failed check, 2 usage, 3 unreadable or unsupported input, 4 a failed write.";

const BUILD_EXAMPLES: &str = "\
Examples:
  volgen build model.glb                                 Write model.shadow.glb
  volgen build assets --out-dir shadows                  Bake what has changed in a folder
  volgen build model.glb --ratio 0.1                     A proxy with a tenth of the triangles
  volgen build model.glb --max-triangles 300 -o lod.obj  A two-manifold hull for a game's exporter
  volgen build model.gltf -o out.glb --depfile out.d     For Make or Ninja";

const CHECK_EXAMPLES: &str = "\
Examples:
  volgen check model.shadow.glb                            Is it watertight?
  volgen check model.shadow.glb --source model.glb         And does it agree with rays?
  volgen check shadows --source assets                     Does every model have its right shadow?
  volgen check hand-made.glb --source model.glb --proxy    How good is this low-polygon shadow mesh?";

/// Bakes any glTF into a watertight shadow mesh, for exact stencil shadow volumes.
#[derive(Parser)]
#[command(name = "volgen", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Bake models into shadow files.
    #[command(after_help = BUILD_EXAMPLES)]
    Build(Build),
    /// Show what is wrong with a source, where, and what it will cost.
    #[command(after_help = "Example:\n  volgen inspect model.glb --json")]
    Inspect(Inspect),
    /// Check that a shadow mesh is watertight, and that it matches its source.
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Write demo.glb and its demo.shadow.glb here.
    Demo,
    /// Print a completion script for a shell.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

#[derive(Parser)]
pub struct Build {
    /// The .glb or .gltf files, or folders to search for them.
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The .glb, .gltf or .obj file to write [default: NAME.shadow.glb beside the input].
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    pub output: Option<PathBuf>,
    /// The folder to write NAME.shadow.glb into, mirroring any folder of inputs.
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// The kind of renderer to write for [default: quads; hull for .obj].
    #[arg(long, value_enum)]
    pub layout: Option<Layout>,
    #[command(flatten)]
    pub budget: BudgetFlags,
    #[command(flatten)]
    pub reading: Reading,
    /// Bake every file of a folder, even if nothing has changed.
    #[arg(long)]
    pub force: bool,
    /// How many threads to use [default: one for each core].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Write each mesh's counts and repairs as JSON.
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write the files that were read, for Make or Ninja.
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Inspect {
    /// The .glb or .gltf file.
    pub input: PathBuf,
    /// Print JSON, with every defect.
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(clap::Args)]
pub struct Check {
    /// The shadow file: from volgen in any layout, from another tool, or made by hand. Or a folder of them.
    pub shadow: PathBuf,
    /// The model that it is for, or the folder of models. A file from volgen knows which parts of it cast; for others, use the flags below.
    #[arg(long, value_name = "INPUT")]
    pub source: Option<PathBuf>,
    /// Hold it to the two thresholds, not to exactness. volgen's own proxies always are.
    #[arg(long, requires = "source")]
    pub proxy: bool,
    /// The least overlap of a proxy's shadow with the true one.
    #[arg(long, value_name = "SHARE", default_value_t = Quality::LEAST_OVERLAP, value_parser = number(0.0..=1.0))]
    pub min_overlap: f64,
    /// The most of the source's lit surface that a proxy may darken.
    #[arg(long, value_name = "SHARE", default_value_t = Quality::MOST_FALSE_SHADOW, value_parser = number(0.0..=1.0))]
    pub max_false_shadow: f64,
    /// Print JSON.
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}
