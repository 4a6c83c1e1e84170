//! Reel strips, and sets of them.

use crate::{SymbolId, Weighted};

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
        let strip = Self { weight_totals: weight_totals.collect::<Option<_>>()?, ..Self::new(symbols) };
        (total > 0 && weights.len() == strip.symbols.len()).then_some(strip)
    }

    /// The symbols, by stop.
    #[inline]
    pub fn symbols(&self) -> &[SymbolId] {
        &self.symbols
    }

    /// The symbols, to be rearranged. Weights stay with their stops.
    #[doc(hidden)]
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
    #[doc(hidden)]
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
    #[doc(hidden)]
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
    /// Whether each cell is drawn on its own from its reel's strip, whose order then means nothing.
    pub is_bag: bool,
    /// If set, a spin that asks for this set draws the one that it uses from these.
    pub switch: Option<Weighted<usize>>,
}
