//! Spins around symbols that stay: respins, walking wilds and sticky wilds.
//!
//! Once the held cells are given, or drawn for each reel on its own, the reels are independent again, and such a spin
//! has its means like any other.

use std::collections::BTreeMap;

use oddsmith_slots::features::{Respins, WalkingWilds};
use oddsmith_slots::{Mechanic, Rules, SpinPlan, SymbolId};

use super::budget::{Budget, no_model, too_many_cases};
use super::windows::{Window, windows, with_symbol_on_every_reel};
use super::{AnalysisError, SpinMeans, mixture};
use crate::line_automaton::LineAutomaton;

/// A chance as a whole-number weight has this many bits.
const CHANCE_BITS: u32 = 48;
/// Respins are followed until the chance of one more is below this.
const NEGLIGIBLE: f64 = 1e-14;
/// What one case costs of the [`Budget`]: a screen's held cells, a window, and a step of a line's automaton.
const CASE_STEPS: usize = 1000;
const WINDOW_STEPS: usize = 300;
const LINE_STEPS: usize = 30;

/// Some of a reel's rows, a bit each.
type Rows = u16;
/// The chance of each set of rows of one reel.
type Chances = BTreeMap<Rows, f64>;
/// How many spins of some kind there are on average, and what each reel holds in them.
pub type Holding = (f64, Vec<Chances>);

/// A reel set, and the symbol that may be held on it.
pub struct HeldReels<'a> {
    feature: &'static str,
    rules: Rules,
    plan: SpinPlan,
    symbol: SymbolId,
    budget: &'a Budget,
    reels: Vec<Vec<Window>>,
    /// For each reel, where the symbol lands.
    landing: Vec<Chances>,
}

fn certain(rows: Rows) -> Chances {
    Chances::from([(rows, 1.0)])
}

fn copies(screen: &[Rows]) -> u32 {
    screen.iter().map(|rows| rows.count_ones()).sum()
}

fn landing(windows: &[Window], symbol: SymbolId) -> Chances {
    let total: f64 = windows.iter().map(|window| window.weight as f64).sum();
    let mut chances = Chances::new();
    for window in windows.iter().filter(|window| window.weight > 0) {
        let rows = (0..).zip(&window.column).map(|(row, &shown)| Rows::from(shown == symbol) << row).sum();
        *chances.entry(rows).or_default() += window.weight as f64 / total;
    }
    chances
}

impl<'a> HeldReels<'a> {
    /// `rules` still have the feature, so that a bag's columns keep their order. `plain` are the same without it.
    pub fn new(
        (feature, symbol): (&'static str, SymbolId),
        [rules, plain]: [&Rules; 2],
        plan: SpinPlan,
        budget: &'a Budget,
    ) -> Result<Self, AnalysisError> {
        if !super::is_linear(plain) || mixture::parts(plain, plan)?.is_some() {
            return Err(no_model(
                feature,
                "with switched reels, symbols that change or a feature of your own",
            ));
        }
        let reels = windows(rules, plan)?;
        let landing = reels.iter().map(|windows| landing(windows, symbol)).collect();
        Ok(Self {
            feature,
            rules: with_symbol_on_every_reel(plain, symbol),
            plan,
            symbol,
            budget,
            reels,
            landing,
        })
    }

    /// Where each reel shows the symbol after a spin around `held`.
    pub fn after_spin(&self, held: &[Chances]) -> Result<Vec<Chances>, AnalysisError> {
        let of_reel = |(held, landing): (&Chances, &Chances)| {
            self.budget.spend(self.feature, [held.len(), landing.len(), WINDOW_STEPS])?;
            let mut chances = Chances::new();
            for (rows, chance) in held {
                landing
                    .iter()
                    .for_each(|(more, of_more)| *chances.entry(rows | more).or_default() += chance * of_more);
            }
            Ok(chances)
        };
        held.iter().zip(&self.landing).map(of_reel).collect()
    }

    /// What a first spin holds.
    pub fn nothing(&self) -> Vec<Chances> {
        vec![certain(0); self.reels.len()]
    }

    /// The first screens with `trigger` copies or more, grouped by the copies on each reel until there are enough.
    pub fn with_at_least(&self, trigger: u32) -> Result<Vec<Holding>, AnalysisError> {
        let (mut enough, mut short) = (Vec::new(), vec![(0, (1.0, self.landing.clone()))]);
        for (reel, landing) in self.landing.iter().enumerate() {
            self.budget
                .spend(self.feature, [short.len(), landing.len(), self.reels.len(), 10 * CASE_STEPS])?;
            for (before, (chance, held)) in std::mem::take(&mut short) {
                let mut by_count = BTreeMap::<u32, Chances>::new();
                for (&rows, &of_rows) in landing {
                    by_count
                        .entry(trigger.min(before + rows.count_ones()))
                        .or_default()
                        .insert(rows, of_rows);
                }
                for (count, chances) in by_count {
                    let mut case = (chance * chances.values().sum::<f64>(), held.clone());
                    case.1[reel] = chances;
                    if count == trigger { enough.push(case) } else { short.push((count, case)) }
                }
            }
        }
        Ok(enough)
    }

    /// Every screen of a spin around `held`, as the cells that show the symbol, with its chance.
    fn screens(&self, held: &[Rows]) -> Result<Vec<(Vec<Rows>, f64)>, AnalysisError> {
        let reels = self.after_spin(&held.iter().copied().map(certain).collect::<Vec<_>>())?;
        self.budget.spend(self.feature, reels.iter().map(Chances::len).chain([CASE_STEPS]))?;
        Ok(reels.iter().fold(vec![(Vec::new(), 1.0)], |screens, chances| {
            let longer = screens.iter().flat_map(|(screen, chance)| {
                chances.iter().map(move |(&rows, of_rows)| ([screen, &[rows][..]].concat(), chance * of_rows))
            });
            longer.collect()
        }))
    }

    /// The respins on these reels that follow a spin on `first`. From what a spin held and what it shows, `next` gives
    /// what the one after it holds, if there is one.
    fn chain(
        &self,
        first: &Self,
        next: impl Fn(&[Rows], Vec<Rows>) -> Option<Vec<Rows>>,
    ) -> Result<Vec<Holding>, AnalysisError> {
        let mut due = BTreeMap::from([(vec![0; self.reels.len()], 1.0)]);
        let (mut reels, mut respins) = (first, BTreeMap::<Vec<Rows>, f64>::new());
        while due.values().sum::<f64>() > NEGLIGIBLE {
            for (held, chance) in std::mem::take(&mut due) {
                for (screen, of_screen) in reels.screens(&held)? {
                    if let Some(held) = next(&held, screen) {
                        *due.entry(held).or_default() += chance * of_screen;
                    }
                }
            }
            due.iter().for_each(|(held, chance)| *respins.entry(held.clone()).or_default() += chance);
            reels = self;
        }
        Ok(respins
            .into_iter()
            .map(|(held, spins)| (spins, held.into_iter().map(certain).collect()))
            .collect())
    }

    /// The respins on these reels that follow a spin on `first`.
    pub fn respins(&self, first: &Self, respins: &Respins) -> Result<Vec<Holding>, AnalysisError> {
        if !respins.again {
            return first.with_at_least(respins.trigger);
        }
        self.chain(first, |held, screen| {
            (copies(&screen) >= respins.trigger.max(copies(held) + 1)).then_some(screen)
        })
    }

    /// The respins on these reels that wilds give as they walk on from a spin on `first`.
    pub fn walks(&self, first: &Self, walking: &WalkingWilds) -> Result<Vec<Holding>, AnalysisError> {
        self.chain(first, |_, screen| {
            let arriving = |(reel, &height): (usize, &u8)| {
                let from = if walking.to_right { reel.wrapping_sub(1) } else { reel + 1 };
                screen.get(from).map_or(0, |rows| rows & ((1 << height) - 1))
            };
            Some(self.rules.rows.iter().enumerate().map(arriving).collect::<Vec<Rows>>())
                .filter(|held| copies(held) > 0)
        })
    }

    fn covered(&self, windows: &[Window], held: &Chances) -> Result<Vec<Window>, AnalysisError> {
        self.budget.spend(self.feature, [windows.len(), held.len(), WINDOW_STEPS])?;
        let bits = if held.len() == 1 { 0 } else { CHANCE_BITS };
        // As in `windows`, a weight leaves room for the multipliers of its wilds.
        if windows.iter().map(|window| window.weight).sum::<u128>().leading_zeros() <= bits + 25 {
            return Err(too_many_cases(self.feature));
        }
        let (mut columns, scale) = (BTreeMap::new(), (1u64 << bits) as f64 / held.values().sum::<f64>());
        for (rows, chance) in held {
            for window in windows {
                let cover = |(row, &shown)| if rows >> row & 1 == 1 { self.symbol } else { shown };
                let column: Vec<SymbolId> = (0u16..).zip(&window.column).map(cover).collect();
                *columns.entry(column).or_insert(0) +=
                    window.weight * (chance * scale).round().max(1.0) as u128;
            }
        }
        Ok(columns.into_iter().map(|(column, weight)| Window::new(&self.rules, column, weight)).collect())
    }

    /// The means of each kind of spin on these reels, before bonuses, with how many of them there are.
    pub fn means(&self, spins: Vec<Holding>) -> Result<Vec<(f64, SpinMeans)>, AnalysisError> {
        let (mut automaton, mut steps) =
            (None, self.rules.symbols.len() * self.reels.len() * 20 * CASE_STEPS);
        if let Mechanic::Lines(lines) = &self.rules.mechanic {
            automaton = LineAutomaton::new(&self.rules, lines);
            let of_line: usize = automaton.iter().flat_map(|automaton| &automaton.steps).map(Vec::len).sum();
            steps += of_line * lines.paylines.len() * LINE_STEPS;
        }
        self.budget.spend(self.feature, [spins.len(), steps])?;
        let of_kind = |(spins, held): Holding| {
            let reels = self.reels.iter().zip(&held).map(|(windows, held)| self.covered(windows, held));
            let reels = reels.collect::<Result<Vec<_>, _>>()?;
            let means = SpinMeans::with_automaton(&self.rules, self.plan, &reels, automaton.as_ref());
            Ok((spins, means.ok_or_else(|| no_model(self.feature, "if screens must be scanned"))?))
        };
        spins.into_iter().map(of_kind).collect()
    }
}
