//! What lies between the fights: heroes, rewards, restarts and the score.

use oddsmith_core::{Refusal, Setup, Sink};

use crate::duel::Play;
use crate::state::Pile;
use crate::{Equalizer, Event, Fight, Fighter, Hero, Phase, View};

/// Bounds a run. Far fewer restarts count for the score.
const MAX_RESTARTS: u8 = 99;

impl Equalizer {
    pub(crate) fn hero(&self, view: &View) -> &Hero {
        &self.file.heroes[usize::from(view.hero_index)]
    }

    pub(crate) fn fight(&self, view: &View) -> &Fight {
        &self.file.fights[usize::from(view.fight)]
    }

    pub(crate) fn has_eraser(&self, view: &View) -> bool {
        view.restarts < self.file.campaign.erasers && !view.single
    }

    pub(crate) fn is_scoring(&self, view: &View) -> bool {
        view.restarts <= self.file.campaign.erasers
    }

    /// After a defeat always, so that anybody can see the story through; in a fight only for an eraser.
    pub(crate) fn may_restart(&self, view: &View) -> bool {
        match view.phase {
            Phase::Defeat => view.restarts < MAX_RESTARTS,
            Phase::Card => view.round == 1 && view.turn > 1 && view.lesson.is_none() && self.has_eraser(view),
            _ => false,
        }
    }

    /// The score, with up to half a win's points for the harm done to an enemy that still stands.
    pub(crate) fn points(&self, view: &View) -> i64 {
        let is_open = view.is_fighting() || matches!(view.phase, Phase::Defeat | Phase::Lost);
        if !is_open || view.lesson.is_some() || !self.is_scoring(view) {
            return view.score.into();
        }
        let endure = self.fight(view).enemy.endure;
        let left = view.enemy.health + if view.endured { 0 } else { endure };
        let whole = view.enemy.full_health + endure;
        let harm = i64::from((whole - left).max(0));
        i64::from(view.score) + i64::from(self.file.campaign.win_points) * harm / i64::from(2 * whole).max(1)
    }
}

impl<S: Sink<Event>> Play<'_, S> {
    /// A profile chooses the hero. A mode names an enemy to fight alone, after rewards taken at random.
    pub fn set_up(&mut self, setup: &Setup) -> Result<(), Refusal> {
        let file = &self.game.file;
        let hero = match &setup.profile {
            Some(id) => file
                .heroes
                .iter()
                .position(|hero| hero.id == *id)
                .ok_or_else(|| Refusal::unknown("hero", id))?,
            None if setup.mode.is_some() => self.dice.below(file.heroes.len() as u64) as usize,
            None => return Ok(()),
        };
        self.choose(hero as u8);
        let Some(id) = &setup.mode else { return Ok(()) };
        let fight = file.fights.iter().position(|fight| fight.enemy.id == *id);
        for _ in 0..fight.ok_or_else(|| Refusal::unknown("enemy", id))? {
            self.reward();
            self.take(self.state.open.offer.first().copied());
        }
        self.state.open.single = true;
        self.begin_fight(false);
        Ok(())
    }

    pub fn choose(&mut self, hero: u8) {
        let view = &mut self.state.open;
        (view.hero_index, view.phase) = (hero, Phase::Map);
        view.draw_pile = self.game.heroes[usize::from(hero)].deck;
        self.events.emit(|| Event::HeroChosen { hero });
    }

    fn gather_deck(&mut self) {
        let view = &mut self.state.open;
        view.draw_pile = view.deck();
        view.discard_pile.clear();
        view.hand.clear();
    }

    pub fn begin_fight(&mut self, again: bool) {
        self.gather_deck();
        let view = &mut self.state.open;
        let enemy = &self.game.fight(view).enemy;
        view.hero = Fighter::new(self.game.hero(view).health, self.game.file.duel.hit);
        view.enemy = Fighter::new(enemy.health, enemy.hit);
        (view.turn, view.endured, view.furious) = (0, false, false);
        self.events.emit(|| Event::FightBegan { fight: view.fight, again });
        self.begin_turn();
    }

    pub fn restart(&mut self) {
        let view = &mut self.state.open;
        view.score = match self.game.has_eraser(view) {
            true => (view.score - self.game.file.campaign.eraser_points).max(0),
            // Playing on without erasers scores what retiring would have.
            false => self.game.points(view) as i32,
        };
        view.restarts += 1;
        self.begin_fight(true);
    }

    pub fn lose_fight(&mut self, out_of_turns: bool) {
        self.state.open.phase = Phase::Defeat;
        self.events.emit(|| Event::FightLost { out_of_turns });
        if self.state.open.single {
            self.end(false);
        }
    }

    pub fn win_fight(&mut self) {
        self.gather_deck();
        let view = &mut self.state.open;
        let scores = self.game.is_scoring(view);
        let points = if scores { self.game.file.campaign.win_points + view.hero.health } else { 0 };
        view.score += points;
        view.wins += u8::from(scores);
        self.events.emit(|| Event::FightWon { points });
        if view.single || usize::from(view.fight) + 1 == self.game.file.fights.len() {
            self.end(true);
        } else {
            self.reward();
        }
    }

    fn reward(&mut self) {
        let game = self.game;
        let view = &mut self.state.open;
        let hero = &game.heroes[usize::from(view.hero_index)];
        if let Some(&cards) = hero.learns.get(usize::from(view.fight)).filter(|cards| !cards.is_empty()) {
            view.draw_pile.append(&cards);
            self.events.emit(|| Event::Learned { cards });
        }
        let bit = |card: u8| 1u8 << game.face(card).operation as u8;
        let known = view.draw_pile.iter().fold(0, |known, &card| known | bit(card));
        let mut pool: Pile = hero.rewards.iter().copied().filter(|&card| known & bit(card) != 0).collect();
        while view.offer.len() < game.file.campaign.offers.into() && !pool.is_empty() {
            let card = pool.swap_remove(self.dice.below(pool.len() as u64) as usize);
            if !view.offer.contains(&card) {
                view.offer.push(card);
            }
        }
        view.phase = Phase::Reward;
    }

    pub fn take(&mut self, card: Option<u8>) {
        let view = &mut self.state.open;
        view.draw_pile.append(card.as_slice());
        view.offer.clear();
        view.fight += 1;
        view.phase = Phase::Map;
        self.events.emit(|| Event::Took { card });
    }

    pub fn end(&mut self, won: bool) {
        self.state.open.phase = if won { Phase::Won } else { Phase::Lost };
        self.events.emit(|| Event::CampaignEnded { won });
    }
}
