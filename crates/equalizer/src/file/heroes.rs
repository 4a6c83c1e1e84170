//! Who the player can be.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cards::Operation;

/// Someone the player can be.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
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
