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
pub mod text;

pub use analysis::{AnalysisReport, PlayFigures};
pub use par::ParSheet;
pub use round::describe_round;
pub use simulation::SimulationReport;
pub use spread::{Band, Percentile, WinSpread};
