//! Coins, and the drops that broken chests leave.

use oddsmith_core::{Dice, Refusal, Sink};

use crate::amount::Amount;
use crate::names::{Effector, Loot};
use crate::rules::{Chests, ticks};
use crate::wire::Event;
use crate::world::{Chest, Pickup, State};

impl Chests {
    /// The one way that coins come in. An action that uses it ends with `count_stars`.
    pub(crate) fn grant(&self, state: &mut State, value: Amount) -> Amount {
        let world = &mut state.save.world;
        let coins = self.boosted(world, Effector::Money, value.plus_percent(state.shop.skills.fortune.value));
        world.coins += coins;
        world.lifetime += coins;
        state.save.record.note_earnings(world.now, world.lifetime);
        coins
    }

    pub(crate) fn roll_drop(
        &self,
        State { save, shop, .. }: &State,
        chest: &Chest,
        dice: &mut Dice,
    ) -> Pickup {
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

    /// The magnet may catch a drop. One that it misses lies on the field, and may push out the oldest.
    pub(crate) fn let_fall(
        &self,
        state: &mut State,
        drop: Pickup,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) {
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
