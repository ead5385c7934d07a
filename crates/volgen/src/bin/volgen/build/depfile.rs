//! Rules in the syntax that Make and Ninja share.

use std::path::{Path, PathBuf};

pub fn rule(target: &Path, files_read: &[PathBuf]) -> String {
    let prerequisites: String = files_read.iter().map(|path| format!(" {}", escaped(path))).collect();
    format!("{}:{prerequisites}\n", escaped(target))
}

/// A character that no escape makes safe in both becomes `?`: Make then matches the file, and Ninja always rebuilds.
fn escaped(path: &Path) -> String {
    let escape = |c: char| match c {
        std::path::MAIN_SEPARATOR => "/".into(),
        '$' => "$$".into(),
        ' ' | '#' | ':' => format!("\\{c}"),
        ';' | '=' | '|' | '\\' | char::REPLACEMENT_CHARACTER => "?".into(),
        _ if c.is_control() => "?".into(),
        _ => c.to_string(),
    };
    path.to_string_lossy().chars().map(escape).collect()
}
