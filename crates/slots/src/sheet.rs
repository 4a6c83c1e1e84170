//! A slot as the browser sees it: enough to draw the reels and to write the paytable and rules pages.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{FeatureSheet, Jackpot, Prize};

/// One row of a table by count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct CountRow {
    /// The lowest count.
    pub min: u32,
    /// The highest count; `null` for "or more".
    pub max: Option<u32>,
    /// Credits, or spins.
    pub value: u64,
}

/// Where a run on a line may start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Direction {
    /// On the first reel.
    #[default]
    Left,
    /// On the first or the last reel.
    Both,
    /// On any reel.
    Any,
}

/// How several multiplying wilds in one win combine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WildMultipliers {
    /// The highest applies.
    #[default]
    Highest,
    /// They are multiplied.
    Product,
    /// Those above 1 are added.
    Sum,
}

/// How a screen pays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
pub enum MechanicSheet {
    /// Paylines.
    Lines {
        /// A row for each reel.
        lines: Vec<Vec<u8>>,
        /// Where runs may start.
        direction: Direction,
        /// Patterns that pay on a line.
        combos: Vec<ComboSheet>,
    },
    /// Any path from the left.
    Ways,
    /// Touching groups.
    Clusters,
    /// Copies anywhere.
    Count,
}

/// A pattern that pays on a line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ComboSheet {
    /// What each reel may show; `null` for anything.
    pub reels: Vec<Option<Vec<String>>>,
    /// In credits.
    pub pay: u64,
    /// Whether the reels may be permuted.
    pub any_order: bool,
    /// Whether wilds on the line multiply it.
    pub multiplied: bool,
}

/// What a wild does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct WildSheet {
    /// 1 if it does not multiply.
    pub multiplier: u64,
    /// Whether it fills its reel.
    pub expands: bool,
    /// Every symbol that it does not stand for, scatters included.
    pub except: Vec<String>,
}

/// One symbol.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SymbolSheet {
    /// Its name in events and themes.
    pub name: String,
    /// What it pays under the game's mechanic, in credits.
    pub pays: Vec<CountRow>,
    /// Set for a wild.
    pub wild: Option<WildSheet>,
    /// Set for a scatter: what it pays anywhere on the screen, in credits.
    pub scatter_pays: Option<Vec<CountRow>>,
}

/// A way to play a round at another price.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ModeSheet {
    /// Its name in a request.
    pub id: String,
    /// The name that players see.
    pub title: String,
    /// What a round costs, in credits. A stake still buys the sheet's `cost` of them.
    pub cost: u64,
    /// The cap on a round's win, in credits.
    pub max_win: Option<u64>,
    /// Whether it buys a feature outright.
    pub bonus_buy: bool,
    /// The reel set of its paid spin.
    pub reel_set: String,
    /// What it gives after the paid spin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub prize: Option<Prize>,
}

/// The strips of a reel set, without their weights.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct ReelSetSheet {
    /// Its name in `spin` events.
    pub id: String,
    /// One strip a reel, as indices into the sheet's `symbols`.
    pub strips: Vec<Vec<u8>>,
    /// Set if the strips are the contents of bags, from which each cell is drawn on its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub bag: Option<bool>,
}

/// A slot's public rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SlotSheet {
    /// The height of each reel.
    pub rows: Vec<u8>,
    /// The credits that a stake buys.
    pub cost: u64,
    /// The symbols, in the file's order.
    pub symbols: Vec<SymbolSheet>,
    /// How a screen pays.
    pub mechanic: MechanicSheet,
    /// How multiplying wilds combine.
    pub wild_multipliers: WildMultipliers,
    /// The features, in the file's order.
    pub features: Vec<FeatureSheet>,
    /// The cap on a round's win, in credits.
    pub max_win: Option<u64>,
    /// The reel sets; the first is `base`.
    pub reel_sets: Vec<ReelSetSheet>,
    /// The fixed prizes that have names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub jackpots: Option<Vec<Jackpot>>,
    /// The bet modes besides the ordinary one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub modes: Option<Vec<ModeSheet>>,
}
