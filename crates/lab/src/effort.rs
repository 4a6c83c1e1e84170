//! How much work a study may do, and who hears of it.

use std::sync::atomic::{AtomicBool, Ordering};

use oddsmith_core::{Refusal, Seed};

const STOPPED: &str = "stopped";

/// An amount of work, counted in the costs that a game declares and never by a clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u64);

impl Budget {
    /// About so many CPU-seconds, up to a million.
    pub fn seconds(seconds: f64) -> Self {
        Self((seconds.clamp(0.0, 1e6) * 1e9) as u64)
    }

    /// The same in nanoseconds, which is what a [`Monitor`] hears of.
    pub fn nanos(self) -> u64 {
        self.0
    }

    pub(crate) fn percent(self, percent: u64) -> Self {
        Self(self.0 / 100 * percent)
    }

    pub(crate) fn split(self, parts: usize) -> Self {
        Self(self.0 / parts.max(1) as u64)
    }

    /// How many runs of this cost it pays for.
    pub(crate) fn runs(self, cost: u64) -> u64 {
        self.0 / cost.max(1)
    }
}

/// Hears of progress, and can end a study early. A study that is stopped gives what it has.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    progress: &'a (dyn Fn(u64) + Sync),
    stop: Option<&'a AtomicBool>,
}

impl Default for Monitor<'_> {
    fn default() -> Self {
        Self::new(&|_| {})
    }
}

impl<'a> Monitor<'a> {
    /// `progress` hears of work as it is done: rounds where their number is set, and otherwise [`Budget::nanos`].
    pub fn new(progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, stop: None }
    }

    /// The same monitor, which stops the work once `flag` is set.
    pub fn stopped_by(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Whether the work is to stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(crate) fn advance(&self, amount: u64) {
        (self.progress)(amount);
    }

    pub(crate) fn go_on(&self) -> Result<(), Refusal> {
        if self.is_stopped() { Err(stopped()) } else { Ok(()) }
    }
}

pub(crate) fn stopped() -> Refusal {
    Refusal::new(STOPPED, "stopped before there was anything to report")
}

/// Whether work was cut short by its monitor. Any other refusal is passed on.
pub(crate) fn was_stopped(result: Result<(), Refusal>) -> Result<bool, Refusal> {
    match result {
        Err(refusal) if refusal.code == STOPPED => Ok(true),
        other => other.map(|()| false),
    }
}

/// What a study that sizes itself is given.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Effort<'a> {
    /// Decides every draw.
    pub seed: Seed,
    /// How much it may do.
    pub budget: Budget,
    /// Who hears of it.
    pub monitor: Monitor<'a>,
}

impl Effort<'_> {
    /// An effort that nobody watches. Set the monitor afterwards.
    pub fn new(seed: Seed, budget: Budget) -> Self {
        Self { seed, budget, monitor: Monitor::default() }
    }
}
