//! The game file. With the plain cards added to `cards`, it is also the browser's sheet.

pub(crate) mod cards;
mod catalog;
mod check;
pub(crate) mod fights;
mod heroes;
pub(crate) mod lessons;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::cards::{Card, Face};
pub(crate) use self::catalog::{Catalog, MAX_CARDS};
pub(crate) use self::fights::Fight;
pub(crate) use self::heroes::Hero;
pub(crate) use self::lessons::{Aim, LESSON_START, LessonCards, Tutorial};

/// A deck names a card by its id, or writes a plain one as "+7", "-7", "x7" or "/7".
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct File {
    /// The rules of a fight.
    pub duel: Duel,
    /// What lies between the fights.
    pub campaign: Campaign,
    /// The cards that have a name or an effect.
    #[serde(default)]
    #[schemars(length(min = 0, max = 100))]
    pub cards: Vec<Card>,
    /// Who the player can be.
    #[schemars(length(min = 1, max = 4))]
    pub heroes: Vec<Hero>,
    /// The campaign, in order. The last enemy is the boss.
    #[schemars(length(min = 1, max = 16))]
    pub fights: Vec<Fight>,
    /// Scripted turns that teach the game.
    #[serde(default)]
    pub tutorial: Option<Tutorial>,
}

/// The rules of a fight.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Duel {
    /// The rounds of a turn.
    #[schemars(range(min = 1, max = 5))]
    pub rounds: u8,
    /// A fight that lasts this many turns is lost.
    #[schemars(range(min = 1, max = 500))]
    pub turns: u16,
    /// The cards that the hero draws each turn.
    #[schemars(range(min = 1, max = 7))]
    pub hand: u8,
    /// How many of them are sure to be of the hero's own operation.
    #[serde(default)]
    #[schemars(range(min = 0, max = 7))]
    pub own_cards: u8,
    /// What the hero deals to an enemy that is farther from the goal.
    #[schemars(range(min = 0, max = 1000))]
    pub hit: i32,
    /// The share of its own distance that each side takes as chip damage, rounded down.
    #[schemars(range(min = 0, max = 100))]
    pub chip_percent: i32,
    /// What a side on the goal gets back.
    #[schemars(range(min = 0, max = 1000))]
    pub heal: i32,
    /// How many turns a burn lasts.
    #[schemars(range(min = 1, max = 4))]
    pub burn_turns: u8,
}

/// What lies between the fights.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Campaign {
    /// The cards to choose a reward from.
    #[schemars(range(min = 0, max = 4))]
    pub offers: u8,
    /// The restarts that a campaign may use and still score.
    #[schemars(range(min = 0, max = 9))]
    pub erasers: u8,
    /// The score for a fight won, besides the hero's remaining health.
    #[schemars(range(min = 0, max = 100000))]
    pub win_points: i32,
    /// What using an eraser takes from the score.
    #[schemars(range(min = 0, max = 100000))]
    pub eraser_points: i32,
    /// The story before the hero is chosen.
    #[serde(default)]
    #[schemars(length(min = 0, max = 1000))]
    pub prologue: String,
    /// The story after the last fight.
    #[serde(default)]
    #[schemars(length(min = 0, max = 1000))]
    pub epilogue: String,
}
