//! What one spin on a reel set gives, prize by prize.
//!
//! Lines, ways and counts follow from the strips by formulas. For other games, the values come from
//! the exact analysis, or failing that from a sample of spins.

use std::collections::BTreeMap;

use oddsmith_core::{Dice, Refusal, Seed, SimulationKey};
use oddsmith_slots::features::{Cascades, FreeGames, HoldAndSpin};
use oddsmith_slots::{CountRow, FeatureSheet, Mechanic, Round, Rules, SpinPlan, SymbolId, Win, WinKind};
use rayon::prelude::*;

use super::combinations;
use super::expr::Expr;
use super::facts::Facts;
use super::page::Page;
use super::pays::{Pays, Prize};
use super::reels::ReelSheets;

pub(super) const SAMPLED_SPINS: u64 = 2_000_000;

/// A prize's hits and credits over the whole cycle.
#[derive(Clone)]
pub(super) struct Yield {
    pub prize: Prize,
    pub hits: Expr,
    pub credits: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Formulas,
    Analysis,
    Sample,
}

/// Everything here is a total over the cycle, before a free spin's multiplier and the cap.
#[derive(Clone)]
pub(super) struct Spin {
    pub basis: Basis,
    pub cycle: Expr,
    pub yields: Vec<Yield>,
    pub free_games_starts: Expr,
    pub spins_awarded: Expr,
    pub hold_starts: Expr,
    pub hold_credits: Expr,
}

/// The cells that the formulas take their settings from.
pub(super) struct Settings<'a> {
    pub rules: &'a Rules,
    pub pays: &'a Pays<'a>,
    pub facts: &'a Facts,
    pub awards: Vec<Expr>,
    pub hold_prizes: Vec<Option<Expr>>,
}

/// The stop combinations whose count is in `row`.
fn covered(screens: &[Expr], row: &CountRow) -> Expr {
    let last = row.max.map_or(usize::MAX, |max| max as usize).min(screens.len() - 1);
    Expr::sum_of_range(screens.get(row.min as usize..=last).unwrap_or_default())
}

impl Settings<'_> {
    fn by_count(&self, screens: &[Expr], rows: &[CountRow], prize: impl Fn(u32) -> Prize) -> Vec<Yield> {
        let of_row = |row: &CountRow| {
            let (prize, hits) = (prize(row.min), covered(screens, row));
            Yield { prize, credits: hits.clone() * self.pays.of(prize), hits }
        };
        rows.iter().map(of_row).collect()
    }

    /// The mechanic's prizes as formulas, where it allows them.
    fn mechanic(&self, sheets: &mut ReelSheets, pages: &mut Vec<Page>) -> Option<Vec<Yield>> {
        let rules = self.rules;
        let is_custom =
            rules.features.iter().any(|feature| matches!(feature.sheet(rules), FeatureSheet::Custom { .. }));
        let found = match &rules.mechanic {
            _ if is_custom || rules.feature::<Cascades>().is_some() => return None,
            Mechanic::Lines(lines) => combinations::of_lines(rules, lines, sheets)?,
            Mechanic::Ways => combinations::of_ways(rules, sheets)?,
            Mechanic::Count if rules.symbol_ids().all(|(id, _)| rules.multiplier_of(id) == 1) => {
                let of_symbol = |(id, symbol): (SymbolId, &oddsmith_slots::Symbol)| {
                    let counted = |&other: &SymbolId| {
                        other == id || symbol.wild.is_none() && rules.counts_as(other, id)
                    };
                    let symbols: Vec<SymbolId> =
                        rules.symbol_ids().map(|(other, _)| other).filter(counted).collect();
                    self.by_count(
                        &sheets.screens_by_copies(&symbol.name, &symbols, true),
                        symbol.pays.rows(),
                        |count| Prize::Symbol(id, count),
                    )
                };
                return Some(
                    rules
                        .symbol_ids()
                        .filter(|(_, symbol)| !symbol.pays.is_empty())
                        .flat_map(of_symbol)
                        .collect(),
                );
            }
            _ => return None,
        };
        let (page, yields) = combinations::page(rules, self.pays, sheets, found);
        pages.push(page);
        Some(yields)
    }

    /// Adds any sheet of combinations to `pages`.
    pub fn spin(
        &self,
        plan: SpinPlan,
        sheets: &mut ReelSheets,
        pages: &mut Vec<Page>,
    ) -> Result<Spin, Refusal> {
        let rules = self.rules;
        let mut spin = match self.mechanic(sheets, pages) {
            Some(yields) => {
                self.with_scatters(Spin { yields, ..Spin::empty(Basis::Formulas, sheets) }, sheets)
            }
            None => self.analyzed(plan, sheets).map_or_else(|| sampled(rules, plan, sheets), Ok)?,
        };
        // It starts on a spin's first screen, so cascades make no difference to it.
        if let Some(hold) = rules.feature::<HoldAndSpin>() {
            let screens = sheets.screens_by_copies(&rules.symbol(hold.symbol).name, &[hold.symbol], false);
            spin.hold_starts = covered(&screens, &CountRow::new(hold.trigger, None, 0));
            spin.hold_credits = Expr::sum(
                screens
                    .into_iter()
                    .zip(&self.hold_prizes)
                    .filter_map(|(screens, prize)| Some(screens * prize.clone()?)),
            );
        }
        Ok(spin)
    }

    /// The analysis gives a round's free spins whole, so here the paid spin awards them all and a free spin none.
    fn analyzed(&self, plan: SpinPlan, sheets: &ReelSheets) -> Option<Spin> {
        let (rules, (prizes, triggers)) = (self.rules, self.facts.prizes.as_ref()?);
        let (mut spin, cycle) = (Spin::empty(Basis::Analysis, sheets), sheets.cycle.value);
        let free = triggers.iter().find(|trigger| trigger.feature == FreeGames::ID);
        let (starts, mean_spins) = free.map_or((0.0, None), |free| (free.probability, free.mean_spins));
        let spins = starts * mean_spins.unwrap_or(0.0);
        let multiplier = rules.feature::<FreeGames>().map_or(1, |free| free.multiplier) as f64;
        if !plan.is_free {
            (spin.free_games_starts, spin.spins_awarded) =
                (Expr::number(starts * cycle), Expr::number(spins * cycle));
        }
        for prize in self.pays.prizes() {
            let label = prize.label(rules);
            let found = prizes.iter().find(|found| match &found.symbol {
                Some(name) => {
                    label == format!("{name} × {}", found.key)
                        && (found.kind == WinKind::Scatter) == matches!(prize, Prize::Scatter(..))
                }
                None => label == format!("Combo {}", found.key),
            })?;
            let (hits, rtp) = match plan.is_free {
                false => (found.base_hits, found.base_rtp),
                true if spins > 0.0 => (found.free_hits / spins, found.free_rtp / spins / multiplier),
                true => (0.0, 0.0),
            };
            spin.yields.push(Yield {
                prize,
                hits: Expr::number(hits * cycle),
                credits: Expr::number(rtp * rules.cost as f64 * cycle),
            });
        }
        Some(spin)
    }

    fn with_scatters(&self, mut spin: Spin, sheets: &mut ReelSheets) -> Spin {
        for (id, symbol) in self.rules.symbol_ids() {
            let Some(pays) = &symbol.scatter_pays else { continue };
            let free = self.rules.feature::<FreeGames>().filter(|free| free.symbol == id);
            if pays.is_empty() && free.is_none() {
                continue;
            }
            let screens = sheets.screens_by_copies(&symbol.name, &[id], false);
            spin.yields.extend(self.by_count(&screens, pays.rows(), |count| Prize::Scatter(id, count)));
            if let Some(free) = free {
                let triggers = || free.spins.rows().iter().map(|row| covered(&screens, row));
                spin.free_games_starts = Expr::sum(triggers());
                spin.spins_awarded =
                    Expr::sum(triggers().zip(&self.awards).map(|(screens, spins)| screens * spins.clone()));
            }
        }
        spin
    }
}

impl Spin {
    fn empty(basis: Basis, sheets: &ReelSheets) -> Self {
        let zero = || Expr::number(0.0);
        let cycle = sheets.cycle.clone();
        Self {
            basis,
            cycle,
            yields: Vec::new(),
            free_games_starts: zero(),
            spins_awarded: zero(),
            hold_starts: zero(),
            hold_credits: zero(),
        }
    }
}

fn prize_of(rules: &Rules, win: &Win) -> Prize {
    let lowest = |table: &oddsmith_slots::CountTable| table.row(win.count).map_or(win.count, |row| row.min);
    match (win.kind, win.symbol, win.combo) {
        (WinKind::Combo, _, Some(combo)) => Prize::Combo(combo),
        (kind, Some(id), _) if kind == rules.mechanic.win_kind() => Prize::of_symbol(rules, id, win.count),
        (WinKind::Scatter, Some(id), _) => {
            Prize::Scatter(id, rules.symbol(id).scatter_pays.as_ref().map_or(win.count, lowest))
        }
        _ => Prize::Other,
    }
}

/// Hits and credits by prize. `None` holds the starts of free games and the spins awarded.
type Totals = BTreeMap<Option<Prize>, [f64; 2]>;

fn add(totals: &mut Totals, key: Option<Prize>, amounts: [f64; 2]) {
    let sums = totals.entry(key).or_default();
    *sums = [sums[0] + amounts[0], sums[1] + amounts[1]];
}

fn sampled(rules: &Rules, plan: SpinPlan, sheets: &ReelSheets) -> Result<Spin, Refusal> {
    const BLOCK: u64 = 50_000;
    let mut uncapped = rules.clone();
    uncapped.max_win = None;
    let strips = &rules.reel_sets[plan.reel_set].strips;
    let weight = sheets.cycle.value / SAMPLED_SPINS as f64;
    let key = SimulationKey::new(&Seed::from(1));
    let play_block = |block: u64| {
        let (mut totals, mut stops) = (Totals::new(), vec![0; strips.len()]);
        for index in block * BLOCK..(block + 1) * BLOCK {
            let mut dice = Dice::simulated(key.round(index));
            for (stop, strip) in stops.iter_mut().zip(strips) {
                *stop = strip.stop_of(dice.below(strip.total_weight().into()) as u32);
            }
            let mut round = Round::new(&uncapped, &mut dice, None);
            round.play_screens(0, plan, &stops, &mut |win, _, credits| {
                add(&mut totals, Some(prize_of(rules, win)), [weight, credits as f64 * weight]);
            })?;
            let awarded = round.outcome().recall(FreeGames::AWARDED);
            if awarded > 0 {
                add(&mut totals, None, [weight, awarded as f64 * weight]);
            }
        }
        Ok(totals)
    };
    let blocks: Vec<Totals> =
        (0..SAMPLED_SPINS / BLOCK).into_par_iter().map(play_block).collect::<Result<_, Refusal>>()?;
    let mut totals = Totals::new();
    blocks.into_iter().flatten().for_each(|(key, amounts)| add(&mut totals, key, amounts));
    let mut spin = Spin::empty(Basis::Sample, sheets);
    for (key, amounts) in totals {
        let [hits, credits] = amounts.map(Expr::number);
        match key {
            Some(prize) => spin.yields.push(Yield { prize, hits, credits }),
            None => (spin.free_games_starts, spin.spins_awarded) = (hits, credits),
        }
    }
    Ok(spin)
}
