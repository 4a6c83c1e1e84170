//! The symbols in view, and sets of their cells.

use crate::limits::{MAX_REELS, MAX_ROWS};
use crate::{Cell, SymbolId};

/// Some of a screen's cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u16; MAX_REELS]);

impl CellSet {
    /// Adds a cell.
    #[inline]
    pub fn insert(&mut self, Cell(reel, row): Cell) {
        self.0[usize::from(reel)] |= 1 << row;
    }

    /// Adds all of `other`.
    #[inline]
    pub fn extend(&mut self, other: CellSet) {
        for (rows, more) in self.0.iter_mut().zip(other.0) {
            *rows |= more;
        }
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, Cell(reel, row): Cell) -> bool {
        self.0.get(usize::from(reel)).is_some_and(|rows| usize::from(row) < MAX_ROWS && rows >> row & 1 == 1)
    }

    /// How many cells it has.
    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|rows| rows.count_ones()).sum()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The cells, reel by reel from the top left.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(reel, rows)| {
            (0..(u16::BITS - rows.leading_zeros()) as u8)
                .filter(move |row| rows >> row & 1 == 1)
                .map(move |row| Cell(reel, row))
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// The symbols in view.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    symbols: [[SymbolId; MAX_ROWS]; MAX_REELS],
    heights: [u8; MAX_REELS],
    reels: u8,
}

impl Screen {
    /// A screen with reels of these heights, showing symbol 0 everywhere.
    pub fn new(rows: &[u8]) -> Self {
        let mut heights = [0; MAX_REELS];
        heights[..rows.len()].copy_from_slice(rows);
        Self { symbols: [[0; MAX_ROWS]; MAX_REELS], heights, reels: rows.len() as u8 }
    }

    /// How many reels it has.
    #[inline]
    pub fn reels(&self) -> usize {
        self.reels.into()
    }

    /// One reel's symbols, from the top.
    #[inline]
    pub fn column(&self, reel: usize) -> &[SymbolId] {
        &self.symbols[reel][..self.heights[reel].into()]
    }

    /// One reel's symbols, to be changed.
    #[inline]
    pub fn column_mut(&mut self, reel: usize) -> &mut [SymbolId] {
        &mut self.symbols[reel][..self.heights[reel].into()]
    }

    /// The symbol in a cell that is on the screen.
    #[inline]
    pub fn at(&self, Cell(reel, row): Cell) -> SymbolId {
        self.symbols[usize::from(reel)][usize::from(row)]
    }

    /// Every cell, reel by reel from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.reels)
            .zip(self.heights)
            .flat_map(|(reel, height)| (0..height).map(move |row| Cell(reel, row)))
    }

    /// The cells whose symbol passes `test`.
    #[inline]
    pub fn cells_where(&self, test: impl Fn(SymbolId) -> bool) -> CellSet {
        let mut set = CellSet::default();
        for reel in 0..self.reels() {
            for (row, &symbol) in self.column(reel).iter().enumerate() {
                set.0[reel] |= u16::from(test(symbol)) << row;
            }
        }
        set
    }

    /// The cells that show `symbol`.
    #[inline]
    pub fn cells_of(&self, symbol: SymbolId) -> CellSet {
        self.cells_where(|shown| shown == symbol)
    }
}
