//! What wheels, picks, meters and bet modes give.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Credits, free spins, a bonus, or several of these. [`Round::give`](crate::Round::give) gives it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Prize {
    /// Before the free-games multiplier.
    pub credits: u64,
    /// The jackpot tier that those credits are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub jackpot: Option<String>,
    /// Free spins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub spins: Option<u32>,
    /// The id of the bonus that it starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub bonus: Option<String>,
}

impl Prize {
    /// Credits alone.
    pub fn of_credits(credits: u64) -> Self {
        Self { credits, ..Self::default() }
    }

    /// Whether it gives no spins and starts no bonus.
    #[doc(hidden)]
    pub fn is_only_credits(&self) -> bool {
        self.spins.is_none() && self.bonus.is_none()
    }
}

/// A fixed prize with a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Jackpot {
    /// Its name in the file.
    pub name: String,
    /// What it pays.
    pub credits: u64,
}

/// One kind of tile on a pick's board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Tile {
    /// What it hides.
    pub prize: Prize,
    /// Its copies on the board.
    pub count: u8,
    /// Whether it ends the pick.
    pub ends: bool,
    /// Whether it ends the pick with nothing.
    pub busts: bool,
}

/// A prize on a trail, or the one at the end of a meter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct TrailStep {
    /// The level that gives it.
    pub at: u64,
    /// What it gives.
    pub prize: Prize,
}
