//! Where live seeds come from, and a check of what the dice make of them.
//!
//! An [`EntropyPool`] makes server seeds without ever waiting for its source. [`battery`] tests the scaled
//! draws that games use.

#![warn(missing_docs)]

pub mod battery;
mod chi_square;
mod eris;
mod pool;

pub use eris::ErisConfig;
pub use pool::{EntropyError, EntropyPool, POOL_BYTES, PoolStats};
