//! What one spin comes to, and the symbols that decide it by their number alone.

use std::any::Any;

use oddsmith_slots::features::{BigWinCelebration, Cascades, FreeGames, HoldAndSpin};
use oddsmith_slots::{CountTable, Feature, Rules, SpinPlan, SymbolId, SymbolSet};

/// A spin's screens, before the free-games multiplier and before any hold-and-spin is played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpinOutcome {
    pub credits: u64,
    /// Free spins awarded.
    pub spins: u32,
    /// The coins that hold-and-spin starts with, or 0 if it does not start.
    pub held: u8,
}

/// The game's features that this crate has no model of.
pub fn own_features(rules: &Rules) -> impl Iterator<Item = &dyn Feature> {
    rules.features.iter().map(AsRef::as_ref).filter(|&feature| {
        let feature: &dyn Any = feature;
        !(feature.is::<Cascades>()
            || feature.is::<FreeGames>()
            || feature.is::<HoldAndSpin>()
            || feature.is::<BigWinCelebration>())
    })
}

/// The symbols that each reel holds in any reel set.
pub fn symbols_by_reel(rules: &Rules) -> Vec<SymbolSet> {
    let on_reel =
        |reel: usize| rules.reel_sets.iter().flat_map(|set| set.strips[reel].symbols()).copied().collect();
    (0..rules.rows.len()).map(on_reel).collect()
}

/// A scatter or a coin, with what each count of it brings in one kind of spin.
#[derive(Debug, Clone)]
pub struct CountedSymbol {
    pub symbol: SymbolId,
    pub pays: CountTable,
    pub spins: CountTable,
    pub hold_trigger: Option<u32>,
}

impl CountedSymbol {
    /// Those that can bring anything in a spin of this plan.
    pub fn all(rules: &Rules, plan: SpinPlan) -> Vec<Self> {
        let free = rules.feature::<FreeGames>().filter(|free| free.awards_in(plan));
        let hold = rules.feature::<HoldAndSpin>();
        let roles = rules.symbol_ids().map(|(id, symbol)| Self {
            symbol: id,
            pays: symbol.scatter_pays.clone().unwrap_or_default(),
            spins: free.filter(|free| free.symbol == id).map(|free| free.spins.clone()).unwrap_or_default(),
            hold_trigger: hold.filter(|hold| hold.symbol == id).map(|hold| hold.trigger),
        });
        roles.filter(|counted| counted.least_count().is_some()).collect()
    }

    /// The lowest count that brings anything.
    pub fn least_count(&self) -> Option<u32> {
        [self.pays.least_count(), self.spins.least_count(), self.hold_trigger].into_iter().flatten().min()
    }

    /// What `count` copies on a spin's first screen bring.
    pub fn outcome(&self, count: u32) -> SpinOutcome {
        SpinOutcome {
            credits: self.pays.get(count),
            spins: self.spins.get(count) as u32,
            held: if self.hold_trigger.is_some_and(|trigger| count >= trigger) { count as u8 } else { 0 },
        }
    }
}

/// The counts of up to eight counted symbols in a column, a byte each, so that columns add up in one step.
pub fn packed_counts(counted: &[CountedSymbol], column: &[SymbolId]) -> u64 {
    let copies =
        |counted: &CountedSymbol| column.iter().filter(|&&shown| shown == counted.symbol).count() as u64;
    counted.iter().enumerate().map(|(slot, counted)| copies(counted) << (8 * slot)).sum()
}

/// The most counted symbols that [`packed_counts`] holds.
pub const MAX_COUNTED: usize = 8;
