//! How a player has got on, for the lab and the profile. The rules never read it.

use oddsmith_core::Tick;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::amount::Amount;

/// Lifetime counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(rename = "Career")]
pub struct Record {
    pub chests_broken: u32,
    pub frenzies: u32,
    /// Of upgrades.
    pub purchases: u32,
    pub last_purchase_at: Tick,
    pub longest_wait: Tick,
    pub best_tier: u32,
    pub was_rebirth_advised: bool,
    pub first_rebirth_at: Option<Tick>,
    pub first_run_earnings: Amount,
    /// When the player had earned that much again.
    pub caught_up_at: Option<Tick>,
}

impl Record {
    pub(crate) fn note_broken_chest(&mut self) {
        self.chests_broken = self.chests_broken.saturating_add(1);
    }

    pub(crate) fn note_frenzy(&mut self) {
        self.frenzies = self.frenzies.saturating_add(1);
    }

    pub(crate) fn note_purchase(&mut self, now: Tick) {
        self.purchases = self.purchases.saturating_add(1);
        self.longest_wait = self.longest_wait_by(now);
        self.last_purchase_at = now;
    }

    pub(crate) fn note_rebirth(&mut self, now: Tick, lifetime: Amount) {
        if self.first_rebirth_at.is_none() {
            (self.first_rebirth_at, self.first_run_earnings) = (Some(now), lifetime);
        }
    }

    pub(crate) fn note_earnings(&mut self, now: Tick, lifetime: Amount) {
        if self.first_rebirth_at.is_some() && lifetime - self.first_run_earnings >= self.first_run_earnings {
            self.caught_up_at.get_or_insert(now);
        }
    }

    /// A wait that is still going on counts too.
    pub(crate) fn longest_wait_by(&self, now: Tick) -> Tick {
        self.longest_wait.max(now.saturating_sub(self.last_purchase_at))
    }

    /// The time that it took to earn the first run's coins again, as a percent of that run's. 100 until then.
    pub(crate) fn second_run_percent(&self) -> u64 {
        let Some((first, caught_up)) = self.first_rebirth_at.zip(self.caught_up_at) else { return 100 };
        caught_up.saturating_sub(first).saturating_mul(100).div_ceil(first.max(1))
    }
}
