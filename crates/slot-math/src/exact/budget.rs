//! A limit on the routes that need no scan, but whose work grows with a feature's settings.

use std::cell::Cell;

use super::AnalysisError;

/// In steps of about a nanosecond. Work is counted, so a game gets the same answer on every machine.
const STEPS: usize = 1_000_000_000;

/// What is left to spend on one game.
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(STEPS))
    }
}

impl Budget {
    /// Asks for the product of `factors`, before the work for `feature` is done.
    pub fn spend(
        &self,
        feature: &str,
        factors: impl IntoIterator<Item = usize>,
    ) -> Result<(), AnalysisError> {
        let left = self.0.get().checked_sub(factors.into_iter().fold(1, usize::saturating_mul));
        left.map(|left| self.0.set(left)).ok_or_else(|| too_many_cases(feature))
    }
}

pub fn too_many_cases(feature: &str) -> AnalysisError {
    AnalysisError::OutOfReach(format!("the feature {feature:?} has too many cases to list"))
}

pub fn no_model(feature: &str, circumstance: &str) -> AnalysisError {
    AnalysisError::OutOfReach(format!("the feature {feature:?} has no exact model {circumstance}"))
}
