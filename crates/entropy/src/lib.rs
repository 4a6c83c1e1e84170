//! Where live seeds come from, and a check of what the dice make of them.
//!
//! An [`EntropyPool`] makes server seeds without ever waiting for its source. [`battery`] tests the scaled
//! draws that games use.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

pub mod battery;
mod chi_square;
mod eris;
mod pool;

pub use eris::ErisConfig;
pub use pool::{EntropyError, EntropyPool, POOL_BYTES, PoolStats};
