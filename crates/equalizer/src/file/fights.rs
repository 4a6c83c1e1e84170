//! The stops of the campaign, and who waits there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Whole numbers, each as likely as the next.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Range {
    /// The least.
    #[schemars(range(min = -9999, max = 9999))]
    pub min: i32,
    /// The greatest.
    #[schemars(range(min = -9999, max = 9999))]
    pub max: i32,
}

/// The backdrop of a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Scene {
    Meadow,
    Peaks,
    Marsh,
    Forest,
    Ruins,
    Lake,
    Dunes,
    Tower,
    Void,
}

/// One stop of the campaign.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Fight {
    /// Its name on the map.
    #[schemars(length(min = 1, max = 40))]
    pub place: String,
    /// Its backdrop.
    pub scene: Scene,
    /// The story before it.
    #[serde(default)]
    #[schemars(length(min = 0, max = 1000))]
    pub before: String,
    /// The story once it is won.
    #[serde(default)]
    #[schemars(length(min = 0, max = 1000))]
    pub after: String,
    /// Where each turn's goal is drawn from.
    pub goals: Range,
    /// Who waits there.
    pub enemy: Enemy,
}

/// What players are told an enemy is. Its other fields decide how it fights.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Family {
    Integer,
    Imaginary,
    Irrational,
    Quadratic,
}

/// The picture of an enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Look {
    Owl,
    Blob,
    Bat,
    Imp,
    Stump,
    Golem,
    Fox,
    Snail,
    Serpent,
    Hood,
}

/// An enemy. Each turn it draws a fresh hand from its whole deck.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Enemy {
    /// The name of the lab's mode that plays this fight alone.
    #[schemars(length(min = 1, max = 40))]
    pub id: String,
    /// The name that players see.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// What players are told it is.
    pub family: Family,
    /// Its picture.
    pub look: Look,
    /// At the start of the fight.
    #[schemars(range(min = 1, max = 10000))]
    pub health: i32,
    /// What it deals to a hero who is farther from the goal.
    #[schemars(range(min = 0, max = 1000))]
    pub hit: i32,
    /// Its number at the start of every turn.
    #[schemars(range(min = -9999, max = 9999))]
    pub start: i32,
    /// Its cards.
    #[schemars(length(min = 1, max = 16))]
    pub deck: Vec<String>,
    /// The cards that it draws each turn.
    #[schemars(range(min = 1, max = 6))]
    pub hand: u8,
    /// How many cards ahead it plans.
    #[schemars(range(min = 1, max = 3))]
    pub foresight: u8,
    /// Every so many turns it hides its intent and plays face down. 0 is never.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub stealth: u8,
    /// The chance that it plays a card at random, in place of its intent.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub wild_percent: u8,
    /// The health that it gets up with, once, when it is knocked out.
    #[serde(default)]
    #[schemars(range(min = 0, max = 10000))]
    pub endure: i32,
    /// Added to its hit while it has half its health or less.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub fury: i32,
}
