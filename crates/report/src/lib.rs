//! A game's figures, laid out for people and for programs.
//!
//! Each report serialises to the JSON of its command, and displays as its text.

#![warn(missing_docs)]

mod analysis;
mod html;
pub mod lab;
mod names;
mod par;
mod round;
mod simulation;
mod spread;
#[doc(hidden)]
pub mod text;

// For the other crates of Oddsmith, and no part of the API.
#[doc(hidden)]
pub use {
    analysis::{AnalysisReport, PlayFigures},
    par::ParSheet,
    round::describe_round,
    simulation::SimulationReport,
    spread::{Band, Percentile, WinSpread},
};
