//! The button, the chests that it brings, and the cap on taps.

use oddsmith_core::{Dice, Refusal, Sink, Tick};

use crate::amount::Amount;
use crate::names::{Effector, Effects};
use crate::rules::{CERTAIN, Chests, SPOTS, TICKS_PER_SECOND, ticks};
use crate::wire::Event;
use crate::world::{Chest, Place, Save, State};

impl Chests {
    pub(crate) fn next_tap_at(&self, save: &Save) -> Tick {
        if save.taps.len() < self.file.caps.taps_per_second as usize { 0 } else { save.taps[0] }
    }

    /// Counts a tap against the cap. It is an action's last check, because it changes the state.
    pub(crate) fn tap(&self, save: &mut Save) -> Result<(), Refusal> {
        let (now, cap) = (save.world.now, self.file.caps.taps_per_second);
        if self.next_tap_at(save) > now {
            return Err(Refusal::illegal(format!("only {cap} taps count in a second")));
        }
        save.taps.retain(|&until| until > now);
        save.taps.push(now + TICKS_PER_SECOND);
        Ok(())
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
}
