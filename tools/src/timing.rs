//! Timing for the benchmarks.

use std::hint::black_box;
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

/// Runs some work on a pool of this many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start").install(work)
}

/// The geometric mean.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Prints the head of a Markdown table.
pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
