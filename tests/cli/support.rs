pub use volgen_tools::folder::{Folder, Run};

pub const VOLGEN: &str = env!("CARGO_BIN_EXE_volgen");

pub trait RunsVolgen {
    fn run(&self, args: &str) -> Run;
    /// Runs a shell script in which `$VOLGEN` is the binary.
    fn shell(&self, script: &str) -> Run;
}

impl RunsVolgen for Folder {
    fn run(&self, args: &str) -> Run {
        self.execute(VOLGEN, args)
    }

    fn shell(&self, script: &str) -> Run {
        Run::of(self.command("bash", "-c").arg(script).env("VOLGEN", VOLGEN))
    }
}
