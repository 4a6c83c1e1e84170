//! Every outcome of one spin, with its weight.

use foldhash::HashMap;
use oddsmith_slots::limits::MAX_CREDITS;

use super::hold::HoldPrizes;
use super::{AnalysisError, SpinMeans};
use crate::spin::SpinOutcome;

/// The total weight of the stop combinations that give each outcome.
pub type Weights = HashMap<SpinOutcome, u128>;

#[derive(Debug, Clone)]
pub struct SpinTable {
    /// Each outcome with its chance, ascending.
    pub outcomes: Vec<(SpinOutcome, f64)>,
    pub means: SpinMeans,
}

/// The weight of all combinations, from each reel's.
pub fn total_weight(mut reels: impl Iterator<Item = u128>) -> Result<u128, AnalysisError> {
    reels.try_fold(1, u128::checked_mul).ok_or_else(|| {
        AnalysisError::OutOfReach("the product of the reels' total weights is past 2^128".into())
    })
}

impl SpinTable {
    pub fn new(weights: &Weights, total: u128, means: SpinMeans) -> Result<Self, AnalysisError> {
        if weights.keys().any(|outcome| outcome.credits > MAX_CREDITS) {
            return Err(AnalysisError::Overflow);
        }
        let possible = weights.iter().filter(|&(_, &weight)| weight > 0);
        let mut outcomes: Vec<_> =
            possible.map(|(&outcome, &weight)| (outcome, weight as f64 / total as f64)).collect();
        outcomes.sort_unstable_by_key(|&(outcome, _)| outcome);
        Ok(Self { outcomes, means })
    }

    /// Whether any outcome wins anything.
    pub fn can_pay(&self, hold: &HoldPrizes) -> bool {
        self.outcomes
            .iter()
            .any(|(outcome, _)| outcome.credits > 0 || hold.moments(outcome.held()).mean > 0.0)
    }
}
