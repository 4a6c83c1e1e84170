//! Whole rounds on a kernel.

use oddsmith_core::{Batch, FastStream, Game, Refusal, Tally, play_one_by_one};
use oddsmith_slots::features::FreeGames;
use oddsmith_slots::limits::{MAX_CREDITS, MAX_SPINS};
use oddsmith_slots::{BatchKernel, Outcome, Rules, Slot};

use super::isa::Lanes;
use super::reels::{SWEEP, SweepStops};
use super::{Evaluator, InstructionSet, Isa, Job, SIDE, Spinner, UNSURE, WithEvaluator};
use crate::spin::SpinOutcome;

pub struct Builder<'a> {
    pub rules: &'a Rules,
    pub instructions: InstructionSet,
}

impl WithEvaluator for Builder<'_> {
    type Output = Box<dyn BatchKernel>;

    fn with<E: Evaluator>(self, evaluator: E) -> Option<Box<dyn BatchKernel>> {
        let free = match super::free_plan(self.rules) {
            Some(plan) => Some((Spinner::new(self.rules, plan, &evaluator)?, plan.multiplier)),
            None => None,
        };
        let paid = Spinner::new(self.rules, self.rules.paid_plan(), &evaluator)?;
        Some(Box::new(Simulator {
            instructions: self.instructions,
            evaluator,
            paid,
            free,
            cap: self.rules.max_win,
        }))
    }
}

struct Simulator<E> {
    instructions: InstructionSet,
    evaluator: E,
    paid: Spinner,
    /// With its multiplier.
    free: Option<(Spinner, u64)>,
    cap: Option<u64>,
}

/// The sums of the metrics that the plain rules would report.
#[derive(Default)]
struct Metrics {
    starts: u64,
    spins: u64,
    free_credits: u128,
    capped: u64,
}

impl<E: Evaluator> Simulator<E> {
    #[inline(always)]
    fn glance_at_all<I: Isa, const NARROW: bool>(
        &self,
        isa: I,
        stops: &SweepStops,
        credits: &mut [u64; SWEEP],
    ) {
        for (round, credits) in credits.iter_mut().enumerate() {
            *credits = self.paid.glance::<E, I, NARROW>(
                isa,
                &self.evaluator,
                &std::array::from_fn(|reel| stops[reel][round]),
            );
        }
    }

    /// The credits of a round, from its first spin on. `None` for one that the plain rules must play: they
    /// hold hold-and-spin and the bonuses, which are rare, and the wording of each limit.
    #[inline(always)]
    fn finish<I: Isa>(
        &self,
        isa: I,
        first: SpinOutcome,
        stream: &mut FastStream,
        scratch: &mut [Lanes],
        metrics: &mut Metrics,
    ) -> Option<u64> {
        let cap = self.cap.unwrap_or(u64::MAX);
        let (mut total, mut awarded, mut played) = (first.credits.min(cap), u64::from(first.spins), 0);
        if first.starts > 0 {
            return None;
        }
        while let Some((spinner, multiplier)) = self.free.as_ref().filter(|_| played < awarded && total < cap)
        {
            played += 1;
            let stops = spinner.reels.draw(self.evaluator.reels(), stream);
            let spin = match spinner.glance::<E, I, false>(isa, &self.evaluator, &stops) {
                UNSURE => spinner.play(isa, &self.evaluator, &stops, scratch, &mut ())?.outcome,
                credits => SpinOutcome { credits, spins: 0, starts: 0 },
            };
            if spin.starts > 0 || played == u64::from(MAX_SPINS) {
                return None;
            }
            total = total.saturating_add(spin.credits.saturating_mul(*multiplier)).min(cap);
            awarded += u64::from(spin.spins);
        }
        if total > MAX_CREDITS {
            return None;
        }
        metrics.starts += u64::from(played > 0);
        metrics.spins += played;
        metrics.free_credits += u128::from(total - first.credits.min(cap));
        metrics.capped += u64::from(total == cap);
        Some(total)
    }
}

struct Rounds<'a, E> {
    simulator: &'a Simulator<E>,
    slot: &'a Slot,
    batch: &'a Batch,
    tally: &'a mut Tally,
}

#[cold]
#[inline(never)]
fn play_plainly(slot: &Slot, batch: &Batch, round: u64, tally: &mut Tally) -> Result<(), Refusal> {
    let mut single = batch.clone();
    (single.rounds, single.warm_up) = (round..round + 1, 0);
    play_one_by_one(slot, &single, tally)
}

impl<E: Evaluator> Job for Rounds<'_, E> {
    type Output = Result<Metrics, Refusal>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let Self { simulator, slot, batch, tally } = self;
        let (key, evaluator, settled_below) =
            (batch.key, &simulator.evaluator, simulator.cap.unwrap_or(MAX_CREDITS));
        let (mut scratch, mut metrics) =
            (vec![Lanes::default(); evaluator.scratch().max(1) * SWEEP], Metrics::default());
        let (mut stops, mut credits) = ([[0; SWEEP]; SIDE], [UNSURE; SWEEP]);
        let (mut settled, mut unsettled) = ([0; SWEEP], [0; SWEEP]);
        let (mut streams, mut first_stops, mut played) =
            ([key.round(0); SWEEP], [[0; SIDE]; SWEEP], [None; SWEEP]);
        for first in batch.rounds.clone().step_by(SWEEP) {
            let rounds = (batch.rounds.end - first).min(SWEEP as u64) as usize;
            if E::GLANCES {
                simulator.paid.reels.draw_sweep(&key, first, &mut stops);
                match evaluator.is_narrow() {
                    true => simulator.glance_at_all::<I, true>(isa, &stops, &mut credits),
                    false => simulator.glance_at_all::<I, false>(isa, &stops, &mut credits),
                }
            }
            let mut settled_rounds = 0;
            for (index, &credits) in credits[..rounds].iter().enumerate() {
                (settled[settled_rounds % SWEEP], unsettled[(index - settled_rounds) % SWEEP]) =
                    (index, index);
                settled_rounds += usize::from(credits < settled_below);
            }
            for &index in &settled[..settled_rounds] {
                tally.record(first + index as u64, credits[index % SWEEP] as i64);
            }
            let unsettled = &unsettled[..rounds - settled_rounds];
            for ((&index, stream), stops) in unsettled.iter().zip(&mut streams).zip(&mut first_stops) {
                *stream = key.round(first + index as u64);
                *stops = simulator.paid.reels.draw(evaluator.reels(), stream);
            }
            simulator.paid.play_all(
                isa,
                evaluator,
                &first_stops[..unsettled.len()],
                &mut scratch,
                &mut played,
            );
            for ((&index, stream), played) in unsettled.iter().zip(&mut streams).zip(&played) {
                let credits = match played {
                    Some(played) => simulator.finish(isa, played.outcome, stream, &mut scratch, &mut metrics),
                    None => None,
                };
                match credits {
                    Some(credits) => tally.record(first + index as u64, credits as i64),
                    None => play_plainly(slot, batch, first + index as u64, tally)?,
                }
            }
        }
        Ok(metrics)
    }
}

impl<E: Evaluator> BatchKernel for Simulator<E> {
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        let metrics = self.instructions.run(Rounds { simulator: self, slot, batch, tally })?;
        for (name, sum) in slot.info().metrics.iter().zip(&mut tally.metrics) {
            *sum += match name.as_str() {
                FreeGames::STARTS => metrics.starts.into(),
                FreeGames::SPINS => metrics.spins.into(),
                FreeGames::CREDITS => metrics.free_credits as i128,
                Outcome::CAPPED => metrics.capped.into(),
                _ => 0,
            };
        }
        Ok(())
    }
}
