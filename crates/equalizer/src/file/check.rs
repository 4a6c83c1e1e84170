//! The mistakes that a schema cannot see.

use oddsmith_arcade::Faults;

use super::File;
use super::cards::plain;
use crate::state::MAX_DECK;

fn check_ids<'a>(
    faults: &mut Faults<'_>,
    path: impl Fn(usize) -> String,
    ids: impl Iterator<Item = &'a String>,
) {
    let ids: Vec<_> = ids.collect();
    for (index, id) in ids.iter().enumerate() {
        if ids[..index].contains(id) {
            faults.error(&path(index), format!("the id {id:?} is used twice"), "give each its own");
        } else if plain(id).is_some() {
            let cause = format!("the id {id:?} reads as a plain card");
            faults.error(&path(index), cause, "use a word");
        }
    }
}

impl File {
    pub(crate) fn check(&self, faults: &mut Faults<'_>) {
        check_ids(faults, |at| format!("cards.{at}.id"), self.cards.iter().map(|card| &card.id));
        check_ids(faults, |at| format!("heroes.{at}.id"), self.heroes.iter().map(|hero| &hero.id));
        check_ids(
            faults,
            |at| format!("fights.{at}.enemy.id"),
            self.fights.iter().map(|fight| &fight.enemy.id),
        );
        if self.duel.own_cards > self.duel.hand {
            faults.error("duel.ownCards", "this is more than a hand holds", "lower it, or raise \"hand\"");
        }
        for (index, hero) in self.heroes.iter().enumerate() {
            let wins = self.fights.len() - 1;
            let gifts: usize = hero.learns.iter().take(wins).map(Vec::len).sum();
            let most = hero.deck.len() + gifts + if self.campaign.offers > 0 { wins } else { 0 };
            if most > MAX_DECK {
                let cause = format!("this deck can grow to {most} cards, and the limit is {MAX_DECK}");
                faults.error(&format!("heroes.{index}.deck"), cause, "shorten \"deck\" or \"learns\"");
            }
            if hero.learns.len() > wins {
                let cause = "the campaign ends before these cards are learned";
                faults.warning(
                    &format!("heroes.{index}.learns.{wins}"),
                    cause,
                    "remove them, or add a fight",
                );
            }
        }
        for (index, fight) in self.fights.iter().enumerate() {
            if fight.goals.min > fight.goals.max {
                faults.error(&format!("fights.{index}.goals"), "\"min\" is above \"max\"", "swap them");
            }
            if usize::from(fight.enemy.hand) > fight.enemy.deck.len() {
                let path = format!("fights.{index}.enemy.hand");
                faults.error(&path, "this is more than its deck holds", "lower it, or add cards");
            }
            if fight.enemy.endure > fight.enemy.health {
                let path = format!("fights.{index}.enemy.endure");
                faults.error(&path, "this is more than its full health", "lower it, or raise \"health\"");
            }
        }
    }
}
