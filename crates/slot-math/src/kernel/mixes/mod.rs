//! Whole rounds with any mix of the built-in features, on a grid up to 8x8.
//!
//! A screen is one vector with a byte a cell, so a symbol is found, swapped or placed everywhere in one step. Each
//! feature's rule is said a second time here, without its events: a change to one in `oddsmith-slots` belongs here too.

mod bonuses;
mod draws;
mod judge;
mod landing;
mod mix;
mod round;
mod spin;

use oddsmith_core::{Batch, Game, NoEvents, Refusal, Tally, play_one_by_one};
use oddsmith_slots::{BatchKernel, Rules, Slot, SymbolId};

use self::mix::Mix;
use self::round::Round;
use super::{InstructionSet, Isa, Job, SIDE};

/// How many of `cells` a reel has.
#[inline(always)]
fn count_on(reel: usize, cells: u64) -> usize {
    ((cells >> (reel * SIDE)) as u8).count_ones() as usize
}

/// The cells of `screen` that show any of `symbols`.
#[inline(always)]
fn cells_of_any<I: Isa>(isa: I, screen: I::Vector, symbols: &[SymbolId]) -> u64 {
    let mut cells = 0;
    for &symbol in symbols {
        cells |= isa.equal8(screen, symbol);
    }
    cells
}

/// The symbols that pass `test`.
fn symbols_where(rules: &Rules, test: impl Fn(SymbolId) -> bool) -> Vec<SymbolId> {
    rules.symbol_ids().map(|(id, _)| id).filter(|&id| test(id)).collect()
}

struct Kernel {
    instructions: InstructionSet,
    mix: Mix,
}

/// `None` if the game is too large for this kernel, or has a feature of a studio's own.
pub fn kernel(rules: &Rules, instructions: InstructionSet) -> Option<Box<dyn BatchKernel>> {
    Some(Box::new(Kernel { instructions, mix: Mix::new(rules)? }))
}

struct Rounds<'a, 'b, W> {
    round: &'a mut Round<'b>,
    /// The indices of the rounds that are played first, and not counted.
    warm_up: W,
    batch: &'a Batch,
    tally: &'a mut Tally,
}

impl<W: Iterator<Item = u64>> Job for Rounds<'_, '_, W> {
    /// The first round that passes a limit, with the meters' levels before it.
    type Output = Result<(), (u64, [u64; 2])>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let Self { round, warm_up, batch, tally } = self;
        let counted = batch.rounds.clone().map(|index| (index, true));
        for (index, counts) in warm_up.map(|index| (index, false)).chain(counted) {
            let levels = round.levels;
            let credits = round.play(isa, &batch.key, index).ok_or((index, levels))?;
            match counts {
                true => tally.record(index, credits as i64),
                false => round.metrics = Default::default(),
            }
        }
        Ok(())
    }
}

impl BatchKernel for Kernel {
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let picks_at_random = match batch.bot.as_deref() {
            Some("random") => true,
            None | Some("default") => false,
            Some(_) => return play_one_by_one(slot, batch, tally),
        };
        let (carry, warm_up) = batch.lead_in(slot);
        let mut round = Round::new(&self.mix, mix::METERS.map(|id| carry.get(id)), picks_at_random);
        if let Err((index, levels)) =
            self.instructions.run(Rounds { round: &mut round, warm_up, batch, tally })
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
