//! The hero's draw pile, hand and discard pile.

use oddsmith_core::Sink;

use crate::duel::Play;
use crate::state::MAX_HAND;
use crate::{Event, View};

impl<S: Sink<Event>> Play<'_, S> {
    fn reshuffle(&mut self) {
        let View { draw_pile, discard_pile, .. } = &mut self.state.open;
        if !discard_pile.is_empty() {
            draw_pile.append(discard_pile);
            discard_pile.clear();
            self.events.emit(|| Event::Reshuffled);
        }
    }

    /// Draws a card, unless the hand is full or there is none left.
    pub fn draw(&mut self) -> Option<u8> {
        if self.state.open.hand.len() == MAX_HAND {
            return None;
        }
        if self.state.open.draw_pile.is_empty() {
            self.reshuffle();
        }
        let View { draw_pile, hand, .. } = &mut self.state.open;
        if draw_pile.is_empty() {
            return None;
        }
        let card = draw_pile.swap_remove(self.dice.below(draw_pile.len() as u64) as usize);
        hand.push(card);
        Some(card)
    }

    /// Discards the hand and draws a new one.
    pub fn deal(&mut self) {
        let game = self.game;
        let view = &mut self.state.open;
        view.discard_pile.append(&view.hand);
        view.hand.clear();
        let own = game.hero(view).operation;
        let is_own = |card: u8| game.face(card).operation == own;
        let mut owed = game.file.duel.own_cards;
        for left in (1..=game.file.duel.hand).rev() {
            let card = if owed == left { self.draw_such(is_own) } else { None }.or_else(|| self.draw());
            owed = owed.saturating_sub(u8::from(owed == left || card.is_some_and(is_own)));
        }
    }

    fn draw_such(&mut self, fits: impl Fn(u8) -> bool) -> Option<u8> {
        if !self.state.open.draw_pile.iter().any(|&card| fits(card)) {
            self.reshuffle();
        }
        let View { draw_pile, hand, .. } = &mut self.state.open;
        let mut places = (0..draw_pile.len()).filter(|&at| fits(draw_pile[at]));
        let place = places.nth(self.dice.below(places.clone().count() as u64) as usize)?;
        let card = draw_pile.swap_remove(place);
        hand.push(card);
        Some(card)
    }
}
