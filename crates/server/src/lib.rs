//! The game server: sessions, rounds, runs, wallets, stores, compliance and telemetry, for any game.
//!
//! Open a [`Database`], start a [`Server`] on it with some [`ServedGame`]s, and hand it a listener. It logs through
//! `tracing`, and describes its routes at `/v1/openapi.json`.
//! [`Database::reconcile`], [`ExportedRound`] and [`ExportedRun`] check its work afterwards.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod api;
mod catalog;
mod compliance;
mod config;
mod engine;
mod error;
mod export;
mod metrics;
mod reconcile;
mod records;
mod run_export;
mod server;
mod store;
#[cfg(test)]
mod tests;
mod typed;
mod wallet;
// Public for fuzzing.
pub mod wire;
mod world;

pub use catalog::ServedGame;
pub use config::Config;
pub use error::Error;
pub use export::ExportedRound;
pub use reconcile::{Debt, Mismatch, ReconcileOptions, Reconciliation, Statement};
pub use run_export::{ExportedRun, StoredRun};
pub use server::{ApiKey, Options, Server};
pub use store::Database;
pub use wallet::dev::{DevWallet, Faults};
pub use wire::{Proof, ReportKind, RoundEntry, RoundExport, RoundStatus, RunEntry, RunStatus};
