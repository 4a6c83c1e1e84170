//! Sets of a screen's cells.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::limits::{MAX_REELS, MAX_ROWS};

/// Some of a screen's cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet(pub(crate) [u16; MAX_REELS]);

impl CellSet {
    /// How many of the cells a reel has.
    pub(crate) fn len_on(&self, reel: usize) -> usize {
        self.0[reel].count_ones() as usize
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
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        let mut reel = 0;
        std::iter::from_fn(move || {
            while *self.0.get(reel)? == 0 {
                reel += 1;
            }
            let rows = self.0[reel];
            self.0[reel] = rows & (rows - 1);
            Some(Cell(reel as u8, rows.trailing_zeros() as u8))
        })
    }

    /// The same cells one reel to the side. Those that leave the reels `0..MAX_REELS` are dropped.
    #[inline]
    pub(crate) fn shifted(self, to_right: bool) -> Self {
        let from = |reel: usize| if to_right { reel.wrapping_sub(1) } else { reel + 1 };
        Self(std::array::from_fn(|reel| self.0.get(from(reel)).copied().unwrap_or(0)))
    }

    /// The cells that a grid with these heights has.
    #[inline]
    pub(crate) fn within(self, rows: &[u8]) -> Self {
        Self(std::array::from_fn(|reel| rows.get(reel).map_or(0, |&rows| self.0[reel] & ((1 << rows) - 1))))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
