//! The lab's results as text, CSV and one HTML page.

mod charts;
mod grids;
mod html;
pub mod text;

use oddsmith_lab::{Audit, Distributions, Exploits, Ladder, Portrait, Sessions, Verdict};
use serde::Serialize;

pub use self::grids::sweep_csv;
pub use self::html::sweep_html;

/// All that the lab has to say of one game. Start from the default, and set what there is.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LabReport {
    /// The game's title.
    pub title: String,
    /// What was played, in a line.
    pub subtitle: String,
    /// What a round costs in credits, in a game with a wager.
    pub price: Option<u64>,
    /// The game file's intentions.
    pub intentions: Vec<Verdict>,
    /// The search for cheap policies.
    pub exploits: Option<Exploits>,
    /// The reading of the constants.
    pub audit: Option<Audit>,
    /// The players side by side.
    pub ladder: Option<Ladder>,
    /// The spread of each metric.
    pub distributions: Option<Distributions>,
    /// Convergence and feature hits.
    pub portrait: Option<Portrait>,
    /// How long a bankroll lasts.
    pub sessions: Option<Sessions>,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
}
