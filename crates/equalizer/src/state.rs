//! A campaign in progress. What the player may know is kept apart from what the enemy hides.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::List;

pub(crate) const MAX_DECK: usize = 39;
pub(crate) const MAX_HAND: usize = 7;
pub(crate) type Pile = List<u8, MAX_DECK>;
pub(crate) type Hand = List<u8, MAX_HAND>;

/// What the game waits for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// A hero is to be chosen.
    #[default]
    Heroes,
    /// The next fight is to begin.
    Map,
    /// In a round, the hero may play a card.
    Card,
    /// The hero has played, and may let the enemy reply or end the turn.
    Reply,
    /// A reward is to be chosen.
    Reward,
    /// The fight is lost, and may be restarted.
    Defeat,
    /// The campaign is won.
    Won,
    /// The campaign was given up.
    Lost,
}

/// One of the two in a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// The player.
    Hero,
    /// The opponent.
    Enemy,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Hero, Self::Enemy];

    pub(crate) fn other(self) -> Self {
        if self == Self::Hero { Self::Enemy } else { Self::Hero }
    }
}

/// What the enemy means to do in its next reply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Intent {
    /// It will keep its number.
    #[default]
    Rest,
    /// It will play a card.
    Play {
        /// The card.
        card: u8,
        /// Its number afterwards.
        result: i32,
    },
    /// It is in stealth.
    Hidden,
}

/// One side of a fight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fighter {
    /// At 0 it is out.
    pub health: i32,
    /// Healing stops here.
    pub full_health: i32,
    /// Its number. For an enemy in stealth, the last that was seen.
    pub number: i32,
    /// What its hit deals, with all its power and fury.
    pub hit: i32,
    /// Taken off a hit on it in this turn.
    pub shield: i32,
    /// What burns will take at the end of this turn and the next ones.
    pub burns: [u16; 4],
    /// The cards that it has played in this turn.
    pub played: u8,
}

impl Fighter {
    pub(crate) fn new(health: i32, hit: i32) -> Self {
        Self { health, full_health: health, hit, ..Self::default() }
    }
}

/// All that the player may know. A card is its place in the sheet's `cards`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// What the game waits for.
    pub phase: Phase,
    /// The hero's place in the file.
    pub hero_index: u8,
    /// The place in the file of the present fight, or on the map of the next.
    pub fight: u8,
    /// Set during the tutorial.
    pub lesson: Option<u8>,
    /// How often this lesson has been missed.
    pub misses: u8,
    /// How often the tutorial has been begun.
    pub tutorials: u8,
    /// From 1.
    pub turn: u16,
    /// From 1.
    pub round: u8,
    /// The rounds of this turn.
    pub rounds: u8,
    /// The number that both sides aim at.
    pub goal: i32,
    /// The player's side.
    pub hero: Fighter,
    /// The other side.
    pub enemy: Fighter,
    /// The enemy's next reply.
    pub intent: Intent,
    /// Whether the enemy is in stealth for this turn.
    pub veiled: bool,
    /// The replies that the enemy will miss.
    pub stalls: u8,
    /// Whether the enemy has used its one recovery.
    pub endured: bool,
    /// Whether the enemy's hit holds its fury.
    pub furious: bool,
    /// The hero's cards.
    #[ts(as = "Vec<u8>")]
    pub hand: List<u8, MAX_HAND>,
    /// The number that each of them would give.
    #[ts(as = "Vec<i32>")]
    pub previews: List<i32, MAX_HAND>,
    /// The cards left to draw. Their order means nothing: each draw is made at random.
    #[ts(as = "Vec<u8>")]
    pub draw_pile: List<u8, MAX_DECK>,
    /// The cards that are shuffled back when the draw pile runs out.
    #[ts(as = "Vec<u8>")]
    pub discard_pile: List<u8, MAX_DECK>,
    /// The rewards to choose from.
    #[ts(as = "Vec<u8>")]
    pub offer: List<u8, 4>,
    /// The restarts so far. Once they outnumber the erasers, `wins` and `score` stand still.
    pub restarts: u8,
    /// The fights won.
    pub wins: u8,
    /// The points for those, less the erasers used.
    pub score: i32,
    /// Whether the run is one fight, with no restart.
    pub single: bool,
    /// The most fights that each hero has won in earlier campaigns.
    pub best: [u8; 4],
}

impl View {
    pub(crate) fn fighter(&mut self, side: Side) -> &mut Fighter {
        if side == Side::Hero { &mut self.hero } else { &mut self.enemy }
    }

    pub(crate) fn is_fighting(&self) -> bool {
        matches!(self.phase, Phase::Card | Phase::Reply)
    }

    pub(crate) fn distance(&self, number: i32) -> i32 {
        (number - self.goal).abs()
    }

    pub(crate) fn deck(&self) -> Pile {
        let mut deck = self.draw_pile;
        deck.append(&self.discard_pile);
        deck.append(&self.hand);
        deck
    }
}

/// What only the enemy knows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub hand: Hand,
    pub spent: Hand,
    pub number: i32,
    /// A place in `hand`.
    pub plan: Option<u8>,
}

/// Counted for the lab.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub turns: u32,
    pub exact: u32,
    pub hits: u32,
    pub cards: u32,
}

/// A whole run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) open: View,
    pub(crate) mind: Mind,
    pub(crate) counts: Counts,
}

/// What outlives a campaign.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Carry {
    /// The most fights that each hero has won in one campaign.
    pub best: [u8; 4],
}
