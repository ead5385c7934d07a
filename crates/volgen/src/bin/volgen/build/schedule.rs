//! Runs jobs within bounded memory: small files one to a thread, then large ones one at a time on all threads.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use volgen::Options;
use volgen::cli::{Failure, search, terminal};

use super::cache::Cache;
use super::job::{Job, Outcome};
use crate::args::Build;

/// A file with more triangles than this is large.
const SMALL_TRIANGLES: usize = 200_000;
/// So is one of more bytes, which is then not even opened beside others.
const SMALL_BYTES: u64 = 64 << 20;

pub fn run(jobs: &[Job], args: &Build, options: &Options, cache: &Cache) -> Result<Vec<Outcome>, Failure> {
    let threads = args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let progress = progress_bar(jobs.len());
    let outcomes: Vec<OnceLock<Outcome>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let attempt = |job: &Job, only_small: bool| -> Result<Option<Outcome>, Failure> {
        if let Some(record) = cache.fresh(job) {
            return Ok(Some(Outcome::Unchanged(record)));
        } else if only_small && job.input.metadata().is_ok_and(|metadata| metadata.len() > SMALL_BYTES) {
            return Ok(None);
        }
        let source = args.reading.open(&job.input, job.folder.as_deref())?;
        if job.folder.is_some() && search::is_shadow(&source) {
            return Ok(Some(Outcome::Skipped));
        } else if only_small && source.triangles() > SMALL_TRIANGLES {
            return Ok(None);
        }
        let (record, lines) = job.bake(&source, options)?;
        lines.iter().for_each(|line| progress.suspend(|| terminal::say(line)));
        Ok(Some(Outcome::Baked(record)))
    };
    let settle = |index: usize, only_small: bool| {
        let outcome = attempt(&jobs[index], only_small).unwrap_or_else(|failure| {
            progress.suspend(|| terminal::say(&format!("error: {}", failure.message)));
            Some(Outcome::Failed(failure))
        });
        if outcome.is_some_and(|outcome| outcomes[index].set(outcome).is_ok()) {
            progress.inc(1);
        }
    };

    let (next, trouble) = (AtomicUsize::new(0), Mutex::new(Ok(())));
    let on_pool = |threads: usize, work: &(dyn Fn() + Sync)| match ThreadPoolBuilder::new()
        .num_threads(threads)
        .use_current_thread()
        .build()
    {
        Ok(pool) => pool.install(work),
        Err(error) => {
            *trouble.lock().expect("no job panics") =
                Err(Failure::usage(format!("cannot start {threads} threads: {error}")))
        }
    };
    // A pool each, since a thread that waits within a shared one would start another file.
    std::thread::scope(|scope| {
        let turns = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < jobs.len());
        for _ in (0..threads).filter(|_| jobs.len() >= threads.max(2)) {
            scope.spawn(move || on_pool(1, &|| turns().for_each(|index| settle(index, true))));
        }
    });
    let large: Vec<usize> = (0..jobs.len()).filter(|&index| outcomes[index].get().is_none()).collect();
    if !large.is_empty() {
        on_pool(threads, &|| large.iter().for_each(|&index| settle(index, false)));
    }
    progress.finish_and_clear();
    trouble.into_inner().expect("no job panics")?;
    Ok(outcomes.into_iter().filter_map(OnceLock::into_inner).collect())
}

fn progress_bar(jobs: usize) -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let template =
        if jobs > 1 { "{spinner} {wide_bar} {pos}/{len} files, {elapsed}" } else { "{spinner} baking, {elapsed}" };
    let bar = ProgressBar::new(jobs as u64)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
