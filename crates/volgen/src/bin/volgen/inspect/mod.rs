//! `volgen inspect`.

mod findings;
mod table;

use rayon::prelude::*;
use volgen::Detail;
use volgen::cli::{Failure, bake_leniently, terminal};
use volgen::scene::Moment;

use crate::args::Inspect;
use findings::{Inspection, inspect_mesh};

pub fn run(args: &Inspect) -> Result<(), Failure> {
    let (source, refuse) = (args.reading.open(&args.input, None)?, |error| Failure::refusal(&args.input, error));
    let (baked, warning) = bake_leniently(&source, &mut args.reading.options(Default::default())).map_err(refuse)?;
    warning.iter().for_each(|warning| terminal::say(&format!("warning: {}: {warning}", args.input.display())));
    let scene = source.scene(Detail::Shape).map_err(refuse)?;
    let pose = scene.pose(Moment::Rest);
    let meshes: Result<_, volgen::MeshError> =
        baked.meshes.par_iter().map(|report| inspect_mesh(&scene, &pose, report)).collect();
    let inspection = Inspection {
        version: 1,
        meshes: meshes.map_err(|error| refuse(error.into()))?,
        shadow_bytes: baked.glb.size(),
    };
    if args.json {
        terminal::print(&terminal::json(&inspection))
    } else {
        terminal::print_lines(&table::lines(&inspection))
    }
}
