//! Sets of cells, as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Range};

use crate::kernel::EACH_BYTE;

/// The bit `reel * STRIDE + row` of `N` words. One word holds 8x8 cells, and three hold any grid.
#[derive(Clone, Copy)]
pub struct Cells<const N: usize>(pub [u64; N]);

impl<const N: usize> Cells<N> {
    /// The bits that a reel takes.
    pub const STRIDE: usize = if N == 1 { 8 } else { 16 };
    /// The reels that there is room for.
    pub const REELS: usize = N * 64 / Self::STRIDE;
    /// A bit for each row.
    pub const ROWS: u64 = (1 << Self::STRIDE) - 1;
    /// The top cell of each reel in a word.
    pub const TOPS: u64 = u64::MAX / Self::ROWS;
    pub const NONE: Self = Self([0; N]);

    /// The word that holds the cell `index`, with `bits` moved up to it.
    #[inline(always)]
    pub fn at(index: usize, bits: u64) -> Self {
        Self(std::array::from_fn(|word| u64::from(N == 1 || word == index / 64) * (bits << (index % 64))))
    }

    /// The top `height` cells of a reel.
    pub fn of_reel(reel: usize, height: u8) -> Self {
        Self::at(reel * Self::STRIDE, (1 << height) - 1)
    }

    /// Every row of these reels.
    pub fn of_reels(reels: Range<usize>) -> Self {
        reels.map(|reel| Self::at(reel * Self::STRIDE, Self::ROWS)).collect()
    }

    /// These rows, on every reel.
    #[inline(always)]
    pub fn of_rows(rows: u64) -> Self {
        Self([(rows & Self::ROWS) * Self::TOPS; N])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// A bit for each row that a reel has.
    #[inline(always)]
    pub fn rows_on(self, reel: usize) -> u64 {
        self.0[reel * Self::STRIDE / 64 % N] >> (reel * Self::STRIDE % 64) & Self::ROWS
    }

    #[inline(always)]
    pub fn count_on(self, reel: usize) -> usize {
        self.rows_on(reel).count_ones() as usize
    }

    /// Each reel's number of cells, in place of its rows.
    #[inline(always)]
    pub fn counts(self) -> Self {
        Self(self.0.map(|word| {
            let pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
            let fours = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
            let bytes = (fours + (fours >> 4)) & (0x0F * EACH_BYTE);
            if N == 1 { bytes } else { (bytes + (bytes >> 8)) & (0x0F * Self::TOPS) }
        }))
    }

    /// The index of the lowest cell, or the one past all cells.
    #[inline(always)]
    pub fn first(self) -> usize {
        let from = |above, word: u64| word.trailing_zeros() as usize + usize::from(word == 0) * above;
        self.0.into_iter().rfold(0, from)
    }

    /// Every row of the lowest cell's reel.
    #[inline(always)]
    pub fn first_reel(self) -> Self {
        Self::at(self.first() / Self::STRIDE * Self::STRIDE, Self::ROWS)
    }

    /// How many reels have a cell, from the left up to the first that has none.
    #[inline(always)]
    pub fn run(self) -> usize {
        let empty =
            self.0.map(|word| word.wrapping_sub(Self::TOPS) & !word & Self::TOPS << (Self::STRIDE - 1));
        Self(empty).first() / Self::STRIDE
    }

    /// Each cell, one reel further right.
    #[inline(always)]
    pub fn moved_right(self) -> Self {
        let carry =
            |word: usize| word.checked_sub(1).map_or(0, |before| self.0[before] >> (64 - Self::STRIDE));
        Self(std::array::from_fn(|word| self.0[word] << Self::STRIDE | carry(word)))
    }

    /// Each cell, one reel further left.
    #[inline(always)]
    pub fn moved_left(self) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |after| after << (64 - Self::STRIDE));
        Self(std::array::from_fn(|word| self.0[word] >> Self::STRIDE | carry(word)))
    }

    /// These cells if `is_wanted`, and else none, without a branch.
    #[inline(always)]
    pub fn only_if(self, is_wanted: bool) -> Self {
        Self(self.0.map(|word| std::hint::select_unpredictable(is_wanted, word, 0)))
    }
}

impl<const N: usize> Default for Cells<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::NONE
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitOrAssign for Cells<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// The union.
impl<const N: usize> FromIterator<Self> for Cells<N> {
    fn from_iter<T: IntoIterator<Item = Self>>(sets: T) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
