//! The means of one spin. Reels are independent and means add up, so with no cascades they need no enumeration.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Mul};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{Mechanic, Rules, SpinPlan, SymbolId};

use super::AnalysisError;
use super::bonuses::Bonuses;
use super::moments::to_float;
use super::table::Weights;
use super::windows::{Window, windows};
use super::worth::{PrizeMeans, PrizeSpins, Worth};
use crate::line_automaton::LineAutomaton;
use crate::prize::{Prize, PrizeIndex};
use crate::spin::{CountedSymbol, SpinOutcome, counted_outcome, packed_counts};
use crate::way_terms::{SymbolWays, continues};

/// A prize's wins and credits in an average spin.
#[derive(Debug, Clone, Copy, Default)]
pub struct PrizeMean {
    pub hits: f64,
    pub credits: f64,
}

#[derive(Debug, Clone, Default)]
pub struct SpinMeans {
    /// The weight of all stop combinations.
    total: BigInt,
    /// The weighted sums of credits and of free spins awarded.
    credits: BigInt,
    spins: BigInt,
    pub award_chance: f64,
    /// The chance that hold-and-spin starts, by its coins.
    pub held: BTreeMap<u8, f64>,
    /// The chance of each `starts`, with each award of spins.
    starts: BTreeMap<(u32, u32), f64>,
    /// What bonuses give. Their spins are part of the spin's own, and their credits are not.
    pub bonuses: PrizeMeans,
    /// By prize id.
    pub prizes: Vec<PrizeMean>,
    /// What the mechanic pays on the screens after the first.
    pub cascade_credits: f64,
    /// Whether the sums have been through floating-point numbers.
    pub is_rounded: bool,
}

/// The weight of each state that `step` can reach from `start` over all the reels. It sees a window by its `effect`.
fn spread<E: Ord, S: Ord + Copy>(
    reels: &[Vec<Window>],
    start: S,
    effect: impl Fn(&Window) -> E,
    step: impl Fn(S, &E) -> S,
) -> BTreeMap<S, BigInt> {
    reels.iter().fold(BTreeMap::from([(start, 1.into())]), |states, windows| {
        let (mut effects, mut next) = (BTreeMap::new(), BTreeMap::<S, BigInt>::new());
        windows.iter().for_each(|window| *effects.entry(effect(window)).or_insert(0) += window.weight);
        for (&state, weight) in &states {
            effects.iter().for_each(|(effect, of_effect)| {
                *next.entry(step(state, effect)).or_default() += weight * of_effect
            });
        }
        next
    })
}

/// The weight of each [`packed_counts`] of a screen.
fn copies(reels: &[Vec<Window>], counted: &[CountedSymbol]) -> BTreeMap<u64, BigInt> {
    spread(reels, 0, |window| packed_counts(counted, &window.column), |counts, more| counts + more)
}

fn weight_of(windows: &[Window]) -> u128 {
    windows.iter().map(|window| window.weight).sum()
}

/// The spins that a first screen awards on average. Cascades and bonuses can only add to it.
pub fn first_screen_awards(rules: &Rules, plan: SpinPlan) -> Option<BigRational> {
    Some(SpinMeans::of_counted(rules, plan, &windows(rules, plan).ok()?).spins())
}

/// The weight of each of the automaton's ends, from the weight of each symbol on each reel of a line.
fn line_ends<W>(automaton: &LineAutomaton, symbol_weights: &[&Vec<u128>]) -> Vec<BigInt>
where
    W: Clone + Zero + From<u8> + AddAssign + Into<BigInt>,
    for<'a> &'a W: Mul<u128, Output = W>,
{
    let mut states = vec![W::from(1)];
    for (reel, (step, weights)) in automaton.steps.iter().zip(symbol_weights).enumerate() {
        let size =
            automaton.steps.get(reel + 1).map_or(automaton.ends.len(), |next| next.len() / automaton.symbols);
        let mut next = vec![W::zero(); size];
        for (row, state_weight) in step.chunks(automaton.symbols).zip(&states) {
            row.iter()
                .zip(*weights)
                .for_each(|(&state, &weight)| next[state as usize] += state_weight * weight);
        }
        states = next;
    }
    states.into_iter().map(W::into).collect()
}

fn exactly(number: f64) -> BigRational {
    BigRational::from_float(number).unwrap_or_default()
}

impl SpinMeans {
    fn empty(rules: &Rules, total: BigInt) -> Self {
        Self {
            total,
            credits: BigInt::ZERO,
            spins: BigInt::ZERO,
            award_chance: 0.0,
            held: BTreeMap::new(),
            starts: BTreeMap::new(),
            bonuses: PrizeMeans::default(),
            prizes: vec![PrizeMean::default(); PrizeIndex::new(rules).len()],
            cascade_credits: 0.0,
            is_rounded: false,
        }
    }

    /// Of scatters and whatever else counts by its number alone.
    pub fn of_counted(rules: &Rules, plan: SpinPlan, reels: &[Vec<Window>]) -> Self {
        let mut means = Self::empty(rules, reels.iter().map(|windows| weight_of(windows)).product());
        means.add_counted(rules, plan, reels);
        means
    }

    /// From a scan's outcomes. The caller fills in the prizes.
    pub fn of_outcomes(rules: &Rules, total: u128, weights: &Weights) -> Self {
        let mut means = Self::empty(rules, total.into());
        for (&outcome, &weight) in weights.iter().collect::<BTreeMap<_, _>>() {
            means.add_outcome(outcome, &weight.into());
        }
        means
    }

    /// The means of a spin that is each of `parts`, of which there must be one, with its chance.
    pub fn mixture<'a>(parts: impl Iterator<Item = (&'a BigRational, &'a Self)>) -> Self {
        let (mut credits, mut spins) = (BigRational::default(), BigRational::default());
        let mut mixed = Self::default();
        for (ratio, part) in parts {
            let chance = to_float(ratio);
            credits += ratio * part.credits();
            spins += ratio * part.spins();
            mixed.award_chance += chance * part.award_chance;
            mixed.cascade_credits += chance * part.cascade_credits;
            mixed.bonuses.mix_in(chance, &part.bonuses);
            mixed.is_rounded |= part.is_rounded;
            part.held.iter().for_each(|(&held, own)| *mixed.held.entry(held).or_insert(0.0) += chance * own);
            part.starts
                .iter()
                .for_each(|(&starts, own)| *mixed.starts.entry(starts).or_insert(0.0) += chance * own);
            mixed.prizes.resize(part.prizes.len(), PrizeMean::default());
            for (sum, own) in mixed.prizes.iter_mut().zip(&part.prizes) {
                sum.hits += chance * own.hits;
                sum.credits += chance * own.credits;
            }
        }
        mixed.set_sums(credits, spins);
        mixed
    }

    /// The means of some spins together, from how many of each kind there are on average.
    pub fn sum(mut kinds: Vec<(f64, Self)>) -> Self {
        // Unlike fractions would grow without bound as they are added.
        kinds.iter_mut().for_each(|(_, means)| means.round(0.0));
        let counts: Vec<BigRational> = kinds.iter().map(|&(count, _)| exactly(count)).collect();
        Self::mixture(counts.iter().zip(kinds.iter().map(|(_, means)| means)))
    }

    /// Adds `credits` to the mean, and rounds the sums to floating-point numbers.
    fn round(&mut self, credits: f64) {
        self.set_sums(exactly(self.mean(&self.credits) + credits), exactly(self.mean(&self.spins)));
        self.is_rounded = true;
    }

    /// Adds prizes by their ids.
    pub fn add_rounded_prizes(&mut self, prizes: impl Iterator<Item = (u32, PrizeMean)>) {
        let mut credits = 0.0;
        for (id, mean) in prizes {
            self.prizes[id as usize].hits += mean.hits;
            self.prizes[id as usize].credits += mean.credits;
            credits += mean.credits;
        }
        self.round(credits);
    }

    /// The chance of each number of free spins that the spin and its bonuses award.
    pub fn awards(&self, rules: &Rules, plan: SpinPlan) -> Result<BTreeMap<u32, f64>, AnalysisError> {
        let mut bonuses =
            Bonuses::<PrizeSpins>::new(rules, plan, self.starts.keys().map(|&(starts, _)| starts));
        let mut awards = BTreeMap::new();
        for (&(starts, spins), chance) in &self.starts {
            for ((_, more), of_more) in bonuses.of_spin(starts)?.0.0 {
                *awards.entry(spins.saturating_add(more)).or_insert(0.0) += chance * of_more;
            }
        }
        Ok(awards)
    }

    fn set_sums(&mut self, credits: BigRational, spins: BigRational) {
        self.total = credits.denom() * spins.denom();
        (self.credits, self.spins) = (credits.numer() * spins.denom(), spins.numer() * credits.denom());
    }

    /// Adds what the spin's bonuses give, and then multiplies its spins by `spins_times`.
    pub fn play_bonuses(
        &mut self,
        rules: &Rules,
        plan: SpinPlan,
        spins_times: u32,
    ) -> Result<(), AnalysisError> {
        let mut bonuses =
            Bonuses::<PrizeMeans>::new(rules, plan, self.starts.keys().map(|&(starts, _)| starts));
        for (&(starts, spins), &chance) in &self.starts {
            let worth = bonuses.of_spin(starts)?;
            self.award_chance += if spins > 0 { 0.0 } else { chance * worth.award_chance };
            self.bonuses.mix_in(chance, &worth);
        }
        let spins = self.spins() + exactly(self.bonuses.spins);
        self.set_sums(self.credits(), spins * BigInt::from(spins_times));
        Ok(())
    }

    /// For a game with one screen a spin. `None` if its mechanic has no such route.
    pub fn without_enumeration(rules: &Rules, plan: SpinPlan) -> Result<Option<Self>, AnalysisError> {
        let automaton = match &rules.mechanic {
            Mechanic::Lines(lines) => LineAutomaton::new(rules, lines),
            _ => None,
        };
        Ok(Self::with_automaton(rules, plan, &windows(rules, plan)?, automaton.as_ref()))
    }

    pub fn with_automaton(
        rules: &Rules,
        plan: SpinPlan,
        reels: &[Vec<Window>],
        automaton: Option<&LineAutomaton>,
    ) -> Option<Self> {
        let mut means = Self::of_counted(rules, plan, reels);
        match (&rules.mechanic, automaton) {
            (Mechanic::Lines(lines), Some(automaton)) => means.add_lines(rules, lines, automaton, reels),
            (Mechanic::Ways, _) => {
                SymbolWays::all(rules).iter().for_each(|ways| means.add_ways(rules, ways, reels))
            }
            (Mechanic::Count, _) => {
                rules.symbol_ids().for_each(|(id, _)| means.add_count_pays(rules, id, reels))
            }
            _ => return None,
        }
        Some(means)
    }

    pub fn credits(&self) -> BigRational {
        BigRational::new(self.credits.clone(), self.total.clone())
    }

    pub fn spins(&self) -> BigRational {
        BigRational::new(self.spins.clone(), self.total.clone())
    }

    /// A weighted sum as a mean.
    fn mean(&self, sum: &BigInt) -> f64 {
        match sum.to_f64().zip(self.total.to_f64()).filter(|&(_, total)| total < 1e250) {
            Some((sum, total)) => sum / total,
            None => to_float(&BigRational::new_raw(sum.clone(), self.total.clone())),
        }
    }

    fn add_outcome(&mut self, outcome: SpinOutcome, weight: &BigInt) {
        if *weight == BigInt::ZERO {
            return;
        }
        self.credits += weight * outcome.credits;
        self.spins += weight * outcome.spins;
        let chance = self.mean(weight);
        self.award_chance += if outcome.spins > 0 { chance } else { 0.0 };
        *self.starts.entry((outcome.starts, outcome.spins)).or_insert(0.0) += chance;
        if outcome.held() > 0 {
            *self.held.entry(outcome.held()).or_insert(0.0) += chance;
        }
    }

    /// Adds a prize that is won with `hits` of the weight, and whose weighted credits are `credits`.
    fn add_prize(&mut self, id: u32, hits: &BigInt, credits: BigInt) {
        self.prizes[id as usize].hits += self.mean(hits);
        self.prizes[id as usize].credits += self.mean(&credits);
        self.credits += credits;
    }

    fn add_counted(&mut self, rules: &Rules, plan: SpinPlan, reels: &[Vec<Window>]) {
        let (index, mut counted) = (PrizeIndex::new(rules), CountedSymbol::all(rules, plan));
        for scatter in counted.iter().filter(|counted| !counted.pays.is_empty()) {
            for (count, weight) in copies(reels, std::slice::from_ref(scatter)) {
                let (prize, pay) =
                    (Prize::Scatter(scatter.symbol, count as u32), scatter.pays.get(count as u32));
                if pay > 0 {
                    self.add_prize(index.id(prize), &weight, &weight * pay);
                }
            }
        }
        // Each built-in feature has one such symbol at most, so they fit in one packed count.
        counted.retain(|counted| counted.least_start().is_some());
        for (counts, weight) in copies(reels, &counted) {
            self.add_outcome(SpinOutcome { credits: 0, ..counted_outcome(&counted, counts) }, &weight);
        }
    }

    fn add_lines(&mut self, rules: &Rules, lines: &Lines, automaton: &LineAutomaton, reels: &[Vec<Window>]) {
        let weights_in_row = |windows: &[Window], row: u8| {
            let mut weights = vec![0u128; automaton.symbols];
            windows
                .iter()
                .for_each(|window| weights[usize::from(window.shown[usize::from(row)])] += window.weight);
            // A bag's weights count whole columns, and only their ratios matter to one row.
            let unit = weights.iter().fold(0, |unit, weight| weight.gcd(&unit));
            weights.into_iter().map(|weight| weight / unit).collect::<Vec<_>>()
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
        let mut ends = vec![BigInt::ZERO; automaton.ends.len()];
        for (symbol_weights, count) in alike {
            let total: BigInt = symbol_weights.iter().map(|weights| weights.iter().sum::<u128>()).product();
            let states = match total.to_u128() {
                Some(_) => line_ends::<u128>(automaton, &symbol_weights),
                None => line_ends::<BigInt>(automaton, &symbol_weights),
            };
            let scale = &self.total / total * count;
            ends.iter_mut().zip(states).for_each(|(end, weight)| *end += &scale * weight);
        }
        let index = PrizeIndex::new(rules);
        for (wins, weight) in automaton.ends.iter().zip(ends) {
            for win in wins.iter().flatten() {
                self.add_prize(index.of_line_win(win), &weight, &weight * win.credits());
            }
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
        let (mut running, mut running_without_copy) = (BigInt::from(1), BigInt::from(1));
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
                let stopping: BigInt = (run..reels.len())
                    .map(|later| weight_where(later, &|window| later > run || !runs_on(later, window)))
                    .product();
                let counting = products.iter().zip(&ways.terms).filter(|(_, term)| run >= term.least_run);
                let credits =
                    counting.map(|(product, _)| product).sum::<BigInt>() * &stopping * ways.pays[run];
                let id = PrizeIndex::new(rules).id(Prize::Symbol(ways.symbol, run as u32));
                self.add_prize(id, &((&running - &running_without_copy) * stopping), credits);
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
        let join = |(count, multiplier, has_copy): (u32, u64, bool), more: &(u32, u64, bool)| {
            (count + more.0, rules.wild_multipliers.combine(multiplier, more.1), has_copy || more.2)
        };
        let of_window = |window: &Window| {
            let cells = window.shown.iter().filter(counts);
            cells.fold((0, 1, false), |sum, &shown| {
                join(sum, &(1, rules.multiplier_of(shown), !rules.is_wild(shown)))
            })
        };
        let states = spread(reels, (0, 1, false), of_window, join);
        for ((count, multiplier, has_copy), weight) in
            states.into_iter().filter(|((count, ..), _)| pays.get(*count) > 0)
        {
            let credits = &weight * pays.get(count) * if has_copy { multiplier } else { 1 };
            self.add_prize(PrizeIndex::new(rules).id(Prize::Symbol(symbol, count)), &weight, credits);
        }
    }
}
