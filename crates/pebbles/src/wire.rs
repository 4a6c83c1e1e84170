//! What the player is shown and may do. Positions are in sixteenths of a unit, from the jar's bottom left corner.

use oddsmith_core::Tick;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::file::{Jar, Tier};
use crate::physics::{Laws, ONE, Pebble};

/// The least length that a player is told of.
pub(crate) const GRAIN: i64 = ONE / 16;

/// A player's input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "PebblesAction")]
pub enum Action {
    /// Lets go of the held pebble.
    Drop {
        /// Whole units from the left wall, up to the jar's width. The pebble is kept inside the walls.
        x: u32,
    },
}

/// A pebble in the jar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Placed {
    /// Counts up from 0 as pebbles are dropped and made.
    pub id: u32,
    /// From 0.
    pub tier: u8,
    /// Its centre, in sixteenths of a unit from the left wall.
    pub x: i64,
    /// Its centre, in sixteenths of a unit above the floor.
    pub y: i64,
    /// In 512ths of a turn, anticlockwise.
    pub angle: u32,
    /// In 63rds of its tier's radius: a merge's pebble starts small, and grows as it finds room.
    pub size: u8,
}

impl Placed {
    pub(crate) fn of(pebble: &Pebble, laws: &Laws) -> Self {
        let Pebble { id, tier, x, y, angle, radius, .. } = *pebble;
        let size = (radius * 63 / laws.radius(tier)) as u8;
        Self { id, tier, x: x / GRAIN, y: y / GRAIN, angle: angle >> 23, size }
    }

    /// Its part of [`Frame::pile`].
    fn digits(self) -> impl Iterator<Item = char> {
        const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let bits = i64::from(self.id % (1 << 14)) << 46
            | self.x << 30
            | i64::from(self.tier) << 26
            | self.y.min((1 << 17) - 1) << 9
            | i64::from(self.angle);
        let sixes = (0..10).rev().map(move |digit| (bits >> (6 * digit)) as u8).chain([self.size]);
        sixes.map(|six| char::from(DIGITS[usize::from(six % 64)]))
    }
}

/// All that a player can see.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PebblesView")]
pub struct View {
    /// The present.
    pub tick: Tick,
    /// By ascending id.
    pub pebbles: Vec<Placed>,
    /// The tier that the next drop lets go of.
    pub held: u8,
    /// The tier after that.
    pub next: u8,
    /// The first tick at which a drop is allowed.
    pub ready_at: Tick,
    /// The longest that any pebble has rested above the line, in ticks.
    pub overdue: u32,
    /// Whether nothing moves.
    pub settled: bool,
    /// Whether the run has ended.
    pub over: bool,
    /// The run so far.
    pub record: Record,
}

/// What a run has achieved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PebblesRecord")]
pub struct Record {
    /// The points of its merges.
    pub score: i64,
    /// The pebbles dropped.
    pub drops: u32,
    /// The merges made.
    pub merges: u32,
    /// The highest tier that has been in the jar.
    pub best_tier: u8,
    /// How many of the top tier were made.
    pub sunstones: u32,
}

/// What a player has achieved over all runs. It changes nothing in a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(rename = "PebblesCollection")]
pub struct Collection {
    /// The merges made.
    pub merges: u32,
    /// The highest tier reached.
    pub best_tier: u8,
    /// How many of the top tier were made.
    pub sunstones: u32,
}

/// The moving part of a view, sent many times a second.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "PebblesFrame")]
pub struct Frame {
    /// Eleven base64 digits a pebble. From the highest bit: 14 of its id, 16 of `x`, 4 of the tier, 17 of `y`, 9 of
    /// the angle and 6 of the size.
    pub pile: String,
    /// As in the view.
    pub overdue: u32,
}

impl Frame {
    pub(crate) fn new(pebbles: &[Pebble], laws: &Laws, overdue: u32) -> Self {
        Self { pile: pebbles.iter().flat_map(|pebble| Placed::of(pebble, laws).digits()).collect(), overdue }
    }
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "PebblesEvent")]
pub enum Event {
    /// The held pebble was let go, and the preview took its place.
    Dropped {
        /// When.
        tick: Tick,
        /// Where it starts.
        pebble: Placed,
        /// The new preview's tier.
        next: u8,
    },
    /// The hardest collision of a tick.
    Knocked {
        /// When.
        tick: Tick,
        /// Of the smaller pebble.
        tier: u8,
        /// In units a second.
        speed: i64,
    },
    /// Two pebbles became one.
    Merged {
        /// When.
        tick: Tick,
        /// The two, as they touched.
        from: [Placed; 2],
        /// The one.
        made: Placed,
        /// What the merge paid.
        points: u32,
    },
    /// The jar is full, and the run is over.
    Overflowed {
        /// When.
        tick: Tick,
        /// The run's points.
        score: i64,
    },
}

/// The numbers that the browser draws the game from.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PebblesSheet")]
pub struct Sheet {
    /// The jar.
    pub jar: Jar,
    /// From the smallest.
    pub tiers: Vec<Tier>,
    /// What a merge pays, by the tier that it makes.
    pub ladder: Vec<u32>,
    /// How likely each of the lowest tiers is to be handed out.
    pub weights: Vec<u32>,
    /// The height of a held pebble's centre, in units.
    pub drop_height: u32,
    /// The least time from one drop to the next.
    pub wait_ticks: u32,
    /// How long a pebble may rest above the line.
    pub overflow_ticks: u32,
}
