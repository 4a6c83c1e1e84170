//! Pebbles: drop stones into a jar, where two of a tier that touch become one of the next.
//!
//! [`kind`] reads its game files, and [`Pebbles`] is the [`Game`](oddsmith_core::Game).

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

pub use file::{File, Jar, Stone, Tier};
pub use game::Pebbles;
pub use rules::State;
pub use wire::{Action, Collection, Event, Frame, Placed, Record, Sheet, View};

/// The kind of game, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Pebbles>()
}
