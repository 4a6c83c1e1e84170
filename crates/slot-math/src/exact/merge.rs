//! A spin's outcomes without visiting every stop combination: reel by reel, prefixes with the same future are merged.

use std::collections::BTreeSet;
use std::sync::Mutex;

use foldhash::HashMap;
use oddsmith_slots::{Mechanic, Rules, SpinPlan};
use rayon::prelude::*;

use super::folds::{Fold, LineFold, WayFold};
use super::means::SpinMeans;
use super::table::{SpinTable, Weights, total_weight};
use super::windows::{Window, windows};
use super::{AnalysisError, Effort};
use crate::line_automaton::LineAutomaton;
use crate::spin::{CountedSymbol, MAX_COUNTED, SpinOutcome, counted_outcome, packed_counts};

/// Reels are added to all prefixes at once while that takes no more steps than this. Then the work is split.
const MAX_JOINT_STEPS: usize = 1 << 20;
/// Within a share of the work, prefixes are carried on to the end whenever there are this many numbers in them.
const MAX_LAYER_WORDS: usize = 1 << 21;
const SHARES: usize = 256;
/// Work is counted in runs carried across a window. Merging a prefix costs as much as several.
const WORK_PER_MERGE: usize = 12;
const WORK_PER_SECOND: f64 = 1.5e8;

/// Each prefix is its certain credits, its packed counts, and then its fold's runs.
type Layer = HashMap<Box<[u64]>, u128>;
/// The weight of each `(credits, packed counts)`.
type Ends = HashMap<(u64, u64), u128>;

struct Merger<'a, F> {
    fold: F,
    /// `(packed counts, weight)` by reel and window.
    reels: &'a [Vec<(u64, u128)>],
}

/// What is left of a budget of work.
struct Budget(usize);

impl<F: Fold> Merger<'_, F> {
    /// Adds `reel` to one prefix, and gives the growth of `next` in numbers.
    #[inline]
    fn extend(
        &self,
        reel: usize,
        prefix: &[u64],
        weight: u128,
        key: &mut Vec<u64>,
        next: &mut Layer,
    ) -> usize {
        let mut growth = 0;
        for (window, &(counts, window_weight)) in self.reels[reel].iter().enumerate() {
            key.clear();
            key.extend([0, prefix[1] + counts]);
            key[0] = prefix[0].wrapping_add(self.fold.step(reel, window, &prefix[2..], key));
            match next.get_mut(key.as_slice()) {
                Some(merged) => *merged += weight * window_weight,
                None => {
                    growth += key.len() + 6;
                    next.insert(key.as_slice().into(), weight * window_weight);
                }
            }
        }
        growth
    }

    /// Carries `prefixes` from `reel` to the end. `None` once the budget is spent.
    fn finish(
        &self,
        reel: usize,
        prefixes: &[(Box<[u64]>, u128)],
        ends: &mut Ends,
        budget: &mut Budget,
    ) -> Option<()> {
        let (mut next, mut words, mut key) = (Layer::default(), 0, Vec::new());
        for (prefix, weight) in prefixes {
            budget.0 = budget.0.checked_sub(self.reels[reel].len() * (prefix.len() + WORK_PER_MERGE))?;
            if reel + 1 == self.reels.len() {
                for (window, &(counts, window_weight)) in self.reels[reel].iter().enumerate() {
                    let credits =
                        prefix[0].wrapping_add(self.fold.step(reel, window, &prefix[2..], &mut key));
                    *ends.entry((credits, prefix[1] + counts)).or_insert(0) += weight * window_weight;
                }
                continue;
            }
            words += self.extend(reel, prefix, *weight, &mut key, &mut next);
            if words > MAX_LAYER_WORDS {
                self.finish(reel + 1, &sorted(std::mem::take(&mut next)), ends, budget)?;
                words = 0;
            }
        }
        if next.is_empty() { Some(()) } else { self.finish(reel + 1, &sorted(next), ends, budget) }
    }

    fn ends(&self, what: &str, effort: Effort<'_>) -> Result<Ends, AnalysisError> {
        let mut prefixes = vec![([0, 0].into_iter().chain(self.fold.start()).collect::<Box<[u64]>>(), 1)];
        let mut reel = 0;
        let words =
            |prefixes: &[(Box<[u64]>, u128)]| prefixes.iter().map(|(prefix, _)| prefix.len()).sum::<usize>();
        while reel + 1 < self.reels.len()
            && prefixes.len().max(words(&prefixes) / 16) * self.reels[reel].len() <= MAX_JOINT_STEPS
        {
            let (mut next, mut key) = (Layer::default(), Vec::new());
            prefixes
                .iter()
                .for_each(|(prefix, weight)| _ = self.extend(reel, prefix, *weight, &mut key, &mut next));
            (prefixes, reel) = (sorted(next), reel + 1);
        }
        let shares = SHARES.min(prefixes.len());
        // These are solved first, to estimate the rest.
        let probes = BTreeSet::from([shares / 8, shares / 2, shares * 7 / 8]);
        let all = Mutex::new(Ends::default());
        let solve = |share: usize, budget: &mut Budget| {
            let mut ends = Ends::default();
            self.finish(
                reel,
                &prefixes[prefixes.len() * share / shares..prefixes.len() * (share + 1) / shares],
                &mut ends,
                budget,
            )?;
            let mut all = all.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            ends.into_iter().for_each(|(end, weight)| *all.entry(end).or_insert(0) += weight);
            Some(())
        };
        let allowed = (effort.seconds * WORK_PER_SECOND * probes.len() as f64 / shares as f64) as usize;
        let mut budget = Budget(allowed);
        probes.iter().try_for_each(|&share| solve(share, &mut budget)).ok_or_else(|| {
            AnalysisError::OutOfReach(format!(
                "{what} would take more than {} CPU-seconds, even with equal prefixes merged",
                effort.seconds
            ))
        })?;
        let seconds = (allowed - budget.0) as f64 * shares as f64 / probes.len() as f64 / WORK_PER_SECOND;
        effort.progress.begin(what, (shares - probes.len()) as u64, seconds);
        (0..shares).into_par_iter().filter(|share| !probes.contains(share)).for_each(|share| {
            solve(share, &mut Budget(usize::MAX));
            effort.progress.step();
        });
        Ok(all.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }
}

/// Prefixes with like runs become neighbours, so that they still merge after the work is split.
fn sorted(layer: Layer) -> Vec<(Box<[u64]>, u128)> {
    let mut prefixes: Vec<_> = layer.into_iter().collect();
    prefixes.sort_unstable_by(|(a, _), (b, _)| (&a[2..], &a[..2]).cmp(&(&b[2..], &b[..2])));
    prefixes
}

/// The table of a spin with one screen. `None` if its mechanic does not fold.
pub fn table(rules: &Rules, plan: SpinPlan, effort: Effort<'_>) -> Result<Option<SpinTable>, AnalysisError> {
    let counted = CountedSymbol::all(rules, plan);
    let automaton = match &rules.mechanic {
        Mechanic::Lines(lines) if counted.len() <= MAX_COUNTED => LineAutomaton::new(rules, lines),
        Mechanic::Ways if counted.len() <= MAX_COUNTED => None,
        _ => return Ok(None),
    };
    let windows = windows(rules, plan)?;
    let total = total_weight(windows.iter().map(|windows| windows.iter().map(|window| window.weight).sum()))?;
    let Some(means) = SpinMeans::with_automaton(rules, plan, &windows, automaton.as_ref()) else {
        return Ok(None);
    };
    let describe = |window: &Window| (packed_counts(&counted, &window.column), window.weight);
    let reels: Vec<Vec<_>> = windows.iter().map(|windows| windows.iter().map(describe).collect()).collect();
    let what = super::scan::describe(rules, plan);
    let ends = match (&rules.mechanic, &automaton) {
        (Mechanic::Lines(lines), Some(automaton)) => {
            Merger { fold: LineFold::new(rules, lines, automaton, &windows), reels: &reels }
                .ends(&what, effort)?
        }
        _ => Merger { fold: WayFold::new(rules, &windows), reels: &reels }.ends(&what, effort)?,
    };
    let mut weights = Weights::default();
    for ((credits, counts), weight) in ends {
        let brings = counted_outcome(&counted, counts);
        let outcome = SpinOutcome { credits: credits + brings.credits, ..brings };
        *weights.entry(outcome).or_insert(0) += weight;
    }
    SpinTable::new(&weights, total, means).map(Some)
}
