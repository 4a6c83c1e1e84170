//! A screen's symbols in vectors, so that one is found, swapped or placed everywhere in one step.

use oddsmith_slots::{Rules, SymbolId};

use super::cells::Cells;
use crate::kernel::{ByteIsa, Lanes};

/// Some of a game's symbols, as a bit for each.
#[derive(Clone, Copy)]
pub struct Kinds(u64);

impl Kinds {
    #[inline(always)]
    pub fn of(symbols: &[SymbolId]) -> Self {
        Self(symbols.iter().fold(0, |bits, symbol| bits | 1 << (symbol % 64)))
    }

    pub fn such_that(rules: &Rules, test: impl Fn(SymbolId) -> bool) -> Self {
        Self::of(&symbols_where(rules, test))
    }
}

/// The symbols that pass `test`.
pub fn symbols_where(rules: &Rules, test: impl Fn(SymbolId) -> bool) -> Vec<SymbolId> {
    rules.symbol_ids().map(|(id, _)| id).filter(|&id| test(id)).collect()
}

/// A byte for each bit of [`Cells`].
#[derive(Clone, Copy)]
pub struct Symbols<I: ByteIsa, const N: usize> {
    pub isa: I,
    pub vectors: [I::Vector; N],
}

impl<I: ByteIsa, const N: usize> Symbols<I, N> {
    /// From the first `N` of `bytes`.
    #[inline(always)]
    pub fn load(isa: I, bytes: &[[u8; 64]]) -> Self {
        let mut vectors = [isa.zero(); N];
        for (vector, bytes) in vectors.iter_mut().zip(bytes) {
            *vector = isa.load(&Lanes::of_bytes(bytes));
        }
        Self { isa, vectors }
    }

    #[inline(always)]
    pub fn bytes(&self) -> [[SymbolId; 64]; N] {
        let mut bytes = [[0; 64]; N];
        for (bytes, &vector) in bytes.iter_mut().zip(&self.vectors) {
            *bytes = self.isa.store(vector).bytes();
        }
        bytes
    }

    #[inline(always)]
    pub fn cells_of(&self, symbol: SymbolId) -> Cells<N> {
        let mut cells = Cells::NONE;
        for (word, &vector) in cells.0.iter_mut().zip(&self.vectors) {
            *word = self.isa.equal8(vector, symbol);
        }
        cells
    }

    #[inline(always)]
    pub fn cells_of_any(&self, Kinds(mut left): Kinds) -> Cells<N> {
        let mut cells = Cells::NONE;
        while left != 0 {
            cells |= self.cells_of(left.trailing_zeros() as SymbolId);
            left &= left - 1;
        }
        cells
    }

    #[inline(always)]
    pub fn fill(&mut self, cells: Cells<N>, symbol: SymbolId) {
        for (vector, word) in self.vectors.iter_mut().zip(cells.0) {
            *vector = self.isa.fill8(*vector, word, symbol);
        }
    }

    /// Turns every copy of the symbols `from` into `to`.
    #[inline(always)]
    pub fn swap(&mut self, from: Kinds, to: SymbolId) {
        self.fill(self.cells_of_any(from), to);
    }
}
