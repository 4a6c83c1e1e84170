//! The game file.

use oddsmith_arcade::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) const TICKS_PER_SECOND: u32 = 60;
/// A jar with more pebbles than this is full, however low they lie. It bounds the cost of a tick.
pub(crate) const MAX_PEBBLES: usize = 250;
/// Where the lab cuts a run. A roomy jar of small pebbles would take days to fill.
pub(crate) const LAB_MINUTES: u64 = 30;

/// A game of Pebbles. Lengths are in units of your choice, speeds in units a second, and a tick is 1/60 s.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct File {
    /// What the pebbles fall into.
    pub(crate) jar: Jar,
    /// The kinds of pebble, from the smallest. Two of one make the next, and the last does not merge.
    #[schemars(length(min = 2, max = 11))]
    pub(crate) tiers: Vec<Tier>,
    /// What a merge pays, by the tier that it makes: one entry a tier.
    #[schemars(length(min = 2, max = 11), inner(range(min = 0, max = 1_000_000)))]
    pub(crate) ladder: Vec<u32>,
    /// What the player is handed.
    pub(crate) drops: Drops,
    /// When the jar counts as full.
    pub(crate) overflow: Overflow,
    /// How two pebbles become one.
    pub(crate) merge: Merge,
    /// How pebbles move.
    pub(crate) physics: Physics,
}

/// The jar's measures.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Jar {
    /// From wall to wall.
    #[schemars(range(min = 100, max = 2000))]
    pub width: u32,
    /// The height of the line above the floor. Pebbles are dropped from just above it.
    #[schemars(range(min = 100, max = 2000))]
    pub line: u32,
}

/// A kind of pebble.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Tier {
    /// Its colour and pattern, and its name in every language.
    pub stone: Stone,
    /// A name of your own, in place of the stone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 40))]
    #[ts(optional)]
    pub name: Option<String>,
    /// Its size. Its weight is in proportion.
    #[schemars(range(min = 8, max = 500))]
    pub radius: u32,
}

/// A look that the browser can draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stone {
    Sand,
    Clay,
    Slate,
    Moss,
    Quartz,
    Turquoise,
    Agate,
    Lapis,
    Amethyst,
    Garnet,
    Sunstone,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Drops {
    /// How likely each of the lowest tiers is to be handed out.
    #[schemars(length(min = 1, max = 11), inner(range(min = 0, max = 1_000_000)))]
    pub weights: Vec<u32>,
    /// The least time from one drop to the next.
    #[schemars(range(min = 6, max = 600))]
    pub wait_ticks: u32,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Overflow {
    /// How long a pebble may rest with its top above the line before the run ends.
    #[schemars(range(min = 1, max = 3600))]
    pub ticks: u32,
    /// The speed up to which a pebble counts as resting.
    #[schemars(range(min = 1, max = 6000))]
    pub rest_speed: u32,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Merge {
    /// The widest gap at which two pebbles count as touching.
    #[schemars(range(min = 1, max = 20))]
    pub reach: u32,
    /// How fast a new pebble's radius grows to its full size.
    #[schemars(range(min = 30, max = 1200))]
    pub grow_speed: u32,
    /// The most speed that a merge gives to a neighbour.
    #[schemars(range(min = 0, max = 1200))]
    pub nudge_speed: u32,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Physics {
    /// The speed that a falling pebble gains in a second.
    #[schemars(range(min = 300, max = 10_000))]
    pub gravity: u32,
    /// No pebble moves faster.
    #[schemars(range(min = 120, max = 6000))]
    pub max_speed: u32,
    /// The grip between surfaces, as a share of the force that presses them together.
    #[schemars(range(min = 5, max = 100))]
    pub friction_percent: u32,
    /// The share of its speed that a pebble keeps when it rebounds.
    #[schemars(range(min = 0, max = 60))]
    pub bounce_percent: u32,
    /// The share of its spin that a pebble loses each tick.
    #[schemars(range(min = 1, max = 50))]
    pub spin_drag_percent: u32,
    /// The speed that a turning pebble's rim loses in a second, besides.
    #[schemars(range(min = 0, max = 2000))]
    pub rolling_resistance: u32,
    /// The jar falls asleep when no pebble has been faster than this for `sleepTicks`.
    #[schemars(range(min = 1, max = 60))]
    pub sleep_speed: u32,
    /// See `sleepSpeed`.
    #[schemars(range(min = 2, max = 120))]
    pub sleep_ticks: u32,
}

impl File {
    /// About how many pebbles of the top tier lie below the line in a full jar.
    pub(crate) fn room(&self) -> u64 {
        let across = 2 * self.tiers.last().map_or(1, |tier| u64::from(tier.radius));
        (u64::from(self.jar.width * self.jar.line) / (across * across)).clamp(1, MAX_PEBBLES as u64)
    }

    /// About how long the quickest drops take to make that many.
    fn minutes_to_fill(&self) -> u64 {
        let weights = self.drops.weights.iter().map(|&weight| u64::from(weight));
        let in_lowest_tier: u64 = weights.clone().zip(0..).map(|(weight, tier)| weight << tier).sum();
        let drops = (self.room() << (self.tiers.len() - 1)) * weights.sum::<u64>() / in_lowest_tier.max(1);
        drops * u64::from(self.drops.wait_ticks) / u64::from(60 * TICKS_PER_SECOND)
    }

    /// Records what is wrong with the numbers taken together.
    pub(crate) fn check(&self, faults: &mut Faults) {
        let count = self.tiers.len();
        if self.ladder.len() != count {
            let cause = format!("the ladder has {} entries for {count} tiers", self.ladder.len());
            faults.error("ladder", cause, "give it one entry a tier, the lowest included");
        }
        if self.drops.weights.len() > count {
            let cause = format!("there are {} weights for {count} tiers", self.drops.weights.len());
            faults.error("drops.weights", cause, "give one weight to each tier that can be dropped");
        }
        if self.drops.weights.iter().all(|&weight| weight == 0) {
            faults.error(
                "drops.weights",
                "no tier can be dropped",
                "give at least one tier a weight above 0",
            );
        }
        for (index, tier) in self.tiers.iter().enumerate() {
            let (place, lower) = (format!("tiers.{index}.radius"), &self.tiers[..index]);
            if let Some(below) = lower.last().filter(|below| below.radius >= tier.radius) {
                let fix = format!("make the radius larger than {}", below.radius);
                faults.error(&place, "this tier is no larger than the one before it", fix);
            }
            if 2 * tier.radius > self.jar.width {
                let fix = format!("make the radius {} or less, or widen the jar", self.jar.width / 2);
                faults.error(&place, "this pebble is wider than the jar", fix);
            }
            if lower.iter().any(|other| other.stone == tier.stone) {
                let cause = "a lower tier is the same stone, so players will mistake the two";
                faults.warning(&format!("tiers.{index}.stone"), cause, "give each tier a stone of its own");
            }
        }
        let minutes = self.minutes_to_fill();
        if minutes > LAB_MINUTES {
            let cause = format!(
                "good play takes some {minutes} minutes to fill this jar, and the lab cuts a run at {LAB_MINUTES}"
            );
            faults.warning("jar", cause, "make the jar smaller, the top tier larger, or the drops quicker");
        }
        let safe_speed = self.tiers.first().map_or(0, |tier| 2 * tier.radius * TICKS_PER_SECOND);
        if self.physics.max_speed > safe_speed {
            let cause = "at this speed the smallest pebble moves more than its width in a tick, and could pass through another";
            faults.error("physics.maxSpeed", cause, format!("make it {safe_speed} or less"));
        }
    }
}
