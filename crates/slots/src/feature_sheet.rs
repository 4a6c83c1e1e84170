//! Features' settings as the browser sees them. Chances and weights are left out.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CountRow, Prize, SpinPlan, Tile, TrailStep};

/// The spins in which a feature works. A respin is of the same kind as the spin that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum During {
    /// The paid spin.
    Paid,
    /// Free spins.
    Free,
    /// Both.
    Always,
}

impl During {
    /// Whether such a spin is one of them.
    #[inline]
    pub fn covers(self, plan: SpinPlan) -> bool {
        self != if plan.is_free { Self::Paid } else { Self::Free }
    }
}

/// What makes a multiplier grow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum GrowsOn {
    /// Each free spin after the first.
    Spin,
    /// Each screen with a win, once it is paid.
    Win,
    /// Each copy of a symbol on a spin's first screen, before it is paid.
    Symbol,
}

/// The symbols that start a bonus.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct StartSheet {
    /// The symbol.
    pub symbol: String,
    /// How many a spin's first screen must show.
    pub count: u32,
}

/// One way to play free games.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FreeOptionSheet {
    /// It multiplies the spins that free games start with.
    pub spins_times: u64,
    /// It applies to every win of a free spin.
    pub multiplier: u64,
    /// The reel set of free spins.
    pub reel_set: String,
}

/// A meter or a trail.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct MeterSheet {
    /// What is collected; `null` for winning cells.
    pub symbol: Option<String>,
    /// The level at which it starts again.
    pub size: u64,
    /// Ascending; the last is at `size`.
    pub steps: Vec<TrailStep>,
    /// The spins that collect.
    pub during: During,
}

/// A feature's settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum FeatureSheet {
    /// Winning cells leave and new ones fall in.
    #[doc(hidden)]
    Cascades {
        /// By screen; the last repeats.
        multipliers: Vec<u64>,
    },
    /// Scatters give free spins.
    #[doc(hidden)]
    FreeGames {
        /// The scatter.
        symbol: String,
        /// Spins by count.
        spins: Vec<CountRow>,
        /// It applies to every win of a free spin.
        multiplier: u64,
        /// The reel set of free spins.
        reel_set: String,
        /// Whether free spins can give more.
        retrigger: bool,
        /// What the player chooses from as they start. Each replaces `multiplier` and `reelSet`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        options: Option<Vec<FreeOptionSheet>>,
    },
    /// Coins are held while the other cells respin.
    #[doc(hidden)]
    HoldAndSpin {
        /// The coin.
        symbol: String,
        /// How many start it.
        trigger: u32,
        /// The respins at the start and after each landing.
        respins: u32,
        /// The prizes a coin can have, in credits.
        values: Vec<u64>,
        /// The prize for a full grid, in credits.
        full_grid: u64,
        /// The jackpot tiers among `values`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        jackpots: Option<Vec<String>>,
        /// The tier that a full grid pays.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        full_grid_jackpot: Option<String>,
    },
    /// Each reel's height is drawn before each spin, up to the sheet's `rows`.
    #[doc(hidden)]
    ExpandingReels {
        /// Each reel's lowest height.
        least: Vec<u8>,
    },
    /// The top rows start locked, and unlock upward.
    #[doc(hidden)]
    Tower {
        /// The rows that are open at first.
        rows: u8,
        /// The rows that unlock at a time.
        step: u8,
        /// Each copy unlocks; `null` if each screen with a win does.
        symbol: Option<String>,
        /// Whether rows stay unlocked from one spin of a round to the next.
        keep: bool,
    },
    /// Now and then, wilds are thrown onto the screen.
    #[doc(hidden)]
    RandomWilds {
        /// The wild.
        symbol: String,
        /// The fewest at a time.
        least: u8,
        /// The most at a time.
        most: u8,
        /// The spins that can get them.
        during: During,
    },
    /// A wild that lands in free games stays until they end.
    #[doc(hidden)]
    StickyWilds {
        /// The wild.
        symbol: String,
    },
    /// A wild steps one reel along and gives a respin, until it has left.
    #[doc(hidden)]
    WalkingWilds {
        /// The wild.
        symbol: String,
        /// Whether it walks to the right.
        to_right: bool,
    },
    /// Copies of a symbol stay while the reels spin once more.
    #[doc(hidden)]
    Respins {
        /// The symbol.
        symbol: String,
        /// How many give a respin.
        trigger: u32,
        /// Whether another copy gives another respin.
        again: bool,
    },
    /// All of a spin's mystery symbols become one symbol.
    #[doc(hidden)]
    Mystery {
        /// The mystery symbol.
        symbol: String,
        /// What it can become.
        becomes: Vec<String>,
    },
    /// Now and then, every copy of some symbols becomes one symbol.
    #[doc(hidden)]
    SymbolSwap {
        /// The symbols that change.
        from: Vec<String>,
        /// What they can become.
        to: Vec<String>,
        /// The spins that can have it.
        during: During,
    },
    /// What is collected in free games lifts low symbols.
    #[doc(hidden)]
    SymbolUpgrade {
        /// What is collected.
        symbol: String,
        /// The copies that make a level.
        every: u64,
        /// At level `n`, the first `n` become the next one.
        ladder: Vec<String>,
    },
    /// The multiplier of free games grows.
    #[doc(hidden)]
    GrowingMultiplier {
        /// What makes it grow.
        on: GrowsOn,
        /// The symbol, if one does.
        symbol: Option<String>,
        /// What it grows by.
        step: u64,
        /// Where it stops; `null` for nowhere.
        max: Option<u64>,
    },
    /// A prize wheel.
    #[doc(hidden)]
    Wheel {
        /// `null` if only prizes start it.
        start: Option<StartSheet>,
        /// In order. They need not be equally likely.
        segments: Vec<Prize>,
    },
    /// Balls fall through pegs into pockets.
    #[doc(hidden)]
    BonusBalls {
        /// `null` if only prizes start it.
        start: Option<StartSheet>,
        /// How many are dropped.
        balls: u32,
        /// From the left. The board has one row of pegs fewer.
        pockets: Vec<Prize>,
    },
    /// The player opens tiles of a shuffled board.
    #[doc(hidden)]
    Pick {
        /// `null` if only prizes start it.
        start: Option<StartSheet>,
        /// What the board is made of.
        tiles: Vec<Tile>,
        /// The most tiles that are opened.
        picks: Option<u8>,
        /// If set, the first prize to be opened this often is given, and no other.
        matches: Option<u8>,
        /// Whether the player may stop after any tile.
        collect: bool,
    },
    /// A level that lasts from round to round, with a prize at its end.
    #[doc(hidden)]
    Meter(MeterSheet),
    /// A level that lasts from round to round, with prizes along the way.
    #[doc(hidden)]
    Trail(MeterSheet),
    /// Presentation only: large wins get a sequence of their own.
    #[doc(hidden)]
    BigWinCelebration,
    /// A feature from a studio's own crate.
    Custom {
        /// Its id in the file.
        id: String,
        /// Its rule, in a sentence for players.
        description: String,
    },
}
