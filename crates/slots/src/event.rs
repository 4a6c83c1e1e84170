//! What the browser is told of a round. Amounts are credits; a stake buys `cost` of them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A place on the screen: `[reel, row]`, from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Cell(pub u8, pub u8);

/// What a win is paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WinKind {
    /// A run on a payline.
    Line,
    /// A pattern on a payline.
    Combo,
    /// All the ways of one symbol.
    Ways,
    /// One group of touching symbols.
    Cluster,
    /// Copies of a symbol anywhere on the screen.
    Count,
    /// Scatters anywhere on the screen.
    Scatter,
    /// A feature's own prize.
    Feature,
}

/// One paid win.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PaidWin {
    /// What it is paid for.
    pub kind: WinKind,
    /// The symbol that pays, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub symbol: Option<String>,
    /// The feature that pays, for a win of the kind `feature`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub feature: Option<String>,
    /// The payline's index, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub line: Option<u32>,
    /// The length of the run, or the number of symbols.
    pub count: u32,
    /// The number of paths, for a win of the kind `ways`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ways: Option<u64>,
    /// The cells that took part.
    pub cells: Vec<Cell>,
    /// What those cells showed, with wilds expanded.
    pub symbols: Vec<String>,
    /// Every multiplier that applied to the whole win. Ways' wilds multiply path by path, and are left out.
    pub multiplier: u64,
    /// What was paid, after multipliers and the cap.
    pub credits: u64,
}

/// A held symbol and its prize.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Coin {
    /// Where it sits.
    pub cell: Cell,
    /// Its prize before the free-games multiplier.
    pub credits: u64,
}

/// One thing that happened in a round. The browser shows them in order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum SlotEvent {
    /// The reels spin and stop.
    Spin {
        /// 0 for the paid spin, then counting up.
        index: u32,
        /// The reel set in use.
        reel_set: String,
        /// Each reel's top strip index.
        stops: Vec<u32>,
        /// The symbols, as `screen[reel][row]`.
        screen: Vec<Vec<String>>,
    },
    /// A wild fills its reel for this screen's pays. The symbols beneath stay, and return before a cascade.
    WildExpanded {
        /// Where the wild landed.
        cell: Cell,
        /// The wild.
        symbol: String,
    },
    /// Wins are paid. A screen with no win has no such event.
    Wins {
        /// The wins.
        wins: Vec<PaidWin>,
        /// Their sum.
        credits: u64,
        /// The round's win so far.
        total: u64,
    },
    /// Cells leave, the rest fall, and new symbols drop in from above.
    Cascade {
        /// The cells that left.
        removed: Vec<Cell>,
        /// The screen afterwards.
        screen: Vec<Vec<String>>,
        /// The cascade multiplier of that screen.
        multiplier: u64,
    },
    /// Scatters give free spins.
    FreeGamesAwarded {
        /// How many.
        spins: u32,
        /// The scatters.
        cells: Vec<Cell>,
        /// Whether free games were already running.
        retrigger: bool,
    },
    /// Free games begin, after the paid spin has played out.
    FreeGamesStarted {
        /// All the spins awarded so far.
        spins: u32,
        /// It applies to every win until free games end.
        multiplier: u64,
    },
    /// The next `spin` event is a free one.
    FreeSpin {
        /// From 1.
        number: u32,
        /// All the spins awarded so far.
        of: u32,
    },
    /// Free games are over.
    FreeGamesEnded {
        /// How many were played.
        spins: u32,
        /// What they paid.
        credits: u64,
    },
    /// Hold-and-spin begins, after its spin and any cascades have played out.
    HoldStarted {
        /// The held symbol.
        symbol: String,
        /// The copies on the spin's first screen.
        coins: Vec<Coin>,
        /// The respins left.
        respins: u32,
    },
    /// Every cell that is not held spins once.
    Respin {
        /// The new coins, if any.
        landed: Vec<Coin>,
        /// The respins left afterwards.
        respins: u32,
    },
    /// Hold-and-spin is over. A `wins` event with its prize follows.
    HoldEnded {
        /// Whether every cell is held.
        full_grid: bool,
    },
    /// An event of a feature from a studio's own crate.
    Custom {
        /// The feature's id.
        feature: String,
        /// Whatever the feature sends.
        #[ts(type = "unknown")]
        data: serde_json::Value,
    },
    /// The round has reached its cap. Only the ends of running features and of the round follow.
    MaxWin {
        /// The cap.
        credits: u64,
    },
    /// The last event of every round.
    RoundEnded {
        /// The whole win.
        credits: u64,
    },
}

/// An entry of a reply's `wins`, which lists every win of the reply's events.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct WinSummary {
    /// The index of the spin that paid it.
    pub spin: u32,
    /// What it is paid for.
    pub kind: WinKind,
    /// The payline's index, from 0.
    pub line: Option<u32>,
    /// In money. The amounts add up to the round's payout.
    pub amount: i64,
    /// The symbols that took part.
    pub symbols: Vec<String>,
}

/// An entry of a reply's `features`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct FeatureSummary {
    /// The feature that started.
    pub id: String,
    /// The spins or respins that it started with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub spins: Option<u32>,
    /// Its multiplier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub multiplier: Option<u64>,
}

/// The fields that a slot adds to a server's reply.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct SlotSummary {
    /// The stops of the first spin.
    pub stops: Vec<u32>,
    /// Every win.
    pub wins: Vec<WinSummary>,
    /// Every feature that started.
    pub features: Vec<FeatureSummary>,
}
