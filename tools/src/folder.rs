//! A scratch folder in which tests run real programs. Whatever goes wrong is a panic.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use crate::files::separated;

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Folder {
    /// The full path of something in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Adds a file.
    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    /// Adds `NAME.gltf` with its buffer in `NAME.bin`.
    pub fn with_gltf(self, name: &str, glb: &[u8]) -> Self {
        let (json, buffer) = separated(glb, &format!("{}.bin", name.rsplit('/').next().unwrap()));
        self.with(&format!("{name}.gltf"), json).with(&format!("{name}.bin"), buffer)
    }

    /// Writes a file, and makes its folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The bytes of a file.
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The pixels of an image.
    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// When a file was last written.
    pub fn modified(&self, name: &str) -> SystemTime {
        self.path(name).metadata().unwrap().modified().unwrap()
    }

    /// The files below a folder, from there, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let top = self.path(name);
        let entries = walkdir::WalkDir::new(&top).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|file| file.path().strip_prefix(&top).unwrap().to_string_lossy().replace('\\', "/")).collect()
    }

    /// A program that will run here, with arguments that are separated by spaces.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(args.split_whitespace());
        command
    }

    /// Runs such a command.
    pub fn execute(&self, program: impl AsRef<OsStr>, args: &str) -> Run {
        Run::of(&mut self.command(program, args))
    }
}

/// A program that has ended.
pub struct Run {
    code: Option<i32>,
    /// Its data.
    pub stdout: String,
    /// Its messages.
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Asserts its exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it printed some text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert!(printed.contains(text), "no {text:?} in:\n{printed}");
        self
    }

    /// Its data, parsed.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
