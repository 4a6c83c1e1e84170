//! The math of slots: exact figures, and kernels that simulate fast.
//!
//! The plain rules in `oddsmith-slots` define a game. Everything here only gets the same answers sooner, and
//! property tests hold it to them.
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod check;
mod exact;
#[allow(unsafe_code)]
mod kernel;
mod line_automaton;
mod plays;
mod prize;
mod spin;
mod way_terms;

pub use check::{quick_problems, slow_problems};
pub use exact::{
    Analysis, AnalysisError, Effort, JackpotFigures, Mass, PrizeFigures, Progress, Returns, Share, TopPrize,
    Trigger, analyze, combinations, returns, uncapped_returns,
};
pub use kernel::{InstructionSet, kernel, kernel_on};
pub use plays::best_and_worst;
