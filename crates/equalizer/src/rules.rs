//! From the file to rules that are quick to play, with the mistakes that a schema cannot see.

use oddsmith_arcade::{Faults, FileGame, Header};
use oddsmith_core::GameInfo;

use crate::state::{Hand, MAX_DECK, Pile};
use crate::{Aim, Card, File, List, Operation};

/// Numbers stop here, either way, so that a product always fits.
pub(crate) const MAX_NUMBER: i32 = 999_999;
const MAX_CARDS: usize = 256;

/// One, in the fixed point of [`Face`].
const ONE: i64 = 1 << 32;

/// A card's arithmetic, as one formula without branches or division.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Face {
    scale: i64,
    plus: i32,
    pub operation: Operation,
    pub has_effect: bool,
}

impl Face {
    fn of(card: &Card) -> Self {
        let value = i64::from(card.value);
        let (scale, plus) = match card.operation {
            Operation::Add => (ONE, card.value),
            Operation::Subtract => (ONE, -card.value),
            Operation::Multiply => (ONE * value, 0),
            // Rounded up, a reciprocal gives exact quotients while number times divisor is below `ONE`.
            Operation::Divide => ((ONE + value - 1) / value, 0),
        };
        let has_effect = card.burn > 0 || card.shield > 0 || card.power > 0 || is_for_heroes(card);
        Self { scale, plus, operation: card.operation, has_effect }
    }

    #[inline]
    pub fn on(&self, number: i32) -> i32 {
        let scaled = (i64::from(number).wrapping_mul(self.scale) / ONE) as i32;
        scaled.wrapping_add(self.plus).clamp(-MAX_NUMBER, MAX_NUMBER)
    }
}

fn is_for_heroes(card: &Card) -> bool {
    card.draw > 0 || card.again || card.stall || card.overtime
}

#[derive(Debug)]
pub(crate) struct HeroCards {
    pub deck: Pile,
    pub learns: Vec<List<u8, 4>>,
    pub rewards: Pile,
}

#[derive(Debug)]
pub(crate) struct LessonCards {
    pub hand: Hand,
    pub replies: Hand,
}

/// The rules of one Equalizer game file.
#[derive(Debug)]
pub struct Equalizer {
    pub(crate) info: GameInfo,
    pub(crate) definition: String,
    pub(crate) file: File,
    faces: Box<[Face; MAX_CARDS]>,
    pub(crate) heroes: Vec<HeroCards>,
    pub(crate) enemies: Vec<List<u8, 16>>,
    pub(crate) lessons: Vec<LessonCards>,
    /// Every card that can be a reward, ascending.
    pub(crate) rewards: Vec<u8>,
}

impl Equalizer {
    /// The file, with the plain cards added to its `cards`. Views, actions and events name a card by its place there.
    pub fn file(&self) -> &File {
        &self.file
    }

    #[inline]
    pub(crate) fn face(&self, card: u8) -> &Face {
        &self.faces[usize::from(card)]
    }

    pub(crate) fn card(&self, card: u8) -> &Card {
        &self.file.cards[usize::from(card)]
    }
}

/// The card that a deck writes as "+7", if `text` has that form.
fn plain(text: &str) -> Option<Card> {
    let mut letters = text.chars();
    let operation = match letters.next()? {
        '+' => Operation::Add,
        '-' | '−' => Operation::Subtract,
        'x' | '*' | '×' => Operation::Multiply,
        '/' | '÷' => Operation::Divide,
        _ => return None,
    };
    let digits = letters.as_str();
    let value = digits.parse().unwrap_or(i32::MAX);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| Card {
        id: text.into(),
        name: String::new(),
        operation,
        value,
        burn: 0,
        shield: 0,
        power: 0,
        draw: 0,
        again: false,
        stall: false,
        overtime: false,
    })
}

/// Numbers the cards as decks name them.
struct Catalog<'a, 'b> {
    cards: Vec<Card>,
    named: usize,
    faults: &'a mut Faults<'b>,
}

impl Catalog<'_, '_> {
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
    fn list<const N: usize>(&mut self, path: &str, names: &mut [String]) -> List<u8, N> {
        let find = |(index, name): (usize, &mut String)| {
            let card = self.card(&format!("{path}.{index}"), name)?;
            name.clone_from(&self.cards[usize::from(card)].id);
            Some(card)
        };
        names.iter_mut().enumerate().filter_map(find).collect()
    }

    fn enemy_list<const N: usize>(&mut self, path: &str, names: &mut [String]) -> List<u8, N> {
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

fn check(file: &File, faults: &mut Faults<'_>) {
    check_ids(faults, |at| format!("cards.{at}.id"), file.cards.iter().map(|card| &card.id));
    check_ids(faults, |at| format!("heroes.{at}.id"), file.heroes.iter().map(|hero| &hero.id));
    check_ids(faults, |at| format!("fights.{at}.enemy.id"), file.fights.iter().map(|fight| &fight.enemy.id));
    if file.duel.own_cards > file.duel.hand {
        faults.error("duel.ownCards", "this is more than a hand holds", "lower it, or raise \"hand\"");
    }
    for (index, hero) in file.heroes.iter().enumerate() {
        let wins = file.fights.len() - 1;
        let gifts: usize = hero.learns.iter().take(wins).map(Vec::len).sum();
        let most = hero.deck.len() + gifts + if file.campaign.offers > 0 { wins } else { 0 };
        if most > MAX_DECK {
            let cause = format!("this deck can grow to {most} cards, and the limit is {MAX_DECK}");
            faults.error(&format!("heroes.{index}.deck"), cause, "shorten \"deck\" or \"learns\"");
        }
        if hero.learns.len() > wins {
            let cause = "the campaign ends before these cards are learned";
            faults.warning(&format!("heroes.{index}.learns.{wins}"), cause, "remove them, or add a fight");
        }
    }
    for (index, fight) in file.fights.iter().enumerate() {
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

fn lessons(file: &mut File, catalog: &mut Catalog<'_, '_>) -> Vec<LessonCards> {
    let rounds = usize::from(file.duel.rounds);
    let lessons = file.tutorial.iter_mut().flat_map(|tutorial| &mut tutorial.lessons).enumerate();
    let read = |(index, lesson): (usize, &mut crate::Lesson)| {
        let path = format!("tutorial.lessons.{index}");
        let hand: Hand = catalog.list(&format!("{path}.hand"), &mut lesson.hand);
        let replies: Hand = catalog.enemy_list(&format!("{path}.replies"), &mut lesson.replies);
        let path = format!("{path}.solution");
        let solution: Hand = catalog.list(&path, &mut lesson.solution);
        let count = |cards: &[u8], card: u8| cards.iter().filter(|&&other| other == card).count();
        let distance = |cards: &[u8]| {
            let play = |number, &card: &u8| Face::of(&catalog.cards[usize::from(card)]).on(number);
            (cards.iter().fold(crate::tutorial::START, play) - lesson.goal).abs()
        };
        let allowed = replies.len().min(solution.len().saturating_sub(1));
        let passes = match lesson.aim {
            Aim::Exact => distance(&solution) == 0,
            Aim::Closer => distance(&solution) < distance(&replies[..allowed]),
        };
        let is_held = solution.iter().all(|&card| count(&solution, card) <= count(&hand, card));
        if !(passes && is_held && solution.len() <= rounds) {
            let fix = "list cards of its hand, at most one a round, that meet its aim";
            catalog.faults.error(&path, "this does not pass the lesson", fix);
        }
        LessonCards { hand, replies }
    };
    lessons.map(read).collect()
}

impl FileGame for Equalizer {
    const KIND: &'static str = "equalizer";
    const TEMPLATE: &'static str = include_str!("template.json");
    type File = File;

    fn build(mut file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        check(&file, faults);
        let mut catalog = Catalog { named: file.cards.len(), cards: std::mem::take(&mut file.cards), faults };
        let mut heroes = Vec::new();
        for (index, hero) in file.heroes.iter_mut().enumerate() {
            let path = format!("heroes.{index}");
            let deck = catalog.list(&format!("{path}.deck"), &mut hero.deck);
            let gifts = hero.learns.iter_mut().enumerate();
            let learns =
                gifts.map(|(win, names)| catalog.list(&format!("{path}.learns.{win}"), names)).collect();
            let rewards = catalog.list(&format!("{path}.rewards"), &mut hero.rewards);
            heroes.push(HeroCards { deck, learns, rewards });
        }
        let decks = file.fights.iter_mut().map(|fight| &mut fight.enemy.deck).enumerate();
        let enemies =
            decks.map(|(at, deck)| catalog.enemy_list(&format!("fights.{at}.enemy.deck"), deck)).collect();
        let lessons = lessons(&mut file, &mut catalog);
        file.cards = catalog.cards;

        let mut faces = Box::new([Face::of(file.cards.first()?); MAX_CARDS]);
        faces.iter_mut().zip(&file.cards).for_each(|(face, card)| *face = Face::of(card));
        let mut rewards: Vec<u8> = heroes.iter().flat_map(|hero| hero.rewards.iter().copied()).collect();
        rewards.sort_unstable();
        rewards.dedup();
        let mut info = header.info;
        info.metrics = crate::study::METRICS.map(String::from).into();
        info.profiles = file.heroes.iter().map(|hero| hero.id.clone()).collect();
        Some(Self { info, definition: header.definition, file, faces, heroes, enemies, lessons, rewards })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_is_plain_arithmetic_for_every_card() {
        for value in 1..=999 {
            let last_multiple = MAX_NUMBER / value * value;
            let sizes = [0, 1, value - 1, value, value + 1, last_multiple - 1, last_multiple, MAX_NUMBER];
            for n in sizes.into_iter().flat_map(|size| [size, -size]) {
                for (sign, result) in [('+', n + value), ('-', n - value), ('x', n * value), ('/', n / value)]
                {
                    let face = Face::of(&plain(&format!("{sign}{value}")).unwrap());
                    assert_eq!(face.on(n), result.clamp(-MAX_NUMBER, MAX_NUMBER), "{n} {sign} {value}");
                }
            }
        }
    }
}
