//! Lines and ways with cascades: an evaluator plays out the spins that got through the sieve.

use oddsmith_slots::{Rules, SpinPlan};

use super::sieve::{Matches, Sieve};
use super::windows::Windows;
use super::{ENDLESS, Player, Sweep, SweepKernel};
use crate::kernel::screens::SIDE_BY_SIDE;
use crate::kernel::{
    Evaluator, InstructionSet, Isa, Job, Lanes, SIDE, Spinner, WithEvaluator, choose_columns,
};

struct Cascading<E> {
    sieve: Sieve,
    first_places: [u32; SIDE],
    evaluator: E,
    spinner: Spinner,
}

struct Builder<'a> {
    rules: &'a Rules,
    plan: SpinPlan,
    first_places: [u32; SIDE],
    sieve: Sieve,
}

impl WithEvaluator for Builder<'_> {
    type Output = Box<dyn SweepKernel>;

    fn with<E: Evaluator>(self, evaluator: E) -> Option<Self::Output> {
        let spinner = Spinner::new(self.rules, self.plan, &evaluator)?;
        Some(Box::new(Cascading { sieve: self.sieve, first_places: self.first_places, evaluator, spinner }))
    }
}

pub fn kernel(
    rules: &Rules,
    plan: SpinPlan,
    windows: &Windows,
    sieve: Sieve,
) -> Option<Box<dyn SweepKernel>> {
    choose_columns(rules, Builder { rules, plan, first_places: windows.first, sieve })
}

struct Playing<'a, E>(&'a Cascading<E>, &'a mut Sweep, &'a mut Matches, &'a mut [Lanes]);

impl<E: Evaluator> Job for Playing<'_, E> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self(kernel, sweep, matches, scratch) = self;
        match kernel.sieve.reels {
            ..=5 => kernel.sieve.sift::<I, 5>(isa, sweep, matches),
            _ => kernel.sieve.sift::<I, SIDE>(isa, sweep, matches),
        }
        let (mut stops, mut played) = ([[0; SIDE]; SIDE_BY_SIDE], [None; SIDE_BY_SIDE]);
        for spins in sweep.eventful[..sweep.eventful_count].chunks(SIDE_BY_SIDE) {
            for (stops, &spin) in stops.iter_mut().zip(spins) {
                for (reel, stop) in stops.iter_mut().enumerate().take(kernel.evaluator.reels()) {
                    *stop = sweep.places.get(reel, spin as usize) - kernel.first_places[reel];
                }
            }
            kernel.spinner.play_all(isa, &kernel.evaluator, &stops[..spins.len()], scratch, &mut played);
            for (&spin, played) in spins.iter().zip(&played) {
                sweep.outcomes[spin as usize] = played.map_or(ENDLESS, |played| played.outcome);
            }
        }
    }
}

impl<E: Evaluator> SweepKernel for Cascading<E> {
    fn player(&self, instructions: InstructionSet) -> Player<'_> {
        let mut matches = Matches::new();
        let mut scratch = vec![Lanes::default(); self.evaluator.scratch().max(1) * SIDE_BY_SIDE];
        Box::new(move |sweep| instructions.run(Playing(self, sweep, &mut matches, &mut scratch)))
    }
}
