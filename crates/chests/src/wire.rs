//! What passes between the rules and a player.

use std::sync::Arc;

use oddsmith_core::Tick;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::amount::Amount;
use crate::file::{EffectRule, EffectorRule, LootRule};
use crate::names::{Currency, Effector, Effectors, Effects, Loot, Loots, Skill, Skills, Upgrade};
use crate::rules::{Chests, SPOTS, ticks};
use crate::wares::{Prestige, Shop};
use crate::world::World;

/// A player's input.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "ChestsAction")]
pub enum Action {
    /// Taps the button.
    Press,
    Hit {
        chest: u32,
    },
    Collect {
        drop: u32,
    },
    /// Takes the offer.
    Claim,
    Buy {
        upgrade: Upgrade,
    },
    Learn {
        skill: Skill,
    },
    Rebirth,
}

/// How a hit landed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Blow {
    Plain,
    Crit,
    OneShot,
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "ChestsEvent")]
pub enum Event {
    Pressed {
        chests: u32,
    },
    Spawned {
        chest: u32,
        tier: u32,
        spot: u32,
    },
    Returned,
    Hit {
        chest: u32,
        blow: Blow,
        damage: Amount,
    },
    /// Every other chest takes this share of a hit.
    Shockwave {
        chest: u32,
        damage: Amount,
    },
    /// A chest pays its coins, and drops loot that has the same id.
    Broke {
        chest: u32,
        coins: Amount,
        loot: Loot,
    },
    /// Every other chest takes this damage from one that broke.
    Blast {
        chest: u32,
        damage: Amount,
    },
    Collected {
        drop: u32,
        loot: Loot,
        coins: Amount,
        by_magnet: bool,
    },
    DropLost {
        drop: u32,
    },
    Offered {
        effector: Effector,
    },
    OfferLost,
    EffectorStarted {
        effector: Effector,
    },
    EffectorEnded {
        effector: Effector,
    },
    FrenzyStarted,
    FrenzyEnded,
    Bought {
        upgrade: Upgrade,
        level: u32,
        price: Amount,
    },
    Learned {
        skill: Skill,
        level: u32,
        price: Amount,
    },
    TierReached {
        tier: u32,
    },
    Reborn {
        stars: Amount,
    },
}

/// What the player sees. The game hides nothing but its coming draws.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ChestsView")]
pub struct View {
    pub world: World,
    pub shop: Arc<Shop>,
    pub prestige: Prestige,
    /// When the cap on taps allows the next one. It may have passed.
    pub next_tap_at: Tick,
}

/// A skill's place in the tree.
#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct Branch {
    requires: Option<Skill>,
    currency: Currency,
    levels: u32,
}

/// The numbers that the browser draws with and explains.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ChestsSheet")]
pub(crate) struct Sheet {
    spots: u32,
    press_ticks: Tick,
    taps_per_second: u32,
    one_shot_above_percent: u32,
    effects: Effects<EffectRule>,
    loot: Loots<LootRule>,
    offer_ticks: Tick,
    effectors: Effectors<EffectorRule>,
    frenzy_chests: u32,
    skills: Skills<Branch>,
}

impl Sheet {
    pub(crate) fn of(Chests { file, .. }: &Chests) -> Self {
        Self {
            spots: SPOTS,
            press_ticks: ticks(file.button.press_ms),
            taps_per_second: file.caps.taps_per_second,
            one_shot_above_percent: file.one_shot_above_percent,
            effects: file.effects,
            loot: file.loot,
            offer_ticks: ticks(file.offers.open_ms),
            effectors: file.effectors,
            frenzy_chests: file.frenzy.chests,
            skills: Skills::from_fn(|name| {
                let rule = &file.skills[name];
                Branch { requires: rule.requires, currency: rule.currency, levels: rule.levels }
            }),
        }
    }
}
