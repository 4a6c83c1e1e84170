//! The symbols in view. Up to eight rows, a reel is searched and changed as one 64-bit word.

use crate::limits::{MAX_REELS, MAX_ROWS};
use crate::{Cell, CellSet, SymbolId};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The lowest bit of each of eight bytes that is `symbol`.
#[inline]
fn matches_in(symbols: u64, symbol: SymbolId) -> u64 {
    // Symbols are below 128, so subtracting from a byte's high bit borrows it only where they differ.
    (EACH_BYTE << 7).wrapping_sub(symbols ^ u64::from(symbol).wrapping_mul(EACH_BYTE)) >> 7 & EACH_BYTE
}

/// The lowest bit of each of the first `rows` of eight bytes.
#[inline]
fn top_rows(rows: u8) -> u64 {
    const BY_ROWS: [u64; 16] = {
        let (mut masks, mut rows) = ([EACH_BYTE; 16], 0);
        while rows < 8 {
            masks[rows] = EACH_BYTE & ((1 << (8 * rows)) - 1);
            rows += 1;
        }
        masks
    };
    BY_ROWS[usize::from(rows) % 16]
}

/// The symbols in view. Locked rows hold symbols too, but searches leave them out.
#[derive(Debug, Clone, Copy, Eq)]
pub struct Screen {
    symbols: [[SymbolId; MAX_ROWS]; MAX_REELS],
    heights: [u8; MAX_REELS],
    reels: u8,
    locked: u8,
    /// Whether a reel has more rows than [`packed`](Self::packed) holds.
    is_tall: bool,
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
        Self {
            symbols: [[0; MAX_ROWS]; MAX_REELS],
            heights,
            reels: rows.len() as u8,
            locked: 0,
            is_tall: rows.iter().any(|&rows| rows > 8),
        }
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
        if self.is_tall {
            return cells
                .iter()
                .for_each(|Cell(reel, row)| self.symbols[usize::from(reel)][usize::from(row)] = symbol);
        }
        for (reel, rows) in cells.0.into_iter().enumerate().take(self.reels()) {
            // Each row's bit goes to a byte of its own, and then fills it.
            let bits = u64::from(rows).wrapping_mul(EACH_BYTE) & 0x8040_2010_0804_0201;
            let chosen = bits.wrapping_add(0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
            self.set_packed(
                reel,
                self.packed(reel) & !chosen.wrapping_mul(0xFF) | chosen.wrapping_mul(symbol.into()),
            );
        }
    }

    #[inline]
    fn set_packed(&mut self, reel: usize, symbols: u64) {
        self.symbols[reel][..8].copy_from_slice(&symbols.to_le_bytes());
    }

    /// Takes the cells `gone` out of a reel, and lets those above them fall. The holes end at the top.
    #[inline]
    pub(crate) fn close_up(&mut self, reel: usize, gone: u16) {
        let rows = CellSet::of_reel(gone);
        if self.is_tall {
            return rows.for_each(|row| self.symbols[reel].copy_within(..row as usize, 1));
        }
        let fall = |column: u64, row: u32| {
            let above = 1u64.wrapping_shl(8 * row).wrapping_sub(1);
            column & (!above << 8) | (column & above) << 8
        };
        self.set_packed(reel, rows.fold(self.packed(reel), fall));
    }

    /// Fills the top `count` cells of a reel with the first of `symbols`.
    #[inline(always)]
    pub(crate) fn set_top(&mut self, reel: usize, count: usize, symbols: &[SymbolId; MAX_ROWS]) {
        match symbols.first_chunk() {
            Some(&new) if !self.is_tall => {
                let top = top_rows(count as u8).wrapping_mul(0xFF);
                self.set_packed(reel, self.packed(reel) & !top | u64::from_le_bytes(new) & top);
            }
            _ => self.symbols[reel][..count].copy_from_slice(&symbols[..count]),
        }
    }

    /// One reel's cells, with those past its height.
    #[inline]
    pub(crate) fn whole_column_mut(&mut self, reel: usize) -> &mut [SymbolId; MAX_ROWS] {
        &mut self.symbols[reel]
    }

    /// Turns every `from` into `to`, in locked rows too.
    #[inline]
    pub(crate) fn replace(&mut self, from: SymbolId, to: SymbolId) {
        if self.is_tall {
            return self.fill(self.cells_from_row(0, from), to);
        }
        for reel in 0..self.reels().min(MAX_REELS) {
            let change = self.matches_on(reel, 0, from).wrapping_mul((from ^ to).into());
            self.set_packed(reel, self.packed(reel) ^ change);
        }
    }

    /// A reel's top eight cells, a byte each from the lowest. Bytes past its height mean nothing.
    #[inline]
    pub fn packed(&self, reel: usize) -> u64 {
        self.symbols[reel].first_chunk().map_or(0, |&top| u64::from_le_bytes(top))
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
        if self.is_tall {
            return Self { locked: top, ..*self }.cells_where(|shown| shown == symbol);
        }
        let mut set = CellSet::default();
        for (reel, rows) in set.0.iter_mut().enumerate().take(self.reels()) {
            *rows = (self.matches_on(reel, top, symbol).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
        }
        set
    }

    /// How many cells show `symbol`.
    #[inline]
    pub fn count_of(&self, symbol: SymbolId) -> u32 {
        if self.is_tall {
            return self.cells_of(symbol).len();
        }
        let mut by_row = 0u64;
        for reel in 0..self.reels().min(MAX_REELS) {
            by_row = by_row.wrapping_add(self.matches_on(reel, self.locked, symbol));
        }
        (by_row.wrapping_mul(EACH_BYTE) >> 56) as u32
    }

    #[inline(always)]
    fn matches_on(&self, reel: usize, top: u8, symbol: SymbolId) -> u64 {
        matches_in(self.packed(reel), symbol) & top_rows(self.heights[reel]) & !top_rows(top)
    }

    /// Puts a whole window of a strip on a reel. What lies past the reel's height is never seen.
    #[inline]
    pub(crate) fn set_column(&mut self, reel: usize, window: &[SymbolId; MAX_ROWS]) {
        self.symbols[reel] = *window;
    }
}
