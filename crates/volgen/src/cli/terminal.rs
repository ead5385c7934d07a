//! Text for a terminal, with control characters escaped.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::Failure;

/// Prints one line to standard error. With that closed, there is nowhere to complain.
pub fn say(line: &str) {
    let _ = io::stderr().write_all(format!("{}\n", crate::printable(line)).as_bytes());
}

/// Prints text to standard output as it is.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|error| Failure::write("standard output".as_ref(), error))
}

pub fn print_lines(lines: &[String]) -> Result<(), Failure> {
    print(&lines.iter().map(|line| crate::printable(line) + "\n").collect::<String>())
}

/// JSON that also escapes the control characters above ASCII's, which terminals obey too.
pub fn json(value: &impl Serialize) -> String {
    let text = serde_json::to_string_pretty(value).expect("reports have only string keys") + "\n";
    // These are all that serde_json leaves, and few reports have one.
    let controls = ('\u{7f}'..='\u{9f}').filter(|&control| text.contains(control));
    controls.fold(text.clone(), |text, control| text.replace(control, &format!("\\u{:04x}", u32::from(control))))
}

pub fn print_completions<Args: clap::CommandFactory>(shell: clap_complete::Shell) -> Result<(), Failure> {
    let (mut command, mut script) = (Args::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(&String::from_utf8_lossy(&script))
}

/// Says why a command failed, unless it has done so itself.
pub fn exit(outcome: Result<(), Failure>) -> ExitCode {
    let Err(Failure { kind, message }) = outcome else { return ExitCode::SUCCESS };
    if !message.is_empty() {
        say(&format!("error: {message}"));
    }
    ExitCode::from(kind as u8)
}
