use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path(""));
        command
    }

    /// Runs volgen with arguments that are separated by spaces.
    pub fn run(&self, args: &str) -> Run {
        Run::of(self.command(VOLGEN).args(args.split(' ')))
    }
}

pub const VOLGEN: &str = env!("CARGO_BIN_EXE_volgen");

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text) || self.stdout.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

impl Folder {
    /// Adds `NAME.gltf` with its buffer in `NAME.bin`.
    pub fn with_gltf(self, name: &str, glb: &[u8]) -> Self {
        let (json, buffer) = volgen_tools::stage::separated(glb, &format!("{}.bin", name.rsplit('/').next().unwrap()));
        self.with(&format!("{name}.gltf"), json).with(&format!("{name}.bin"), buffer)
    }

    pub fn modified(&self, name: &str) -> std::time::SystemTime {
        self.path(name).metadata().unwrap().modified().unwrap()
    }

    /// Runs a shell script in which `$VOLGEN` is the binary.
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.command("bash").args(["-c", script]).env("VOLGEN", VOLGEN))
    }

    /// The files below a folder, from there, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let files = walkdir::WalkDir::new(self.path(name))
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        files
            .map(|entry| entry.path().strip_prefix(self.path(name)).unwrap().to_string_lossy().replace('\\', "/"))
            .collect()
    }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
