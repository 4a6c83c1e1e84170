//! Progress bars and threads, for the commands that compute.

use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, WrapErr};

/// Scans shorter than this get no bar, and those longer than the second are announced even where no bar can show.
const BAR_FROM_SECONDS: f64 = 0.3;
const ANNOUNCE_FROM_SECONDS: f64 = 3.0;

/// The `--threads` flag.
#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: all cores]. The figures do not depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` on a pool of that size.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> miette::Result<T> + Send) -> miette::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        pool.into_diagnostic().wrap_err("cannot start the threads")?.install(work)
    }
}

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub fn bar(message: String, length: u64) -> ProgressBar {
    if let Some(target) = crate::stand_in::progress_lines() {
        let style = ProgressStyle::with_template("{msg}: {percent} %")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        return ProgressBar::with_draw_target(Some(length), target).with_style(style).with_message(message);
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %, {eta} left");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(message)
}

/// Shows the scans of an exact analysis.
#[derive(Default)]
pub struct ScanProgress(Mutex<Option<ProgressBar>>);

impl oddsmith_slot_math::Progress for ScanProgress {
    fn begin(&self, what: &str, steps: u64, seconds: f64) {
        let Ok(mut current) = self.0.lock() else { return };
        *current = None;
        if seconds >= ANNOUNCE_FROM_SECONDS {
            let threads = rayon::current_num_threads();
            crate::output::note(format_args!("Solving {what}: roughly {:.0} s.", seconds / threads as f64));
        }
        *current = (seconds >= BAR_FROM_SECONDS).then(|| bar("Scanning".into(), steps));
    }

    fn step(&self) {
        if let Ok(Some(bar)) = self.0.lock().as_deref() {
            bar.inc(1);
        }
    }
}
