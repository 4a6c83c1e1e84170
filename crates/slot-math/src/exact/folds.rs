//! Lines and ways as folds over the reels, whose state is only the runs that can still pay.

use oddsmith_slots::Rules;
use oddsmith_slots::mechanics::Lines;

use super::windows::Window;
use crate::line_automaton::{LineAutomaton, Numbering};
use crate::way_terms::{SymbolWays, continues};

/// A mechanic read from left to right. A run is a number that only the fold understands.
pub trait Fold: Sync {
    /// The runs before the first reel.
    fn start(&self) -> Vec<u64>;
    /// Appends the runs that go on after a reel shows its `window`th window, and gives the credits that are now
    /// certain. Credits add up modulo 2^64. No run goes on after the last reel.
    fn step(&self, reel: usize, window: usize, runs: &[u64], going_on: &mut Vec<u64>) -> u64;
}

/// A run is a line's index above the state of its automaton.
pub struct LineFold {
    symbols: usize,
    /// `(credits made certain, next state)` by reel, then by state and symbol. In state 0 nothing more can be won.
    steps: Vec<Vec<(u64, u32)>>,
    first_state: u32,
    /// The symbol by reel, window and line.
    shown: Vec<Vec<Vec<u8>>>,
    lines: usize,
}

impl LineFold {
    /// Banks each pay on the first reel that makes it certain. Lines whose wins are settled then all share one state,
    /// whatever they won, which is what lets prefixes merge.
    pub fn new(rules: &Rules, lines: &Lines, automaton: &LineAutomaton, reels: &[Vec<Window>]) -> Self {
        let symbols = automaton.symbols;
        // For each state of the next reel: the least that it will pay, and its merged state.
        let mut later: Vec<(u64, u32)> =
            (0..automaton.ends.len()).map(|end| (automaton.credits(end), 0)).collect();
        let mut steps = Vec::new();
        for (reel, (step, present)) in
            automaton.steps.iter().zip(crate::spin::symbols_by_reel(rules)).enumerate().rev()
        {
            let mut rows = Numbering::new();
            rows.number(vec![(0, 0); symbols]);
            let merge = |row: &[u32]| {
                let futures = || {
                    (0..)
                        .zip(row)
                        .map(|(symbol, &state)| present.contains(symbol).then(|| later[state as usize]))
                };
                let least = if reel == 0 {
                    0
                } else {
                    futures().flatten().map(|(credits, _)| credits).min().unwrap_or(0)
                };
                (
                    least,
                    rows.number(
                        futures()
                            .map(|future| future.map_or((0, 0), |(credits, state)| (credits - least, state)))
                            .collect(),
                    ),
                )
            };
            later = step.chunks(symbols).map(merge).collect();
            steps.insert(0, rows.values.concat());
        }
        let on_lines = |reel: usize, window: &Window| {
            lines.paylines.iter().map(|rows| window.shown[usize::from(rows[reel])]).collect()
        };
        let shown = reels
            .iter()
            .enumerate()
            .map(|(reel, windows)| windows.iter().map(|window| on_lines(reel, window)).collect());
        Self { symbols, steps, first_state: later[0].1, shown: shown.collect(), lines: lines.paylines.len() }
    }
}

impl Fold for LineFold {
    fn start(&self) -> Vec<u64> {
        (0..self.lines as u64).map(|line| line << 32 | u64::from(self.first_state)).collect()
    }

    #[inline]
    fn step(&self, reel: usize, window: usize, runs: &[u64], going_on: &mut Vec<u64>) -> u64 {
        let (steps, shown) = (&self.steps[reel], &self.shown[reel][window]);
        let mut certain = 0u64;
        for &run in runs {
            let line = run >> 32;
            let (credits, state) =
                steps[run as u32 as usize * self.symbols + usize::from(shown[line as usize])];
            certain = certain.wrapping_add(credits);
            if state != 0 {
                going_on.push(line << 32 | u64::from(state));
            }
        }
        certain
    }
}

/// A term takes two numbers: its index, and its product so far.
pub struct WayFold {
    /// By term and the length of its run.
    factors: Vec<Vec<u64>>,
    /// By reel, window and term: the reel's weight, or `None` if it ends the symbol's run.
    weights: Vec<Vec<Vec<Option<u64>>>>,
}

impl WayFold {
    pub fn new(rules: &Rules, reels: &[Vec<Window>]) -> Self {
        let symbols = SymbolWays::all(rules);
        let terms = || symbols.iter().flat_map(|ways| ways.terms.iter().map(move |term| (ways, term)));
        let weigh = |reel: usize, window: &Window| {
            let of_term = |(ways, term): (&SymbolWays, &crate::way_terms::Term)| {
                let runs_on = window.shown.iter().any(|&shown| continues(rules, ways.symbol, reel, shown));
                runs_on.then(|| {
                    window.shown.iter().map(|&shown| u64::from(term.weights[reel][usize::from(shown)])).sum()
                })
            };
            terms().map(of_term).collect()
        };
        Self {
            factors: terms()
                .map(|(ways, term)| (0..=reels.len()).map(|run| ways.factor(term, run)).collect())
                .collect(),
            weights: reels
                .iter()
                .enumerate()
                .map(|(reel, windows)| windows.iter().map(|window| weigh(reel, window)).collect())
                .collect(),
        }
    }
}

impl Fold for WayFold {
    fn start(&self) -> Vec<u64> {
        (0..self.factors.len() as u64).flat_map(|term| [term, 1]).collect()
    }

    #[inline]
    fn step(&self, reel: usize, window: usize, runs: &[u64], going_on: &mut Vec<u64>) -> u64 {
        let (weights, is_last) = (&self.weights[reel][window], reel + 1 == self.weights.len());
        let mut certain = 0u64;
        for &[term, product] in runs.as_chunks().0 {
            let factors = &self.factors[term as usize];
            match weights[term as usize] {
                None => certain = certain.wrapping_add(product.wrapping_mul(factors[reel])),
                Some(weight) if is_last => {
                    certain =
                        certain.wrapping_add(product.wrapping_mul(weight).wrapping_mul(factors[reel + 1]))
                }
                Some(0) => {}
                Some(weight) => going_on.extend([term, product.wrapping_mul(weight)]),
            }
        }
        certain
    }
}
