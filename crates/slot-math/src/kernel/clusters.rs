//! Finds clusters on 64-bit boards.

use super::{BOTTOM_ROW, Isa, SIDE, TOP_ROW};

/// The fewest cells that can surround another.
const SMALLEST_RING: u32 = 8;
/// A 2x2 block passes for a larger cluster, so no board's clusters are known to have more cells than this.
const BLOCK: u32 = 4;

/// The cells of each lane that have a neighbour in `of`: above, below, to the left and to the right.
#[inline(always)]
fn beside<I: Isa>(isa: I, of: I::Vector) -> [I::Vector; 4] {
    [
        isa.without(isa.shift_up64(of, 1), isa.splat64(TOP_ROW)),
        isa.without(isa.shift_down64(of, 1), isa.splat64(BOTTOM_ROW)),
        isa.shift_up64(of, SIDE as u32),
        isa.shift_down64(of, SIDE as u32),
    ]
}

/// The cells of `within` that have at least 1, 2, 3 and 4 neighbours in `of`.
#[inline(always)]
fn by_neighbours<I: Isa>(isa: I, within: I::Vector, of: I::Vector) -> [I::Vector; 4] {
    let [above, below, left, right] = beside(isa, of);
    let (upright, across) = (isa.or(above, below), isa.or(left, right));
    let (both_upright, both_across) = (isa.and(above, below), isa.and(left, right));
    [
        isa.and(within, isa.or(upright, across)),
        isa.and(within, isa.or(isa.and(upright, across), isa.or(both_upright, both_across))),
        isa.and(within, isa.or(isa.and(both_upright, across), isa.and(both_across, upright))),
        isa.and(within, isa.and(both_upright, both_across)),
    ]
}

#[inline(always)]
fn grown<I: Isa>(isa: I, cluster: I::Vector, within: I::Vector) -> I::Vector {
    isa.or(cluster, by_neighbours(isa, within, cluster)[0])
}

/// At least one cell of every cluster of `least` cells or more, and few others: each such cluster holds a star, a
/// fork or a path of that many cells, which shows in how many neighbours its middle has.
#[inline(always)]
pub fn seeds<I: Isa>(isa: I, board: I::Vector, least: u32) -> I::Vector {
    let [one, two, three, four] = by_neighbours(isa, board, board);
    let [beside_one_inner, beside_two_inner, ..] = by_neighbours(isa, two, two);
    match least {
        ..=1 => board,
        2 => one,
        3 => two,
        4 => isa.or(three, beside_one_inner),
        _ => isa.or(isa.or(four, beside_two_inner), isa.and(three, beside_one_inner)),
    }
}

/// In each lane, every cluster of `least` cells or more, and perhaps some 2x2 blocks.
#[inline(always)]
pub fn large<I: Isa>(isa: I, board: I::Vector, least: u32) -> I::Vector {
    // Seeds lie within two steps of most cells, so this loop nearly always runs once.
    let mut cells = grown(isa, grown(isa, seeds(isa, board, least), board), board);
    loop {
        let more = grown(isa, cells, board);
        if isa.nonzero64(isa.without(more, cells)) == 0 {
            return cells;
        }
        cells = more;
    }
}

/// In each lane, the cluster of the lowest of `seeds`.
#[inline(always)]
pub fn filled<I: Isa>(isa: I, seeds: I::Vector, board: I::Vector) -> I::Vector {
    let mut cells = isa.and(seeds, isa.sub64(isa.zero(), seeds));
    for _ in 0..3 {
        cells = grown(isa, cells, board);
    }
    loop {
        let before = grown(isa, grown(isa, cells, board), board);
        cells = grown(isa, before, board);
        if isa.nonzero64(isa.without(cells, before)) == 0 {
            return cells;
        }
    }
}

/// Whether cells that came from [`large`] are known to be no more than one cluster. By Euler's formula, cells less
/// neighbouring pairs plus 2x2 blocks is clusters less holes, and with few cells there is no room for a hole as well.
#[inline(always)]
pub fn is_surely_one(cells: u64, least: u32) -> bool {
    let (upright, across) = (cells & cells << 1 & !TOP_ROW, cells & cells << SIDE);
    let blocks = upright & upright << SIDE;
    (cells.count_ones() + blocks.count_ones() <= upright.count_ones() + across.count_ones() + 1)
        & (cells.count_ones() < SMALLEST_RING + least.min(BLOCK))
}

/// The cluster of the lowest cell.
#[inline(always)]
pub fn first(cells: u64) -> u64 {
    let grow = |from: u64| {
        cells & (from | from << 1 & !TOP_ROW | from >> 1 & !BOTTOM_ROW | from << SIDE | from >> SIDE)
    };
    let mut cluster = grow(grow(cells & cells.wrapping_neg()));
    loop {
        let before = grow(grow(grow(cluster)));
        cluster = grow(before);
        if cluster == before {
            return cluster;
        }
    }
}
