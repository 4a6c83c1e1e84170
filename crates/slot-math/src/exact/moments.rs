//! The mean, the mean square and the hit rate of a round with no cap.
//!
//! A free spin's worth `T`, with all the spins that descend from it, is its own win plus `N` independent copies of
//! `T`, where `N` is the spins it awards. Each moment of `T` is therefore the solution of a linear equation.

use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use oddsmith_slots::Rules;

use super::hold::HoldPrizes;
use super::{AnalysisError, BySpin, SpinMeans, SpinTable};

/// In credits.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    pub mean: f64,
    /// The mean of the square.
    pub square: f64,
}

impl Moments {
    /// Of `(credits, chance)` pairs.
    pub fn of(masses: impl Iterator<Item = (u64, f64)>) -> Self {
        masses.fold(Self::default(), |sum, (credits, chance)| Self {
            mean: sum.mean + chance * credits as f64,
            square: sum.square + chance * credits as f64 * credits as f64,
        })
    }
}

pub fn to_float(ratio: &BigRational) -> f64 {
    ratio.to_f64().unwrap_or(f64::NAN)
}

/// How many free spins are played, retriggers included, for each that the paid spin awards.
pub fn free_spins_per_award(means: &BySpin<&SpinMeans>) -> Result<BigRational, AnalysisError> {
    let awards = means.free.map(SpinMeans::spins).unwrap_or_default();
    if awards >= BigRational::one() {
        return Err(AnalysisError::EndlessFreeGames(to_float(&awards)));
    }
    Ok((BigRational::one() - awards).recip())
}

/// The moments of a spin's win times `multiplier`, plus one independent `child` for each spin it awards.
fn with_children(table: &SpinTable, hold: &HoldPrizes, multiplier: f64, child: Moments) -> Moments {
    table.outcomes.iter().fold(Moments::default(), |sum, &(outcome, chance)| {
        let (credits, spins, held) =
            (outcome.credits as f64, f64::from(outcome.spins), hold.moments(outcome.held()));
        let own = multiplier * (credits + held.mean);
        let own_square =
            multiplier * multiplier * (credits * credits + 2.0 * credits * held.mean + held.square);
        let children_square = spins * child.square + spins * (spins - 1.0) * child.mean * child.mean;
        Moments {
            mean: sum.mean + chance * (own + spins * child.mean),
            square: sum.square + chance * (own_square + 2.0 * own * spins * child.mean + children_square),
        }
    })
}

pub fn of_round(
    rules: &Rules,
    tables: &BySpin<SpinTable>,
    hold: &HoldPrizes,
) -> Result<Moments, AnalysisError> {
    let mut free_spin = Moments::default();
    if let Some((table, plan)) = tables.free.as_ref().zip(crate::kernel::free_plan(rules)) {
        let per_award =
            to_float(&free_spins_per_award(&BySpin { paid: &tables.paid.means, free: Some(&table.means) })?);
        free_spin.mean = per_award * with_children(table, hold, plan.multiplier as f64, free_spin).mean;
        free_spin.square = per_award * with_children(table, hold, plan.multiplier as f64, free_spin).square;
    }
    Ok(with_children(&tables.paid, hold, 1.0, free_spin))
}

/// The chance that a spin and its descendants win something, if each child does with `child_hits`, and its slope.
fn hit_chance(table: &SpinTable, hold: &HoldPrizes, child_hits: f64) -> (f64, f64) {
    table.outcomes.iter().fold((0.0, 0.0), |(hits, slope), &(outcome, chance)| {
        let blank = if outcome.credits > 0 { 0.0 } else { hold.blank_chance(outcome.held()) };
        if outcome.spins == 0 || blank == 0.0 {
            return (hits + chance * (1.0 - blank), slope);
        }
        let spins = f64::from(outcome.spins);
        let children_hit = -(spins * (-child_hits).ln_1p()).exp_m1();
        let rate = spins * (1.0 - child_hits).powi(outcome.spins as i32 - 1);
        (hits + chance * (1.0 - blank + blank * children_hit), slope + chance * blank * rate)
    })
}

pub fn hit_rate(tables: &BySpin<SpinTable>, hold: &HoldPrizes) -> f64 {
    let mut free_hits: f64 = 0.0;
    if let Some(table) = tables.free.as_ref().filter(|table| table.can_pay(hold)) {
        // The map is concave, so Newton's method falls from 1 straight to its one fixed point above 0.
        free_hits = 1.0;
        for _ in 0..200 {
            let (hits, slope) = hit_chance(table, hold, free_hits);
            let next = (free_hits - (free_hits - hits) / (1.0 - slope)).clamp(0.0, 1.0);
            if next.is_nan() || next >= free_hits {
                break;
            }
            free_hits = next;
        }
    }
    hit_chance(&tables.paid, hold, free_hits).0.min(1.0)
}
