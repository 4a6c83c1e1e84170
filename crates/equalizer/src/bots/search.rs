//! Finds the best way to play the rest of a turn, against enemies imagined from the view.

use oddsmith_core::Dice;

use crate::{Action, Equalizer, Phase, View};

const SAMPLES: usize = 6;
/// The most cards and replies that it thinks ahead.
const DEPTH: usize = 4;
/// The hits that a card's power is expected to add to.
const HITS_AHEAD: i32 = 3;

/// A way that the turn could go on.
#[derive(Clone, Copy)]
struct Line {
    number: i32,
    used: u32,
    rounds_left: u8,
    may_play: bool,
    stalls: u8,
    replies: usize,
    shield: i32,
    /// Damage that effects will deal later.
    later: i32,
}

struct Search<'a> {
    game: &'a Equalizer,
    view: &'a View,
    /// For each imagined enemy, its distance after 0, 1, 2… further replies.
    enemies: [[i32; DEPTH]; SAMPLES],
    overlooks: u64,
    dice: &'a mut Dice,
}

/// `overlooks` is the chance, in percent, of not thinking of a card at each step ahead.
pub(super) fn best(game: &Equalizer, view: &View, overlooks: u64, dice: &mut Dice) -> Action {
    let enemies = std::array::from_fn(|_| {
        let mut mind = game.imagine(view, &[], dice);
        std::array::from_fn(|replies| {
            let round = view.round + replies as u8;
            if replies > 0 && round <= view.rounds + 1 {
                if let Some(place) = game.resolve(view, &mind, dice) {
                    game.spend(&mut mind, place);
                }
                mind.plan = game.plan(view, &mind, round);
            }
            view.distance(mind.number)
        })
    });
    let line = Line {
        number: view.hero.number,
        used: 0,
        rounds_left: view.rounds - view.round,
        may_play: view.phase == Phase::Card,
        stalls: view.stalls,
        replies: 0,
        shield: view.hero.shield,
        later: 0,
    };
    Search { game, view, enemies, overlooks, dice }.explore(line).1
}

impl Search<'_> {
    fn explore(&mut self, line: Line) -> (i64, Action) {
        let mut best = (self.worth(&line), Action::EndTurn);
        let mut offer = |worth: i64, action| {
            if worth > best.0 {
                best = (worth, action);
            }
        };
        if line.may_play && (line.used.count_ones() as usize) < DEPTH {
            for (place, &card) in self.view.hand.iter().enumerate() {
                let is_missed = self.overlooks > 0 && line.used != 0 && self.dice.chance(self.overlooks, 100);
                if line.used >> place & 1 == 0 && !is_missed {
                    offer(self.explore(self.after(line, place, card)).0, Action::Play { card });
                }
            }
        }
        // Passing with a card still to play only helps if the enemy spoils its own number, so once is enough.
        if !line.may_play || (line.used == 0 && line.rounds_left == self.view.rounds - self.view.round) {
            let replies = (line.replies + usize::from(line.stalls == 0)).min(DEPTH - 1);
            let next = Line { replies, stalls: line.stalls.saturating_sub(1), may_play: true, ..line };
            let worth = match line.rounds_left.checked_sub(1) {
                Some(rounds_left) => self.explore(Line { rounds_left, ..next }).0,
                None => self.worth(&next),
            };
            offer(worth, Action::Pass);
        }
        best
    }

    fn after(&self, mut line: Line, place: usize, card: u8) -> Line {
        let face = self.game.face(card);
        (line.number, line.may_play) = (face.on(line.number), false);
        line.used |= 1 << place;
        if face.has_effect {
            let card = self.game.card(card);
            line.may_play = card.again;
            line.rounds_left += u8::from(card.overtime);
            line.stalls = line.stalls.saturating_add(card.stall.into());
            line.shield += i32::from(card.shield);
            line.later += i32::from(card.burn) * i32::from(self.game.file.duel.burn_turns)
                + i32::from(card.power) * HITS_AHEAD
                + i32::from(card.draw) * i32::from(line.rounds_left);
        }
        line
    }

    /// Damage dealt less damage taken, each as a share of the health that is left.
    fn worth(&self, line: &Line) -> i64 {
        let View { hero, enemy, .. } = self.view;
        let heal = self.game.file.duel.heal;
        let toll = |distance: i32, other: i32, hit: i32, room: i32| {
            let hurt = self.game.chip(distance) + if distance > other { hit.max(0) } else { 0 };
            hurt - if distance == 0 { heal.min(room) } else { 0 }
        };
        let own = self.view.distance(line.number);
        let outcomes = self.enemies.iter().map(|distances| {
            let other = distances[line.replies];
            let taken = toll(own, other, enemy.hit - line.shield, hero.full_health - hero.health);
            let dealt = toll(other, own, hero.hit - enemy.shield, enemy.full_health - enemy.health);
            let taken = if taken >= hero.health { 3 * hero.health + taken } else { taken };
            let dealt = if dealt >= enemy.health { 2 * enemy.health } else { dealt + line.later };
            i64::from(dealt) * i64::from(hero.health) - i64::from(taken) * i64::from(enemy.health)
        });
        outcomes.sum()
    }
}
