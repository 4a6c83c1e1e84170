//! Tunes a slot's strips, and its pays if allowed, to an RTP and other [`Targets`] within [`Constraints`].
//!
//! The search is seeded and counts steps, not seconds, so the same request gives the same game on any machine.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod changes;
mod constraints;
mod descent;
mod edit;
mod gauge;
mod pool;
mod sample;
mod search;
mod targets;

use oddsmith_core::Seed;
use oddsmith_slots::Rules;

pub use changes::{Changes, CountChange, PayChange, ReelChanges, StopChange, WeightChange, write_back};
pub use constraints::Constraints;
pub use gauge::Measurement;
pub use search::{measure, tune};
pub use targets::{Figure, Figures, SIMULATED_RTP_TOLERANCE, Targets};

/// What to tune to, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Request {
    /// The figures to reach.
    pub targets: Targets,
    /// What must be kept.
    pub constraints: Constraints,
    /// Decides the search, and the rounds of every simulation.
    pub seed: Seed,
    /// Simulate even where an exact RTP is in reach but slow.
    pub simulate: bool,
    /// The most rounds of one simulation.
    pub max_rounds: u64,
}

impl Request {
    /// The default of [`max_rounds`](Self::max_rounds).
    pub const MAX_ROUNDS: u64 = 2_000_000_000;

    /// These targets, with no constraints beyond the habits of the game's own strips.
    pub fn new(targets: Targets) -> Self {
        Self {
            targets,
            constraints: Constraints::default(),
            seed: Seed::from(1),
            simulate: false,
            max_rounds: Self::MAX_ROUNDS,
        }
    }
}

/// A game that meets its targets.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Tuned {
    /// The new rules.
    pub rules: Rules,
    /// The figures that it started from.
    pub before: Measurement,
    /// Its figures. Those that are simulated come from rounds that the search never saw.
    pub after: Measurement,
    /// The habits of the old strips that had to go, in words.
    pub loosened: Option<&'static str>,
}

/// Why there is no tuned game.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The game has no figures to start from, or a target means nothing for it.
    #[error("{0}")]
    Unsuitable(String),
    /// The constraints contradict each other, whatever the targets.
    #[error(
        "no arrangement of {place} was found that keeps {constraint} together with the other constraints"
    )]
    Conflict {
        /// One that cannot be kept.
        constraint: String,
        /// The reel.
        place: String,
    },
    /// The search ended short of a target.
    #[error("{}", search::shortfall(.targets, .nearest, .missed, .obstacle))]
    OutOfReach {
        /// What was asked for.
        targets: Box<Targets>,
        /// The nearest game's figures.
        nearest: Box<Measurement>,
        /// The targets that it misses.
        missed: Vec<Figure>,
        /// The constraint that blocked the most progress.
        obstacle: String,
        /// How to lift it.
        remedy: String,
    },
}
