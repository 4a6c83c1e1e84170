//! The game file. With the plain cards added to `cards`, it is also the browser's sheet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A deck names a card by its id, or writes a plain one as "+7", "-7", "x7" or "/7".
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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

/// What a card does to the number of the side that plays it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// A card. Its effects take hold as it is played.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Card {
    /// Its name in decks.
    #[schemars(length(min = 1, max = 40))]
    pub id: String,
    /// The name that players see.
    #[serde(default)]
    #[schemars(length(min = 0, max = 40))]
    pub name: String,
    /// Division drops the remainder.
    pub operation: Operation,
    /// The number that it works with.
    #[schemars(range(min = 1, max = 999))]
    pub value: i32,
    /// Damage to the other side at the end of each turn, for `burnTurns` turns.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub burn: u16,
    /// Taken off this turn's hit.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub shield: u16,
    /// Added to every hit for the rest of the fight.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub power: u16,
    /// Cards to draw. Heroes only.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3))]
    pub draw: u8,
    /// Whether another card may follow in the same round. Heroes only.
    #[serde(default)]
    pub again: bool,
    /// Whether the enemy misses its next reply. Heroes only.
    #[serde(default)]
    pub stall: bool,
    /// Whether the turn gains a round. Heroes only.
    #[serde(default)]
    pub overtime: bool,
}

/// Someone the player can be.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Hero {
    /// The name of this hero's profile in the lab.
    #[schemars(length(min = 1, max = 40))]
    pub id: String,
    /// The name that players see.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// A line of story.
    #[serde(default)]
    #[schemars(length(min = 0, max = 300))]
    pub about: String,
    /// The hero's own. It also picks the picture.
    pub operation: Operation,
    /// At the start of every fight.
    #[schemars(range(min = 1, max = 10000))]
    pub health: i32,
    /// The hero's number at the start of every turn.
    #[schemars(range(min = -9999, max = 9999))]
    pub start: i32,
    /// The first deck.
    #[schemars(length(min = 1, max = 20))]
    pub deck: Vec<String>,
    /// The cards that are given after the first win, the second, and so on.
    #[serde(default)]
    #[schemars(length(min = 0, max = 15), inner(length(min = 0, max = 4)))]
    pub learns: Vec<Vec<String>>,
    /// What may be offered after a win, once the deck holds the card's operation.
    #[serde(default)]
    #[schemars(length(min = 0, max = 32))]
    pub rewards: Vec<String>,
}

/// Whole numbers, each as likely as the next.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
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
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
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
#[non_exhaustive]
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
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Family {
    Integer,
    Imaginary,
    Irrational,
    Quadratic,
}

/// The picture of an enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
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
#[non_exhaustive]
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

/// Which of the built-in explanations goes with a lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Topic {
    Closer,
    Exact,
    Overshoot,
    Deny,
}

/// How a lesson's turn must end for the lesson to be passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Aim {
    Closer,
    Exact,
}

/// Scripted turns that teach the game.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Tutorial {
    /// The teacher's name.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// What both sides have at the start of each lesson, out of twice as much.
    #[schemars(range(min = 1, max = 5000))]
    pub health: i32,
    /// In order.
    #[schemars(length(min = 1, max = 8))]
    pub lessons: Vec<Lesson>,
}

/// One scripted turn. Both numbers start at 1.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Lesson {
    /// What it explains.
    pub topic: Topic,
    /// What passes it.
    pub aim: Aim,
    /// The turn's goal.
    #[schemars(range(min = -9999, max = 9999))]
    pub goal: i32,
    /// The player's cards.
    #[schemars(length(min = 1, max = 7))]
    pub hand: Vec<String>,
    /// The cards that the teacher points at, in order.
    #[schemars(length(min = 1, max = 5))]
    pub solution: Vec<String>,
    /// The teacher's cards, in order.
    #[serde(default)]
    #[schemars(length(min = 0, max = 5))]
    pub replies: Vec<String>,
}
