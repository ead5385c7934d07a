//! The `volgen` command.

mod args;
mod build;
mod failure;
mod output;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use failure::Failure;

fn main() -> ExitCode {
    let outcome = match Args::parse().command {
        Command::Build(args) => build::run(&args),
        Command::Demo => demo(),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn demo() -> Result<(), Failure> {
    output::write("demo.glb".as_ref(), |file| std::io::Write::write_all(file, volgen_assets::DEMO))?;
    build::run(&args::Build::parse_from(["build", "demo.glb"]))
}
