//! Simulated rounds of one candidate game.

use oddsmith_core::{Batch, Game, SimulationKey, Tally};
use oddsmith_slots::features::{BonusBalls, FreeGames, HoldAndSpin, Meter, Pick, Wheel};
use oddsmith_slots::{Rules, Slot};
use rayon::prelude::*;

use crate::targets::{Figure, Figures};

const BLOCK: u64 = 1 << 17;
/// The first of these that a game has is the feature that targets speak of, as in an exact analysis.
pub(crate) const FEATURES: [&str; 7] =
    [FreeGames::ID, HoldAndSpin::ID, Wheel::ID, BonusBalls::ID, Pick::ID, Meter::ID, Meter::TRAIL];

pub(crate) struct Sample {
    slot: Slot,
    cost: f64,
    key: SimulationKey,
    tally: Tally,
    rounds: u64,
}

impl Sample {
    pub fn new(rules: &Rules, key: SimulationKey) -> Self {
        let slot = Slot::from_rules("candidate", rules.clone()).with_kernels(oddsmith_slot_math::kernel);
        Self { tally: Tally::new(slot.info().metrics.len()), slot, cost: rules.cost as f64, key, rounds: 0 }
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Plays on until there have been this many rounds.
    pub fn play_to(&mut self, rounds: u64) -> Result<(), String> {
        let play = |block: u64| {
            let first = self.rounds + block * BLOCK;
            let mut tally = Tally::new(self.tally.metrics.len());
            let mut batch = Batch::new(self.key, first..rounds.min(first + BLOCK));
            batch.warm_up = self.slot.has_carry().into();
            self.slot.play_batch(&batch, &mut tally).map(|()| tally)
        };
        let blocks = (0..(rounds - self.rounds).div_ceil(BLOCK)).into_par_iter().map(play);
        let played = blocks.try_reduce_with(|mut all, more| {
            all.merge(&more);
            Ok(all)
        });
        if let Some(tally) = played {
            self.tally.merge(&tally.map_err(|refusal| refusal.to_string())?);
        }
        self.rounds = rounds;
        Ok(())
    }

    /// Half the 95 % interval of the standard deviation, from the fourth moment.
    pub fn std_dev_margin(&self) -> f64 {
        let figures = self.figures();
        let (mean, std_dev) = (figures[Figure::Rtp], figures[Figure::StdDev]);
        let of_variance = self.tally.objective.error_of_variance(self.cost, mean, std_dev * std_dev);
        1.96 * of_variance / (2.0 * std_dev).max(f64::MIN_POSITIVE)
    }

    pub fn figures(&self) -> Figures {
        let (wins, rounds) = (&self.tally.objective, self.rounds as f64);
        let metric = |what: &str| {
            let position =
                |id| self.slot.info().metrics.iter().position(|metric| *metric == format!("{id}.{what}"));
            let found = FEATURES.into_iter().find_map(position);
            found.map_or(0.0, |at| self.tally.metrics[at] as f64 / rounds)
        };
        let mean = wins.sum() as f64 / rounds;
        let square = wins.sum_of_squares().unwrap_or(u128::MAX) as f64 / rounds;
        let mut figures = Figures::default();
        figures[Figure::Rtp] = mean / self.cost;
        figures[Figure::HitRate] =
            wins.buckets().filter(|bucket| bucket.least > 0).map(|bucket| bucket.count).sum::<u64>() as f64
                / rounds;
        figures[Figure::StdDev] = (square - mean * mean).max(0.0).sqrt() / self.cost;
        figures[Figure::FeatureRate] = metric("starts");
        figures[Figure::FeatureShare] = metric("credits") / mean.max(f64::MIN_POSITIVE);
        figures
    }
}
