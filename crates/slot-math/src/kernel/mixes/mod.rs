//! Whole rounds with any mix of the built-in features.
//!
//! A screen is `N` vectors with a byte a cell: one up to 8x8, and else three. Each feature's rule is said a second time
//! here, without its events: a change to one in `oddsmith-slots` belongs here too.

mod bags;
mod bonuses;
mod cells;
mod draws;
mod judge;
mod landing;
mod mix;
mod round;
mod spin;
mod symbols;

use oddsmith_core::{Batch, Game, NoEvents, Refusal, SimulationKey, Tally, play_one_by_one};
use oddsmith_slots::{BatchKernel, Rules, Slot};

use self::mix::Mix;
use self::round::Round;
use super::{ByteIsa, ByteJob, InstructionSet};

struct Kernel<const N: usize> {
    instructions: InstructionSet,
    mix: Mix<N>,
}

/// `None` if the game has a feature of a studio's own, or rules that are too many for a judge.
pub fn kernel(rules: &Rules, instructions: InstructionSet) -> Option<Box<dyn BatchKernel>> {
    Some(match Mix::<1>::holds(rules) {
        true => Box::new(Kernel::<1> { instructions, mix: Mix::new(rules)? }),
        false => Box::new(Kernel::<3> { instructions, mix: Mix::new(rules)? }),
    })
}

/// `count` rounds from the index `first`.
struct Rounds<'a, 'b, const N: usize> {
    round: &'a mut Round<'b, N>,
    key: SimulationKey,
    first: u64,
    count: u64,
    /// `None` for rounds that only warm the meters up.
    tally: Option<&'a mut Tally>,
}

/// The first round that passes a limit, with the meters' levels before it.
type PastALimit = (u64, [u64; 2]);

impl<const N: usize> ByteJob for Rounds<'_, '_, N> {
    type Output = Result<(), PastALimit>;

    #[inline(always)]
    fn run<I: ByteIsa>(self, isa: I) -> Self::Output {
        let Self { round, key, first, count, mut tally } = self;
        for index in (0..count).map(|played| first.wrapping_add(played)) {
            let levels = round.levels;
            let credits = round.play(isa, &key, index).ok_or((index, levels))?;
            if let Some(tally) = &mut tally {
                tally.record(index, credits as i64);
            }
        }
        Ok(())
    }
}

impl<const N: usize> Kernel<N> {
    #[inline(never)]
    fn run(&self, rounds: Rounds<'_, '_, N>) -> Result<(), PastALimit> {
        self.instructions.run_on_bytes(rounds)
    }
}

impl<const N: usize> BatchKernel for Kernel<N> {
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let picks_at_random = match batch.bot.as_deref() {
            Some("random") => true,
            None | Some("default") => false,
            Some(_) => return play_one_by_one(slot, batch, tally),
        };
        let ((carry, mut warm_up), key) = (batch.lead_in(slot), batch.key);
        let round = &mut Round::new(&self.mix, mix::METERS.map(|id| carry.get(id)), picks_at_random);
        let warmed =
            warm_up.try_for_each(|first| self.run(Rounds { round, key, first, count: 1, tally: None }));
        round.metrics = Default::default();
        let (first, count) = (batch.rounds.start, batch.rounds.end.saturating_sub(batch.rounds.start));
        if let Err((index, levels)) =
            warmed.and_then(|()| self.run(Rounds { round, key, first, count, tally: Some(tally) }))
        {
            // The plain rules word each limit.
            let carry = mix::METERS.into_iter().zip(levels).collect();
            batch.play_round(slot, index, carry, &mut NoEvents)?;
            return Err(Refusal::new(
                "internal",
                format!("the kernel refused round {index}, and the rules do not"),
            ));
        }
        for (name, sum) in slot.info().metrics.iter().zip(&mut tally.metrics) {
            *sum += round.metric(name) as i128;
        }
        Ok(())
    }
}
