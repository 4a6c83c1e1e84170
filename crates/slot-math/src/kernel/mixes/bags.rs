//! Cells that are each drawn on their own, from their reel's bag.

use std::ops::Range;

use oddsmith_core::FastStream;
use oddsmith_slots::limits::MAX_ROWS;
use oddsmith_slots::{Strip, SymbolId};

use super::cells::Cells;
use super::draws::{Table, WordDraws};

/// A byte a cell, with room for a last reel's spare draws. It holds nothing but symbols of the game.
pub type Drawn = [[SymbolId; 64]; 5];

/// The draws of one word, and the first cell that they go to.
struct Word {
    draws: WordDraws,
    cell: u8,
}

struct Bag {
    /// Equal bags share it, which spares the cache.
    symbols: Table<SymbolId>,
    /// By the number of cells to fill.
    words: [Box<[Word]>; 16],
}

pub struct Bags<const N: usize> {
    bags: Vec<Bag>,
    /// The most draws that a reel takes from one word.
    most: usize,
}

/// The words that fill `cells` from a bag of `range` symbols.
fn words(range: u32, mut cells: Range<usize>) -> Box<[Word]> {
    let next = || {
        let draws = (!cells.is_empty()).then(|| WordDraws::leading(&vec![range; cells.len()]))?;
        cells.start += draws.len;
        Some(Word { draws, cell: (cells.start - draws.len) as u8 })
    };
    std::iter::from_fn(next).collect()
}

impl<const N: usize> Bags<N> {
    pub fn new(strips: &[Strip], rows: &[u8]) -> Option<Self> {
        let (mut bags, mut most) = (Vec::<Bag>::new(), 0);
        for ((strip, &rows), top) in strips.iter().zip(rows).zip((0..).step_by(Cells::<N>::STRIDE)) {
            let (symbols, range) = (Table::new(strip.symbols())?, strip.symbols().len() as u32);
            let equal = bags.iter().map(|bag| &bag.symbols).find(|&other| *other == symbols);
            let words: [_; 16] = std::array::from_fn(|count| words(range, top..top + count));
            most = most.max(words[usize::from(rows)].first()?.draws.len);
            bags.push(Bag { symbols: equal.unwrap_or(&symbols).clone(), words });
        }
        Some(Self { bags, most })
    }

    /// Draws as many cells at the top of each reel as it has of `cells`.
    #[inline(always)]
    pub fn draw(&self, stream: &mut FastStream, cells: Cells<N>, drawn: &mut Drawn) {
        let draw = match self.most {
            ..=4 => Self::draw_in::<4>,
            5 => Self::draw_in::<5>,
            6 => Self::draw_in::<6>,
            7 => Self::draw_in::<7>,
            8 => Self::draw_in::<8>,
            _ => Self::draw_in::<MAX_ROWS>,
        };
        *stream = draw(self, *stream, cells.counts(), drawn);
    }

    /// It splits `DRAWS` off every word, and leaves the spare ones below: that costs less than a branch for each.
    #[inline(never)]
    fn draw_in<const DRAWS: usize>(
        &self,
        mut stream: FastStream,
        counts: Cells<N>,
        drawn: &mut Drawn,
    ) -> FastStream {
        let stride = Cells::<N>::STRIDE;
        for part in (0..N).filter(|&part| counts.0[part] != 0) {
            let mut counts = counts.0[part];
            // The reels that need nothing are mostly those at the two ends.
            let skipped = counts.trailing_zeros() as usize / stride;
            counts >>= skipped * stride;
            for bag in self.bags.get(part * 64 / stride + skipped..).unwrap_or_default() {
                for Word { draws, cell } in &bag.words[counts as usize % 16] {
                    let mut word = draws.word(&mut stream);
                    for symbol in &mut drawn.as_flattened_mut()[usize::from(*cell)..][..DRAWS] {
                        *symbol = *bag.symbols.split(&mut word);
                    }
                }
                counts >>= stride;
                if counts == 0 {
                    break;
                }
            }
        }
        stream
    }
}
