//! Symbols coming into view, from strips or from bags: as the reels stop, and in a cascade.

use oddsmith_core::{FastStream, RangeGroup};
use oddsmith_slots::{ReelSet, Strip, SymbolId, Weighted};

use super::draws::{ReelDraws, accepted_word};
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
    Strips { stops: ReelDraws, rings: Box<[Ring; SIDE]>, reels: usize },
    Bags(Vec<Bag>),
}

/// A strip, as the eight symbols from each stop down.
pub struct Ring(Vec<u64>);

pub struct Bag {
    symbols: Vec<SymbolId>,
    /// The most draws that one word gives.
    per_word: usize,
    /// By the number of draws wanted: the product of the ranges of those that the first word gives.
    products: [u64; SIDE + 1],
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
        let group = |wanted| RangeGroup::leading(&[strip.symbols().len() as u32; SIDE][..wanted]);
        Self {
            symbols: strip.symbols().to_vec(),
            per_word: group(SIDE).len,
            products: std::array::from_fn(|wanted| group(wanted).product),
        }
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
        let (range, mut row) = (self.symbols.len() as u64, 0);
        loop {
            let wanted = (count - row).min(self.per_word);
            let mut word = accepted_word(stream, self.products[wanted.min(SIDE)]);
            let cells = &mut drawn.0[(reel * SIDE + row) % (SIDE * SIDE)..][..SIDE];
            for (taken, cell) in cells.iter_mut().enumerate() {
                if taken >= ALWAYS && taken >= wanted {
                    break;
                }
                // A split is below its range, which is the bag's length.
                *cell = unsafe { *self.symbols.get_unchecked(RangeGroup::split(&mut word, range) as usize) };
            }
            row += wanted;
            if row >= count {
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

/// How many of `cells` a reel has.
#[inline(always)]
fn count_on(reel: usize, cells: u64) -> usize {
    ((cells >> (reel * SIDE)) as u8).count_ones() as usize
}

impl Reels {
    pub fn new(set: &ReelSet) -> Option<Self> {
        if set.is_bag {
            return Some(Self::Bags(set.strips.iter().map(Bag::new).collect()));
        }
        let stops = |strip: &Strip| {
            Weighted::new((0..strip.symbols().len()).map(|stop| (stop as u16, strip.weight(stop))))
        };
        Some(Self::Strips {
            stops: ReelDraws::new(set.strips.iter().map(stops).collect::<Option<_>>()?),
            rings: Box::new(std::array::from_fn(|reel| {
                set.strips.get(reel).map_or(Ring(Vec::new()), Ring::new)
            })),
            reels: set.strips.len(),
        })
    }

    /// A new screen. What lies outside `cells` is any of the game's symbols.
    #[inline(always)]
    pub fn land<I: Isa>(&self, isa: I, stream: &mut FastStream, cells: u64, tops: &mut Tops) -> I::Vector {
        match self {
            Self::Strips { stops, rings, .. } => {
                let mut columns = Lanes::default();
                stops.draw(stream, |reel, stop| (tops[reel], columns.0[reel]) = (stop, rings[reel].0[stop]));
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
            Self::Strips { rings, reels, .. } => {
                let mut columns = Lanes::default();
                for (reel, (ring, top)) in rings.iter().zip(tops).enumerate().take(*reels) {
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
        let fallen_onto = isa.shuffle8(isa.splat64(u64::MAX), sources);
        isa.or(isa.shuffle8(screen, sources), isa.without(isa.load(&newcomers), fallen_onto))
    }
}
