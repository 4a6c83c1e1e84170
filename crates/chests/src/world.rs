//! Everything that a game of Chests is at one moment.

use std::sync::Arc;

use oddsmith_core::{Refusal, Tick};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::amount::Amount;
use crate::names::{Currency, Effector, Effectors, Effects, Loot, Skill, Skills, Upgrade, Upgrades};
use crate::record::Record;
use crate::rules::{Chests, SPOTS, ticks};
use crate::wares::{Prestige, Shop};

/// The version of [`Save`]'s shape.
const FORMAT: u32 = 1;
/// Some 178,000 years of play. It keeps every sum of ticks exact, also in JavaScript.
const LAST_TICK: Tick = 1 << 48;

/// A live chest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Chest {
    pub id: u32,
    /// From 0.
    pub tier: u32,
    pub place: Place,
    pub effects: Effects<bool>,
    pub health: Amount,
    pub full_health: Amount,
    /// The coins that it pays, before fortune and the money effector.
    pub value: Amount,
}

/// A point of the field: one of its spots, and how far across and down that spot, in hundredths.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Place {
    pub spot: u32,
    pub x: u32,
    pub y: u32,
}

/// An item or a gem that waits to be picked up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Pickup {
    /// Its chest's.
    pub id: u32,
    pub loot: Loot,
    pub place: Place,
    /// The coins that it pays, before fortune and the money effector.
    pub value: Amount,
    pub until: Tick,
}

/// An effector on offer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Offer {
    pub effector: Effector,
    pub until: Tick,
}

/// What the player sees and owns. Its times count the ticks played since the very first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct World {
    pub now: Tick,
    pub coins: Amount,
    pub gems: Amount,
    pub stars: Amount,
    /// All coins ever earned.
    pub lifetime: Amount,
    /// All stars ever paid, spent or not.
    pub stars_paid: Amount,
    pub rebirths: u32,
    pub upgrades: Upgrades<u32>,
    pub skills: Skills<u32>,
    pub chests: Vec<Chest>,
    /// Oldest first.
    pub drops: Vec<Pickup>,
    /// When the button will have returned, if it is busy.
    pub button_until: Option<Tick>,
    pub offer: Option<Offer>,
    pub next_offer_at: Tick,
    /// When each running effector ends.
    pub effectors: Effectors<Option<Tick>>,
    pub frenzy_until: Option<Tick>,
    /// The broken chests that count towards the next Frenzy.
    pub frenzy_chests: u32,
}

impl World {
    pub(crate) fn purse(&self, currency: Currency) -> Amount {
        match currency {
            Currency::Coins => self.coins,
            Currency::Gems => self.gems,
            Currency::Stars => self.stars,
        }
    }

    /// The ends of all that is running, and the next offer's arrival.
    pub(crate) fn timers(&self) -> impl Iterator<Item = Tick> {
        let Effectors { money, damage, chests } = self.effectors;
        let offer = self.offer.map(|offer| offer.until);
        let drop = self.drops.iter().map(|drop| drop.until).min();
        [self.button_until, self.frenzy_until, money, damage, chests, offer, drop, Some(self.next_offer_at)]
            .into_iter()
            .flatten()
    }
}

/// The whole game, as it is handed from one segment to the next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Save {
    pub format: u32,
    pub world: World,
    pub next_id: u32,
    /// When each tap of the last second stops counting against the cap. Oldest first.
    pub taps: Vec<Tick>,
    pub record: Record,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            format: FORMAT,
            world: World::default(),
            next_id: 0,
            taps: Vec::new(),
            record: Record::default(),
        }
    }
}

/// One segment of play: the save, and what follows from it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) save: Save,
    /// The world's time at this segment's tick 0.
    pub(crate) origin: Tick,
    pub(crate) shop: Arc<Shop>,
    pub(crate) prestige: Prestige,
}

impl Chests {
    /// Takes up a save. One made under other numbers is kept, and cut down to what these allow.
    pub(crate) fn resume(&self, mut save: Save) -> Result<State, Refusal> {
        if save.format != FORMAT {
            let message = format!("the save has format {}, and this release reads {FORMAT}", save.format);
            return Err(Refusal::new("malformed", message));
        }
        let world = &mut save.world;
        if world.timers().chain([world.now]).any(|tick| tick > LAST_TICK) {
            return Err(Refusal::new(
                "malformed",
                "the save holds a time beyond the end of the game's clock",
            ));
        }
        for name in Upgrade::ALL {
            world.upgrades[name] = world.upgrades[name].min(self.file.upgrades[name].levels);
        }
        for name in Skill::ALL {
            world.skills[name] = world.skills[name].min(self.file.skills[name].levels);
        }
        let mut taken = [false; SPOTS as usize];
        world.chests.retain(|chest| {
            let spot = taken.get_mut(chest.place.spot as usize);
            chest.health > Amount::ZERO && spot.is_some_and(|spot| !std::mem::replace(spot, true))
        });
        world.drops.truncate(self.file.caps.drops as usize);
        if world.next_offer_at <= world.now {
            world.next_offer_at = world.now + ticks(self.file.offers.every_ms);
        }
        save.taps.truncate(self.file.caps.taps_per_second as usize);
        let (shop, prestige) = (self.shop(world), self.prestige(world));
        Ok(State { origin: world.now, shop, prestige, save })
    }
}
