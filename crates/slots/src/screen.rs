//! The symbols in view, and sets of their cells.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_REELS, MAX_ROWS};
use crate::{Cell, SymbolId};

/// Some of a screen's cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet([u16; MAX_REELS]);

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A bit for each of eight symbols that is `symbol`.
#[inline]
fn matches_in(symbols: u64, symbol: SymbolId) -> u16 {
    // Symbols are below 128, so subtracting from a byte's high bit borrows it only where they differ.
    let equal = (EACH_BYTE << 7).wrapping_sub(symbols ^ u64::from(symbol).wrapping_mul(EACH_BYTE)) >> 7 & EACH_BYTE;
    (equal.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
}

impl CellSet {
    /// The cells of a grid up to 8x8, where a cell is the bit `reel * 8 + row`.
    #[inline]
    pub fn from_mask(mask: u64) -> Self {
        Self(std::array::from_fn(|reel| mask.to_le_bytes().get(reel).map_or(0, |&rows| rows.into())))
    }

    /// One reel's cells, a bit a row.
    #[inline]
    pub fn rows_of(&self, reel: usize) -> u16 {
        self.0[reel]
    }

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

/// The symbols in view. Locked rows hold symbols too, but searches leave them out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    symbols: [[SymbolId; MAX_ROWS]; MAX_REELS],
    heights: [u8; MAX_REELS],
    reels: u8,
    locked: u8,
}

impl Screen {
    /// What a locked cell counts as when a screen is judged.
    pub const NOTHING: SymbolId = crate::limits::MAX_SYMBOLS as SymbolId;

    /// A screen with reels of these heights, showing symbol 0 everywhere.
    #[inline]
    pub fn new(rows: &[u8]) -> Self {
        let mut heights = [0; MAX_REELS];
        heights[..rows.len()].copy_from_slice(rows);
        Self { symbols: [[0; MAX_ROWS]; MAX_REELS], heights, reels: rows.len() as u8, locked: 0 }
    }

    /// How many reels it has.
    #[inline]
    pub fn reels(&self) -> usize {
        self.reels.into()
    }

    /// Sets a reel's height, before the reels stop. It must not pass the grid's.
    pub fn set_height(&mut self, reel: usize, rows: u8) {
        self.heights[reel] = rows;
    }

    /// The rows at the top that are out of play.
    #[inline]
    pub fn locked_rows(&self) -> u8 {
        self.locked
    }

    pub(crate) fn lock_rows(&mut self, rows: u8) {
        self.locked = rows;
    }

    /// Puts `symbol` in `cells`.
    #[inline]
    pub fn fill(&mut self, cells: CellSet, symbol: SymbolId) {
        for (column, mut rows) in self.symbols.iter_mut().zip(cells.0) {
            while rows != 0 {
                column[rows.trailing_zeros() as usize] = symbol;
                rows &= rows - 1;
            }
        }
    }

    /// A reel's top eight cells, a byte each from the lowest. Bytes past its height mean nothing.
    #[inline]
    pub fn packed(&self, reel: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|row| self.symbols[reel][row]))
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
            for (row, &symbol) in self.column(reel).iter().enumerate().skip(self.locked.into()) {
                set.0[reel] |= u16::from(test(symbol)) << row;
            }
        }
        set
    }

    /// The cells that show `symbol`.
    #[inline]
    pub fn cells_of(&self, symbol: SymbolId) -> CellSet {
        self.cells_from_row(self.locked, symbol)
    }

    /// The cells from the row `top` down that show `symbol`, locked or not.
    #[inline]
    pub fn cells_from_row(&self, top: u8, symbol: SymbolId) -> CellSet {
        let mut set = CellSet::default();
        for (reel, rows) in set.0.iter_mut().enumerate().take(self.reels()) {
            *rows = self.rows_showing(reel, top, symbol);
        }
        set
    }

    /// How many cells show `symbol`.
    #[inline]
    pub fn count_of(&self, symbol: SymbolId) -> u32 {
        let reels = (0..self.reels()).map(|reel| self.rows_showing(reel, self.locked, symbol));
        if self.heights.iter().fold(0, |most, &height| height.max(most)) <= 8 && self.reels <= 8 {
            reels.fold(0u64, |all, rows| all << 8 | u64::from(rows)).count_ones()
        } else {
            reels.map(u16::count_ones).sum()
        }
    }

    #[inline]
    fn rows_showing(&self, reel: usize, top: u8, symbol: SymbolId) -> u16 {
        let (height, mut rows) = (self.heights[reel], matches_in(self.packed(reel), symbol));
        for row in 8..usize::from(height) {
            rows |= u16::from(self.symbols[reel][row] == symbol) << row;
        }
        rows & !u16::MAX.wrapping_shl(height.into()) & u16::MAX.wrapping_shl(top.into())
    }
}
