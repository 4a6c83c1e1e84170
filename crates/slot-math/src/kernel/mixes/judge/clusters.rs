//! Finds clusters: where they may be, for eight symbols at once, and then each one's cells.

use super::flags::Flags;
use crate::kernel::mixes::cells::Cells;
use crate::kernel::{ByteIsa, Isa, Lanes};

/// Flags in memory, between cells that have none, so that a load at an offset gives every cell's neighbour.
#[repr(align(64))]
pub struct Padded([[u8; 64]; 5]);

/// In each of 64 cells, the flags that at least 1, 2, 3 and 4 of its neighbours have.
type Neighbours<I> = [<I as Isa>::Vector; 4];

impl Padded {
    pub const EMPTY: Self = Self([[0; _]; _]);

    #[inline(always)]
    fn set<I: ByteIsa, const N: usize>(&mut self, flags: &Flags<I, N>) {
        for (bytes, vector) in self.0[1..].iter_mut().zip(flags.vectors) {
            *bytes = flags.isa.store(vector).bytes();
        }
        // The compiler would else keep them in registers, and shift them there at several times the cost.
        std::hint::black_box(&mut self.0);
    }

    #[inline(always)]
    fn load<I: ByteIsa>(&self, isa: I, first: usize) -> I::Vector {
        isa.load(&Lanes::of_bytes(self.0.as_flattened()[first..].first_chunk().unwrap_or(&[0; _])))
    }

    /// On a grid of eight rows, a reel's last cell passes for a neighbour of the next one's first.
    #[inline(always)]
    fn neighbours<I: ByteIsa, const N: usize>(&self, isa: I, vector: usize) -> Neighbours<I> {
        let (first, stride) = (64 * (vector + 1), Cells::<N>::STRIDE);
        let (above, below) = (self.load(isa, first - 1), self.load(isa, first + 1));
        let (left, right) = (self.load(isa, first - stride), self.load(isa, first + stride));
        let (upright, across) = (isa.or(above, below), isa.or(left, right));
        let (both_upright, both_across) = (isa.and(above, below), isa.and(left, right));
        [
            isa.or(upright, across),
            isa.or(isa.and(upright, across), isa.or(both_upright, both_across)),
            isa.or(isa.and(both_upright, across), isa.and(both_across, upright)),
            isa.and(both_upright, both_across),
        ]
    }
}

/// At least one cell of every cluster of `least` cells or more, and few others: each such cluster holds a star, a
/// fork or a path of that many cells, which shows in how many neighbours its middle has.
#[inline(always)]
pub fn seeds<I: ByteIsa, const N: usize>(
    flags: &Flags<I, N>,
    least: u32,
    padded: &mut Padded,
) -> Flags<I, N> {
    // The inner cells are those with two neighbours or more.
    let (isa, mut inner, mut forks, mut stars) = (flags.isa, *flags, *flags, *flags);
    if least < 3 {
        return *flags;
    }
    padded.set(flags);
    for vector in 0..N {
        [_, inner.vectors[vector], forks.vectors[vector], stars.vectors[vector]] =
            padded.neighbours::<I, N>(isa, vector);
    }
    let mut seeds = inner.within(flags);
    if least == 3 {
        return seeds;
    }
    padded.set(&seeds);
    for (vector, seeds) in seeds.vectors.iter_mut().enumerate() {
        let ([one_inner, two_inner, ..], forks) =
            (padded.neighbours::<I, N>(isa, vector), forks.vectors[vector]);
        let middles = match least {
            4 => isa.or(forks, one_inner),
            _ => isa.or(isa.or(stars.vectors[vector], two_inner), isa.and(forks, one_inner)),
        };
        *seeds = isa.and(*seeds, middles);
    }
    seeds
}

/// The cluster on `board` that has the cell `seed`.
#[inline(always)]
pub fn around<const N: usize>(seed: usize, board: Cells<N>) -> Cells<N> {
    let (downward, upward) =
        (board & !Cells::of_rows(1), board & !Cells::of_rows(1 << (Cells::<N>::STRIDE - 1)));
    let mut cluster = Cells::at(seed, 1);
    loop {
        let mut before = cluster;
        for _ in 0..4 {
            before = cluster;
            cluster |= Cells(before.0.map(|word| word << 1)) & downward
                | Cells(before.0.map(|word| word >> 1)) & upward
                | (before.moved_left() | before.moved_right()) & board;
        }
        if (cluster & !before).is_empty() {
            return cluster;
        }
    }
}
