//! The chance of every win of a whole round. Wins never fall, so a capped round is the uncapped one cut off at the cap.

use std::collections::BTreeMap;

use num_integer::Integer;
use oddsmith_slots::Rules;

use super::branching::{self, ChancesByAward};
use super::hold::HoldPrizes;
use super::moments::Moments;
use super::{AnalysisError, BySpin, Effort, Progress, SpinTable};

/// The most wins that are told apart, and the most over all the awards of free games together.
const MAX_POINTS: u64 = 1 << 22;
const MAX_POINTS_IN_ALL: u64 = 1 << 25;
/// A cap with more wins than this below it is worth trying to rule out.
const REMOTE_POINTS: u64 = 1 << 18;
const SECONDS_PER_POINT: f64 = 1.2e-6;
const PRODUCTS_PER_SECOND: f64 = 5e8;
/// Without a cap, wins are told apart up to the first of these multiples that is rarely reached.
const HORIZONS: [u64; 5] = [1000, 2000, 5000, 20_000, 100_000];
const RARELY: f64 = 1e-6;
/// Rounding in the Fourier transforms stays below this.
const RESOLUTION: f64 = 1e-12;

/// Rounds that win the same.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Mass {
    /// The win, in credits. With `or_more`, the least of the wins.
    pub credits: u64,
    /// Set on a last entry that stands for all larger wins too.
    pub or_more: bool,
    /// The chance of such a round.
    pub probability: f64,
    /// What such rounds add to the RTP.
    pub rtp: f64,
}

pub struct Spread {
    /// `(credits, chance)`, ascending, with wins past the horizon counted at it.
    points: Vec<(u64, f64)>,
    horizon: u64,
    /// Whether the horizon is a cap that some round goes past.
    pub is_cut_by_cap: bool,
    pub resolution: f64,
}

impl Spread {
    pub fn moments(&self) -> Moments {
        Moments::of(self.points.iter().copied())
    }

    /// Summed around the mean, as the mean square would cancel if nearly every round reached the cap.
    pub fn variance(&self) -> f64 {
        let mean = self.moments().mean;
        let is_certain = self.points.iter().any(|&(_, chance)| chance >= 1.0 - self.resolution);
        if is_certain {
            0.0
        } else {
            self.points.iter().map(|&(credits, chance)| chance * (credits as f64 - mean).powi(2)).sum()
        }
    }

    /// The chance of the last entry, which holds the wins at or past the horizon.
    fn beyond(&self) -> f64 {
        self.points.last().map_or(0.0, |&(_, chance)| chance)
    }

    pub fn chance_of(&self, credits: u64) -> f64 {
        self.points
            .last()
            .filter(|&&(last, chance)| last == credits && chance >= self.resolution)
            .map_or(0.0, |&(_, chance)| chance)
    }

    /// `mean` is the round's true mean, which also covers the wins past the horizon.
    pub fn masses(self, mean: f64, cost: f64) -> Vec<Mass> {
        // Rounding noise, which may be negative, is carried on to the next win, so that the chances still add up.
        let (mut masses, mut carried) = (Vec::new(), 0.0);
        for &(credits, chance) in &self.points {
            carried += chance;
            if carried > self.resolution / 100.0 {
                let probability = std::mem::take(&mut carried);
                let or_more = credits == self.horizon && !self.is_cut_by_cap;
                masses.push(Mass { credits, or_more, probability, rtp: probability * credits as f64 / cost });
            }
        }
        let beyond = mean / cost - masses.iter().map(|mass| mass.rtp).sum::<f64>();
        if let Some(last) = masses.last_mut().filter(|last| last.or_more || self.resolution > 0.0) {
            last.rtp += beyond;
        }
        masses
    }
}

struct Game<'a> {
    tables: &'a BySpin<SpinTable>,
    hold: &'a HoldPrizes,
    free_multiplier: u64,
    /// The most products that each step with hold-and-spin's prizes may take.
    max_products: f64,
    progress: &'a dyn Progress,
    /// Every win is a multiple of this.
    unit: u64,
}

fn unit_of(table: &SpinTable, hold: &HoldPrizes) -> u64 {
    table.outcomes.iter().fold(0, |unit, (outcome, _)| {
        unit.gcd(&outcome.credits).gcd(&if outcome.held() > 0 { hold.unit() } else { 0 })
    })
}

impl Game<'_> {
    /// A spin's wins with its hold-and-spin, in units, with those past `last` counted at it.
    fn chances(
        &self,
        table: &SpinTable,
        multiplier: u64,
        last: u64,
    ) -> Result<ChancesByAward, AnalysisError> {
        let in_units = |credits: u64| {
            (u128::from(credits) * u128::from(multiplier) / u128::from(self.unit)).min(last.into()) as usize
        };
        let horizon = (last * self.unit).div_ceil(multiplier);
        let too_many = || {
            AnalysisError::OutOfReach(
                "hold-and-spin's prizes have too many different sums to list in the time allowed".into(),
            )
        };
        if table.means.held.keys().map(|&held| self.hold.products(held, horizon)).sum::<f64>()
            > self.max_products
        {
            return Err(too_many());
        }
        let mut prizes: BTreeMap<u8, Vec<(usize, f64)>> = BTreeMap::new();
        let mut products = 0;
        for (outcome, _) in &table.outcomes {
            let of_hold = || self.hold.distribution(outcome.held(), horizon);
            products += prizes
                .entry(outcome.held())
                .or_insert_with(|| {
                    of_hold().into_iter().map(|(credits, chance)| (in_units(credits), chance)).collect()
                })
                .len();
        }
        if products as f64 > self.max_products {
            return Err(too_many());
        }
        let mut by_award = ChancesByAward::new();
        for &(outcome, chance) in &table.outcomes {
            let chances = by_award.entry(outcome.spins).or_insert_with(|| vec![0.0; last as usize + 1]);
            let own = in_units(outcome.credits);
            prizes[&outcome.held()].iter().for_each(|&(prize, prize_chance)| {
                chances[(own + prize).min(last as usize)] += chance * prize_chance
            });
        }
        Ok(by_award)
    }

    fn spread(&self, horizon: u64, is_cut_by_cap: bool) -> Result<Spread, AnalysisError> {
        let last = horizon.div_ceil(self.unit);
        let mut paid = self.chances(&self.tables.paid, 1, last)?;
        let (chances, resolution) = match &self.tables.free {
            None => (paid.remove(&0).unwrap_or_default(), 0.0),
            Some(free) => {
                self.progress.begin(
                    &format!("the chances of {last} different wins"),
                    1,
                    last as f64 * SECONDS_PER_POINT,
                );
                let exceeding = branching::exceeding(
                    paid,
                    self.chances(free, self.free_multiplier, last)?,
                    last as usize,
                );
                let before = [1.0].into_iter().chain(exceeding.iter().copied());
                (
                    before
                        .zip(exceeding.iter().chain([&0.0]))
                        .map(|(at_least, more)| at_least - more)
                        .collect(),
                    RESOLUTION,
                )
            }
        };
        let points =
            (0..).zip(chances).map(|(units, chance): (u64, f64)| ((units * self.unit).min(horizon), chance));
        Ok(Spread { points: points.collect(), horizon, is_cut_by_cap, resolution })
    }

    /// The furthest horizon that fits in memory.
    fn furthest(&self) -> u64 {
        let awards = |table: &SpinTable| {
            table
                .outcomes
                .iter()
                .map(|(outcome, _)| outcome.spins)
                .collect::<std::collections::BTreeSet<_>>()
                .len()
        };
        let awards = awards(&self.tables.paid) + self.tables.free.as_ref().map_or(0, awards);
        (MAX_POINTS_IN_ALL / awards as u64).clamp(1, MAX_POINTS).saturating_mul(self.unit).min(1 << 62)
    }
}

/// `uncapped` are the moments without the cap, if they are finite, and `top` is the largest win without it, if any.
pub fn of_round(
    rules: &Rules,
    tables: &BySpin<SpinTable>,
    hold: &HoldPrizes,
    uncapped: Option<Moments>,
    top: Option<u64>,
    effort: Effort<'_>,
) -> Result<Spread, AnalysisError> {
    let cap = rules.max_win.filter(|&cap| top.is_none_or(|top| top >= cap));
    if tables.free.is_none() && tables.paid.means.held.is_empty() {
        let horizon = cap.unwrap_or(u64::MAX);
        let mut points = BTreeMap::new();
        tables.paid.outcomes.iter().for_each(|(outcome, chance)| {
            *points.entry(outcome.credits.min(horizon)).or_insert(0.0) += chance
        });
        return Ok(Spread {
            points: points.into_iter().collect(),
            horizon,
            is_cut_by_cap: cap.is_some(),
            resolution: 0.0,
        });
    }
    let free_multiplier = crate::kernel::free_plan(rules).map_or(1, |plan| plan.multiplier);
    let free_unit =
        tables.free.as_ref().map_or(0, |free| unit_of(free, hold).saturating_mul(free_multiplier));
    let game = Game {
        max_products: effort.seconds * PRODUCTS_PER_SECOND,
        progress: effort.progress,
        tables,
        hold,
        free_multiplier,
        unit: unit_of(&tables.paid, hold).gcd(&free_unit).max(1),
    };
    let furthest = game.furthest();
    let limit = top.map_or(furthest, |top| furthest.min(top.saturating_add(game.unit)));
    let mut horizons =
        HORIZONS.map(|multiple| (multiple * rules.cost).next_multiple_of(game.unit).min(limit)).to_vec();
    horizons.dedup();
    let Some(cap) = cap else {
        let mut spread = game.spread(horizons[0], false)?;
        for &horizon in &horizons[1..] {
            if spread.beyond() >= RARELY {
                spread = game.spread(horizon, false)?;
            }
        }
        return Ok(spread);
    };
    // The capped moments lie between those cut off at a nearer horizon and the uncapped ones. If those agree, a remote
    // cap need not be reached.
    if let Some(full) = uncapped.filter(|_| cap > furthest.min(REMOTE_POINTS.saturating_mul(game.unit))) {
        for &horizon in horizons.iter().filter(|&&horizon| cap > furthest || horizon < cap / 2) {
            let spread = game.spread(horizon, false)?;
            let near = spread.moments();
            if full.mean - near.mean <= 1e-10 * full.mean
                && full.square - near.square <= 1e-9 * full.square
                && spread.beyond() < RESOLUTION
            {
                return Ok(spread);
            }
        }
    }
    if cap > furthest {
        return Err(AnalysisError::OutOfReach(format!(
            "more than {} different wins lie below the cap",
            furthest / game.unit
        )));
    }
    game.spread(cap, true)
}
