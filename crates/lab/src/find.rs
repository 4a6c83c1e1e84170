//! Searches for a live seed whose round shows something, so that it can be played in development mode.

use oddsmith_core::{AnyGame, Opening, Refusal, Seed, Step};
use rayon::prelude::*;

use crate::Plan;

/// The first of `plan.rounds` seeds, derived from the plan's, for which `wanted` accepts a step of the round.
/// Rounds are played with default actions.
pub fn find_seed(
    game: &dyn AnyGame,
    plan: &Plan,
    wanted: impl Fn(&Step) -> bool + Sync,
) -> Result<Option<Seed>, Refusal> {
    let attempt = |nonce: u64| {
        let mut opening = Opening::new(plan.seed.for_round("find", nonce));
        opening.setup = plan.setup.clone();
        let seed = opening.seed;
        let (mut run, first) = game.start(opening)?;
        Ok((wanted(&first) || (!run.is_over() && wanted(&run.finish()?))).then_some(seed))
    };
    let attempts = (0..plan.rounds as usize).into_par_iter().by_exponential_blocks();
    attempts.find_map_first(|nonce| attempt(nonce as u64).transpose()).transpose()
}
