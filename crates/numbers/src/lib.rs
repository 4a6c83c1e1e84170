//! Numbers: tickets fall for twenty seconds, and each one that is clicked moves a bank that should close on 0.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod bots;
mod file;
mod game;
mod rules;
mod settlement;
mod state;
#[cfg(test)]
mod tests;

use file::{File, TaxBase, Terms};
use rules::Numbers;
use settlement::{Receipt, Verdict};
use state::{Account, Event, State, Take, Ticket, TicketKind, View};

/// The kind `numbers`, for a registry.
pub fn kind() -> oddsmith_arcade::Kind {
    oddsmith_arcade::Kind::of::<Numbers>()
}
