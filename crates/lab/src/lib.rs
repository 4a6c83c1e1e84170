//! Finds the flaws in a game before its players do. The lab knows no game by name: it works from what a game
//! declares in its [`Study`](oddsmith_core::Study), metrics, tables and curves.
//!
//! Every result is a plain value that serialises to the JSON of its command. The same seed and [`Budget`] give the
//! same result on any machine and any number of threads.

#![warn(missing_docs)]

mod audit;
mod compare;
mod distribution;
mod edit;
mod effort;
mod exploits;
mod find;
mod finding;
mod heatmap;
mod intentions;
mod ladder;
mod plan;
mod play;
mod portrait;
mod revalue;
mod session;
mod shard;
mod simulate;
mod statistics;
mod sweep;
#[doc(hidden)]
pub mod words;

pub use audit::{Audit, audit};
pub use compare::{Change, Comparison, Figure, compare};
pub use distribution::{Bin, Distribution, Distributions, MilestoneTimes};
pub use edit::{Override, with_overrides};
pub use effort::{Budget, Effort, Monitor};
pub use exploits::{Exploits, exploits};
pub use find::find_seed;
pub use finding::{Evidence, Finding, FindingKind, Replay};
pub use heatmap::Heatmap;
pub use intentions::{Intention, Verdict, check_intentions, read_intentions};
pub use ladder::{Ladder, Rung, ladder};
pub use plan::{Plan, Watched, watch};
pub use portrait::{Portrait, portrait};
pub use revalue::{Revaluation, revalue};
pub use session::{Sessions, sessions};
pub use simulate::{Simulation, Simulator, simulate};
pub use statistics::Estimate;
pub use sweep::{Axis, Cell, Sweep};

// For the other crates of Oddsmith, and no part of the API.
#[doc(hidden)]
pub use {
    shard::{Shard, ShardFile, merge},
    statistics::rounds_for_precision,
};
