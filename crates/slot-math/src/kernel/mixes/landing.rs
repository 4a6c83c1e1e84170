//! Symbols coming into view, from strips or from bags: as the reels stop, and in a cascade.

use std::hint::select_unpredictable;

use oddsmith_core::FastStream;
use oddsmith_slots::limits::{MAX_REELS, MAX_ROWS};
use oddsmith_slots::{ReelSet, Strip, SymbolId, Weighted};

use super::bags::{Bags, Drawn};
use super::cells::Cells;
use super::draws::ReelDraws;
use super::symbols::Symbols;
use crate::kernel::{ByteIsa, EACH_BYTE, Lanes};

/// The most bytes that a reel takes.
const TALLEST: usize = 16;
/// By the rows that leave a reel: the row that each cell then comes from, or [`HOLE`].
static FALLS: [[u8; TALLEST]; 1 << MAX_ROWS] = {
    let (mut falls, mut gone) = ([[HOLE; TALLEST]; _], 0usize);
    while gone < falls.len() {
        let mut row = 0;
        while row < TALLEST {
            if gone >> row & 1 == 0 {
                falls[gone][row + (gone >> row).count_ones() as usize] = row as u8;
            }
            row += 1;
        }
        gone += 1;
    }
    falls
};
/// The index that shuffles in a 0.
const HOLE: u8 = 0x80;
/// A shuffle reaches over sixteen bytes, so where a reel takes eight, the rows of every second one count from 8.
const FIRST_ROWS: Lanes = {
    let eights = 8 * EACH_BYTE;
    Lanes([0, eights, 0, eights, 0, eights, 0, eights])
};

pub enum Reels<const N: usize> {
    Strips { draws: ReelDraws<Stop>, stops: Vec<Vec<Stop>> },
    Bags(Bags<N>),
}

#[derive(Clone, Copy)]
pub struct Stop {
    /// The symbols from it down.
    shown: [SymbolId; MAX_ROWS],
    index: u32,
}

/// Where the reels stand, and room to draw in.
#[repr(C, align(64))]
pub struct Landing {
    drawn: Drawn,
    /// The stop at the top of each reel.
    tops: [u32; MAX_REELS],
}

impl Landing {
    pub const NEW: Self = Self { drawn: [[0; _]; _], tops: [0; _] };
}

impl Stop {
    fn all(strip: &Strip) -> Vec<Self> {
        let stop = |index| {
            let mut shown = [0; MAX_ROWS];
            strip.show(index, &mut shown);
            Self { shown, index: index as u32 }
        };
        (0..strip.symbols().len()).map(stop).collect()
    }
}

/// Puts as much of `column` on a reel as it has room for.
#[inline(always)]
fn put<const N: usize>(screen: &mut [[u8; 64]], reel: usize, column: &[u8]) {
    let rows = Cells::<N>::STRIDE.min(column.len());
    screen.as_flattened_mut()[reel * Cells::<N>::STRIDE..][..rows].copy_from_slice(&column[..rows]);
}

impl<const N: usize> Reels<N> {
    pub fn new(set: &ReelSet, rows: &[u8]) -> Option<Self> {
        if set.is_bag {
            return Bags::new(&set.strips, rows).map(Self::Bags);
        }
        let stops: Vec<_> = set.strips.iter().map(Stop::all).collect();
        let weighted = |(strip, stops): (&Strip, &Vec<Stop>)| {
            Weighted::new(stops.iter().map(|&stop| (stop, strip.weight(stop.index as usize))))
        };
        let draws = ReelDraws::new(set.strips.iter().zip(&stops).map(weighted).collect::<Option<_>>()?)?;
        Some(Self::Strips { draws, stops })
    }

    /// A new screen. What lies outside `cells` is any of the game's symbols.
    #[inline(always)]
    pub fn land<I: ByteIsa>(
        &self,
        isa: I,
        stream: &mut FastStream,
        cells: Cells<N>,
        landing: &mut Landing,
    ) -> Symbols<I, N> {
        match self {
            Self::Strips { draws, .. } => draws.draw::<N>(stream, |reel, stop| {
                landing.tops[reel] = stop.index;
                put::<N>(&mut landing.drawn, reel, &stop.shown);
            }),
            Self::Bags(bags) => bags.draw(stream, cells, &mut landing.drawn),
        }
        Symbols::load(isa, &landing.drawn)
    }

    /// Has `removed` leave the screen and the rest fall, and fills the reels up.
    #[inline(always)]
    pub fn tumble<I: ByteIsa>(
        &self,
        stream: &mut FastStream,
        screen: &mut Symbols<I, N>,
        removed: Cells<N>,
        landing: &mut Landing,
    ) {
        let (isa, mut falls) = (screen.isa, [[0; 64]; N]);
        for reel in 0..Cells::<N>::REELS {
            put::<N>(&mut falls, reel, &FALLS[removed.rows_on(reel) as usize % FALLS.len()]);
        }
        match self {
            Self::Strips { stops, .. } => {
                for reel in 0..Cells::<N>::REELS {
                    let Some(stops) = stops.get(reel) else { break };
                    let (top, count) = (landing.tops[reel] as usize, removed.count_on(reel));
                    let mut top =
                        select_unpredictable(top < count, top + stops.len(), top).wrapping_sub(count);
                    // A strip may be shorter than its reel is high.
                    while top >= stops.len() {
                        std::hint::cold_path();
                        top = top.wrapping_add(stops.len());
                    }
                    landing.tops[reel] = top as u32;
                    put::<N>(&mut landing.drawn, reel, &stops[top].shown);
                }
            }
            Self::Bags(bags) => bags.draw(stream, removed, &mut landing.drawn),
        }
        let newcomers = Symbols::<I, N>::load(isa, &landing.drawn);
        let falls = Symbols::<I, N>::load(isa, &falls).vectors;
        for ((vector, falls), newcomers) in screen.vectors.iter_mut().zip(falls).zip(newcomers.vectors) {
            let sources = if N == 1 { isa.or(falls, isa.load(&FIRST_ROWS)) } else { falls };
            let holes = isa.and(isa.shift_down64(falls, HOLE.ilog2()), isa.splat64(EACH_BYTE));
            let holes = isa.mul32(holes, isa.splat64(0xFF << 32 | 0xFF));
            *vector = isa.or(isa.shuffle8(*vector, sources), isa.and(newcomers, holes));
        }
    }
}
