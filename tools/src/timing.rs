//! Timing for the benchmarks.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// The best of several runs, in seconds: at least three, and as many more as fit in a fifth of a second.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut best) = (Instant::now(), f64::MAX);
    for _ in (0..).take_while(|&run| run < 3 || start.elapsed().as_secs_f64() < 0.2) {
        let began = Instant::now();
        black_box(work());
        best = best.min(began.elapsed().as_secs_f64());
    }
    best
}

/// The same, on a pool of this many threads.
pub fn seconds_on<T>(threads: usize, work: impl FnMut() -> T + Send) -> f64 {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start").install(|| seconds(work))
}

/// The geometric mean.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Another of the workspace's programs, built beside this one.
pub fn sibling(name: &str) -> anyhow::Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION);
    anyhow::ensure!(path.exists(), "{name} is not built; run `cargo build --release --workspace`");
    Ok(path)
}

/// Prints the head of a Markdown table.
pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
