//! From the file to rules that are quick to play.

use oddsmith_arcade::{Faults, FileGame, Header};
use oddsmith_core::GameInfo;

use crate::file::{Card, Catalog, Face, File, LessonCards, MAX_CARDS};
use crate::list::List;
use crate::state::Pile;

#[derive(Debug)]
pub(crate) struct HeroCards {
    pub deck: Pile,
    pub learns: Vec<List<u8, 4>>,
    pub rewards: Pile,
}

/// The rules of one Equalizer game file.
#[derive(Debug)]
pub struct Equalizer {
    pub(crate) info: GameInfo,
    pub(crate) definition: String,
    /// With the plain cards added to its `cards`. Views, actions and events name a card by its place there.
    pub(crate) file: File,
    faces: Box<[Face; MAX_CARDS]>,
    pub(crate) heroes: Vec<HeroCards>,
    pub(crate) enemies: Vec<List<u8, 16>>,
    pub(crate) lessons: Vec<LessonCards>,
    /// Every card that can be a reward, ascending.
    pub(crate) rewards: Vec<u8>,
}

impl Equalizer {
    #[inline]
    pub(crate) fn face(&self, card: u8) -> &Face {
        &self.faces[usize::from(card)]
    }

    pub(crate) fn card(&self, card: u8) -> &Card {
        &self.file.cards[usize::from(card)]
    }
}

impl FileGame for Equalizer {
    const KIND: &'static str = "equalizer";
    const TEMPLATE: &'static str = include_str!("template.json");
    type File = File;

    fn build(mut file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        file.check(faults);
        let mut catalog = Catalog::new(std::mem::take(&mut file.cards), faults);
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
        let lessons =
            file.tutorial.as_mut().map_or(Vec::new(), |all| all.cards(file.duel.rounds, &mut catalog));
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
