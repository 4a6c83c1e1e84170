//! The means of ways on a screen that may get random wilds.
//!
//! Every choice of cells is equally likely, so the reels are tied only by two totals: the cells that are open to a wild,
//! and the wilds placed. A sum over screens and choices that is kept apart by those totals is a product over the reels.

use num_integer::binomial;
use oddsmith_slots::features::{RandomWilds, SymbolSwap};
use oddsmith_slots::limits::MAX_ROWS;
use oddsmith_slots::{Mechanic, Rules, SpinPlan, SymbolId};

use super::AnalysisError;
use super::budget::{Budget, no_model};
use super::means::{PrizeMean, SpinMeans};
use super::windows::{Window, windows, with_symbol_on_every_reel};
use crate::prize::{Prize, PrizeIndex};
use crate::spin::CountedSymbol;
use crate::way_terms::{SymbolWays, continues};

/// A sum over what some reels show and each choice of their cells, as `[open cells][wilds placed]`.
#[derive(Clone)]
struct Sums(Vec<Vec<f64>>);

impl Sums {
    fn zero(open: usize, most: usize) -> Self {
        Self((0..=open).map(|open| vec![0.0; open.min(most) + 1]).collect())
    }

    fn of_no_reels() -> Self {
        Self(vec![vec![1.0]])
    }

    fn times(&self, other: &Self, most: usize) -> Self {
        let mut product = Self::zero(self.0.len() + other.0.len() - 2, most);
        for (open, row) in self.0.iter().enumerate() {
            for (placed, sum) in row.iter().enumerate().filter(|&(_, &sum)| sum != 0.0) {
                for (into, more) in product.0[open..].iter_mut().zip(&other.0) {
                    into[placed..].iter_mut().zip(more).for_each(|(into, more)| *into += sum * more);
                }
            }
        }
        product
    }

    fn dot(&self, other: &Self) -> f64 {
        let rows = self.0.iter().zip(&other.0);
        rows.flat_map(|(row, other)| row.iter().zip(other).map(|(a, b)| a * b)).sum()
    }
}

/// A window, split into the cells that a wild may cover and the rest.
struct Column {
    chance: f64,
    open: Vec<SymbolId>,
    fixed: Vec<SymbolId>,
}

struct Screens<'a> {
    rules: &'a Rules,
    wild: SymbolId,
    /// The most wilds that a spin gets.
    most: usize,
    reels: Vec<Vec<Column>>,
    /// `[n][k]`, and 0 for `k` above `n`.
    choose: [[f64; MAX_ROWS + 1]; MAX_ROWS + 1],
    /// The chance of any one choice of cells.
    choice_chance: Sums,
}

fn choice_chance(wilds: &RandomWilds, cells: usize, most: usize) -> Sums {
    let (mut chances, happens) = (Sums::zero(cells, most), wilds.chance.0 as f64 / wilds.chance.1 as f64);
    for (open, row) in chances.0.iter_mut().enumerate() {
        row[0] = 1.0 - happens;
        for (&count, weight) in wilds.count.iter() {
            let placed = open.min(count.into());
            let choices: f64 = (0..placed).map(|taken| (open - taken) as f64 / (taken + 1) as f64).product();
            row[placed] += happens * f64::from(weight) / f64::from(wilds.count.total()) / choices;
        }
    }
    chances
}

impl<'a> Screens<'a> {
    fn new(rules: &'a Rules, wilds: &RandomWilds, reels: &[Vec<Window>]) -> Self {
        let special = rules.special_symbols();
        let columns = |(reel, windows): (u8, &Vec<Window>)| {
            let total: f64 = windows.iter().map(|window| window.weight as f64).sum();
            let is_open = |&shown: &SymbolId| wilds.reels.contains(&reel) && !special.contains(shown);
            let split = |window: &Window| {
                let (open, fixed) = window.column.iter().copied().partition(is_open);
                Column { chance: window.weight as f64 / total, open, fixed }
            };
            windows.iter().map(split).collect()
        };
        let most = wilds.count.items().iter().copied().max().map_or(0, usize::from);
        Self {
            rules,
            wild: wilds.symbol,
            most,
            reels: (0..).zip(reels).map(columns).collect(),
            choose: std::array::from_fn(|n| std::array::from_fn(|k| binomial(n, k) as f64)),
            choice_chance: choice_chance(wilds, rules.cell_count() as usize, most),
        }
    }

    /// `of_column` gives a column's sum over the choices of so many of its cells.
    fn of_reel<F: Fn(usize) -> f64>(&self, reel: usize, of_column: impl Fn(&Column) -> F) -> Sums {
        let mut sums = Sums::zero(self.rules.rows[reel].into(), self.most);
        for column in &self.reels[reel] {
            let (row, of_placed) = (&mut sums.0[column.open.len()], of_column(column));
            row.iter_mut().enumerate().for_each(|(placed, sum)| *sum += column.chance * of_placed(placed));
        }
        sums
    }

    /// The choices that leave no cell of the column that passes `test`, by the wilds placed.
    fn leaving_none<T: Fn(SymbolId) -> bool>(
        &self,
        column: &Column,
        test: T,
    ) -> impl Fn(usize) -> f64 + use<'_, 'a, T> {
        let to_cover = column.open.iter().filter(|&&shown| test(shown)).count();
        let (others, wild_passes) = (column.open.len() - to_cover, test(self.wild));
        let is_possible = !column.fixed.iter().any(|&shown| test(shown));
        move |placed| match is_possible && placed >= to_cover && !(placed > 0 && wild_passes) {
            true => self.choose[others][placed - to_cover],
            false => 0.0,
        }
    }

    /// The sum of the weights of a reel's cells, by the symbol that each ends up with.
    fn weighed(&self, reel: usize, weights: &[u32]) -> Sums {
        let weigh =
            |cells: &[SymbolId]| cells.iter().map(|&shown| f64::from(weights[usize::from(shown)])).sum();
        self.of_reel(reel, |column| {
            let [open, fixed, wild]: [f64; 3] = [&column.open[..], &column.fixed, &[self.wild]].map(weigh);
            let cells = column.open.len();
            move |placed| {
                self.choose[cells][placed] * (fixed + wild * placed as f64)
                    + self.choose[cells.saturating_sub(1)][placed] * open
            }
        })
    }

    /// `from_reel[reel]` is the sum over everything on that reel and those after it.
    fn prizes(&self, ways: &SymbolWays, from_reel: &[Sums]) -> Vec<(Prize, PrizeMean)> {
        let runs_on = |reel| move |shown| continues(self.rules, ways.symbol, reel, shown);
        // The screens that carry the run on, and those that do so with no cell that passes `test`.
        let running_without = |reel, test: &dyn Fn(SymbolId) -> bool| {
            self.of_reel(reel, |column| {
                let (all, ended) =
                    (self.leaving_none(column, test), self.leaving_none(column, runs_on(reel)));
                move |placed| all(placed) - ended(placed)
            })
        };
        let mut products = vec![Sums::of_no_reels(); ways.terms.len()];
        let (mut running, mut without_copy) = (Sums::of_no_reels(), Sums::of_no_reels());
        let mut prizes = Vec::new();
        for (reel, run) in (0..self.reels.len()).zip(1..) {
            for (product, term) in products.iter_mut().zip(&ways.terms) {
                *product = product.times(&self.weighed(reel, &term.weights[reel]), self.most);
            }
            running = running.times(&running_without(reel, &|_| false), self.most);
            without_copy =
                without_copy.times(&running_without(reel, &|shown| shown == ways.symbol), self.most);
            if ways.pays[run] == 0 {
                continue;
            }
            let stopping = from_reel.get(run + 1).map_or_else(Sums::of_no_reels, |later| {
                self.of_reel(run, |column| self.leaving_none(column, runs_on(run))).times(later, self.most)
            });
            let mean = |sums: &Sums| sums.times(&stopping, self.most).dot(&self.choice_chance);
            let counting = products.iter().zip(&ways.terms).filter(|(_, term)| run >= term.least_run);
            let paths: f64 = counting.map(|(product, term)| mean(product) * term.coefficient as f64).sum();
            let hits = mean(&running) - mean(&without_copy);
            if hits > 0.0 {
                let credits = paths * ways.pays[run] as f64;
                prizes.push((Prize::Symbol(ways.symbol, run as u32), PrizeMean { hits, credits }));
            }
        }
        prizes
    }
}

/// Refuses a game in which wilds would change more than its ways, or could cover other cells once symbols have changed.
pub fn refuse_unsolved(rules: &Rules, wilds: &RandomWilds) -> Result<(), AnalysisError> {
    let special = rules.special_symbols();
    let plans = [rules.paid_plan()].into_iter().chain(crate::kernel::free_plan(rules));
    let mut counted = plans.flat_map(|plan| CountedSymbol::all(rules, plan)).map(|counted| counted.symbol);
    let mut swapped =
        rules.features_of::<SymbolSwap>().flat_map(|swap| swap.from.iter().chain(swap.to.items()));
    let circumstance = if !matches!(rules.mechanic, Mechanic::Ways) {
        "except in ways"
    } else if rules.symbols.iter().any(|symbol| symbol.wild.is_some_and(|wild| wild.expands)) {
        "with wilds that expand"
    } else if counted.any(|symbol| symbol == wilds.symbol || !special.contains(symbol)) {
        "if it adds or covers symbols that are counted"
    } else if swapped.any(|&symbol| special.contains(symbol)) {
        "if symbols change to or from wilds or scatters"
    } else {
        return Ok(());
    };
    Err(no_model(RandomWilds::ID, circumstance))
}

/// `rules` are the game's without its `wilds`.
pub fn means(
    rules: &Rules,
    plan: SpinPlan,
    wilds: &RandomWilds,
    budget: &Budget,
) -> Result<SpinMeans, AnalysisError> {
    if !super::is_linear(rules) {
        return Err(no_model(RandomWilds::ID, "with cascades or a feature of your own"));
    }
    let reels = windows(rules, plan)?;
    let screens = Screens::new(rules, wilds, &reels);
    let symbols = SymbolWays::all(&with_symbol_on_every_reel(rules, wilds.symbol));
    let (cells, placements) = (rules.cell_count() as usize, screens.most + 1);
    let of_product =
        reels.len() * (cells * placements).pow(2) / 16 + 40 * reels.iter().map(Vec::len).sum::<usize>();
    budget.spend(RandomWilds::ID, [symbols.iter().map(|ways| ways.terms.len() + 3).sum(), of_product])?;

    let mut from_reel = vec![Sums::of_no_reels()];
    for reel in (0..reels.len()).rev() {
        let everything = screens.of_reel(reel, |column| screens.leaving_none(column, |_| false));
        from_reel.insert(0, everything.times(&from_reel[0], screens.most));
    }
    let (mut means, index) = (SpinMeans::of_counted(rules, plan, &reels), PrizeIndex::new(rules));
    let prizes = symbols.iter().flat_map(|ways| screens.prizes(ways, &from_reel));
    means.add_rounded_prizes(prizes.map(|(prize, mean)| (index.id(prize), mean)));
    Ok(means)
}
