//! The end of a turn: the hit, chip damage, the heal, and then burns.

use std::cmp::Ordering;

use oddsmith_core::Sink;

use crate::duel::Play;
use crate::{Equalizer, Event, Side};

impl Equalizer {
    pub(crate) fn chip(&self, distance: i32) -> i32 {
        distance * self.file.duel.chip_percent / 100
    }
}

impl<S: Sink<Event>> Play<'_, S> {
    pub fn end_turn(&mut self, denied: bool) {
        let view = &mut self.state.open;
        let enemy_number = self.state.mind.number;
        (view.enemy.number, view.veiled) = (enemy_number, false);
        let (hero_distance, enemy_distance) = (view.distance(view.hero.number), view.distance(enemy_number));
        self.events.emit(|| Event::TurnEnded { hero_distance, enemy_distance, enemy_number, denied });
        self.state.counts.exact += u32::from(hero_distance == 0);
        self.state.counts.hits += u32::from(hero_distance < enemy_distance);

        match hero_distance.cmp(&enemy_distance) {
            Ordering::Less => self.hit(Side::Enemy),
            Ordering::Greater => self.hit(Side::Hero),
            Ordering::Equal => self.events.emit(|| Event::Tied),
        }
        let distances = [(Side::Hero, hero_distance), (Side::Enemy, enemy_distance)];
        for (side, distance) in distances {
            let amount = self.game.chip(distance);
            let health = self.hurt(side, amount);
            self.tell_if(amount > 0, || Event::Chipped { side, distance, amount, health });
        }
        for (side, distance) in distances {
            if distance == 0 {
                self.heal(side);
            }
        }
        if self.state.open.lesson.is_some() {
            return self.end_lesson(hero_distance, enemy_distance);
        }
        if self.state.open.hero.health > 0 && self.state.open.enemy.health > 0 {
            Side::BOTH.into_iter().for_each(|side| self.burn(side));
        }
        self.rally();

        let view = &self.state.open;
        match (view.hero.health, view.enemy.health) {
            (0, _) => self.lose_fight(false),
            (_, 0) => self.win_fight(),
            _ if view.turn >= self.game.file.duel.turns => self.lose_fight(true),
            _ => self.begin_turn(),
        }
    }

    fn tell_if(&mut self, happened: bool, event: impl FnOnce() -> Event) {
        if let Some(log) = self.events.log().filter(|_| happened) {
            log.push(event());
        }
    }

    fn hurt(&mut self, side: Side, amount: i32) -> i32 {
        let fighter = self.state.open.fighter(side);
        fighter.health = (fighter.health - amount).max(0);
        fighter.health
    }

    fn hit(&mut self, side: Side) {
        let force = self.state.open.fighter(side.other()).hit;
        let blocked = self.state.open.fighter(side).shield.min(force);
        let amount = force - blocked;
        let health = self.hurt(side, amount);
        self.events.emit(|| Event::Hit { side, amount, blocked, health });
    }

    fn heal(&mut self, side: Side) {
        let heal = self.game.file.duel.heal;
        let fighter = self.state.open.fighter(side);
        if heal > 0 && fighter.health > 0 {
            let amount = heal.min(fighter.full_health - fighter.health);
            fighter.health += amount;
            self.events.emit(|| Event::Healed { side, amount, health: fighter.health });
        }
    }

    fn burn(&mut self, side: Side) {
        let burns = &mut self.state.open.fighter(side).burns;
        let [amount, second, third, fourth] = *burns;
        *burns = [second, third, fourth, 0];
        let amount = amount.into();
        let health = self.hurt(side, amount);
        self.tell_if(amount > 0, || Event::Burned { side, amount, health });
    }

    /// An enemy's endurance and fury answer the health that it has left.
    fn rally(&mut self) {
        let view = &mut self.state.open;
        let enemy = &self.game.fight(view).enemy;
        if view.enemy.health == 0 && view.hero.health > 0 && enemy.endure > 0 && !view.endured {
            (view.enemy.health, view.endured) = (enemy.endure, true);
            self.events.emit(|| Event::Endured { health: enemy.endure });
        }
        let furious = enemy.fury > 0 && view.enemy.health * 2 <= view.enemy.full_health;
        view.enemy.hit += enemy.fury * (i32::from(furious) - i32::from(view.furious));
        view.furious = furious;
    }
}
