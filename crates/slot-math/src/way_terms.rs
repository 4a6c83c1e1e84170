//! A symbol's ways as a sum of products, which needs no walk over the paths.
//!
//! Give each cell a weight, and the product of the reels' total weights is the sum over paths of the product of their
//! cells' weights. Every way of combining wild multipliers is a signed sum of a few such terms.

use oddsmith_slots::{Rules, SymbolId, WildMultipliers};

/// One product in a symbol's sum.
#[derive(Debug, Clone)]
pub struct Term {
    pub coefficient: i64,
    /// The term counts only in runs at least this long.
    pub least_run: usize,
    /// `weights[reel][symbol shown]`.
    pub weights: Vec<Vec<u32>>,
}

/// The ways of one paying symbol.
#[derive(Debug, Clone)]
pub struct SymbolWays {
    pub symbol: SymbolId,
    /// By the length of the run, from 0 to the number of reels.
    pub pays: Vec<u64>,
    /// A run pays its pay times the sum of these, each over the reels of the run.
    pub terms: Vec<Term>,
}

/// Whether `shown` on `reel` carries on a run of `symbol`. A wild's own run must start on a copy of it.
pub fn continues(rules: &Rules, symbol: SymbolId, reel: usize, shown: SymbolId) -> bool {
    if reel == 0 && rules.is_wild(symbol) { shown == symbol } else { rules.counts_as(shown, symbol) }
}

impl SymbolWays {
    /// Those of every symbol that can pay.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let present = crate::spin::symbols_by_reel(rules);
        let of_symbol = |(id, symbol): (SymbolId, &oddsmith_slots::Symbol)| {
            let pays: Vec<u64> = (0..=rules.rows.len() as u32).map(|run| symbol.pays.get(run)).collect();
            let shortest = pays.iter().position(|&pay| pay > 0)?;
            let can_count = |term: &Term| {
                let has_weight = |reel: usize| {
                    (0..)
                        .zip(&term.weights[reel])
                        .any(|(shown, &weight)| weight > 0 && present[reel].contains(shown))
                };
                (0..shortest.max(term.least_run)).all(has_weight)
            };
            let terms: Vec<Term> = terms(rules, id).into_iter().filter(can_count).collect();
            (!terms.is_empty()).then_some(Self { symbol: id, pays, terms })
        };
        rules.symbol_ids().filter_map(of_symbol).collect()
    }

    /// What a term's product is multiplied by when the run is `run` reels long, modulo 2^64.
    pub fn factor(&self, term: &Term, run: usize) -> u64 {
        if run < term.least_run { 0 } else { self.pays[run].wrapping_mul(term.coefficient as u64) }
    }
}

fn terms(rules: &Rules, symbol: SymbolId) -> Vec<Term> {
    let term = |coefficient: i64, least_run: usize, weight: &dyn Fn(usize, u64) -> u64| {
        let on_reel = |reel| {
            let weigh = |(shown, _)| {
                if continues(rules, symbol, reel, shown) {
                    weight(reel, rules.multiplier_of(shown)) as u32
                } else {
                    0
                }
            };
            rules.symbol_ids().map(weigh).collect()
        };
        Term { coefficient, least_run, weights: (0..rules.rows.len()).map(on_reel).collect() }
    };
    if rules.is_wild(symbol) {
        return vec![term(1, 0, &|_, _| 1)];
    }
    let matching = rules.symbol_ids().filter(|&(shown, _)| rules.counts_as(shown, symbol));
    let mut levels: Vec<u64> = matching.map(|(shown, _)| rules.multiplier_of(shown)).collect();
    levels.sort_unstable();
    levels.dedup();
    let up_to = |level: u64| move |_: usize, multiplier: u64| u64::from(multiplier <= level);
    let all_paths = match rules.wild_multipliers {
        WildMultipliers::Product => vec![term(1, 0, &|_, multiplier| multiplier)],
        // Every path at the top level, less one step for each path that stays below it.
        WildMultipliers::Highest => {
            let steps =
                levels.windows(2).map(|pair| term(pair[0] as i64 - pair[1] as i64, 0, &up_to(pair[0])));
            levels.last().map(|&top| term(top as i64, 0, &up_to(top))).into_iter().chain(steps).collect()
        }
        // A sum: the paths with no multiplier, and each reel's multipliers times the paths through the other reels.
        _ => {
            let from_reel = |own: usize| {
                term(1, own + 1, &|reel, multiplier| {
                    if reel != own {
                        1
                    } else if multiplier > 1 {
                        multiplier
                    } else {
                        0
                    }
                })
            };
            [term(1, 0, &up_to(1))].into_iter().chain((0..rules.rows.len()).map(from_reel)).collect()
        }
    };
    let less_wilds_alone = |term: &Term| {
        let mut term = Term { coefficient: -term.coefficient, ..term.clone() };
        term.weights.iter_mut().for_each(|weights| weights[usize::from(symbol)] = 0);
        term
    };
    all_paths.iter().cloned().chain(all_paths.iter().map(less_wilds_alone)).collect()
}
