//! Symbols coming into view, from strips or from bags: as the reels stop, and in a cascade.

use oddsmith_core::{FastStream, RangeGroup};
use oddsmith_slots::{ReelSet, Strip, SymbolId, Weighted};

use super::count_on;
use super::draws::{ReelDraws, WordDraws};
use crate::kernel::{EACH_BYTE, Isa, Lanes, SIDE};

/// By the rows that leave a reel: the row that each cell then comes from, or [`HOLE`].
static FALLS: [u64; 256] = {
    let (mut falls, mut gone) = ([0; 256], 0);
    while gone < 256 {
        let (mut sources, mut row) = (HOLE * EACH_BYTE, 0);
        while row < SIDE {
            if gone >> row & 1 == 0 {
                sources = sources >> 8 | (row as u64) << 56;
            }
            row += 1;
        }
        falls[gone] = sources;
        gone += 1;
    }
    falls
};
/// The index that shuffles in a 0.
const HOLE: u64 = 0x80;
/// A shuffle reaches over two reels, so the rows of every second one count from 8.
const FIRST_ROWS: Lanes = {
    let eights = 8 * EACH_BYTE;
    Lanes([0, eights, 0, eights, 0, eights, 0, eights])
};

/// The stop at the top of each reel.
pub type Tops = [usize; SIDE];

pub enum Reels {
    /// Each stop comes with the symbols that it shows.
    Strips {
        stops: ReelDraws<(usize, u64)>,
        rings: Vec<Ring>,
    },
    Bags(Vec<Bag>),
}

/// A strip, as the eight symbols from each stop down.
pub struct Ring(Vec<u64>);

pub struct Bag {
    symbols: Vec<SymbolId>,
    /// By the number of draws wanted: those that the first word gives.
    words: [WordDraws; SIDE + 1],
}

/// A byte a cell, with room for a last reel's spare draws.
#[repr(align(64))]
struct Drawn([u8; SIDE * SIDE + SIDE]);

impl Ring {
    fn new(strip: &Strip) -> Self {
        let window = |stop| {
            let mut column = [0; SIDE];
            strip.show(stop, &mut column);
            u64::from_le_bytes(column)
        };
        Self((0..strip.symbols().len()).map(window).collect())
    }
}

impl Bag {
    fn new(strip: &Strip) -> Self {
        let leading = |wanted| WordDraws::leading(&[strip.symbols().len() as u32; SIDE][..wanted]);
        Self { symbols: strip.symbols().to_vec(), words: std::array::from_fn(leading) }
    }

    /// Draws the top `count` cells of a reel, which is at least one. It splits `ALWAYS` draws or more off each word,
    /// and leaves the spare ones below: that costs less than a branch that cannot be foreseen.
    #[inline(always)]
    fn draw<const ALWAYS: usize>(
        &self,
        stream: &mut FastStream,
        reel: usize,
        count: usize,
        drawn: &mut Drawn,
    ) {
        let (range, mut cell, mut left) = (self.symbols.len() as u64, reel * SIDE, count);
        loop {
            let draws = &self.words[left];
            let (mut word, cells) = (draws.word(stream), &mut drawn.0[cell % (SIDE * SIDE)..][..SIDE]);
            for (taken, cell) in cells.iter_mut().enumerate() {
                if taken >= ALWAYS && taken >= draws.len {
                    break;
                }
                // A split is below its range, which is the bag's length.
                *cell = unsafe { *self.symbols.get_unchecked(RangeGroup::split(&mut word, range) as usize) };
            }
            (cell, left) = (cell + draws.len, left - draws.len);
            if left == 0 {
                return;
            }
        }
    }
}

impl Drawn {
    const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    fn lanes(&self) -> Lanes {
        self.0.first_chunk().map(Lanes::of_bytes).unwrap_or_default()
    }
}

impl Reels {
    pub fn new(set: &ReelSet) -> Option<Self> {
        if set.is_bag {
            return Some(Self::Bags(set.strips.iter().map(Bag::new).collect()));
        }
        let rings: Vec<Ring> = set.strips.iter().map(Ring::new).collect();
        let stops = |(strip, ring): (&Strip, &Ring)| {
            Weighted::new(ring.0.iter().enumerate().map(|(stop, &shown)| ((stop, shown), strip.weight(stop))))
        };
        let stops = ReelDraws::new(set.strips.iter().zip(&rings).map(stops).collect::<Option<_>>()?);
        Some(Self::Strips { stops, rings })
    }

    /// A new screen. What lies outside `cells` is any of the game's symbols.
    #[inline(always)]
    pub fn land<I: Isa>(&self, isa: I, stream: &mut FastStream, cells: u64, tops: &mut Tops) -> I::Vector {
        match self {
            Self::Strips { stops, .. } => {
                let mut columns = Lanes::default();
                stops.draw(stream, |reel, stop| (tops[reel], columns.0[reel]) = stop);
                isa.load(&columns)
            }
            Self::Bags(bags) => {
                let mut drawn = Drawn::EMPTY;
                for (reel, bag) in bags.iter().enumerate() {
                    bag.draw::<1>(stream, reel, count_on(reel, cells), &mut drawn);
                }
                isa.load(&drawn.lanes())
            }
        }
    }

    /// The screen after `removed` have left it, the rest have fallen and the reels have been filled up.
    #[inline(always)]
    pub fn tumble<I: Isa>(
        &self,
        isa: I,
        stream: &mut FastStream,
        screen: I::Vector,
        removed: u64,
        tops: &mut Tops,
    ) -> I::Vector {
        let mut falls = Lanes::default();
        for (reel, fall) in falls.0.iter_mut().enumerate() {
            *fall = FALLS[usize::from((removed >> (reel * SIDE)) as u8)];
        }
        let newcomers = match self {
            Self::Strips { rings, .. } => {
                let mut columns = Lanes::default();
                for (reel, (ring, top)) in rings.iter().zip(tops).enumerate() {
                    let (length, count) = (ring.0.len(), count_on(reel, removed));
                    *top = std::hint::select_unpredictable(*top < count, *top + length, *top)
                        .wrapping_sub(count);
                    // A strip may be shorter than its reel is high.
                    while *top >= length {
                        *top = top.wrapping_add(length);
                    }
                    columns.0[reel] = ring.0[*top];
                }
                columns
            }
            Self::Bags(bags) => {
                let (mut drawn, mut left) = (Drawn::EMPTY, removed);
                while left != 0 {
                    let reel = left.trailing_zeros() as usize / SIDE;
                    left &= !(0xFF << (reel * SIDE));
                    bags[reel].draw::<4>(stream, reel, count_on(reel, removed), &mut drawn);
                }
                drawn.lanes()
            }
        };
        let sources = isa.or(isa.load(&falls), isa.load(&FIRST_ROWS));
        let holes = isa.and(isa.shift_down64(sources, HOLE.ilog2()), isa.splat64(EACH_BYTE));
        let holes = isa.mul32(holes, isa.splat64(0xFF << 32 | 0xFF));
        isa.or(isa.shuffle8(screen, sources), isa.and(isa.load(&newcomers), holes))
    }
}
