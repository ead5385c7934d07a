//! Prints the drawing tables in Markdown, by running `volgen build` and `volgen-view` on generated scenes.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use serde_json::Value;
use volgen_tools::programs::{output, sibling};
use volgen_tools::scenes;
use volgen_tools::timing::{geometric_mean, header};

#[derive(Parser)]
#[command(about = "Times each shadow technique, and counts its wrong pixels against rays")]
struct Args {
    /// glTF files to time as well.
    files: Vec<PathBuf>,
    /// Frames to time.
    #[arg(long, default_value = "15")]
    frames: String,
    /// The picture's size.
    #[arg(long, default_value = "1920x1080")]
    size: String,
    /// The techniques. The first two are compared.
    #[arg(long, value_delimiter = ',', default_value = "volume,zfail,zpass,cheap,map,pcf,pcf3,vsm")]
    techniques: Vec<String>,
    /// Write an SVG chart of `volume`, `zfail` and `pcf`.
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Keep the generated scenes in this folder.
    #[arg(long)]
    keep: Option<PathBuf>,
}

fn main() -> Result<()> {
    let (args, scratch) = (Args::parse(), tempfile::tempdir()?);
    ensure!(args.techniques.len() >= 2, "name at least two techniques");
    let mut files = Vec::new();
    for (name, make) in scenes::ALL {
        files.push(args.keep.as_deref().unwrap_or(scratch.path()).join(name).with_extension("glb"));
        std::fs::write(&files[files.len() - 1], make().finish())?;
    }

    println!("`shadow_ms` at {}, and in brackets the wrong pixels away from shadow borders.\n", args.size);
    let ratio = format!("{} / {}", args.techniques[1], args.techniques[0]);
    header(&["scene", &ratio].into_iter().chain(args.techniques.iter().map(String::as_str)).collect::<Vec<_>>());
    let (mut ratios, mut rows, mut adapter) = (Vec::new(), Vec::new(), Value::Null);
    let is_charted = |technique: &str| ["volume", "zfail", "pcf"].contains(&technique);
    for file in files.iter().chain(&args.files) {
        let (mut times, mut cells) = (Vec::new(), Vec::new());
        for technique in &args.techniques {
            let (shadow, layout) =
                (scratch.path().join("shadow.glb"), if technique.starts_with('z') { "quads" } else { "edges" });
            output(
                Command::new(sibling("volgen")?).arg("build").arg(file).args(["--layout", layout, "-o"]).arg(&shadow),
            )?;
            let mut view = Command::new(sibling("volgen-view")?);
            view.arg(file).arg("--shadow").arg(&shadow).args([
                "--technique",
                technique,
                "--compare",
                "rays",
                "--time",
                "0.3",
            ]);
            let figures: Value =
                serde_json::from_slice(&output(view.args(["--size", &args.size, "--bench", &args.frames]))?)?;
            times.push(figures["shadow_ms"].as_f64().unwrap_or(f64::NAN));
            cells.push(format!("{:.2} ({})", times[times.len() - 1], figures["wrong_pixels"]));
            adapter = figures["adapter"].clone();
        }
        let charted = args.techniques.iter().zip(&times).filter(|(technique, _)| is_charted(technique));
        rows.push((
            file.file_stem().unwrap_or_default().display().to_string(),
            charted.map(|(_, &time)| time).collect(),
        ));
        ratios.push(times[1] / times[0]);
        println!(
            "| {} | {:.1}x | {} |",
            file.file_stem().unwrap_or_default().display(),
            times[1] / times[0],
            cells.join(" | ")
        );
    }
    println!("\nGeometric mean of {ratio}: {:.1}x, on {adapter}.", geometric_mean(&ratios));
    if let Some(path) = &args.chart {
        let series: Vec<&str> = args.techniques.iter().map(String::as_str).filter(|own| is_charted(own)).collect();
        let title =
            format!("Milliseconds of shadow work at {}, on {}", args.size, adapter.as_str().unwrap_or_default());
        std::fs::write(path, volgen_tools::chart::bars(&title, &series, &rows))?;
    }
    Ok(())
}
