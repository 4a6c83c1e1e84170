//! The largest win and its odds. The chance is kept as a logarithm, as it can be too small for a float.

use oddsmith_slots::Rules;
use serde::Serialize;

use super::hold::HoldPrizes;
use super::{BySpin, SpinTable};

/// The largest win.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TopPrize {
    /// In credits.
    pub credits: u64,
    /// In multiples of the cost.
    pub multiple: f64,
    /// Its chance in a round. It is 0 if it is too small for a float, or, for a cap, below the analysis's resolution.
    pub probability: f64,
    /// The logarithm of that chance to base 10, unless it is below the analysis's resolution.
    pub log10_probability: Option<f64>,
    /// True if retriggers leave a round with no largest win. The prize is then that of the paid spin alone.
    pub round_is_unbounded: bool,
}

/// The logarithm of a sum, from the logarithms of its two parts.
pub fn add_logs(a: f64, b: f64) -> f64 {
    let (high, low) = (a.max(b), a.min(b));
    if low == f64::NEG_INFINITY { high } else { high + (1.0 + 10f64.powf(low - high)).log10() }
}

/// The most that a spin can win if each spin that it awards wins `child`, as `(credits, log chance)`.
fn best(table: &SpinTable, hold: &HoldPrizes, multiplier: u64, child: (u64, f64)) -> (u64, f64) {
    let tops: Vec<(u64, f64)> =
        (0..=table.means.held.keys().max().copied().unwrap_or(0)).map(|held| hold.top(held)).collect();
    table.outcomes.iter().fold((0, f64::NEG_INFINITY), |(top, log_chance), &(outcome, chance)| {
        let (prize, log_prize) = tops[usize::from(outcome.held())];
        let credits = (outcome.credits + prize)
            .saturating_mul(multiplier)
            .saturating_add(child.0.saturating_mul(outcome.spins.into()));
        let log = chance.log10() + log_prize + f64::from(outcome.spins) * child.1;
        match credits.cmp(&top) {
            std::cmp::Ordering::Greater => (credits, log),
            std::cmp::Ordering::Equal => (top, add_logs(log_chance, log)),
            std::cmp::Ordering::Less => (top, log_chance),
        }
    })
}

pub fn uncapped(rules: &Rules, tables: &BySpin<SpinTable>, hold: &HoldPrizes) -> TopPrize {
    let free = tables.free.as_ref().filter(|free| free.can_pay(hold)).zip(crate::kernel::free_plan(rules));
    let round_is_unbounded = free.is_some_and(|(table, _)| table.means.award_chance > 0.0);
    let child = free
        .filter(|_| !round_is_unbounded)
        .map_or((0, 0.0), |(table, plan)| best(table, hold, plan.multiplier, (0, 0.0)));
    let (credits, log) = best(&tables.paid, hold, 1, child);
    TopPrize {
        credits,
        multiple: credits as f64 / rules.cost as f64,
        probability: 10f64.powf(log).min(1.0),
        log10_probability: Some(log.min(0.0)),
        round_is_unbounded,
    }
}

impl TopPrize {
    pub(super) fn round_credits(&self) -> Option<u64> {
        (!self.round_is_unbounded).then_some(self.credits)
    }

    pub(super) fn with_cap(self, rules: &Rules, cap_probability: Option<f64>) -> Self {
        match rules.max_win.zip(cap_probability) {
            Some((cap, probability)) if self.round_credits().is_none_or(|top| top > cap) => Self {
                credits: cap,
                multiple: cap as f64 / rules.cost as f64,
                probability,
                log10_probability: (probability > 0.0).then(|| probability.log10()),
                round_is_unbounded: false,
            },
            _ => self,
        }
    }
}
