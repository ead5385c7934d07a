//! The `volgen-view` command.

mod args;
mod headless;
mod window;

use std::process::ExitCode;

use clap::Parser;
use volgen::cli::{Failure, Kind, terminal};

use args::Args;

fn main() -> ExitCode {
    terminal::exit(run(Args::parse()))
}

fn run(args: Args) -> Result<(), Failure> {
    if let Some(shell) = args.completions {
        return terminal::print_completions::<Args>(shell);
    }
    let model = args.open()?;
    model.warnings.iter().for_each(|warning| terminal::say(&format!("warning: {warning}")));
    let view = args.view(&model).map_err(Failure::usage)?;
    if args.screenshot.is_some() || args.mask.is_some() || args.bench.is_some() {
        headless::run(&args, model, &view)
    } else {
        window::run(args, model, view).map_err(|error| Failure::new(Kind::Unmet, error))
    }
}
