//! The game file. Its doc comments are the published schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::names::{Currency, Effectors, Effects, Loots, Skill, Skills, Upgrades};

/// Every number of a game of Chests.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct File {
    pub(crate) button: Button,
    pub(crate) caps: Caps,
    pub(crate) tiers: Tiers,
    /// What may set a chest apart. Each is rolled on its own, and their percents multiply.
    pub(crate) effects: Effects<EffectRule>,
    /// A one-shot is rolled only for a chest with strictly more than this percent of its health.
    #[schemars(range(min = 0, max = 99))]
    pub(crate) one_shot_above_percent: u32,
    /// A broken chest drops one of these.
    pub(crate) loot: Loots<LootRule>,
    /// How long a drop lies there.
    #[schemars(range(min = 100, max = 600_000))]
    pub(crate) drop_ms: u32,
    /// Bought with coins, and lost at a rebirth.
    pub(crate) upgrades: Upgrades<UpgradeRule>,
    pub(crate) offers: Offers,
    /// What an offer may be for.
    pub(crate) effectors: Effectors<EffectorRule>,
    pub(crate) frenzy: Frenzy,
    pub(crate) rebirth: Rebirth,
    /// The skill tree, which a rebirth leaves alone.
    pub(crate) skills: Skills<SkillRule>,
}

/// The button, which ignores taps until it has gone down and returned.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Button {
    /// The way down.
    #[schemars(range(min = 20, max = 2000))]
    pub press_ms: u32,
    /// The way up, at a return speed of 100 %.
    #[schemars(range(min = 20, max = 60_000))]
    pub return_ms: u32,
}

/// The limits that leave an autoclicker little to gain.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Caps {
    /// The most taps on the button and on chests in any one second.
    #[schemars(range(min = 1, max = 20))]
    pub taps_per_second: u32,
    /// The most live chests, before the storeroom skill. The field has 20 spots.
    #[schemars(range(min = 1, max = 20))]
    pub chests: u32,
    /// The most drops. One more pushes out the oldest.
    #[schemars(range(min = 1, max = 60))]
    pub drops: u32,
}

/// Numbers that grow geometrically. Each is rounded down.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Series {
    /// The first of them.
    #[schemars(range(min = 0, max = 1_000_000_000_000_000u64))]
    pub first: u64,
    /// Each as a percent of the one before: 100 keeps them level.
    #[schemars(range(min = 100, max = 100_000))]
    pub growth_percent: u32,
}

/// The ladder of chests, which the player climbs by hitting harder.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Tiers {
    /// How many there are.
    #[schemars(range(min = 1, max = 64))]
    pub count: u32,
    /// Each tier's health.
    pub health: Series,
    /// The coins that each tier pays as it breaks.
    pub value: Series,
    /// The player reaches a tier once this many plain hits would break it.
    #[schemars(range(min = 1, max = 1000))]
    pub reach_hits: u32,
    /// How a tier is rolled: the weights of the tier above the player's, the player's own, and those below it.
    #[schemars(length(min = 2, max = 8), inner(range(min = 0, max = 1_000_000)))]
    pub weights: Vec<u32>,
}

/// What an effect does to a chest.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct EffectRule {
    /// In thousandths.
    #[schemars(range(min = 0, max = 1000))]
    pub chance: u32,
    /// Scales the chest's health.
    #[schemars(range(min = 1, max = 100_000))]
    pub health_percent: u32,
    /// Scales the chest's value.
    #[schemars(range(min = 0, max = 100_000))]
    pub value_percent: u32,
    /// The percent of its full health that every other chest takes as it breaks.
    #[schemars(range(min = 0, max = 100_000))]
    pub blast_percent: u32,
}

/// One kind of drop.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct LootRule {
    /// How often it drops, against the others.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub weight: u32,
    /// The coins that it pays, as a percent of its chest's value.
    #[schemars(range(min = 0, max = 100_000))]
    pub value_percent: u32,
}

/// An upgrade's levels.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct UpgradeRule {
    /// Its value at level 0.
    #[schemars(range(min = 0, max = 1_000_000_000_000_000u64))]
    pub base: u64,
    /// How many levels can be bought.
    #[schemars(range(min = 0, max = 1000))]
    pub levels: u32,
    /// What each level adds.
    pub step: Series,
    /// What each level costs, in coins.
    pub price: Series,
}

/// A skill's levels and its place in the tree.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct SkillRule {
    /// The skill that must have a level first. A root has none.
    #[serde(default)]
    pub requires: Option<Skill>,
    /// Stars or gems.
    pub currency: Currency,
    /// How many levels can be learned.
    #[schemars(range(min = 1, max = 1000))]
    pub levels: u32,
    /// What each level adds.
    pub step: Series,
    /// What each level costs.
    pub price: Series,
}

/// Offers come one at a time, each for an effector.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Offers {
    /// From one offer's arrival to the next one's.
    #[schemars(range(min = 1000, max = 3_600_000))]
    pub every_ms: u32,
    /// How long an offer waits to be taken.
    #[schemars(range(min = 100, max = 3_600_000))]
    pub open_ms: u32,
}

/// One effector.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct EffectorRule {
    /// How often it is offered, against the others.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub weight: u32,
    /// Its multiplier: 200 doubles.
    #[schemars(range(min = 1, max = 100_000))]
    pub percent: u32,
    /// How long it runs. Taking it again starts this time afresh.
    #[schemars(range(min = 100, max = 3_600_000))]
    pub duration_ms: u32,
}

/// While Frenzy lasts, every hit is a crit.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Frenzy {
    /// The broken chests that start it. Those broken during it do not count.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub chests: u32,
    /// How long it lasts.
    #[schemars(range(min = 100, max = 3_600_000))]
    pub duration_ms: u32,
}

/// A rebirth pays the stars that lifetime earnings are worth, less those paid before.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Rebirth {
    /// The lifetime earnings that are worth one star. N stars take N × N times as much.
    #[schemars(range(min = 1, max = 1_000_000_000_000_000u64))]
    pub first_star: u64,
    /// The game recommends a rebirth once it pays this many stars.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub advised_stars: u32,
    /// It must also pay this percent of all the stars paid before.
    #[schemars(range(min = 0, max = 100_000))]
    pub advised_percent: u32,
}
