//! Pebbles: drop stones into a jar, where two of a tier that touch become one of the next.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod bots;
mod file;
mod game;
mod physics;
mod rules;
mod study;
#[cfg(test)]
mod tests;
mod wire;

use file::File;
// For the benchmark.
pub use rules::Pebbles;
use rules::State;
use wire::{Action, Event, View};

/// The kind `pebbles`, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Pebbles>()
}
