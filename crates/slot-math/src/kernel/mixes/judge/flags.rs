//! A byte for each cell, whose bits say which of eight paying symbols it counts as.

use oddsmith_slots::{Rules, SymbolId};

use crate::kernel::mixes::cells::Cells;
use crate::kernel::mixes::symbols::Symbols;
use crate::kernel::{ByteIsa, EACH_BYTE, Lanes};

/// The flags of each of a game's symbols.
pub struct FlagTable {
    bytes: Lanes,
    /// Whether sixteen bytes hold it. They are then repeated, so that one shuffle looks a screen up.
    is_short: bool,
}

#[derive(Clone, Copy)]
pub struct Flags<I: ByteIsa, const N: usize> {
    pub isa: I,
    pub vectors: [I::Vector; N],
}

impl FlagTable {
    /// A symbol has the flag of each of up to eight `payers` that it passes `test` for.
    pub fn new<T>(rules: &Rules, payers: &[T], test: impl Fn(SymbolId, &T) -> bool) -> Self {
        let is_short = rules.symbols.len() <= 16;
        let byte = |index: usize| {
            let shown = if is_short { index % 16 } else { index } as SymbolId;
            bits(payers, |payer| test(shown, payer)) as u8
        };
        Self { bytes: Lanes::of_bytes(&std::array::from_fn(byte)), is_short }
    }

    #[inline(always)]
    pub fn look_up<I: ByteIsa, const N: usize>(&self, symbols: &Symbols<I, N>) -> Flags<I, N> {
        let Symbols { isa, mut vectors } = *symbols;
        if I::SHUFFLES && self.is_short {
            for vector in &mut vectors {
                *vector = isa.shuffle8(isa.load(&self.bytes), *vector);
            }
        } else {
            for vector in &mut vectors {
                *vector = isa.look_up8(&self.bytes, *vector);
            }
        }
        Flags { isa, vectors }
    }
}

impl<I: ByteIsa, const N: usize> Flags<I, N> {
    /// Every flag, in these cells alone.
    #[inline(always)]
    pub fn all_in(isa: I, cells: Cells<N>) -> Self {
        let mut all = Symbols { isa, vectors: [isa.zero(); N] };
        all.fill(cells, u8::MAX);
        Self { isa, vectors: all.vectors }
    }

    /// The flags that `other` has too.
    #[inline(always)]
    pub fn within(mut self, other: &Self) -> Self {
        for (vector, &other) in self.vectors.iter_mut().zip(&other.vectors) {
            *vector = self.isa.and(*vector, other);
        }
        self
    }

    /// The cells that have one flag.
    #[inline(always)]
    pub fn cells_with(&self, flag: usize) -> Cells<N> {
        let (isa, mut cells) = (self.isa, Cells::NONE);
        for (word, &vector) in cells.0.iter_mut().zip(&self.vectors) {
            *word = isa.equal8(isa.without(isa.splat64(EACH_BYTE << flag), vector), 0);
        }
        cells
    }

    /// The flags that any cell has.
    #[inline(always)]
    pub fn union(&self) -> u8 {
        let mut union = self.isa.zero();
        for vector in self.vectors {
            union = self.isa.or(union, vector);
        }
        let quarters = self.isa.union32(union);
        let halves = quarters | quarters >> 16;
        (halves | halves >> 8) as u8
    }

    /// For each of 64 paylines, the flags of its cell on a reel, given each one's row there.
    #[inline(always)]
    pub fn on_lines(&self, reel: usize, rows: &Lanes) -> I::Vector {
        let (isa, mut words) = (self.isa, [[0; 8]; N]);
        for (words, &vector) in words.iter_mut().zip(&self.vectors) {
            *words = isa.store(vector).0;
        }
        let of_reel = Cells::<N>::STRIDE / 8;
        let first = reel % Cells::<N>::REELS * of_reel;
        let column = Lanes(std::array::from_fn(|lane| words.as_flattened()[first + lane % of_reel]));
        isa.shuffle8(isa.load(&column), isa.load(rows))
    }
}

/// A bit for each of `payers` that passes `test`.
pub fn bits<T>(payers: &[T], test: impl Fn(&T) -> bool) -> u64 {
    payers.iter().rev().fold(0, |bits, payer| bits << 1 | u64::from(test(payer)))
}

/// The place of each of `flags`, from the lowest.
#[inline(always)]
pub fn each(flags: u8) -> impl Iterator<Item = usize> {
    let mut left = u32::from(flags);
    std::iter::from_fn(move || {
        let place = (left != 0).then_some(left.trailing_zeros() as usize % 8);
        left &= left.wrapping_sub(1);
        place
    })
}
