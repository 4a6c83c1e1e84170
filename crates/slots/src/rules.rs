//! A slot's rules as data: one RTP profile of a game.

use std::any::Any;
use std::sync::Arc;

use crate::{
    CountTable, Feature, Mechanic, ReelSetSheet, Screen, SlotSheet, SymbolSheet, WildMultipliers, WildSheet,
    Win, WinKind,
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

/// One reel's ring of symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Strip {
    symbols: Vec<SymbolId>,
    /// Running totals of the stops' weights; empty if the stops are equally likely.
    weight_totals: Vec<u32>,
}

impl Strip {
    /// A strip of at least one symbol, whose stops are equally likely.
    pub fn new(symbols: Vec<SymbolId>) -> Self {
        Self { symbols, weight_totals: Vec::new() }
    }

    /// A strip with one weight a stop. `None` unless they add up to between 1 and `u32::MAX`.
    pub fn weighted(symbols: Vec<SymbolId>, weights: &[u32]) -> Option<Self> {
        let mut total = 0u32;
        let weight_totals =
            weights.iter().map(|&weight| total.checked_add(weight).inspect(|&sum| total = sum));
        let strip = Self { symbols, weight_totals: weight_totals.collect::<Option<_>>()? };
        (total > 0 && weights.len() == strip.symbols.len()).then_some(strip)
    }

    /// The symbols, by stop.
    #[inline]
    pub fn symbols(&self) -> &[SymbolId] {
        &self.symbols
    }

    /// The symbols, to be rearranged. Weights stay with their stops.
    pub fn symbols_mut(&mut self) -> &mut [SymbolId] {
        &mut self.symbols
    }

    /// Whether the stops have weights.
    pub fn is_weighted(&self) -> bool {
        !self.weight_totals.is_empty()
    }

    /// The weight of one stop.
    pub fn weight(&self, stop: usize) -> u32 {
        let before = stop.checked_sub(1).and_then(|previous| self.weight_totals.get(previous)).unwrap_or(&0);
        self.weight_totals.get(stop).map_or(1, |total| total - before)
    }

    /// The weight of all stops.
    #[inline]
    pub fn total_weight(&self) -> u32 {
        self.weight_totals.last().copied().unwrap_or(self.symbols.len() as u32)
    }

    /// The stop that a draw below [`total_weight`](Self::total_weight) selects.
    #[inline]
    pub fn stop_of(&self, draw: u32) -> u32 {
        if self.is_weighted() {
            self.weight_totals.partition_point(|&total| total <= draw) as u32
        } else {
            draw
        }
    }

    /// Fills `column` with the symbols from `stop` down.
    #[inline]
    pub fn show(&self, stop: usize, column: &mut [SymbolId]) {
        let mut position = stop;
        for cell in column {
            if position >= self.symbols.len() {
                position %= self.symbols.len();
            }
            *cell = self.symbols[position];
            position += 1;
        }
    }

    /// Each stop that can come up, as its `height` symbols in view and its weight.
    pub fn windows(&self, height: u8) -> impl Iterator<Item = (Vec<SymbolId>, u32)> + '_ {
        (0..self.symbols.len()).filter(|&stop| self.weight(stop) > 0).map(move |stop| {
            let mut column = vec![0; height.into()];
            self.show(stop, &mut column);
            (column, self.weight(stop))
        })
    }
}

/// A strip for each reel.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReelSet {
    /// Its `setId`.
    pub id: String,
    /// From the left.
    pub strips: Vec<Strip>,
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
    /// What a round costs, in credits.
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
    /// One symbol.
    #[inline]
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[usize::from(id)]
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
        self.features.iter().find_map(|feature| (feature.as_ref() as &dyn Any).downcast_ref())
    }

    /// Fills `column` with its topmost expanding wild, and gives that wild's row.
    #[inline]
    pub fn expand(&self, column: &mut [SymbolId]) -> Option<usize> {
        let row = column.iter().position(|&id| self.symbol(id).wild.is_some_and(|wild| wild.expands))?;
        column.fill(column[row]);
        Some(row)
    }

    /// Appends what the scatters on `screen` pay.
    pub fn scatter_wins(&self, screen: &Screen, wins: &mut Vec<Win>) {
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
    pub fn names_on(&self, screen: &Screen) -> Vec<Vec<String>> {
        let names = |reel| screen.column(reel).iter().map(|&id| self.symbol(id).name.clone()).collect();
        (0..screen.reels()).map(names).collect()
    }

    /// The rules as the browser sees them.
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
            strips: set.strips.iter().map(|strip| strip.symbols.clone()).collect(),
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
        }
    }
}
