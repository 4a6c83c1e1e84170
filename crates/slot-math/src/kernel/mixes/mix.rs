//! A game's features, laid out for the kernel. Where the order of the file matters they are in lists, and else in fields.

use std::any::Any;

use oddsmith_slots::features::{
    BigWinCelebration, BonusBalls, BonusStart, Cascades, ExpandingReels, FreeGames, GrowingMultiplier,
    HoldAndSpin, Meter, Pick, RandomWilds, Respins, StickyWilds, SymbolSwap, SymbolUpgrade, Tower,
    WalkingWilds, Wheel,
};
use oddsmith_slots::limits::{MAX_REELS, MAX_ROWS};
use oddsmith_slots::{CountTable, Feature, Rules, SymbolId, Weighted};

use super::cells::Cells;
use super::draws::ReelDraws;
use super::judge::Judge;
use super::landing::Reels;
use super::symbols::Kinds;

/// The two features that keep a level between rounds, by their place in a round's levels.
pub const METERS: [&str; 2] = [Meter::ID, Meter::TRAIL];

/// What may draw from the dice once the reels have stopped.
pub enum OnLanding<const N: usize> {
    /// `special` are the symbols that stay, and `cells` are those of its reels.
    RandomWilds {
        wilds: RandomWilds,
        special: Kinds,
        cells: Cells<N>,
    },
    Swap(SymbolSwap),
}

/// What changes a screen before it is judged.
pub enum OnReveal {
    /// With the symbols that it changes.
    Swap {
        is_mystery: bool,
        from: Kinds,
    },
    Upgrade(SymbolUpgrade),
}

/// What follows a spin.
pub enum OnSpinEnd {
    Hold(HoldAndSpin),
    Meter(Meter),
    Bonus(Bonus, BonusStart),
    Respins(Respins),
    Sticky(SymbolId),
    Walking(WalkingWilds),
}

#[derive(Clone, Copy)]
pub enum Bonus {
    Wheel,
    Balls,
    Pick,
}

/// Something that enough copies of a symbol give.
pub struct ByCount {
    pub symbol: SymbolId,
    least: u32,
    table: CountTable,
}

impl ByCount {
    fn new(symbol: SymbolId, table: &CountTable) -> Option<Self> {
        Some(Self { symbol, least: table.least_count()?, table: table.clone() })
    }

    /// What so many copies give, if it is anything.
    #[inline(always)]
    pub fn of(&self, copies: u32) -> Option<u64> {
        if copies < self.least { None } else { self.table.row(copies).map(|row| row.value) }
    }
}

pub struct Mix<const N: usize> {
    pub rules: Rules,
    /// Every cell of the grid.
    pub cells: Cells<N>,
    pub cap: u64,
    pub reel_sets: Vec<Reels<N>>,
    pub judge: Judge<N>,
    /// The scatters that pay.
    pub scatters: Vec<ByCount>,
    pub on_landing: Vec<OnLanding<N>>,
    pub on_reveal: Vec<OnReveal>,
    pub on_spin_end: Vec<OnSpinEnd>,
    pub cascades: Option<Cascades>,
    /// Each height is given as its reel's cells.
    pub heights: Option<ReelDraws<Cells<N>>>,
    pub tower: Option<Tower>,
    pub free: Option<FreeGames>,
    pub free_spins: Option<ByCount>,
    pub growing: Option<GrowingMultiplier>,
    pub sticky: Option<SymbolId>,
    /// Each with its size.
    pub meters: Vec<(Meter, u64)>,
    pub wheel: Option<Wheel>,
    pub balls: Option<BonusBalls>,
    pub pick: Option<Pick>,
}

impl<const N: usize> Mix<N> {
    /// Whether `N` words hold the grid.
    pub fn holds(rules: &Rules) -> bool {
        let (reels, rows) = (Cells::<N>::REELS.min(MAX_REELS), Cells::<N>::STRIDE.min(MAX_ROWS));
        rules.rows.len() <= reels && rules.rows.iter().all(|&height| usize::from(height) <= rows)
    }

    pub fn new(rules: &Rules) -> Option<Self> {
        let free = Self::holds(rules).then(|| rules.feature::<FreeGames>())?;
        let mut mix = Self {
            rules: rules.clone(),
            cells: rules.rows.iter().enumerate().map(|(reel, &rows)| Cells::of_reel(reel, rows)).collect(),
            cap: rules.max_win.unwrap_or(u64::MAX),
            reel_sets: rules
                .reel_sets
                .iter()
                .map(|set| Reels::new(set, &rules.rows))
                .collect::<Option<_>>()?,
            judge: Judge::new(rules)?,
            scatters: rules
                .symbol_ids()
                .filter_map(|(id, symbol)| ByCount::new(id, symbol.scatter_pays.as_ref()?))
                .collect(),
            on_landing: Vec::new(),
            on_reveal: Vec::new(),
            on_spin_end: Vec::new(),
            cascades: rules.feature().cloned(),
            heights: None,
            tower: rules.feature().cloned(),
            free: free.cloned(),
            free_spins: free.and_then(|free| ByCount::new(free.symbol, &free.spins)),
            growing: rules.feature().cloned(),
            sticky: rules.feature::<StickyWilds>().map(|sticky| sticky.symbol),
            meters: rules.features_of().map(|meter: &Meter| (meter.clone(), meter.size())).collect(),
            wheel: rules.feature().cloned(),
            balls: rules.feature().cloned(),
            pick: rules.feature().cloned(),
        };
        rules.features.iter().try_for_each(|feature| mix.enlist(feature.as_ref()))?;
        Some(mix)
    }

    /// Gives a feature its turns. `None` for one that is not built in.
    fn enlist(&mut self, feature: &dyn Feature) -> Option<()> {
        let any: &dyn Any = feature;
        if let Some(wilds) = any.downcast_ref::<RandomWilds>() {
            let special = self.rules.special_symbols();
            self.on_landing.push(OnLanding::RandomWilds {
                wilds: wilds.clone(),
                special: Kinds::such_that(&self.rules, |symbol| special.contains(symbol)),
                cells: wilds
                    .reels
                    .iter()
                    .map(|&reel| Cells::of_reels(reel.into()..usize::from(reel) + 1))
                    .collect(),
            });
        } else if let Some(swap) = any.downcast_ref::<SymbolSwap>() {
            self.on_landing.push(OnLanding::Swap(swap.clone()));
            self.on_reveal.push(OnReveal::Swap { is_mystery: swap.is_mystery, from: Kinds::of(&swap.from) });
        } else if let Some(upgrade) = any.downcast_ref::<SymbolUpgrade>() {
            self.on_reveal.push(OnReveal::Upgrade(upgrade.clone()));
        } else if let Some(expanding) = any.downcast_ref::<ExpandingReels>() {
            let cells = |(reel, heights): (usize, &Weighted<u8>)| {
                Weighted::new(heights.iter().map(|(&rows, weight)| (Cells::of_reel(reel, rows), weight)))
            };
            self.heights = Some(ReelDraws::new(
                expanding.heights.iter().enumerate().map(cells).collect::<Option<_>>()?,
            )?);
        } else if let Some(hold) = any.downcast_ref::<HoldAndSpin>() {
            self.on_spin_end.push(OnSpinEnd::Hold(hold.clone()));
        } else if let Some(meter) = any.downcast_ref::<Meter>() {
            self.on_spin_end.push(OnSpinEnd::Meter(meter.clone()));
        } else if let Some(respins) = any.downcast_ref::<Respins>() {
            self.on_spin_end.push(OnSpinEnd::Respins(respins.clone()));
        } else if let Some(sticky) = any.downcast_ref::<StickyWilds>() {
            self.on_spin_end.push(OnSpinEnd::Sticky(sticky.symbol));
        } else if let Some(walking) = any.downcast_ref::<WalkingWilds>() {
            self.on_spin_end.push(OnSpinEnd::Walking(walking.clone()));
        } else if any.is::<Wheel>() || any.is::<BonusBalls>() || any.is::<Pick>() {
            let bonus = Bonus::named(feature.id())?;
            self.on_spin_end.extend(feature.footprint().start.map(|start| OnSpinEnd::Bonus(bonus, start)));
        } else {
            let has_a_field = any.is::<Cascades>()
                || any.is::<Tower>()
                || any.is::<FreeGames>()
                || any.is::<GrowingMultiplier>();
            return (has_a_field || any.is::<BigWinCelebration>()).then_some(());
        }
        Some(())
    }
}

impl Bonus {
    pub fn named(id: &str) -> Option<Self> {
        match id {
            Wheel::ID => Some(Self::Wheel),
            BonusBalls::ID => Some(Self::Balls),
            Pick::ID => Some(Self::Pick),
            _ => None,
        }
    }
}
