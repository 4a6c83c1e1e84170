//! What one spin comes to, and the symbols that decide it by their number alone.

use std::any::Any;

use oddsmith_slots::features::{
    BigWinCelebration, BonusBalls, Cascades, ExpandingReels, FreeGames, GrowingMultiplier, HoldAndSpin,
    Meter, Pick, RandomWilds, Respins, StickyWilds, SymbolSwap, SymbolUpgrade, Tower, WalkingWilds, Wheel,
};
use oddsmith_slots::{CountTable, Feature, Round, Rules, SpinPlan, SymbolId, SymbolSet};

/// What gives prizes.
pub const GIVERS: [&str; 6] = [Wheel::ID, BonusBalls::ID, Pick::ID, Meter::ID, Meter::TRAIL, Round::BOUGHT];
/// By giver: the lowest bit and the mask of its count in [`SpinOutcome::starts`].
const COUNT_BITS: [(u32, u32); GIVERS.len()] = [(8, 1), (9, 1), (10, 1), (16, 0xFF), (24, 0xFF), (0, 0)];

/// An index into [`GIVERS`], or one past its end.
pub fn giver(id: &str) -> usize {
    GIVERS.iter().position(|&giver| giver == id).unwrap_or(GIVERS.len())
}

/// 1 for a bonus that `starts` holds, and what a meter collects.
pub fn started(starts: u32, giver: usize) -> u32 {
    starts >> COUNT_BITS[giver].0 & COUNT_BITS[giver].1
}

/// A spin's screens, before the free-games multiplier and before any hold-and-spin or bonus is played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpinOutcome {
    pub credits: u64,
    /// Free spins awarded.
    pub spins: u32,
    /// What its first screen sets off: see [`held`](Self::held) and [`started`]. Those of two symbols are joined by `|`.
    pub starts: u32,
}

impl SpinOutcome {
    /// The coins that hold-and-spin starts with, or 0 if it does not start.
    pub fn held(&self) -> u8 {
        self.starts as u8
    }
}

fn is_modelled(feature: &dyn Any) -> bool {
    feature.is::<Cascades>()
        || feature.is::<FreeGames>()
        || feature.is::<HoldAndSpin>()
        || feature.is::<BigWinCelebration>()
        || feature.is::<Wheel>()
        || feature.is::<BonusBalls>()
        || feature.is::<Pick>()
        || feature.is::<Meter>()
        || feature.is::<ExpandingReels>()
}

/// Whether it is a built-in feature that changes what a screen shows or pays, other than by cascades.
pub fn changes_screens(feature: &dyn Any) -> bool {
    feature.is::<Tower>()
        || feature.is::<RandomWilds>()
        || feature.is::<StickyWilds>()
        || feature.is::<WalkingWilds>()
        || feature.is::<Respins>()
        || feature.is::<SymbolSwap>()
        || feature.is::<SymbolUpgrade>()
        || feature.is::<GrowingMultiplier>()
}

/// The game's features that a spin's outcome leaves out: those that change screens, and a studio's own.
pub fn own_features(rules: &Rules) -> impl Iterator<Item = &dyn Feature> {
    rules.features.iter().map(AsRef::as_ref).filter(|&feature| !is_modelled(feature))
}

/// Whether a spin's stops decide its screens, as far as the built-in rules go.
pub fn is_decided_by_stops(rules: &Rules) -> bool {
    !own_features(rules).any(|feature| changes_screens(feature))
        && rules.feature::<ExpandingReels>().is_none()
        && rules.reel_sets.iter().all(|set| !set.is_bag && set.switch.is_none())
}

/// The symbols that each reel holds in any reel set.
pub fn symbols_by_reel(rules: &Rules) -> Vec<SymbolSet> {
    let on_reel =
        |reel: usize| rules.reel_sets.iter().flat_map(|set| set.strips[reel].symbols()).copied().collect();
    (0..rules.rows.len()).map(on_reel).collect()
}

/// A scatter, a coin or a symbol that starts or fills something, with what each count of it brings in one kind of spin.
#[derive(Debug, Clone)]
pub struct CountedSymbol {
    pub symbol: SymbolId,
    pub pays: CountTable,
    pub spins: CountTable,
    /// By count, up to that of a full screen.
    starts: Vec<u32>,
}

impl CountedSymbol {
    /// Those that can bring anything in a spin of this plan.
    pub fn all(rules: &Rules, plan: SpinPlan) -> Vec<Self> {
        let free = rules.feature::<FreeGames>().filter(|free| free.awards_in(plan));
        let hold = rules.feature::<HoldAndSpin>();
        let mut bonuses = Vec::new();
        for feature in rules.features.iter().filter(|feature| giver(feature.id()) < GIVERS.len()) {
            bonuses.extend(feature.footprint().start.map(|start| (start, COUNT_BITS[giver(feature.id())].0)));
        }
        let meters = || rules.features_of::<Meter>().filter(|meter| meter.during.covers(plan));
        let starts = |id: SymbolId, count: u32| {
            let held = hold.filter(|hold| hold.symbol == id && count >= hold.trigger).map(|_| count);
            let bonuses = bonuses.iter().filter(|(start, _)| start.symbol == id && count >= start.count);
            let meters = meters().filter(|meter| meter.symbol == Some(id));
            let gains = meters.map(|meter| count << COUNT_BITS[giver(meter.id())].0);
            bonuses.map(|(_, bit)| 1 << bit).chain(gains).chain(held).fold(0, |all, one| all | one)
        };
        let roles = rules.symbol_ids().map(|(id, symbol)| Self {
            symbol: id,
            pays: symbol.scatter_pays.clone().unwrap_or_default(),
            spins: free.filter(|free| free.symbol == id).map(|free| free.spins.clone()).unwrap_or_default(),
            starts: (0..=rules.cell_count()).map(|count| starts(id, count)).collect(),
        });
        roles.filter(|counted| counted.least_count().is_some()).collect()
    }

    /// The lowest count that brings anything.
    pub fn least_count(&self) -> Option<u32> {
        [self.pays.least_count(), self.least_start()].into_iter().flatten().min()
    }

    /// The lowest count that brings more than credits.
    pub fn least_start(&self) -> Option<u32> {
        let starting = self.starts.iter().position(|&starts| starts != 0).map(|count| count as u32);
        self.spins.least_count().into_iter().chain(starting).min()
    }

    /// What `count` copies on a spin's first screen bring.
    pub fn outcome(&self, count: u32) -> SpinOutcome {
        SpinOutcome {
            credits: self.pays.get(count),
            spins: self.spins.get(count) as u32,
            starts: self.starts.get(count as usize).copied().unwrap_or(0),
        }
    }
}

/// The counts of up to eight counted symbols in a column, a byte each, so that columns add up in one step.
pub fn packed_counts(counted: &[CountedSymbol], column: &[SymbolId]) -> u64 {
    let copies =
        |counted: &CountedSymbol| column.iter().filter(|&&shown| shown == counted.symbol).count() as u64;
    counted.iter().enumerate().map(|(slot, counted)| copies(counted) << (8 * slot)).sum()
}

/// What the counted symbols of a first screen bring together, from their [`packed_counts`].
pub fn counted_outcome(counted: &[CountedSymbol], counts: u64) -> SpinOutcome {
    counted.iter().zip(counts.to_le_bytes()).fold(SpinOutcome::default(), |sum, (counted, count)| {
        let brings = counted.outcome(count.into());
        SpinOutcome {
            credits: sum.credits + brings.credits,
            spins: sum.spins + brings.spins,
            starts: sum.starts | brings.starts,
        }
    })
}

/// The most counted symbols that [`packed_counts`] holds.
pub const MAX_COUNTED: usize = 8;
