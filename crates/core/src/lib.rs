//! What every Oddsmith game is made of.
//!
//! A game is a pure state machine: see [`Game`]. It draws from [`Dice`], so an [`Opening`] and a list of
//! [`Input`]s are a complete record of a run. [`erase`] hides a game's types behind [`AnyGame`], which is
//! all that the server and the lab know of it.

#![warn(missing_docs)]

mod batch;
mod bot;
mod dice;
mod erased;
mod game;
mod histogram;
mod info;
mod money;
mod run;
mod seed;
mod study;
mod transcript;
mod trial;

/// Keeps a trait's implementations in this crate, so that it can gain methods.
mod sealed {
    pub trait Sealed {}
}

pub use batch::{Batch, Tally, play_one_by_one};
pub use bot::{Bot, DefaultBot, play_out};
pub use dice::{Dice, FastStream, SimulationKey};
pub use erased::{AnyGame, AnyRun, Step, erase};
pub use game::{Game, NoEvents, Refusal, Setup, Sink, Tick};
pub use histogram::{Bucket, Histogram};
pub use info::{BetMode, GameInfo, Live, Wager};
pub use money::{Money, MoneyError};
pub use seed::{Digest, HexError, Seed};
pub use study::{Curve, Draw, Label, Mark, Milestone, Study, Table};
pub use transcript::{Input, Opening, Replay, ReplayError, RulesId, Transcript};

// For the other crates of Oddsmith, and no part of the API.
#[doc(hidden)]
pub use {dice::RangeGroup, erased::GameLoader, run::Checkpoint, trial::Trial};
