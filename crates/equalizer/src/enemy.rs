//! How an enemy thinks.

use oddsmith_core::Dice;

use crate::state::{Hand, Mind};
use crate::{Equalizer, Intent, List, View};

/// A plan's last distance counts this many times the distance after its first card, where it may be cut short.
const END_WEIGHT: i32 = 4;
/// A card with an effect is worth ending this much farther from the goal.
const EFFECT_WORTH: i32 = 3;

fn draw(mut deck: List<u8, 16>, count: usize, hand: &mut Hand, dice: &mut Dice) {
    while hand.len() < count && !deck.is_empty() {
        hand.push(deck.swap_remove(dice.below(deck.len() as u64) as usize));
    }
}

impl Equalizer {
    /// The enemy as a turn begins.
    pub(crate) fn fresh_mind(&self, view: &View, dice: &mut Dice) -> Mind {
        let enemy = &self.fight(view).enemy;
        let mut mind = Mind { number: enemy.start, ..Mind::default() };
        draw(self.enemies[usize::from(view.fight)], enemy.hand.into(), &mut mind.hand, dice);
        mind
    }

    /// The least distance from `goal` that up to `depth` cards reach, leaving out the places in `used`.
    #[inline]
    pub(crate) fn nearest(&self, hand: &[u8], used: u32, number: i32, goal: i32, depth: u8) -> i32 {
        let mut best = (number - goal).abs();
        let places = hand.iter().enumerate();
        if depth == 1 {
            // Most of a simulation's thinking is here, so a used card is priced out and not jumped over.
            for (place, &card) in places {
                let spent = (used >> place & 1) as i32 * (i32::MAX / 2);
                best = best.min((self.face(card).on(number) - goal).abs() | spent);
            }
        } else if depth > 1 {
            for (place, &card) in places.filter(|(place, _)| used >> place & 1 == 0) {
                best = best.min(self.nearest_later(
                    hand,
                    used | 1 << place,
                    self.face(card).on(number),
                    goal,
                    depth - 1,
                ));
            }
        }
        best
    }

    /// Breaks the recursion, so that [`Self::nearest`] can be inlined.
    #[inline(never)]
    fn nearest_later(&self, hand: &[u8], used: u32, number: i32, goal: i32, depth: u8) -> i32 {
        self.nearest(hand, used, number, goal, depth)
    }

    /// The place of the card to play in `round`, or `None` to rest. The enemy does not count on a reply in the last round.
    pub(crate) fn plan(&self, view: &View, mind: &Mind, round: u8) -> Option<u8> {
        let depth = self.fight(view).enemy.foresight.min(view.rounds.saturating_sub(round)).max(1);
        // A cost with the choice in its lowest bits, where 0 is to rest: one comparison then finds both.
        let mut best = (view.distance(mind.number) * (END_WEIGHT + 1)) << 3;
        let hand: &[u8] = &mind.hand;
        for (place, &card) in hand.iter().enumerate() {
            let face = self.face(card);
            let next = face.on(mind.number);
            let end = self.nearest(hand, 1 << place, next, view.goal, depth - 1);
            let cost = (end - EFFECT_WORTH * i32::from(face.has_effect)) * END_WEIGHT + view.distance(next);
            best = best.min(cost << 3 | (place as i32 + 1));
        }
        ((best & 7) as u8).checked_sub(1)
    }

    /// The place of the card that it does play: a wild enemy may drop its plan.
    pub(crate) fn resolve(&self, view: &View, mind: &Mind, dice: &mut Dice) -> Option<u8> {
        let wild = self.fight(view).enemy.wild_percent;
        if wild > 0 && !mind.hand.is_empty() && dice.chance(wild.into(), 100) {
            return Some(dice.below(mind.hand.len() as u64) as u8);
        }
        mind.plan
    }

    pub(crate) fn spend(&self, mind: &mut Mind, place: u8) -> u8 {
        let card = mind.hand.remove(place.into());
        mind.spent.push(card);
        mind.number = self.face(card).on(mind.number);
        card
    }

    /// An enemy that the player could not tell from the real one, given the cards that were `shown` in this turn.
    pub(crate) fn imagine(&self, view: &View, shown: &[u8], dice: &mut Dice) -> Mind {
        if view.veiled {
            let mut mind = self.fresh_mind(view, dice);
            for round in 1..=view.enemy.played {
                if let Some(place) = self.plan(view, &mind, round) {
                    self.spend(&mut mind, place);
                }
            }
            mind.plan = self.plan(view, &mind, view.round);
            return mind;
        }
        let mut mind = Mind { number: view.enemy.number, ..Mind::default() };
        mind.spent.append(shown);
        if let Intent::Play { card, .. } = view.intent {
            mind.hand.push(card);
            mind.plan = Some(0);
        }
        let mut deck = self.enemies[usize::from(view.fight)];
        for known in shown.iter().chain(mind.hand.iter()) {
            if let Some(place) = deck.iter().position(|card| card == known) {
                deck.swap_remove(place);
            }
        }
        let held = self.fight(view).enemy.hand.saturating_sub(view.enemy.played);
        draw(deck, held.into(), &mut mind.hand, dice);
        mind
    }
}
