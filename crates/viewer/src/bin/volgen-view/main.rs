//! The `volgen-view` command.

mod args;
mod headless;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::Args;

/// An error, with the exit code that it has in `volgen` too.
struct Failure(u8, anyhow::Error);

/// No adapter, no display, or a model that is too large for the adapter.
const CANNOT_DRAW: u8 = 1;
const USAGE: u8 = 2;
const BAD_INPUT: u8 = 3;
const CANNOT_WRITE: u8 = 4;

trait OrExit<T> {
    fn or_exit(self, code: u8) -> Result<T, Failure>;
}

impl<T, E: Into<anyhow::Error>> OrExit<T> for Result<T, E> {
    fn or_exit(self, code: u8) -> Result<T, Failure> {
        self.map_err(|error| Failure(code, error.into()))
    }
}

fn main() -> ExitCode {
    let Err(Failure(code, error)) = run(Args::parse()) else { return ExitCode::SUCCESS };
    say(&format!("error: {error:#}"));
    code.into()
}

fn run(args: Args) -> Result<(), Failure> {
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "volgen-view", &mut script);
        return std::io::stdout().write_all(&script).or_exit(CANNOT_WRITE);
    }
    let model = args.open().or_exit(BAD_INPUT)?;
    model.warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    let view = args.view(&model).or_exit(USAGE)?;
    if args.screenshot.is_some() || args.mask.is_some() || args.bench.is_some() {
        headless::run(&args, model, &view)
    } else {
        window::run(args, model, view).or_exit(CANNOT_DRAW)
    }
}

fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", volgen::printable(line));
}
