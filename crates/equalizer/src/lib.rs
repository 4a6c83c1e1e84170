//! Equalizer: a campaign of duels in which both sides play arithmetic cards to bring a number to a goal.
//!
//! A run is one whole campaign. Nothing in it allocates, so search and simulation are fast.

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
mod tutorial;
mod wire;

pub use file::{
    Aim, Campaign, Card, Duel, Enemy, Family, Fight, File, Hero, Lesson, Look, Operation, Range, Scene,
    Topic, Tutorial,
};
pub use list::List;
pub use rules::Equalizer;
pub use state::{Carry, Fighter, Intent, Phase, Side, State, View};
pub use wire::{Action, Event};

/// The kind `equalizer`, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Equalizer>()
}
