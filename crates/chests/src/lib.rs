//! Chests: an endless clicker. A button brings chests, taps break them, coins buy upgrades, and a rebirth trades
//! those for lasting skills. Every number is in the game's file.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod amount;
mod bots;
mod button;
mod check;
mod file;
mod game;
mod hits;
mod loot;
mod names;
mod record;
mod rules;
mod shop;
mod study;
mod timers;
mod wares;
mod wire;
mod world;

#[cfg(test)]
mod tests;

// For the benchmark.
pub use rules::Chests;

/// The kind `chests`, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Chests>()
}
