//! Turns and rounds.

use oddsmith_core::{Dice, Sink};

use crate::{Equalizer, Event, Intent, Phase, Side, State};

/// Far above any real fight, and low enough that sums always fit.
const MAX_HIT: i32 = 1_000_000;
const MAX_ROUNDS: u8 = 9;

/// The rules at work on one action, which is known to be legal.
pub(crate) struct Play<'a, S> {
    pub game: &'a Equalizer,
    pub state: &'a mut State,
    pub dice: &'a mut Dice,
    pub events: &'a mut S,
}

impl<S: Sink<Event>> Play<'_, S> {
    pub fn begin_turn(&mut self) {
        let game = self.game;
        self.deal();
        let view = &mut self.state.open;
        let fight = game.fight(view);
        view.turn += 1;
        view.goal = fight.goals.min + self.dice.below((fight.goals.max - fight.goals.min + 1) as u64) as i32;
        view.hero.number = game.hero(view).start;
        view.veiled = fight.enemy.stealth > 0 && view.turn.is_multiple_of(fight.enemy.stealth.into());
        self.state.mind = game.fresh_mind(view, self.dice);
        self.state.counts.turns += 1;
        self.open_turn();
    }

    /// What a fight's turn and a lesson's have in common, once the cards and the goal are there.
    pub fn open_turn(&mut self) {
        let view = &mut self.state.open;
        view.enemy.number = self.state.mind.number;
        (view.round, view.rounds, view.stalls) = (0, self.game.file.duel.rounds, 0);
        for side in Side::BOTH {
            let fighter = view.fighter(side);
            (fighter.shield, fighter.played) = (0, 0);
        }
        let (turn, goal, hand, veiled) = (view.turn, view.goal, view.hand, view.veiled);
        self.events.emit(|| Event::TurnBegan { turn, goal, hand, veiled });
        self.begin_round();
    }

    fn begin_round(&mut self) {
        let State { open: view, mind, .. } = &mut *self.state;
        view.round += 1;
        view.phase = Phase::Card;
        mind.plan = match view.lesson {
            Some(_) => (!mind.hand.is_empty()).then_some(0),
            None => self.game.plan(view, mind, view.round),
        };
        view.intent = match mind.plan.map(|place| mind.hand[usize::from(place)]) {
            _ if view.veiled => Intent::Hidden,
            Some(card) => Intent::Play { card, result: self.game.face(card).on(mind.number) },
            None => Intent::Rest,
        };
        self.events.emit(|| Event::RoundBegan { round: view.round, intent: view.intent });
    }

    /// Plays the card at this place in the hand.
    pub fn play_card(&mut self, place: usize) {
        let view = &mut self.state.open;
        let card = view.hand.remove(place);
        let face = self.game.face(card);
        let (from, to) = (view.hero.number, face.on(view.hero.number));
        view.hero.number = to;
        view.hero.played = view.hero.played.saturating_add(1);
        view.phase = Phase::Reply;
        self.state.counts.cards += 1;
        self.events.emit(|| Event::Played { side: Side::Hero, card, from, to, swerved: false });
        if face.has_effect {
            self.affect(Side::Hero, card);
        }
        // Only now, so that a card cannot draw itself.
        self.state.open.discard_pile.push(card);
    }

    #[cold]
    fn affect(&mut self, side: Side, card: u8) {
        let card = self.game.card(card);
        let view = &mut self.state.open;
        let own = view.fighter(side);
        own.shield = (own.shield + i32::from(card.shield)).min(MAX_HIT);
        own.hit = (own.hit + i32::from(card.power)).min(MAX_HIT);
        for burn in &mut view.fighter(side.other()).burns[..usize::from(self.game.file.duel.burn_turns)] {
            *burn = burn.saturating_add(card.burn);
        }
        view.stalls = view.stalls.saturating_add(card.stall.into());
        view.rounds = (view.rounds + u8::from(card.overtime)).min(MAX_ROUNDS);
        // Cards that draw each other could otherwise make a round endless.
        if card.again && view.hero.played < MAX_ROUNDS {
            view.phase = Phase::Card;
        }
        let (burn, shield, power) = (card.burn, card.shield, card.power);
        self.events.emit(|| Event::Affected {
            side,
            burn,
            shield,
            power,
            hero: view.hero,
            enemy: view.enemy,
        });
        for _ in 0..card.draw {
            if let Some(card) = self.draw() {
                self.events.emit(|| Event::Drew { card });
            }
        }
    }

    /// The enemy replies, and the round ends.
    pub fn pass(&mut self) {
        self.reply();
        if self.state.open.round < self.state.open.rounds { self.begin_round() } else { self.end_turn(false) }
    }

    fn reply(&mut self) {
        let State { open: view, mind, .. } = &mut *self.state;
        if view.stalls > 0 {
            view.stalls -= 1;
            return self.events.emit(|| Event::Rested { stalled: true });
        }
        let place = if view.lesson.is_some() { mind.plan } else { self.game.resolve(view, mind, self.dice) };
        let Some(place) = place else { return self.events.emit(|| Event::Rested { stalled: false }) };
        let intended = mind.plan.map(|place| mind.hand[usize::from(place)]);
        let from = mind.number;
        let card = self.game.spend(mind, place);
        view.enemy.played += 1;
        if view.veiled {
            self.events.emit(|| Event::PlayedHidden);
        } else {
            view.enemy.number = mind.number;
            let swerved = intended != Some(card);
            self.events.emit(|| Event::Played { side: Side::Enemy, card, from, to: mind.number, swerved });
        }
        if self.game.face(card).has_effect {
            self.affect(Side::Enemy, card);
        }
    }
}
