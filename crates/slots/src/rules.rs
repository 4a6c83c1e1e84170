//! A slot's rules as data: one RTP profile of a game, in one bet mode.

use std::any::Any;
use std::sync::Arc;

use crate::features::FreeGames;
use crate::{
    CellSet, Choice, CountTable, Feature, Jackpot, Mechanic, Placed, Prize, ReelSet, ReelSetSheet, Screen,
    SlotAction, SlotSheet, SpinPlan, SymbolSheet, WildMultipliers, WildSheet, Win, WinKind,
};

/// An index into [`Rules::symbols`].
pub type SymbolId = u8;

/// Some of a game's symbols.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SymbolSet(u64);

impl SymbolSet {
    /// Every symbol.
    pub const ALL: SymbolSet = SymbolSet(u64::MAX);

    /// Whether `symbol` is in the set.
    #[inline]
    pub fn contains(self, symbol: SymbolId) -> bool {
        self.0 >> (symbol & 63) & 1 == 1
    }

    /// The set without `symbol`.
    pub fn without(self, symbol: SymbolId) -> Self {
        Self(self.0 & !(1 << (symbol & 63)))
    }

    /// The symbols that are in both sets.
    pub fn intersection(self, other: SymbolSet) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether it has no symbol.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<SymbolId> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = SymbolId>>(symbols: I) -> Self {
        Self(symbols.into_iter().fold(0, |bits, symbol| bits | 1 << (symbol & 63)))
    }
}

/// What makes a symbol wild.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wild {
    /// The symbols that it replaces.
    pub stands_for: SymbolSet,
    /// 1 if it does not multiply.
    pub multiplier: u64,
    /// Whether it fills its reel.
    pub expands: bool,
}

/// One symbol and its roles.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name in the file.
    pub name: String,
    /// What it pays under the game's mechanic, in credits.
    pub pays: CountTable,
    /// Set for a wild.
    pub wild: Option<Wild>,
    /// Set for a scatter: what it pays anywhere on the screen, in credits.
    pub scatter_pays: Option<CountTable>,
}

static NOTHING: Symbol = Symbol::blank(String::new());

impl Symbol {
    /// A symbol with no pay and no role.
    #[doc(hidden)]
    pub const fn blank(name: String) -> Self {
        Self { name, pays: CountTable::EMPTY, wild: None, scatter_pays: None }
    }
}

/// Everything that decides a round.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Rules {
    /// The height of each reel.
    pub rows: Vec<u8>,
    /// In the file's order.
    pub symbols: Vec<Symbol>,
    /// The first is `base`.
    pub reel_sets: Vec<ReelSet>,
    /// How a screen pays.
    pub mechanic: Mechanic,
    /// How multiplying wilds combine.
    pub wild_multipliers: WildMultipliers,
    /// The index of the reel set that the paid spin asks for.
    pub paid_set: usize,
    /// What the bet mode gives after the paid spin.
    pub bought: Option<Prize>,
    /// The fixed prizes that have names.
    pub jackpots: Vec<Jackpot>,
    /// What a round costs in this bet mode, in credits.
    pub cost: u64,
    /// In the file's order.
    pub features: Vec<Arc<dyn Feature>>,
    /// The cap on a round's win, in credits.
    pub max_win: Option<u64>,
}

impl WildMultipliers {
    /// Takes one more wild into a win's multiplier, which starts at 1.
    #[inline]
    pub fn combine(self, so_far: u64, wild: u64) -> u64 {
        match self {
            _ if so_far == 1 || wild == 1 => so_far.max(wild),
            Self::Highest => so_far.max(wild),
            Self::Product => so_far.saturating_mul(wild),
            Self::Sum => so_far.saturating_add(wild),
        }
    }
}

impl Rules {
    /// One symbol. [`Screen::NOTHING`] is a blank.
    #[inline]
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        self.symbols.get(usize::from(id)).unwrap_or(&NOTHING)
    }

    /// A symbol's name.
    pub fn name(&self, id: SymbolId) -> String {
        self.symbol(id).name.clone()
    }

    /// `symbol` in each of `cells`, for an event.
    pub fn placed(&self, cells: CellSet, symbol: SymbolId) -> Vec<Placed> {
        cells.iter().map(|cell| Placed { cell, symbol: self.name(symbol), from: None }).collect()
    }

    /// The wilds, the scatters and the symbols that start a feature.
    #[doc(hidden)]
    pub fn special_symbols(&self) -> SymbolSet {
        let by_role =
            self.symbol_ids().filter(|(_, symbol)| symbol.wild.is_some() || symbol.scatter_pays.is_some());
        by_role
            .map(|(id, _)| id)
            .chain(self.features.iter().filter_map(|feature| feature.trigger_symbol()))
            .collect()
    }

    /// The spin that starts every round.
    #[inline]
    pub fn paid_plan(&self) -> SpinPlan {
        SpinPlan { reel_set: self.paid_set, ..SpinPlan::PAID }
    }

    /// The reel sets that a spin can use if it asks for `set`.
    #[doc(hidden)]
    pub fn sets_behind(&self, set: usize) -> Vec<usize> {
        self.reel_sets[set].switch.as_ref().map_or_else(|| vec![set], |switch| switch.items().to_vec())
    }

    /// The reel sets that a round can use, ascending.
    #[doc(hidden)]
    pub fn used_sets(&self) -> Vec<usize> {
        let asked =
            self.features.iter().flat_map(|feature| feature.footprint().reel_sets).chain([self.paid_set]);
        let used: std::collections::BTreeSet<usize> = asked.flat_map(|set| self.sets_behind(set)).collect();
        used.into_iter().collect()
    }

    /// Whether what the player chooses can change the mean win.
    #[doc(hidden)]
    pub fn has_skill(&self) -> bool {
        self.feature::<FreeGames>().is_some_and(|free| !free.options.is_empty())
            || self.feature::<crate::features::Pick>().is_some_and(|pick| pick.collect)
    }

    /// What is played for a player who has left, and in a simulation with no bot.
    #[doc(hidden)]
    pub fn default_action(&self, choice: &Choice) -> Option<SlotAction> {
        self.features.iter().find(|feature| feature.id() == choice.feature)?.default_action(choice)
    }

    /// Puts `feature` in the place of the one with its id.
    #[doc(hidden)]
    pub fn replace_feature(&mut self, feature: impl Feature) {
        if let Some(place) = self.features.iter_mut().find(|other| other.id() == feature.id()) {
            *place = Arc::new(feature);
        }
    }

    /// Every symbol with its id.
    pub fn symbol_ids(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> + Clone {
        (0..).zip(&self.symbols)
    }

    /// Whether the symbol is a wild.
    #[inline]
    pub fn is_wild(&self, id: SymbolId) -> bool {
        self.symbol(id).wild.is_some()
    }

    /// Whether `shown` is `target` or a wild that stands for it.
    #[inline]
    pub fn counts_as(&self, shown: SymbolId, target: SymbolId) -> bool {
        shown == target || self.symbol(shown).wild.is_some_and(|wild| wild.stands_for.contains(target))
    }

    /// A symbol's own multiplier: 1 unless it is a multiplying wild.
    #[inline]
    pub fn multiplier_of(&self, id: SymbolId) -> u64 {
        self.symbol(id).wild.map_or(1, |wild| wild.multiplier)
    }

    /// The multiplier that the wilds among `symbols` give together.
    #[inline]
    pub fn wild_multiplier(&self, symbols: impl IntoIterator<Item = SymbolId>) -> u64 {
        symbols
            .into_iter()
            .fold(1, |so_far, id| self.wild_multipliers.combine(so_far, self.multiplier_of(id)))
    }

    /// How many cells the grid has.
    pub fn cell_count(&self) -> u32 {
        self.rows.iter().copied().map(u32::from).sum()
    }

    /// The game's feature of this type, if it has one.
    pub fn feature<F: Feature>(&self) -> Option<&F> {
        self.features_of().next()
    }

    /// The game's features of a type that serves several ids.
    pub fn features_of<F: Feature>(&self) -> impl Iterator<Item = &F> {
        self.features.iter().filter_map(|feature| (feature.as_ref() as &dyn Any).downcast_ref())
    }

    /// Fills `column` with its topmost expanding wild, and gives that wild's row.
    #[inline]
    #[doc(hidden)]
    pub fn expand(&self, column: &mut [SymbolId]) -> Option<usize> {
        let row = column.iter().position(|&id| self.symbol(id).wild.is_some_and(|wild| wild.expands))?;
        column.fill(column[row]);
        Some(row)
    }

    /// Appends what the scatters on `screen` pay.
    pub(crate) fn scatter_wins(&self, screen: &Screen, wins: &mut Vec<Win>) {
        for (id, symbol) in self.symbol_ids() {
            let Some(pays) = symbol.scatter_pays.as_ref().filter(|pays| !pays.is_empty()) else { continue };
            let cells = screen.cells_of(id);
            let pay = pays.get(cells.len());
            if pay > 0 {
                wins.push(Win::new(WinKind::Scatter, Some(id), cells, pay));
            }
        }
    }

    /// The names of the symbols in `set`.
    pub fn names_in(&self, set: SymbolSet) -> Vec<String> {
        self.symbol_ids().filter(|&(id, _)| set.contains(id)).map(|(_, symbol)| symbol.name.clone()).collect()
    }

    /// A screen as names, `[reel][row]`.
    pub(crate) fn names_on(&self, screen: &Screen) -> Vec<Vec<String>> {
        let names = |reel| screen.column(reel).iter().map(|&id| self.symbol(id).name.clone()).collect();
        (0..screen.reels()).map(names).collect()
    }

    /// The rules as the browser sees them.
    #[doc(hidden)]
    pub fn sheet(&self) -> SlotSheet {
        let symbol_sheet = |(id, symbol): (SymbolId, &Symbol)| SymbolSheet {
            name: symbol.name.clone(),
            pays: symbol.pays.rows().to_vec(),
            wild: symbol.wild.map(|wild| WildSheet {
                multiplier: wild.multiplier,
                expands: wild.expands,
                except: self.names_in(SymbolSet(!wild.stands_for.0).without(id)),
            }),
            scatter_pays: symbol.scatter_pays.as_ref().map(|pays| pays.rows().to_vec()),
        };
        let set_sheet = |set: &ReelSet| ReelSetSheet {
            id: set.id.clone(),
            strips: set.strips.iter().map(|strip| strip.symbols().to_vec()).collect(),
            bag: set.is_bag.then_some(true),
        };
        SlotSheet {
            rows: self.rows.clone(),
            cost: self.cost,
            symbols: self.symbol_ids().map(symbol_sheet).collect(),
            mechanic: self.mechanic.sheet(self),
            wild_multipliers: self.wild_multipliers,
            features: self.features.iter().map(|feature| feature.sheet(self)).collect(),
            max_win: self.max_win,
            reel_sets: self.reel_sets.iter().map(set_sheet).collect(),
            jackpots: Some(self.jackpots.clone()).filter(|tiers| !tiers.is_empty()),
            modes: None,
        }
    }
}
