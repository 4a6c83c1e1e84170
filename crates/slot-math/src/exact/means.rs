//! The means of one spin. Reels are independent and means add up, so with no cascades they need no enumeration.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{Mechanic, Rules, SpinPlan, SymbolId};

use super::AnalysisError;
use super::table::{Weights, total_weight};
use crate::line_automaton::LineAutomaton;
use crate::prize::{Prize, PrizeIndex};
use crate::spin::{CountedSymbol, SpinOutcome};
use crate::way_terms::{SymbolWays, continues};

/// A prize's wins and credits in an average spin.
#[derive(Debug, Clone, Copy, Default)]
pub struct PrizeMean {
    pub hits: f64,
    pub credits: f64,
}

#[derive(Debug, Clone)]
pub struct SpinMeans {
    /// The weight of all stop combinations.
    pub total: u128,
    /// The weighted sums of credits and of free spins awarded.
    credits: BigInt,
    spins: BigInt,
    pub award_chance: f64,
    /// The chance that hold-and-spin starts, by its coins.
    pub held: BTreeMap<u8, f64>,
    /// By prize id.
    pub prizes: Vec<PrizeMean>,
    /// What the mechanic pays on the screens after the first.
    pub cascade_credits: f64,
}

/// A reel's distinct windows.
pub struct Window {
    pub column: Vec<SymbolId>,
    /// With its wild expanded.
    pub shown: Vec<SymbolId>,
    pub weight: u128,
}

pub fn windows(rules: &Rules, plan: SpinPlan) -> Vec<Vec<Window>> {
    let of_reel = |(strip, &rows): (&oddsmith_slots::Strip, &u8)| {
        let mut weights = BTreeMap::new();
        strip
            .windows(rows)
            .for_each(|(column, weight)| *weights.entry(column).or_insert(0) += u128::from(weight));
        let window = |(column, weight): (Vec<SymbolId>, u128)| {
            let mut shown = column.clone();
            rules.expand(&mut shown);
            Window { column, shown, weight }
        };
        weights.into_iter().map(window).collect()
    };
    rules.reel_sets[plan.reel_set].strips.iter().zip(&rules.rows).map(of_reel).collect()
}

/// The weight of each state that `step` can reach from `start` over all the reels.
fn spread<S: Ord + Copy>(
    reels: &[Vec<Window>],
    start: S,
    step: impl Fn(S, &Window) -> S,
) -> BTreeMap<S, u128> {
    reels.iter().fold(BTreeMap::from([(start, 1)]), |states, windows| {
        let mut next = BTreeMap::new();
        for (&state, weight) in &states {
            windows
                .iter()
                .for_each(|window| *next.entry(step(state, window)).or_insert(0) += weight * window.weight);
        }
        next
    })
}

fn copies(reels: &[Vec<Window>], symbol: SymbolId) -> BTreeMap<u32, u128> {
    spread(reels, 0, |count, window| {
        count + window.column.iter().filter(|&&shown| shown == symbol).count() as u32
    })
}

/// The spins that a first screen awards on average. Cascades can only add to it.
pub fn first_screen_awards(rules: &Rules, plan: SpinPlan) -> Option<BigRational> {
    let mut means = SpinMeans::empty(rules, total_weight(rules, plan).ok()?);
    means.add_counted(rules, plan, &windows(rules, plan));
    Some(means.spins())
}

impl SpinMeans {
    fn empty(rules: &Rules, total: u128) -> Self {
        Self {
            total,
            credits: BigInt::ZERO,
            spins: BigInt::ZERO,
            award_chance: 0.0,
            held: BTreeMap::new(),
            prizes: vec![PrizeMean::default(); PrizeIndex::new(rules).len()],
            cascade_credits: 0.0,
        }
    }

    /// From a scan's outcomes. The caller fills in the prizes.
    pub fn of_outcomes(rules: &Rules, total: u128, weights: &Weights) -> Self {
        let mut means = Self::empty(rules, total);
        for (&outcome, &weight) in weights.iter().collect::<BTreeMap<_, _>>() {
            means.add_outcome(outcome, weight);
        }
        means
    }

    /// For a game with one screen a spin. `None` if its mechanic has no such route.
    pub fn without_enumeration(rules: &Rules, plan: SpinPlan) -> Result<Option<Self>, AnalysisError> {
        let automaton = match &rules.mechanic {
            Mechanic::Lines(lines) => LineAutomaton::new(rules, lines),
            _ => None,
        };
        Self::with_automaton(rules, plan, automaton.as_ref())
    }

    pub fn with_automaton(
        rules: &Rules,
        plan: SpinPlan,
        automaton: Option<&LineAutomaton>,
    ) -> Result<Option<Self>, AnalysisError> {
        let mut means = Self::empty(rules, total_weight(rules, plan)?);
        let reels = windows(rules, plan);
        match (&rules.mechanic, automaton) {
            (Mechanic::Lines(lines), Some(automaton)) => means.add_lines(rules, lines, automaton, &reels),
            (Mechanic::Ways, _) => {
                SymbolWays::all(rules).iter().for_each(|ways| means.add_ways(rules, ways, &reels))
            }
            (Mechanic::Count, _) => {
                rules.symbol_ids().for_each(|(id, _)| means.add_count_pays(rules, id, &reels))
            }
            _ => return Ok(None),
        }
        means.add_counted(rules, plan, &reels);
        Ok(Some(means))
    }

    pub fn credits(&self) -> BigRational {
        BigRational::new(self.credits.clone(), self.total.into())
    }

    pub fn spins(&self) -> BigRational {
        BigRational::new(self.spins.clone(), self.total.into())
    }

    fn chance(&self, weight: u128) -> f64 {
        weight as f64 / self.total as f64
    }

    fn add_outcome(&mut self, outcome: SpinOutcome, weight: u128) {
        self.credits += BigInt::from(weight) * outcome.credits;
        self.spins += BigInt::from(weight) * outcome.spins;
        let chance = self.chance(weight);
        self.award_chance += if outcome.spins > 0 { chance } else { 0.0 };
        if outcome.held > 0 && weight > 0 {
            *self.held.entry(outcome.held).or_insert(0.0) += chance;
        }
    }

    /// Adds a prize that is won with `hits` of the weight, and whose weighted credits are `credits`.
    fn add_prize(&mut self, id: u32, hits: f64, credits: BigInt) {
        let mean = &mut self.prizes[id as usize];
        mean.hits += hits / self.total as f64;
        mean.credits +=
            num_traits::ToPrimitive::to_f64(&credits).unwrap_or(f64::INFINITY) / self.total as f64;
        self.credits += credits;
    }

    fn add_counted(&mut self, rules: &Rules, plan: SpinPlan, reels: &[Vec<Window>]) {
        let index = PrizeIndex::new(rules);
        for counted in CountedSymbol::all(rules, plan) {
            for (count, weight) in copies(reels, counted.symbol) {
                let outcome = counted.outcome(count);
                self.add_outcome(SpinOutcome { credits: 0, ..outcome }, weight);
                if outcome.credits > 0 {
                    self.add_prize(
                        index.id(Prize::Scatter(counted.symbol, count)),
                        weight as f64,
                        BigInt::from(weight) * outcome.credits,
                    );
                }
            }
        }
    }

    fn add_lines(&mut self, rules: &Rules, lines: &Lines, automaton: &LineAutomaton, reels: &[Vec<Window>]) {
        let weights_in_row = |windows: &[Window], row: u8| {
            let mut weights = vec![0u128; automaton.symbols];
            windows
                .iter()
                .for_each(|window| weights[usize::from(window.shown[usize::from(row)])] += window.weight);
            weights
        };
        let by_row: Vec<Vec<_>> = reels
            .iter()
            .zip(&rules.rows)
            .map(|(windows, &rows)| (0..rows).map(|row| weights_in_row(windows, row)).collect())
            .collect();
        // Lines differ only if stops are weighted or wilds expand.
        let mut alike: BTreeMap<Vec<&Vec<u128>>, u64> = BTreeMap::new();
        for line in &lines.paylines {
            *alike
                .entry(by_row.iter().zip(line).map(|(rows, &row)| &rows[usize::from(row)]).collect())
                .or_default() += 1;
        }
        let mut ends = vec![BigUint::ZERO; automaton.ends.len()];
        for (symbol_weights, count) in alike {
            let mut states = vec![1u128];
            for (reel, (step, weights)) in automaton.steps.iter().zip(symbol_weights).enumerate() {
                let size =
                    automaton.steps.get(reel + 1).map_or(ends.len(), |next| next.len() / automaton.symbols);
                let mut next = vec![0; size];
                for (row, state_weight) in step.chunks(automaton.symbols).zip(&states) {
                    row.iter()
                        .zip(weights)
                        .for_each(|(&state, weight)| next[state as usize] += state_weight * weight);
                }
                states = next;
            }
            ends.iter_mut().zip(states).for_each(|(end, weight)| *end += BigUint::from(weight) * count);
        }
        let index = PrizeIndex::new(rules);
        for (wins, weight) in automaton.ends.iter().zip(ends) {
            let hits = num_traits::ToPrimitive::to_f64(&weight).unwrap_or(0.0);
            wins.iter().flatten().for_each(|win| {
                self.add_prize(index.of_line_win(win), hits, (&weight * win.credits()).into())
            });
        }
    }

    fn add_ways(&mut self, rules: &Rules, ways: &SymbolWays, reels: &[Vec<Window>]) {
        let weight_where = |reel: usize, test: &dyn Fn(&Window) -> bool| -> u128 {
            reels[reel].iter().filter(|window| test(window)).map(|window| window.weight).sum()
        };
        let runs_on = |reel: usize, window: &Window| {
            window.shown.iter().any(|&shown| continues(rules, ways.symbol, reel, shown))
        };
        let mut products: Vec<BigInt> = ways.terms.iter().map(|term| term.coefficient.into()).collect();
        let (mut running, mut running_without_copy) = (1, 1);
        for (reel, windows) in reels.iter().enumerate() {
            for (product, term) in products.iter_mut().zip(&ways.terms) {
                let of_cells = |window: &Window| {
                    window
                        .shown
                        .iter()
                        .map(|&shown| u128::from(term.weights[reel][usize::from(shown)]))
                        .sum::<u128>()
                };
                *product *= windows.iter().map(|window| of_cells(window) * window.weight).sum::<u128>();
            }
            running *= weight_where(reel, &|window| runs_on(reel, window));
            running_without_copy *=
                weight_where(reel, &|window| runs_on(reel, window) && !window.shown.contains(&ways.symbol));
            let run = reel + 1;
            if ways.pays[run] > 0 {
                let stopping: u128 = (run..reels.len())
                    .map(|later| weight_where(later, &|window| later > run || !runs_on(later, window)))
                    .product();
                let counting = products.iter().zip(&ways.terms).filter(|(_, term)| run >= term.least_run);
                let credits =
                    counting.map(|(product, _)| product).sum::<BigInt>() * stopping * ways.pays[run];
                let id = PrizeIndex::new(rules).id(Prize::Symbol(ways.symbol, run as u32));
                self.add_prize(id, ((running - running_without_copy) * stopping) as f64, credits);
            }
        }
    }

    fn add_count_pays(&mut self, rules: &Rules, symbol: SymbolId, reels: &[Vec<Window>]) {
        let (pays, is_wild) = (&rules.symbol(symbol).pays, rules.is_wild(symbol));
        if pays.is_empty() {
            return;
        }
        let counts =
            |&&shown: &&SymbolId| if is_wild { shown == symbol } else { rules.counts_as(shown, symbol) };
        let states = spread(reels, (0, 1, false), |state, window| {
            window.shown.iter().filter(counts).fold(state, |(count, multiplier, has_copy), &shown| {
                (
                    count + 1,
                    rules.wild_multipliers.combine(multiplier, rules.multiplier_of(shown)),
                    has_copy || !rules.is_wild(shown),
                )
            })
        });
        for ((count, multiplier, has_copy), weight) in
            states.into_iter().filter(|((count, ..), _)| pays.get(*count) > 0)
        {
            let credits = BigInt::from(weight) * pays.get(count) * if has_copy { multiplier } else { 1 };
            self.add_prize(PrizeIndex::new(rules).id(Prize::Symbol(symbol, count)), weight as f64, credits);
        }
    }
}
