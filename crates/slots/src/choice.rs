//! What a player sees and does in the middle of a round.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A player's answer to a [`Choice`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum SlotAction {
    /// Takes one of the options.
    Pick {
        /// One of the choice's `options`.
        index: u32,
    },
    /// Ends a pick with what it has shown so far.
    Collect,
}

/// A tile that the player has opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Opened {
    /// Its position on the board.
    pub index: u32,
    /// An index into the pick's `tiles`.
    pub tile: u32,
}

/// What a round waits for. It holds nothing hidden.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Choice {
    /// The feature that asks.
    pub feature: String,
    /// The closed positions of a pick, or the indices of the options of free games.
    pub options: Vec<u32>,
    /// Whether the player may stop instead.
    pub can_collect: bool,
    /// For free games: the spins that an option's `spinsTimes` multiplies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub spins: Option<u32>,
    /// For a pick: what is open.
    pub opened: Vec<Opened>,
}

impl Choice {
    /// A choice of one of `options`, which must not be empty.
    pub fn new(feature: &str, options: Vec<u32>) -> Self {
        Self { feature: feature.into(), options, can_collect: false, spins: None, opened: Vec::new() }
    }

    /// Every answer.
    pub fn actions(&self) -> impl Iterator<Item = SlotAction> + '_ {
        let picks = self.options.iter().map(|&index| SlotAction::Pick { index });
        picks.chain(self.can_collect.then_some(SlotAction::Collect))
    }
}

/// What a player may know of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct SlotView {
    /// The win so far.
    pub credits: u64,
    /// Set while the round waits for the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub choice: Option<Choice>,
    /// Which of the game's profiles and modes is being played.
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) variant: usize,
}
