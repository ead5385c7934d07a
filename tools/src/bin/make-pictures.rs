//! Draws the pictures of the README and the docs into `docs/images`, by running `volgen-view` on the demo.

use std::process::Command;

use anyhow::Result;
use image::{Rgb, RgbImage, imageops};
use volgen_tools::programs::{output, sibling};

const SIZE: [u32; 2] = [1200, 860];
const GAP: u32 = 8;

/// A file, the part of the frame to keep (left, top, width and height), and the flags of each panel.
const PICTURES: [(&str, [u32; 4], &[&str]); 3] = [
    ("techniques", [90, 0, 1100, 860], &["--technique cheap", "--technique volume", "--technique pcf --map-size 512"]),
    ("cut-outs", [130, 360, 720, 440], &["--alpha ignore", "--alpha cut"]),
    ("proxies", [90, 0, 1100, 860], &["--overlay silhouette", "--overlay silhouette --max-triangles 800"]),
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let frame = scratch.path().join("frame.png");
    for (name, [left, top, width, height], panels) in PICTURES {
        let mut picture = RgbImage::from_pixel((width + GAP) * panels.len() as u32 - GAP, height, Rgb([255; 3]));
        for (index, flags) in (0..).zip(panels) {
            let mut view = Command::new(sibling("volgen-view")?);
            view.args(flags.split(' ')).args(["--msaa", "--size", &format!("{}x{}", SIZE[0], SIZE[1]), "--screenshot"]);
            output(view.arg(&frame))?;
            let panel = image::open(&frame)?.crop_imm(left, top, width, height).into_rgb8();
            imageops::replace(&mut picture, &panel, index * i64::from(width + GAP), 0);
        }
        picture.save(format!("{}/../docs/images/{name}.png", env!("CARGO_MANIFEST_DIR")))?;
    }
    Ok(())
}
