//! Equalizer: a campaign of duels in which both sides play arithmetic cards to bring a number to a goal.
//!
//! A run is one whole campaign. Nothing in it allocates, so search and simulation are fast.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod bots;
mod campaign;
mod duel;
mod enemy;
mod file;
mod game;
mod list;
mod piles;
mod rules;
mod settle;
mod state;
mod study;
#[cfg(test)]
mod tests;
mod tutorial;
mod wire;

use file::{Aim, Card, Fight, Hero};
use list::List;
use state::{Carry, Fighter, Intent, Side, State, View};
use wire::{Action, Event};

// For the benchmark.
pub use {rules::Equalizer, state::Phase};

/// The kind `equalizer`, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Equalizer>()
}
