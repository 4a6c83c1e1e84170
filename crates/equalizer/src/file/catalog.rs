//! From the names in decks to the places of cards in one list.

use oddsmith_arcade::Faults;

use super::cards::{Card, is_for_heroes, plain};
use crate::list::List;

pub(crate) const MAX_CARDS: usize = 256;

/// Numbers the cards as decks name them.
pub(crate) struct Catalog<'a, 'b> {
    pub cards: Vec<Card>,
    named: usize,
    pub faults: &'a mut Faults<'b>,
}

impl<'a, 'b> Catalog<'a, 'b> {
    pub fn new(named: Vec<Card>, faults: &'a mut Faults<'b>) -> Self {
        Self { named: named.len(), cards: named, faults }
    }

    fn card(&mut self, path: &str, text: &str) -> Option<u8> {
        let Some(card) = plain(text) else {
            let ids: Vec<&str> = self.cards[..self.named].iter().map(|card| card.id.as_str()).collect();
            return self.faults.find(path, "card", text, &ids).map(|index| index as u8);
        };
        if !(1..=999).contains(&card.value) {
            self.faults.error(
                path,
                format!("the card {text:?} is out of range"),
                "use a value from 1 to 999",
            );
            return None;
        }
        let is_same = |other: &Card| (other.operation, other.value) == (card.operation, card.value);
        if let Some(index) = self.cards[self.named..].iter().position(is_same) {
            return Some((self.named + index) as u8);
        }
        if self.cards.len() == MAX_CARDS {
            let cause = format!("the file has more than {MAX_CARDS} different cards");
            self.faults.error(path, cause, "use one that another deck has");
            return None;
        }
        self.cards.push(card);
        Some((self.cards.len() - 1) as u8)
    }

    /// Also rewrites each name as the id that the sheet has for it.
    pub fn list<const N: usize>(&mut self, path: &str, names: &mut [String]) -> List<u8, N> {
        let find = |(index, name): (usize, &mut String)| {
            let card = self.card(&format!("{path}.{index}"), name)?;
            name.clone_from(&self.cards[usize::from(card)].id);
            Some(card)
        };
        names.iter_mut().enumerate().filter_map(find).collect()
    }

    pub fn enemy_list<const N: usize>(&mut self, path: &str, names: &mut [String]) -> List<u8, N> {
        let list = self.list(path, names);
        for (index, name) in names.iter().enumerate() {
            if self.cards.iter().any(|card| card.id == *name && is_for_heroes(card)) {
                let cause = format!("an enemy cannot play {name:?}");
                let fix = "give it cards without draw, again, stall and overtime";
                self.faults.error(&format!("{path}.{index}"), cause, fix);
            }
        }
        list
    }
}
