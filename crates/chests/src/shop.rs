//! Upgrades, skills and rebirth.

use std::sync::Arc;

use oddsmith_core::{Refusal, Sink};

use crate::amount::Amount;
use crate::names::{Currency, Effectors, Skill, Skills, Upgrade, Upgrades};
use crate::rules::{Chests, ticks};
use crate::wares::{Prestige, Shop, Ware};
use crate::wire::Event;
use crate::world::{State, World};

impl Chests {
    pub(crate) fn shop(&self, world: &World) -> Arc<Shop> {
        let file = &self.file;
        let skills = Skills::from_fn(|name| Ware::of(&self.skills[name], world.skills[name], Amount::ZERO));
        let upgrades = Upgrades::from_fn(|name| {
            let is_damage = matches!(name, Upgrade::Damage | Upgrade::CritBonus);
            let bonus = if is_damage { skills.might.value } else { Amount::ZERO };
            Ware::of(&self.upgrades[name], world.upgrades[name], bonus)
        });
        let needed = |health: &Amount| Amount::new(health.get().div_ceil(file.tiers.reach_hits.into()));
        let tier = self.tier_health[1..].partition_point(|health| needed(health) <= upgrades.damage.value);
        let return_ms = u128::from(file.button.return_ms) * 100 / upgrades.return_speed.value.get().max(1);
        let lengthened =
            |milliseconds: u32, by: Ware| ticks(Amount::from(milliseconds).plus_percent(by.value));
        Arc::new(Shop {
            tier: tier as u32,
            next_tier_damage: self.tier_health.get(tier + 1).map(needed),
            max_chests: file.caps.chests + skills.storeroom.value.at_most(u16::MAX.into()) as u32,
            return_ticks: ticks(Amount::new(return_ms)),
            frenzy_ticks: lengthened(file.frenzy.duration_ms, skills.fury),
            effector_ticks: Effectors::from_fn(|name| {
                lengthened(file.effectors[name].duration_ms, skills.hourglass)
            }),
            upgrades,
            skills,
        })
    }

    /// All the stars that these lifetime earnings are worth.
    pub(crate) fn stars_for(&self, lifetime: Amount) -> Amount {
        Amount::new((lifetime.get() / u128::from(self.file.rebirth.first_star)).isqrt())
    }

    pub(crate) fn prestige(&self, world: &World) -> Prestige {
        let rule = &self.file.rebirth;
        let worth = self.stars_for(world.lifetime);
        let next = worth.max(world.stars_paid).get() + 1;
        Prestige {
            stars: worth - world.stars_paid,
            next_at: Amount::new(next.saturating_mul(next).saturating_mul(rule.first_star.into())),
            advised_stars: world.stars_paid.percent(rule.advised_percent).max(rule.advised_stars.into()),
        }
    }

    /// Brings the prestige up to date with the earnings.
    pub(crate) fn count_stars(&self, state: &mut State) {
        if state.save.world.lifetime >= state.prestige.next_at {
            state.prestige = self.prestige(&state.save.world);
            state.save.record.was_rebirth_advised |= state.prestige.is_advised();
        }
    }

    pub(crate) fn is_unlocked(&self, world: &World, skill: Skill) -> bool {
        self.file.skills[skill].requires.is_none_or(|parent| world.skills[parent] > 0)
    }

    fn restock(&self, state: &mut State, events: &mut impl Sink<Event>) {
        let before = std::mem::replace(&mut state.shop, self.shop(&state.save.world));
        if state.shop.tier > before.tier {
            state.save.record.best_tier = state.save.record.best_tier.max(state.shop.tier);
            events.emit(|| Event::TierReached { tier: state.shop.tier });
        }
    }

    pub(crate) fn buy(
        &self,
        state: &mut State,
        upgrade: Upgrade,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let world = &mut state.save.world;
        let price = state.shop.upgrades[upgrade].pay(&mut world.coins)?;
        world.upgrades[upgrade] += 1;
        state.save.record.note_purchase(world.now);
        events.emit(|| Event::Bought { upgrade, level: world.upgrades[upgrade], price });
        self.restock(state, events);
        Ok(())
    }

    pub(crate) fn learn(
        &self,
        state: &mut State,
        skill: Skill,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let world = &mut state.save.world;
        if !self.is_unlocked(world, skill) {
            return Err(Refusal::illegal("the skill before it must be learned first"));
        }
        let in_gems = self.file.skills[skill].currency == Currency::Gems;
        let price = state.shop.skills[skill].pay(if in_gems { &mut world.gems } else { &mut world.stars })?;
        world.skills[skill] += 1;
        events.emit(|| Event::Learned { skill, level: world.skills[skill], price });
        self.restock(state, events);
        Ok(())
    }

    pub(crate) fn rebirth(&self, state: &mut State, events: &mut impl Sink<Event>) -> Result<(), Refusal> {
        let stars = state.prestige.stars;
        if stars == Amount::ZERO {
            return Err(Refusal::illegal("a rebirth would bring no star yet"));
        }
        let old = &state.save.world;
        state.save.record.note_rebirth(old.now, old.lifetime);
        state.save.world = World {
            now: old.now,
            gems: old.gems,
            stars: old.stars + stars,
            lifetime: old.lifetime,
            stars_paid: old.stars_paid + stars,
            rebirths: old.rebirths.saturating_add(1),
            skills: old.skills,
            button_until: old.button_until,
            next_offer_at: old.next_offer_at,
            ..World::default()
        };
        state.shop = self.shop(&state.save.world);
        state.prestige = self.prestige(&state.save.world);
        events.emit(|| Event::Reborn { stars });
        Ok(())
    }
}
