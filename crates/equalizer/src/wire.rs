//! What the player does, and what the player is told.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Fighter, Intent, List, Side};

/// A player's input. A card or a hero is its place in the sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// Sets out as this hero.
    Choose { hero: u8 },
    /// Begins the tutorial.
    Learn,
    /// Begins the next fight.
    Fight,
    /// Plays a card of the hand.
    Play { card: u8 },
    /// Lets the enemy reply, which ends the round.
    Pass,
    /// Ends the turn at once, with no reply.
    EndTurn,
    /// Takes a reward.
    Take { card: u8 },
    /// Leaves the rewards, or the tutorial.
    Skip,
    /// Begins the fight again.
    Restart,
    /// Ends the campaign after a defeat.
    Retire,
}

/// Something that happened. `health` is what `side` has afterwards.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The campaign begins.
    HeroChosen { hero: u8 },
    /// A fight begins, perhaps not for the first time.
    FightBegan { fight: u8, again: bool },
    /// A lesson begins, perhaps after a miss.
    LessonBegan { lesson: u8, again: bool },
    /// The tutorial was played to its end, or left.
    TutorialEnded { finished: bool },
    /// The discard pile became the draw pile.
    Reshuffled,
    /// There is a new goal and a new hand, and both numbers are reset.
    TurnBegan {
        turn: u16,
        goal: i32,
        #[ts(as = "Vec<u8>")]
        hand: List<u8, 7>,
        veiled: bool,
    },
    /// A round begins, and the enemy has made its plan.
    RoundBegan { round: u8, intent: Intent },
    /// A card was played face up. `swerved` says that it was not the enemy's intent.
    Played { side: Side, card: u8, from: i32, to: i32, swerved: bool },
    /// The enemy played a card face down.
    PlayedHidden,
    /// The card just played had an effect, which left the sides like this.
    Affected { side: Side, burn: u16, shield: u16, power: u16, hero: Fighter, enemy: Fighter },
    /// An effect drew a card.
    Drew { card: u8 },
    /// The enemy kept its number, by choice or because it was stalled.
    Rested { stalled: bool },
    /// The numbers are compared. `denied` says that the hero left the enemy no reply.
    TurnEnded { hero_distance: i32, enemy_distance: i32, enemy_number: i32, denied: bool },
    /// The farther side was hit. Its shield stopped `blocked` more.
    Hit { side: Side, amount: i32, blocked: i32, health: i32 },
    /// Both were as far from the goal, so nobody was hit.
    Tied,
    /// A side took chip damage for its own distance.
    Chipped { side: Side, distance: i32, amount: i32, health: i32 },
    /// A side was on the goal. `amount` is what it had room for.
    Healed { side: Side, amount: i32, health: i32 },
    /// A burn took its toll.
    Burned { side: Side, amount: i32, health: i32 },
    /// The enemy got up again.
    Endured { health: i32 },
    /// The enemy is out.
    FightWon { points: i32 },
    /// The hero is out, or the turns have run out.
    FightLost { out_of_turns: bool },
    /// The hero was given these cards.
    Learned {
        #[ts(as = "Vec<u8>")]
        cards: List<u8, 4>,
    },
    /// A reward was chosen, or none.
    Took { card: Option<u8> },
    /// The run is over.
    CampaignEnded { won: bool },
}
