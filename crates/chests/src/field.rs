//! The core loop: the button, chests, hits and drops.

use oddsmith_core::{Dice, Refusal, Sink, Tick};

use crate::amount::Amount;
use crate::names::{Effect, Effector, Effects, Loot};
use crate::rules::{CERTAIN, Chests, SPOTS, TICKS_PER_SECOND, ticks};
use crate::wire::{Blow, Event};
use crate::world::{Chest, Pickup, Place, Save, State, World};

fn damage_all(world: &mut World, damage: Amount, spared: u32) {
    for chest in world.chests.iter_mut().filter(|chest| chest.id != spared) {
        chest.health -= damage;
    }
}

impl Chests {
    pub(crate) fn next_tap_at(&self, save: &Save) -> Tick {
        if save.taps.len() < self.file.caps.taps_per_second as usize { 0 } else { save.taps[0] }
    }

    /// Counts a tap against the cap. It is an action's last check, because it changes the state.
    fn tap(&self, save: &mut Save) -> Result<(), Refusal> {
        let (now, cap) = (save.world.now, self.file.caps.taps_per_second);
        if self.next_tap_at(save) > now {
            return Err(Refusal::illegal(format!("only {cap} taps count in a second")));
        }
        save.taps.retain(|&until| until > now);
        save.taps.push(now + TICKS_PER_SECOND);
        Ok(())
    }

    /// `amount` under an effector, if that is running.
    fn boosted(&self, world: &World, effector: Effector, amount: Amount) -> Amount {
        match world.effectors[effector] {
            Some(_) => amount.percent(self.file.effectors[effector].percent),
            None => amount,
        }
    }

    /// The one way that coins come in. An action that uses it ends with `count_stars`.
    fn grant(&self, state: &mut State, value: Amount) -> Amount {
        let world = &mut state.save.world;
        let coins = self.boosted(world, Effector::Money, value.plus_percent(state.shop.skills.fortune.value));
        world.coins += coins;
        world.lifetime += coins;
        state.save.record.note_earnings(world.now, world.lifetime);
        coins
    }

    pub(crate) fn press(
        &self,
        state: &mut State,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        if state.save.world.button_until.is_some() {
            return Err(Refusal::illegal("the button has not returned yet"));
        }
        self.tap(&mut state.save)?;
        let (world, shop) = (&mut state.save.world, &state.shop);
        world.button_until = Some(world.now + ticks(self.file.button.press_ms) + shop.return_ticks);
        let wanted =
            self.boosted(world, Effector::Chests, shop.upgrades.chests_per_tap.value).max(1u32.into());
        let chests = wanted.at_most(shop.max_chests.saturating_sub(world.chests.len() as u32).into()) as u32;
        events.emit(|| Event::Pressed { chests });
        for _ in 0..chests {
            let chest = self.roll_chest(state, dice);
            events.emit(|| Event::Spawned { chest: chest.id, tier: chest.tier, spot: chest.place.spot });
            state.save.world.chests.push(chest);
            state.save.next_id = chest.id.wrapping_add(1);
        }
        Ok(())
    }

    fn roll_chest(&self, State { save, shop, .. }: &State, dice: &mut Dice) -> Chest {
        let chests = &save.world.chests;
        let taken = chests.iter().fold(0u32, |taken, chest| taken | 1 << chest.place.spot);
        let mut draws = [SPOTS - chests.len() as u32, 100, 100];
        dice.below_each(&mut draws);
        let [nth, x, y] = draws;
        // Each pass takes the lowest free spot out of the running.
        let spot = (0..nth).fold(!taken, |free, _| free & (free - 1)).trailing_zeros();

        let (above, weights) = (shop.tier as usize + 1, &self.file.tiers.weights);
        let below = dice.weighted(&weights[..weights.len().min(above + 1)]).unwrap_or(1);
        let tier = (above - below).min(self.tier_health.len() - 1);

        let (mut health, mut value) = (self.tier_health[tier], self.tier_value[tier]);
        let effects = Effects::from_fn(|effect| {
            let rule = &self.file.effects[effect];
            let chance = Amount::from(rule.chance).plus_percent(shop.skills.luck.value);
            let has_it = dice.chance(chance.at_most(CERTAIN), CERTAIN);
            if has_it {
                (health, value) = (health.percent(rule.health_percent), value.percent(rule.value_percent));
            }
            has_it
        });
        let health = health.max(1u32.into());
        let place = Place { spot, x, y };
        Chest { id: save.next_id, tier: tier as u32, place, effects, health, full_health: health, value }
    }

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

        if dice.chance(state.shop.skills.magnet.value.at_most(100), 100) {
            self.pay_out(state, &drop, true, events);
        } else {
            let drops = &mut state.save.world.drops;
            drops.push(drop);
            if drops.len() > self.file.caps.drops as usize {
                let oldest = drops.remove(0);
                events.emit(|| Event::DropLost { drop: oldest.id });
            }
        }
        self.feed_frenzy(state, events);
    }

    fn roll_drop(&self, State { save, shop, .. }: &State, chest: &Chest, dice: &mut Dice) -> Pickup {
        let weights = Loot::ALL.map(|loot| {
            let bonus = if loot == Loot::Gem { shop.skills.prospector.value } else { Amount::ZERO };
            Amount::from(self.file.loot[loot].weight).plus_percent(bonus).at_most(u32::MAX.into()) as u32
        });
        let loot =
            if chest.effects.jeweled { Loot::Gem } else { Loot::ALL[dice.weighted(&weights).unwrap_or(0)] };
        Pickup {
            id: chest.id,
            loot,
            place: chest.place,
            value: chest
                .value
                .percent(self.file.loot[loot].value_percent)
                .plus_percent(shop.skills.appraiser.value),
            until: save.world.now + ticks(self.file.drop_ms),
        }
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

    pub(crate) fn collect(
        &self,
        state: &mut State,
        id: u32,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let drops = &mut state.save.world.drops;
        let found = drops.iter().position(|drop| drop.id == id);
        let drop = drops.remove(found.ok_or_else(|| Refusal::illegal(format!("there is no drop {id}")))?);
        self.pay_out(state, &drop, false, events);
        self.count_stars(state);
        Ok(())
    }

    fn pay_out(&self, state: &mut State, drop: &Pickup, by_magnet: bool, events: &mut impl Sink<Event>) {
        let coins = self.grant(state, drop.value);
        if drop.loot == Loot::Gem {
            state.save.world.gems += 1u32.into();
        }
        events.emit(|| Event::Collected { drop: drop.id, loot: drop.loot, coins, by_magnet });
    }
}
