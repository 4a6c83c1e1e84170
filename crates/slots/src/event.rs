//! What the browser is told of a round. Amounts are credits; a stake buys `cost` of them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CellSet, Prize};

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

/// A symbol that a feature puts in a cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Placed {
    /// Where it goes.
    pub cell: Cell,
    /// The symbol.
    pub symbol: String,
    /// Where it walks from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub from: Option<Cell>,
}

/// A held symbol and its prize.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Coin {
    /// Where it sits.
    pub cell: Cell,
    /// Its prize before the free-games multiplier.
    pub credits: u64,
    /// The jackpot tier that its prize is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub jackpot: Option<String>,
}

/// One thing that happened in a round. The browser shows them in order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum SlotEvent {
    /// The reels spin and stop.
    #[doc(hidden)]
    Spin {
        /// 0 for the paid spin, then counting up.
        index: u32,
        /// The reel set in use.
        reel_set: String,
        /// Each reel's top strip index; none for bags.
        stops: Vec<u32>,
        /// The symbols, as `screen[reel][row]`. A reel is as high as was drawn for it.
        screen: Vec<Vec<String>>,
        /// The rows at the top of a tower that are shown but do not play.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        locked: Option<u8>,
    },
    /// These symbols stay, or take a step, while the reels turn for the `spin` that follows. Its screen has them.
    Held {
        /// The feature's id.
        feature: String,
        /// Where they will be.
        symbols: Vec<Placed>,
        /// Whether that spin is an extra one, given by this feature.
        respin: bool,
    },
    /// Symbols change after a spin or a cascade, before its wins.
    SymbolsChanged {
        /// The feature's id.
        feature: String,
        /// The new symbols.
        symbols: Vec<Placed>,
    },
    /// Rows of a tower come into play, from the next screen on.
    RowsUnlocked {
        /// The rows at the top that are still locked.
        locked: u8,
    },
    /// The multiplier of free games grows.
    MultiplierChanged {
        /// What it is now.
        multiplier: u64,
    },
    /// A meter, a trail or a symbol upgrade collects.
    #[doc(hidden)]
    MeterChanged {
        /// The feature's id.
        feature: String,
        /// What was collected.
        cells: Vec<Cell>,
        /// How much that is.
        gained: u64,
        /// The level now. That of a meter or a trail starts again at its size.
        value: u64,
    },
    /// A wheel, a pick or bonus balls begin, between spins.
    BonusStarted {
        /// The feature's id.
        feature: String,
        /// The symbols on the spin's first screen that started it; none if a prize did.
        cells: Vec<Cell>,
    },
    /// The wheel stops.
    #[doc(hidden)]
    WheelSpun {
        /// An index into its `segments`.
        segment: u32,
    },
    /// A bonus ball falls.
    #[doc(hidden)]
    BallDropped {
        /// For each row of pegs, whether it went right.
        path: Vec<bool>,
        /// An index into the `pockets`.
        pocket: u32,
    },
    /// The round waits for the player. It is the last event of its reply.
    #[doc(hidden)]
    ChoiceOffered {
        /// The feature's id.
        feature: String,
        /// The closed positions of a pick, or the indices of the options of free games.
        options: Vec<u32>,
        /// Whether the player may stop instead.
        can_collect: bool,
        /// For free games: the spins that an option's `spinsTimes` multiplies.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        spins: Option<u32>,
    },
    /// The player has taken an option.
    #[doc(hidden)]
    Chosen {
        /// The feature's id.
        feature: String,
        /// The option.
        index: u32,
        /// For a pick: what was there, as an index into its `tiles`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        tile: Option<u32>,
    },
    /// A prize is given. Events for its credits, spins and bonus follow.
    #[doc(hidden)]
    PrizeWon {
        /// The feature's id, or `mode` for what a bet mode buys.
        feature: String,
        /// The prize.
        prize: Prize,
    },
    /// A wheel, a pick or bonus balls are over, and paid.
    #[doc(hidden)]
    BonusEnded {
        /// The feature's id.
        feature: String,
        /// For a pick: what each position held, as indices into its `tiles`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        board: Option<Vec<u8>>,
    },
    /// A wild fills its reel for this screen's pays. The symbols beneath stay, and return before a cascade.
    #[doc(hidden)]
    WildExpanded {
        /// Where the wild landed.
        cell: Cell,
        /// The wild.
        symbol: String,
    },
    /// Wins are paid. A screen with no win has no such event.
    #[doc(hidden)]
    Wins {
        /// The wins.
        wins: Vec<PaidWin>,
        /// Their sum.
        credits: u64,
        /// The round's win so far.
        total: u64,
    },
    /// Cells leave, the rest fall, and new symbols drop in from above.
    #[doc(hidden)]
    Cascade {
        /// The cells that left.
        removed: Vec<Cell>,
        /// The screen afterwards.
        screen: Vec<Vec<String>>,
        /// The cascade multiplier of that screen.
        multiplier: u64,
    },
    /// Scatters or a prize give free spins.
    #[doc(hidden)]
    FreeGamesAwarded {
        /// How many.
        spins: u32,
        /// The scatters; none for a prize.
        cells: Vec<Cell>,
        /// Whether free games were already running.
        retrigger: bool,
    },
    /// Free games begin, after the paid spin has played out.
    #[doc(hidden)]
    FreeGamesStarted {
        /// All the spins awarded so far.
        spins: u32,
        /// It applies to every win until free games end.
        multiplier: u64,
    },
    /// The next `spin` event is a free one.
    #[doc(hidden)]
    FreeSpin {
        /// From 1.
        number: u32,
        /// All the spins awarded so far.
        of: u32,
    },
    /// Free games are over.
    #[doc(hidden)]
    FreeGamesEnded {
        /// How many were played.
        spins: u32,
        /// What they paid.
        credits: u64,
    },
    /// Hold-and-spin begins, after its spin and any cascades have played out.
    #[doc(hidden)]
    HoldStarted {
        /// The held symbol.
        symbol: String,
        /// The copies on the spin's first screen.
        coins: Vec<Coin>,
        /// The respins left.
        respins: u32,
    },
    /// Every cell that is not held spins once.
    #[doc(hidden)]
    Respin {
        /// The new coins, if any.
        landed: Vec<Coin>,
        /// The respins left afterwards.
        respins: u32,
    },
    /// Hold-and-spin is over. A `wins` event with its prize follows.
    #[doc(hidden)]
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
    #[doc(hidden)]
    MaxWin {
        /// The cap.
        credits: u64,
    },
    /// The last event of every round.
    #[doc(hidden)]
    RoundEnded {
        /// The whole win.
        credits: u64,
    },
}

impl SlotEvent {
    pub(crate) fn meter_changed(feature: &str, cells: CellSet, gained: u64, value: u64) -> Self {
        Self::MeterChanged { feature: feature.into(), cells: cells.iter().collect(), gained, value }
    }
}

/// An entry of a reply's `wins`, which lists every win of the reply's events.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct WinSummary {
    /// The index of the last spin of the reply before it, or 0.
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
