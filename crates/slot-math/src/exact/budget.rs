//! A limit on the routes that need no scan, but whose work grows with a feature's settings.

use std::cell::Cell;

use super::{AnalysisError, Effort};

/// The least and the most that is spent, whatever the [`Effort`].
const SECONDS: (f64, f64) = (0.01, 1.0);
/// Work is counted, so a game gets the same answer on every machine.
const STEPS_A_SECOND: f64 = 1e9;

/// What is left to spend on one game.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn of(effort: Effort<'_>) -> Self {
        Self(Cell::new((effort.seconds.clamp(SECONDS.0, SECONDS.1) * STEPS_A_SECOND) as usize))
    }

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
