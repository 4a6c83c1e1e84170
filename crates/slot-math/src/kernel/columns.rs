//! Screens held reel by reel, for the mechanics that read across the reels: lines and ways.

use oddsmith_slots::{Rules, SymbolId, SymbolSet};

use super::isa::Lanes;
use super::reels::Reels;
use super::screens::Verdict;
use super::{EACH_BYTE, Evaluator, Isa, Observer, SIDE, Stops};

/// Each reel's vectors. A reel's are the 32-bit sums of its cells'.
pub type ReelVectors<'a> = [&'a [Lanes]; SIDE];

pub trait Judge: Send + Sync + 'static {
    /// How many vectors describe a cell, and so a reel.
    fn width(&self) -> usize;
    /// Writes the vectors of `shown` in one cell, which start at 0.
    fn describe_cell(&self, rules: &Rules, reel: usize, row: usize, shown: SymbolId, vectors: &mut [Lanes]);
    /// See [`Evaluator::reads_from_left`].
    fn reads_from_left(&self) -> bool;
    /// `shown` has each reel's column, with wilds expanded.
    fn judge<I: Isa>(
        &self,
        isa: I,
        vectors: &[&[Lanes]],
        shown: &[u64; SIDE],
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict;
}

/// `REELS` is the number of reels, or 0 if that is only known at run time.
pub struct Columns<J, const REELS: usize> {
    judge: J,
    rows: Vec<u8>,
    symbols: usize,
    /// The judge's vectors for each reel, row and symbol.
    cells: Vec<Lanes>,
    expanding: SymbolSet,
}

pub struct ColumnScreen<'a> {
    tops: Stops,
    columns: [u64; SIDE],
    shown: [u64; SIDE],
    /// The first screen's vectors, straight from the reels' table.
    landed: ReelVectors<'a>,
    /// The vectors of a later screen, reel after reel.
    tumbled: &'a mut [Lanes],
    has_tumbled: bool,
}

impl<J: Judge, const REELS: usize> Columns<J, REELS> {
    pub fn new(rules: &Rules, judge: J) -> Self {
        let symbols = rules.symbols.len();
        let mut cells = vec![Lanes::default(); rules.rows.len() * SIDE * symbols * judge.width()];
        for (index, vectors) in cells.chunks_mut(judge.width().max(1)).enumerate() {
            judge.describe_cell(
                rules,
                index / symbols / SIDE,
                index / symbols % SIDE,
                (index % symbols) as SymbolId,
                vectors,
            );
        }
        let expands = rules.symbol_ids().filter(|(_, symbol)| symbol.wild.is_some_and(|wild| wild.expands));
        Self {
            judge,
            rows: rules.rows.clone(),
            symbols,
            cells,
            expanding: expands.map(|(id, _)| id).collect(),
        }
    }

    #[inline(always)]
    fn cell(&self, reel: usize, row: usize, shown: SymbolId, vector: usize) -> &Lanes {
        &self.cells[((reel * SIDE + row) * self.symbols + usize::from(shown)) * self.judge.width() + vector]
    }

    /// Writes a reel's vectors into its place in `all`.
    #[inline(always)]
    fn add_up<I: Isa>(&self, isa: I, reel: usize, rows: u8, shown: u64, all: &mut [Lanes]) {
        let (width, per_row) = (self.width(), self.symbols * self.width());
        let cells = &self.cells[reel * SIDE * per_row..][..SIDE * per_row];
        for (index, vector) in all[reel * width..][..width].iter_mut().enumerate() {
            let (mut sum, mut column, mut first) = (isa.zero(), shown, index);
            for _ in 0..rows {
                sum = isa.add32(sum, isa.load(&cells[first + (column & 0xFF) as usize * width]));
                (column, first) = (column >> 8, first + per_row);
            }
            *vector = isa.store(sum);
        }
    }

    #[inline(always)]
    fn expanded(&self, column: u64, rows: u8) -> u64 {
        if self.expanding.is_empty() {
            return column;
        }
        let wild = column
            .to_le_bytes()
            .into_iter()
            .take(rows.into())
            .find(|&symbol| self.expanding.contains(symbol));
        wild.map_or(column, |wild| u64::from(wild) * EACH_BYTE)
    }

    #[inline(always)]
    fn landed<'a>(&self, reels: &'a Reels, stops: &Stops, width: usize) -> ReelVectors<'a> {
        let mut vectors: ReelVectors<'a> = [&[]; SIDE];
        for reel in 0..self.reels() {
            vectors[reel] = reels.vectors(reel, stops[reel], width);
        }
        vectors
    }
}

impl<J: Judge, const REELS: usize> Evaluator for Columns<J, REELS> {
    type Screen<'a> = ColumnScreen<'a>;

    fn scratch(&self) -> usize {
        self.reels() * self.width()
    }

    #[inline(always)]
    fn reels(&self) -> usize {
        if REELS == 0 { self.rows.len().min(SIDE) } else { REELS }
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.judge.width()
    }

    fn describe_column(&self, reel: usize, shown: &[SymbolId], vectors: &mut [Lanes]) {
        for (index, vector) in vectors.iter_mut().enumerate() {
            for lane in 0..16 {
                let of_cells = shown
                    .iter()
                    .enumerate()
                    .map(|(row, &symbol)| self.cell(reel, row, symbol, index).get32(lane));
                vector.or32(lane, of_cells.sum());
            }
        }
    }

    fn reads_from_left(&self) -> bool {
        self.judge.reads_from_left()
    }

    #[inline(always)]
    fn land<'a, I: Isa>(
        &self,
        _isa: I,
        reels: &'a Reels,
        stops: &Stops,
        scratch: &'a mut [Lanes],
    ) -> ColumnScreen<'a> {
        let (mut columns, mut shown) = ([0; SIDE], [0; SIDE]);
        for reel in 0..self.reels() {
            let stop = reels.stop(reel, stops[reel]);
            (columns[reel], shown[reel]) = (stop.column, stop.shown);
        }
        ColumnScreen {
            tops: *stops,
            columns,
            shown,
            landed: self.landed(reels, stops, self.width()),
            tumbled: scratch,
            has_tumbled: false,
        }
    }

    #[inline(always)]
    fn judge<I: Isa>(
        &self,
        isa: I,
        screen: &ColumnScreen<'_>,
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict {
        let mut vectors: ReelVectors<'_> = screen.landed;
        if screen.has_tumbled {
            for (reel, vectors) in vectors.iter_mut().enumerate().take(self.reels()) {
                *vectors = &screen.tumbled[reel * self.width()..][..self.width()];
            }
        }
        self.judge.judge(isa, &vectors[..self.reels()], &screen.shown, multiplier, observer)
    }

    #[inline(always)]
    fn cells_of(&self, screen: &ColumnScreen<'_>, symbol: SymbolId) -> u64 {
        let mut cells = 0;
        for (reel, &rows) in self.rows[..self.reels()].iter().enumerate() {
            // Symbols are below 64, so subtracting from a byte's high bit borrows it only where they differ.
            let differences = screen.columns[reel] ^ (u64::from(symbol) * EACH_BYTE);
            let equal = ((EACH_BYTE << 7) - differences) >> 7 & EACH_BYTE;
            cells |= (equal.wrapping_mul(0x0102_0408_1020_4080) >> 56 & ((1 << rows) - 1)) << (reel * SIDE);
        }
        cells
    }

    #[inline(always)]
    fn tumble<I: Isa>(&self, isa: I, reels: &Reels, screen: &mut ColumnScreen<'_>, mut removed: u64) {
        // From the top down, so that a hole's row is still right when its turn comes.
        while removed != 0 {
            let cell = removed.trailing_zeros() as usize;
            removed &= removed - 1;
            let (reel, above) = (cell / SIDE % SIDE, (1u64 << (cell % SIDE * 8)) - 1);
            screen.tops[reel] = reels.above(reel, screen.tops[reel]);
            let (column, newcomer) =
                (screen.columns[reel], reels.stop(reel, screen.tops[reel]).column & 0xFF);
            screen.columns[reel] = column & (!above << 8) | (column & above) << 8 | newcomer;
        }
        for (reel, &rows) in self.rows[..self.reels()].iter().enumerate() {
            let shown = self.expanded(screen.columns[reel], rows);
            screen.shown[reel] = shown;
            self.add_up(isa, reel, rows, shown, screen.tumbled);
        }
        screen.has_tumbled = true;
    }
}
