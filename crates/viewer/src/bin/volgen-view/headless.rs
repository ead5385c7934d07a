//! Screenshots, masks and timings, with no window.

use std::io::{BufWriter, Write};
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use serde_json::{Map, Value, json};
use volgen::cli::{Failure, Kind, output, terminal};
use volgen_viewer::{Gpu, Model, Technique, View, Viewer, side_by_side};

use crate::args::Args;

pub fn run(args: &Args, model: Model, view: &View) -> Result<(), Failure> {
    for path in args.screenshot.iter().chain(&args.mask) {
        output::refuse_overwriting(path, model.files().into_iter().map(|file| file.path))?;
        if ImageFormat::from_path(path).is_ok_and(|format| format != ImageFormat::Png) {
            return Err(Failure::usage(format!("{}: pictures are written as PNG", path.display())));
        }
    }
    if args.mask.is_some() && args.mask == args.screenshot {
        return Err(Failure::usage("--screenshot and --mask name one file"));
    }
    if args.animation.is_some() && args.time.is_none() {
        terminal::say("warning: without --time, the rest pose is shown");
    }
    let only_traces = view.settings.technique == Technique::Rays
        && args.screenshot.is_none()
        && args.bench.is_none()
        && args.compare.is_none();
    if let Some(path) = args.mask.as_ref().filter(|_| only_traces) {
        return save(&model.traced_mask(view, args.size).map_err(|error| Failure::input(args.name(), error))?, path);
    }
    let gpu = Gpu::headless().map_err(cannot_draw)?;
    let mut viewer = Viewer::new(&gpu, model).map_err(cannot_draw)?;
    let mut figures = Map::new();

    let mut difference = None;
    if let Some(other) = args.compare {
        let own = viewer.difference(view, other, args.size).map_err(cannot_draw)?;
        figures.extend(
            [("surface_pixels", own.surface), ("differing_pixels", own.differing), ("wrong_pixels", own.wrong)]
                .map(|(k, v)| (k.into(), json!(v))),
        );
        difference = args.difference.then_some(own.picture);
    }
    let mut picture = |view: &View| viewer.picture(view, args.size).map_err(cannot_draw);
    for (path, view) in [(&args.screenshot, view.clone()), (&args.mask, view.as_mask())] {
        let Some(path) = path else { continue };
        match (&difference, args.compare) {
            (Some(difference), _) => save(difference, path)?,
            (None, Some(other)) => save(&side_by_side(&picture(&view)?, &picture(&view.with(other))?), path)?,
            (None, None) => save(&picture(&view)?, path)?,
        }
    }
    if let Some(frames) = args.bench {
        let timings = volgen_viewer::bench(&mut viewer, view, args.size, frames.get()).map_err(cannot_draw)?;
        figures.extend(
            [("shadow_ms", timings.shadow_ms), ("frame_ms", timings.frame_ms), ("wall_ms", timings.wall_ms)]
                .map(|(k, v)| (k.into(), json!(v))),
        );
        figures.insert("passes_ms".into(), timings.passes.iter().map(|pass| (pass.name, pass.ms)).collect());
        figures.insert("adapter".into(), gpu.name().into());
    }
    if figures.is_empty() { Ok(()) } else { terminal::print(&format!("{}\n", Value::from(figures))) }
}

fn cannot_draw(error: anyhow::Error) -> Failure {
    Failure::new(Kind::Unmet, error)
}

fn save(picture: &RgbaImage, path: &Path) -> Result<(), Failure> {
    output::write(path, |file| {
        let mut out = BufWriter::new(file);
        picture.write_to(&mut out, ImageFormat::Png).map_err(std::io::Error::other)?;
        out.flush()
    })
}
