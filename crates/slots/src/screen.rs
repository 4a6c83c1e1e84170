//! The symbols in view.

use crate::limits::{MAX_REELS, MAX_ROWS};
use crate::{Cell, CellSet, SymbolId};

/// The symbols in view. Locked rows hold symbols too, but searches leave them out.
#[derive(Debug, Clone, Copy, Eq)]
pub struct Screen {
    symbols: [[SymbolId; MAX_ROWS]; MAX_REELS],
    heights: [u8; MAX_REELS],
    reels: u8,
    locked: u8,
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        (self.reels, self.locked) == (other.reels, other.locked)
            && (0..self.reels()).all(|reel| self.column(reel) == other.column(reel))
    }
}

impl Screen {
    /// What a locked cell counts as when a screen is judged.
    pub const NOTHING: SymbolId = crate::limits::MAX_SYMBOLS as SymbolId;

    /// A screen with reels of these heights, showing symbol 0 everywhere.
    #[inline]
    pub fn new(rows: &[u8]) -> Self {
        let heights = std::array::from_fn(|reel| rows.get(reel).copied().unwrap_or(0));
        Self { symbols: [[0; MAX_ROWS]; MAX_REELS], heights, reels: rows.len() as u8, locked: 0 }
    }

    /// How many reels it has.
    #[inline]
    pub fn reels(&self) -> usize {
        self.reels.into()
    }

    /// Sets a reel's height, before the reels stop. It must not pass the grid's.
    #[inline]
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
        for Cell(reel, row) in cells.iter() {
            self.symbols[usize::from(reel)][usize::from(row)] = symbol;
        }
    }

    /// Takes the cells `gone` out, and lets those above them fall. The holes end at the top.
    pub(crate) fn close_up(&mut self, gone: CellSet) {
        for Cell(reel, row) in gone.iter() {
            self.symbols[usize::from(reel)].copy_within(..usize::from(row), 1);
        }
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
        self.cells_where(|shown| shown == symbol)
    }

    /// How many cells show `symbol`.
    #[inline]
    pub fn count_of(&self, symbol: SymbolId) -> u32 {
        let in_play = (0..self.reels()).flat_map(|reel| self.column(reel).iter().skip(self.locked.into()));
        in_play.filter(|&&shown| shown == symbol).count() as u32
    }

    /// The same screen with every row in play.
    pub(crate) fn unlocked(&self) -> Self {
        Self { locked: 0, ..*self }
    }
}
