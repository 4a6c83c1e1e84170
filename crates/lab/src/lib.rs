//! Simulation and statistics for any game. The lab knows no game by name.

#![warn(missing_docs)]

mod find;
mod simulate;
mod statistics;

pub use find::find_seed;
pub use simulate::{Plan, Simulation, simulate, watch};
pub use statistics::{Estimate, rounds_for_precision};
