//! Chooses a reward by trying it in imagined hands.

use oddsmith_core::Dice;

use crate::{Action, Card, Equalizer, View};

/// Farther than this, a turn is lost anyway.
const HOPELESS: i32 = 15;
/// A step of distance, in the units of [`effect_worth`].
const STEP: i32 = 10;

fn effect_worth(card: &Card) -> i32 {
    let (burn, shield, power) = (i32::from(card.burn), i32::from(card.shield), i32::from(card.power));
    let tempo = i32::from(card.draw) + 2 * (i32::from(card.again) + i32::from(card.stall));
    3 * burn + shield / 2 + 3 * power + 3 * tempo + 5 * i32::from(card.overtime)
}

/// The offer that brings `samples` hands nearest to the next fight's goals, playing up to `depth` cards of each.
pub(super) fn best(game: &Equalizer, view: &View, depth: u8, samples: u32, dice: &mut Dice) -> Action {
    let goals = &game.file.fights[usize::from(view.fight) + 1].goals;
    let start = game.hero(view).start;
    let mut deck = view.draw_pile;
    let size = deck.len().min(game.file.duel.hand.into());
    let mut gains = [0; 4];
    for _ in 0..samples {
        dice.shuffle(&mut deck);
        let goal = goals.min + dice.below((goals.max - goals.min + 1) as u64) as i32;
        let cost = |hand: &[u8]| game.nearest(hand, 0, start, goal, depth.min(3)).min(HOPELESS) * STEP;
        let (without, replaced) = (cost(&deck[..size]), deck[0]);
        for (gain, &card) in gains.iter_mut().zip(view.offer.iter()) {
            deck[0] = card;
            let card = game.card(card);
            let takes_no_room = card.again && card.draw > 0;
            *gain += effect_worth(card) + if takes_no_room { 0 } else { without - cost(&deck[..size]) };
        }
        deck[0] = replaced;
    }
    let best = gains.into_iter().zip(view.offer.iter()).max_by_key(|(gain, _)| *gain);
    best.filter(|(gain, _)| *gain >= 0).map_or(Action::Skip, |(_, &card)| Action::Take { card })
}
