//! What wheels, picks, bonus balls, meters and a bought prize add to a spin.
//!
//! A meter's level is a random walk on a circle, and what a round adds does not depend on it. In the long run it is
//! therefore equally likely to stand on each level that it can reach, whatever the spin shows.

use std::collections::BTreeMap;

use num_integer::Integer;
use oddsmith_slots::features::{BonusBalls, Meter, Pick, Wheel};
use oddsmith_slots::{Feature, Prize, Round, Rules, SpinPlan};

use super::AnalysisError;
use super::worth::Worth;
use crate::spin::{GIVERS, giver, started};

const MAX_PICK_POSITIONS: usize = 200_000;

/// The worth of what a spin starts, by its [`starts`](crate::spin::SpinOutcome::starts).
pub struct Bonuses<'a, W> {
    rules: &'a Rules,
    plan: SpinPlan,
    /// By giver: every level that a meter reaches is a multiple of this.
    strides: [u64; GIVERS.len()],
    /// By giver and count.
    known: BTreeMap<(usize, u32), W>,
}

/// Each way that a pick can end in default play, as the open tiles of each kind, with its chance.
fn pick_endings(pick: &Pick) -> Option<Vec<(Vec<u8>, f64)>> {
    let (mut going_on, mut endings) = (BTreeMap::from([(vec![0; pick.tiles.len()], 1.0)]), Vec::new());
    for closed in (1..=pick.size()).rev() {
        let mut next: BTreeMap<Vec<u8>, f64> = BTreeMap::new();
        for (opened, chance) in going_on {
            for (index, tile) in
                pick.tiles.iter().enumerate().filter(|&(index, tile)| opened[index] < tile.count)
            {
                let mut after = opened.clone();
                after[index] += 1;
                *next.entry(after).or_insert(0.0) +=
                    chance * f64::from(tile.count - opened[index]) / closed as f64;
            }
            (next.len() + endings.len() <= MAX_PICK_POSITIONS).then_some(())?;
        }
        endings.extend(next.extract_if(.., |opened, _| pick.is_over(opened) || pick.collects(opened)));
        going_on = next;
    }
    Some(endings)
}

impl<'a, W: Worth> Bonuses<'a, W> {
    /// `possible` is the `starts` of every outcome of such a spin.
    pub fn new(rules: &'a Rules, plan: SpinPlan, possible: impl Iterator<Item = u32> + Clone) -> Self {
        let mut strides = [1; GIVERS.len()];
        for meter in rules.features_of::<Meter>() {
            let giver = giver(meter.id());
            let gains = possible.clone().map(|starts| u64::from(started(starts, giver)));
            strides[giver] = gains.fold(meter.size(), |stride, gain| stride.gcd(&gain));
        }
        Self { rules, plan, strides, known: BTreeMap::new() }
    }

    pub fn of_spin(&mut self, starts: u32) -> Result<W, AnalysisError> {
        let bought = self.rules.bought.as_ref().filter(|_| !self.plan.is_free && !self.plan.is_respin);
        let mut sum = self.of_prizes(giver(Round::BOUGHT), bought.into_iter());
        for giver in (0..GIVERS.len()).filter(|&giver| started(starts, giver) > 0) {
            sum =
                sum.zip(self.of_giver(giver, started(starts, giver))).and_then(|(sum, more)| sum.and(&more));
        }
        sum.ok_or_else(|| AnalysisError::OutOfReach("a bonus has too many different endings to list".into()))
    }

    fn of_prizes<'p>(&mut self, from: usize, mut prizes: impl Iterator<Item = &'p Prize>) -> Option<W> {
        prizes.try_fold(W::nothing(), |sum, prize| {
            let mut own = W::certain(from, 0, prize.credits, prize.spins.unwrap_or(0));
            let mut tiers = self.rules.jackpots.iter();
            if let Some(tier) = tiers.position(|tier| Some(&tier.name) == prize.jackpot.as_ref()) {
                own.note_jackpot(tier);
            }
            let sum = sum.and(&own)?;
            match &prize.bonus {
                Some(bonus) => sum.and(&self.of_giver(giver(bonus), 1)?),
                None => Some(sum),
            }
        })
    }

    /// A bonus, or a meter that gains `count`.
    fn of_giver(&mut self, giver: usize, count: u32) -> Option<W> {
        if let Some(known) = self.known.get(&(giver, count)) {
            return Some(known.clone());
        }
        let (rules, once) = (self.rules, W::certain(giver, 1, 0, 0));
        let worth = match GIVERS.get(giver).copied()? {
            Wheel::ID => self.of_wheel(giver, rules.feature()?)?.and(&once)?,
            BonusBalls::ID => self.of_balls(giver, rules.feature()?)?.and(&once)?,
            Pick::ID => self.of_pick(giver, rules.feature()?)?.and(&once)?,
            id => {
                self.of_meter(giver, rules.features_of::<Meter>().find(|meter| meter.id() == id)?, count)?
            }
        };
        self.known.insert((giver, count), worth.clone());
        Some(worth)
    }

    fn of_wheel(&mut self, giver: usize, wheel: &Wheel) -> Option<W> {
        let mut worth = W::default();
        for (&segment, weight) in wheel.stops.iter() {
            let prize = self.of_prizes(giver, [&wheel.segments[segment]].into_iter())?;
            worth.mix_in(f64::from(weight) / f64::from(wheel.stops.total()), &prize);
        }
        Some(worth)
    }

    fn of_balls(&mut self, giver: usize, balls: &BonusBalls) -> Option<W> {
        let rows = balls.pockets.len() - 1;
        let (mut ball, mut chance) = (W::default(), 0.5f64.powi(rows as i32));
        for (pocket, prize) in balls.pockets.iter().enumerate() {
            ball.mix_in(chance, &self.of_prizes(giver, [prize].into_iter())?);
            chance = chance * (rows - pocket) as f64 / (pocket + 1) as f64;
        }
        (0..balls.balls).try_fold(W::nothing(), |sum, _| sum.and(&ball))
    }

    fn of_pick(&mut self, giver: usize, pick: &Pick) -> Option<W> {
        let mut worth = W::default();
        for (opened, chance) in pick_endings(pick)? {
            worth.mix_in(chance, &self.of_prizes(giver, pick.winnings(&opened))?);
        }
        Some(worth)
    }

    fn of_meter(&mut self, giver: usize, meter: &Meter, gained: u32) -> Option<W> {
        let (mut worth, stride, mut idle) = (W::default(), self.strides[giver], 0.0);
        let chance = stride as f64 / meter.size() as f64;
        for level in (0..meter.size()).step_by(stride as usize) {
            match meter.prizes_between(level, gained.into()).count() as u32 {
                0 => idle += 1.0,
                starts => {
                    let prizes = self.of_prizes(giver, meter.prizes_between(level, gained.into()))?;
                    worth.mix_in(chance, &prizes.and(&W::certain(giver, starts, 0, 0))?);
                }
            }
        }
        if idle > 0.0 {
            worth.mix_in(idle * chance, &W::nothing());
        }
        Some(worth)
    }
}
