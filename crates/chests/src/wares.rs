//! What is for sale, and at what price.

use oddsmith_core::{Refusal, Tick};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::amount::Amount;
use crate::names::{Effectors, Skills, Upgrades};
use crate::rules::Track;

/// An upgrade or a skill as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Ware {
    pub value: Amount,
    /// The next level. There is none at the top.
    pub next: Option<Level>,
}

/// A level that can be bought.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Level {
    pub value: Amount,
    pub price: Amount,
}

impl Ware {
    pub(crate) fn of(track: &Track, level: u32, bonus: Amount) -> Self {
        let level = level as usize;
        let value = |level: usize| track.values[level].plus_percent(bonus);
        let next = track.prices.get(level).map(|&price| Level { value: value(level + 1), price });
        Self { value: value(level), next }
    }

    /// The next level's price, if `purse` covers it.
    pub(crate) fn within(&self, purse: Amount) -> Option<Amount> {
        self.next.map(|next| next.price).filter(|&price| price <= purse)
    }

    pub(crate) fn pay(&self, purse: &mut Amount) -> Result<Amount, Refusal> {
        let price = self.next.ok_or_else(|| Refusal::illegal("it is at its top level"))?.price;
        if price > *purse {
            return Err(Refusal::illegal(format!("it costs {price}, and the player has {purse}")));
        }
        *purse -= price;
        Ok(price)
    }
}

/// All that follows from the levels that the player has bought.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Shop {
    pub upgrades: Upgrades<Ware>,
    pub skills: Skills<Ware>,
    /// The highest tier reached.
    pub tier: u32,
    /// The damage that reaches the next tier, if there is one.
    pub next_tier_damage: Option<Amount>,
    pub max_chests: u32,
    pub return_ticks: Tick,
    pub frenzy_ticks: Tick,
    pub effector_ticks: Effectors<Tick>,
}

/// What a rebirth would bring now.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Prestige {
    pub stars: Amount,
    /// The lifetime earnings at which it brings one more.
    pub next_at: Amount,
    /// The stars from which the game recommends it.
    pub advised_stars: Amount,
}

impl Prestige {
    pub(crate) fn is_advised(&self) -> bool {
        self.stars >= self.advised_stars
    }
}
