//! Whole rounds, a sweep at a time. Rounds that win free games wait until there are enough of them for a sweep too.

use oddsmith_core::{Batch, FastStream, Game, Refusal, Tally, play_one_by_one};
use oddsmith_slots::features::FreeGames;
use oddsmith_slots::limits::MAX_CREDITS;
use oddsmith_slots::{BatchKernel, Outcome, Rules, Slot};

use super::InstructionSet;
use super::sweep::{Aligned, SWEEP, Sweep, Sweeper, open_streams};
use crate::spin::SpinOutcome;

/// A round with more free spins than this is left to the plain rules, so that an endless one is soon refused.
const MAX_FREE_SPINS: u64 = 1 << 15;
/// Every round of so many is finished before the next are begun.
const STRETCH: usize = 1 << 16;

struct Simulator {
    instructions: InstructionSet,
    paid: Sweeper,
    /// With its multiplier.
    free: Option<(Sweeper, u64)>,
    cap: u64,
}

/// The kernel for rules whose stops decide every spin.
pub fn kernel(rules: &Rules, instructions: InstructionSet) -> Option<Box<dyn BatchKernel>> {
    if !super::fits(rules) {
        return None;
    }
    let paid = Sweeper::new(rules, rules.paid_plan(), instructions)?;
    let free = match super::free_plan(rules) {
        Some(plan) => Some((Sweeper::new(rules, plan, instructions)?, plan.multiplier)),
        None => None,
    };
    Some(Box::new(Simulator { instructions, paid, free, cap: rules.max_win.unwrap_or(u64::MAX) }))
}

/// A round that its paid spin did not settle.
#[derive(Clone, Copy)]
struct Round {
    index: u64,
    paid_credits: u64,
    credits: u64,
    awarded: u64,
    played: u64,
    /// The plain rules hold hold-and-spin and the bonuses, which are rare, and the wording of each limit.
    needs_plain_rules: bool,
}

/// The sums of the metrics that the plain rules would report.
#[derive(Default)]
struct Metrics {
    starts: u64,
    spins: u64,
    free_credits: u128,
    capped: u64,
}

struct Ledger<'a> {
    slot: &'a Slot,
    batch: &'a Batch,
    tally: &'a mut Tally,
    cap: u64,
    metrics: Metrics,
    /// The rounds that are in free games, and their dice.
    waiting: Vec<Round>,
    streams: Vec<FastStream>,
    /// The first round of the current stretch.
    stretch: u64,
}

impl Round {
    fn is_over(&self, cap: u64) -> bool {
        self.needs_plain_rules | (self.played >= self.awarded.min(MAX_FREE_SPINS)) | (self.credits == cap)
    }
}

impl Ledger<'_> {
    /// Counts the rounds from `first` that their paid spins settle, and lets the others wait.
    #[inline(never)]
    fn count_paid_spins(&mut self, first: u64, streams: &[FastStream], sweep: &Sweep) -> Result<(), Refusal> {
        let (losses, settled_below) = (streams.len() - sweep.eventful().len(), self.cap.min(MAX_CREDITS));
        if losses > 0 {
            // Which round they are put down to matters only if none wins, and then the first is one of them.
            self.tally.record_many(first, 0, losses as u64);
        }
        for (spin, outcome) in sweep.eventful() {
            if outcome.spins | outcome.starts == 0 && outcome.credits < settled_below {
                self.tally.record(first + spin as u64, outcome.credits as i64);
            } else {
                self.go_on(first + spin as u64, streams[spin], outcome)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn go_on(&mut self, index: u64, stream: FastStream, paid: SpinOutcome) -> Result<(), Refusal> {
        let (credits, awarded) = (paid.credits.min(self.cap), paid.spins.into());
        let round = Round {
            index,
            paid_credits: credits,
            credits,
            awarded,
            played: 0,
            needs_plain_rules: paid.starts > 0,
        };
        if round.is_over(self.cap) {
            return self.finish(round);
        }
        self.waiting.push(round);
        self.streams.push(stream);
        Ok(())
    }

    /// Adds a free spin to each of the waiting rounds from `first`.
    fn count_free_spins(&mut self, first: usize, sweep: &Sweep, multiplier: u64) -> Result<(), Refusal> {
        for (spin, outcome) in sweep.eventful() {
            let round = &mut self.waiting[first + spin];
            round.credits =
                round.credits.saturating_add(outcome.credits.saturating_mul(multiplier)).min(self.cap);
            round.awarded += u64::from(outcome.spins);
            round.needs_plain_rules = outcome.starts > 0;
        }
        for position in (first..self.waiting.len()).rev() {
            self.waiting[position].played += 1;
            if self.waiting[position].is_over(self.cap) {
                self.streams.swap_remove(position);
                let round = self.waiting.swap_remove(position);
                self.finish(round)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, round: Round) -> Result<(), Refusal> {
        if round.needs_plain_rules || round.credits > MAX_CREDITS || round.played == MAX_FREE_SPINS {
            return self.play_plainly(round.index);
        }
        self.metrics.starts += u64::from(round.played > 0);
        self.metrics.spins += round.played;
        self.metrics.free_credits += u128::from(round.credits - round.paid_credits);
        self.metrics.capped += u64::from(round.credits == self.cap);
        self.tally.record(round.index, round.credits as i64);
        Ok(())
    }

    #[cold]
    fn play_plainly(&mut self, index: u64) -> Result<(), Refusal> {
        let mut batch = self.batch.clone();
        (batch.rounds, batch.warm_up) = (index..index + 1, 0);
        play_one_by_one(self.slot, &batch, self.tally).or_else(|refusal| {
            // Rounds end out of order, and it is the earliest refusal that is reported.
            batch.rounds = self.stretch..index;
            play_one_by_one(self.slot, &batch, self.tally).and(Err(refusal))
        })
    }

    fn close(self) {
        for (name, sum) in self.slot.info().metrics.iter().zip(&mut self.tally.metrics) {
            *sum += match name.as_str() {
                FreeGames::STARTS => self.metrics.starts.into(),
                FreeGames::SPINS => self.metrics.spins.into(),
                FreeGames::CREDITS => self.metrics.free_credits as i128,
                Outcome::CAPPED => self.metrics.capped.into(),
                _ => 0,
            };
        }
    }
}

impl BatchKernel for Simulator {
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let (metrics, waiting, streams) = Default::default();
        let mut ledger = Ledger { slot, batch, tally, cap: self.cap, metrics, waiting, streams, stretch: 0 };
        let (mut paid, mut streams) = (self.paid.start(), Aligned([batch.key.round(0); SWEEP]));
        let mut free = self.free.as_ref().map(|(sweeper, multiplier)| (sweeper.start(), *multiplier));
        for stretch in batch.rounds.clone().step_by(STRETCH) {
            let end = batch.rounds.end.min(stretch.saturating_add(STRETCH as u64));
            ledger.stretch = stretch;
            for first in (stretch..end).step_by(SWEEP) {
                let streams = &mut streams.0[..SWEEP.min((end - first) as usize)];
                open_streams(self.instructions, batch.key, first, streams);
                let sweep = paid.play(streams);
                ledger.count_paid_spins(first, streams, sweep)?;
                let enough = if end - first > SWEEP as u64 { SWEEP } else { 1 };
                while let Some((free, multiplier)) = free.as_mut().filter(|_| ledger.waiting.len() >= enough)
                {
                    let first = ledger.waiting.len().saturating_sub(SWEEP);
                    let sweep = free.play(&mut ledger.streams[first..]);
                    ledger.count_free_spins(first, sweep, *multiplier)?;
                }
            }
        }
        ledger.close();
        Ok(())
    }
}
