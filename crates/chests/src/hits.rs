//! A hit, and the chests that it breaks.

use oddsmith_core::{Dice, Refusal, Sink};

use crate::amount::Amount;
use crate::names::{Effect, Effector};
use crate::rules::{CERTAIN, Chests};
use crate::wire::{Blow, Event};
use crate::world::{Chest, State, World};

fn damage_all(world: &mut World, damage: Amount, spared: u32) {
    for chest in world.chests.iter_mut().filter(|chest| chest.id != spared) {
        chest.health -= damage;
    }
}

impl Chests {
    fn roll_blow(&self, state: &State, chest: &Chest, dice: &mut Dice) -> (Blow, Amount) {
        let (world, upgrades) = (&state.save.world, &state.shop.upgrades);
        let threshold = chest.full_health.get() * u128::from(self.file.one_shot_above_percent);
        if chest.health.get() * 100 > threshold
            && dice.chance(upgrades.one_shot.value.at_most(CERTAIN), CERTAIN)
        {
            return (Blow::OneShot, chest.health);
        }
        let is_crit =
            world.frenzy_until.is_some() || dice.chance(upgrades.crit_chance.value.at_most(CERTAIN), CERTAIN);
        let (blow, bonus) =
            if is_crit { (Blow::Crit, upgrades.crit_bonus.value) } else { (Blow::Plain, Amount::ZERO) };
        (blow, self.boosted(world, Effector::Damage, upgrades.damage.value + bonus))
    }

    pub(crate) fn hit(
        &self,
        state: &mut State,
        id: u32,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let found = state.save.world.chests.iter().position(|chest| chest.id == id);
        let index = found.ok_or_else(|| Refusal::illegal(format!("there is no chest {id}")))?;
        self.tap(&mut state.save)?;
        let (blow, damage) = self.roll_blow(state, &state.save.world.chests[index], dice);
        let world = &mut state.save.world;
        world.chests[index].health -= damage;
        events.emit(|| Event::Hit { chest: id, blow, damage });
        let wave = damage.percent(state.shop.skills.shockwave.value);
        if wave > Amount::ZERO {
            damage_all(world, wave, id);
            events.emit(|| Event::Shockwave { chest: id, damage: wave });
        }
        while let Some(index) = state.save.world.chests.iter().position(|chest| chest.health == Amount::ZERO)
        {
            let chest = state.save.world.chests.remove(index);
            self.break_open(state, &chest, dice, events);
        }
        self.count_stars(state);
        Ok(())
    }

    fn break_open(&self, state: &mut State, chest: &Chest, dice: &mut Dice, events: &mut impl Sink<Event>) {
        let coins = self.grant(state, chest.value);
        let drop = self.roll_drop(state, chest, dice);
        events.emit(|| Event::Broke { chest: chest.id, coins, loot: drop.loot });
        state.save.record.note_broken_chest();

        let effects = Effect::ALL.into_iter().filter(|&effect| chest.effects[effect]);
        let blast: u32 = effects.map(|effect| self.file.effects[effect].blast_percent).sum();
        if blast > 0 {
            let damage = chest.full_health.percent(blast);
            damage_all(&mut state.save.world, damage, chest.id);
            events.emit(|| Event::Blast { chest: chest.id, damage });
        }

        self.let_fall(state, drop, dice, events);
        self.feed_frenzy(state, events);
    }

    fn feed_frenzy(&self, state: &mut State, events: &mut impl Sink<Event>) {
        let world = &mut state.save.world;
        if world.frenzy_until.is_some() {
            return;
        }
        world.frenzy_chests = world.frenzy_chests.saturating_add(1);
        if world.frenzy_chests >= self.file.frenzy.chests {
            world.frenzy_chests = 0;
            world.frenzy_until = Some(world.now + state.shop.frenzy_ticks);
            state.save.record.note_frenzy();
            events.emit(|| Event::FrenzyStarted);
        }
    }
}
