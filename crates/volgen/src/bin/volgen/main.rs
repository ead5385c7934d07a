//! The `volgen` command.

mod args;
mod build;
mod check;
mod inspect;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use volgen::cli::{Failure, output, terminal};

use args::{Args, Command};

fn main() -> ExitCode {
    terminal::exit(match Args::parse().command {
        Command::Build(args) => build::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Demo => demo(),
        Command::Completions { shell } => terminal::print_completions::<Args>(shell),
    })
}

fn demo() -> Result<(), Failure> {
    // The demo of any release may be replaced, but no other file.
    if std::fs::read("demo.glb").is_ok_and(|bytes| !volgen_assets::is_demo(&bytes)) {
        return Err(Failure::write("demo.glb".as_ref(), "another file of that name is here, and would be lost"));
    }
    output::write("demo.glb".as_ref(), |file| file.write_all(volgen_assets::DEMO))?;
    build::run(&args::Build::parse_from(["build", "demo.glb"]))
}
