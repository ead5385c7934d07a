//! Screenshots, masks and timings, with no window.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use image::RgbaImage;
use serde_json::{Map, Value, json};
use volgen_viewer::{Difference, Gpu, Model, Technique, View, Viewer, side_by_side};

use crate::args::Args;
use crate::{BAD_INPUT, CANNOT_DRAW, CANNOT_WRITE, Failure, OrExit, USAGE};

pub fn run(args: &Args, model: Model, view: &View) -> Result<(), Failure> {
    let inputs: Vec<_> = model.files().iter().flat_map(|path| path.canonicalize()).collect();
    if let Some(path) = args
        .screenshot
        .iter()
        .chain(&args.mask)
        .find(|path| path.canonicalize().is_ok_and(|real| inputs.contains(&real)))
    {
        return Err(Failure(USAGE, anyhow::anyhow!("{} is an input, and is never overwritten", path.display())));
    }
    let only_traces = view.settings.technique == Technique::Rays
        && args.screenshot.is_none()
        && args.bench.is_none()
        && args.compare.is_none();
    if let Some(path) = args.mask.as_ref().filter(|_| only_traces) {
        return save(&model.traced_mask(view, args.size).or_exit(BAD_INPUT)?, path);
    }
    let gpu = Gpu::headless().or_exit(CANNOT_DRAW)?;
    let mut viewer = Viewer::new(&gpu, model).or_exit(CANNOT_DRAW)?;
    let mut picture = |view: &View| viewer.picture(view, args.size).or_exit(CANNOT_DRAW);
    let mut figures = Map::new();

    let mut difference = None;
    if let Some(other) = args.compare {
        let own = Difference::new(&picture(&view.as_mask())?, &picture(&view.with(other).as_mask())?);
        figures.extend(
            [("surface_pixels", own.surface), ("differing_pixels", own.differing), ("wrong_pixels", own.wrong)]
                .map(|(k, v)| (k.into(), json!(v))),
        );
        difference = args.difference.then_some(own.picture);
    }
    for (path, view) in [(&args.screenshot, view.clone()), (&args.mask, view.as_mask())] {
        let Some(path) = path else { continue };
        match (&difference, args.compare) {
            (Some(difference), _) => save(difference, path)?,
            (None, Some(other)) => save(&side_by_side(&picture(&view)?, &picture(&view.with(other))?), path)?,
            (None, None) => save(&picture(&view)?, path)?,
        }
    }
    if let Some(frames) = args.bench {
        let timings = volgen_viewer::bench(&mut viewer, view, args.size, frames.get()).or_exit(CANNOT_DRAW)?;
        figures.extend(
            [("shadow_ms", timings.shadow_ms), ("frame_ms", timings.frame_ms), ("wall_ms", timings.wall_ms)]
                .map(|(k, v)| (k.into(), json!(v))),
        );
        figures.insert("passes_ms".into(), timings.passes.iter().map(|pass| (pass.name, pass.ms)).collect());
        figures.insert("adapter".into(), gpu.name().into());
    }
    if figures.is_empty() {
        Ok(())
    } else {
        writeln!(std::io::stdout(), "{}", Value::from(figures)).or_exit(CANNOT_WRITE)
    }
}

fn save(picture: &RgbaImage, path: &Path) -> Result<(), Failure> {
    picture
        .save_with_format(path, image::ImageFormat::Png)
        .with_context(|| format!("cannot write {}", path.display()))
        .or_exit(CANNOT_WRITE)
}
