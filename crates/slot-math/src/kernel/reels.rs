//! A reel set's tables for an evaluator.

use oddsmith_slots::{ReelSet, Rules, Strip, SymbolId};

use super::isa::Lanes;
use super::{Evaluator, SIDE, Stops};
use crate::spin::{CountedSymbol, packed_counts};

/// Past this many vectors in one set's table (64 MiB), the game is left to the plain rules.
const MAX_VECTORS: usize = 1 << 20;

/// What a stop shows. A column holds row `y`'s symbol in byte `y`.
#[derive(Debug, Clone, Copy)]
pub struct Stop {
    pub column: u64,
    /// The column with its wild expanded.
    pub shown: u64,
    pub counts: u64,
}

pub struct Reels {
    /// Where each reel's stops start in `stops`.
    first: [usize; SIDE],
    lengths: [u32; SIDE],
    /// Whether one cascade could go round a strip more than once.
    has_short_strip: bool,
    stops: Vec<Stop>,
    /// `width` vectors for each entry of `stops`.
    vectors: Vec<Lanes>,
    width: usize,
}

pub fn pack(column: &[SymbolId]) -> u64 {
    column.iter().rev().fold(0, |packed, &symbol| packed << 8 | u64::from(symbol))
}

impl Reels {
    pub fn new(
        rules: &Rules,
        set: &ReelSet,
        evaluator: &impl Evaluator,
        counted: &[CountedSymbol],
    ) -> Option<Self> {
        let width = evaluator.width();
        if set.strips.iter().map(|strip| strip.symbols().len() * width).sum::<usize>() > MAX_VECTORS {
            return None;
        }
        let mut reels = Self {
            first: [0; SIDE],
            lengths: [0; SIDE],
            has_short_strip: set.strips.iter().any(|strip| strip.symbols().len() < SIDE),
            stops: Vec::new(),
            vectors: Vec::new(),
            width,
        };
        for (reel, strip) in set.strips.iter().enumerate() {
            reels.add_reel(rules, reel, strip, evaluator, counted);
        }
        Some(reels)
    }

    fn add_reel(
        &mut self,
        rules: &Rules,
        reel: usize,
        strip: &Strip,
        evaluator: &impl Evaluator,
        counted: &[CountedSymbol],
    ) {
        (self.first[reel], self.lengths[reel]) = (self.stops.len(), strip.symbols().len() as u32);
        for stop in 0..strip.symbols().len() {
            let mut column = vec![0; rules.rows[reel].into()];
            strip.show(stop, &mut column);
            let (packed, counts) = (pack(&column), packed_counts(counted, &column));
            rules.expand(&mut column);
            self.stops.push(Stop { column: packed, shown: pack(&column), counts });
            let start = self.vectors.len();
            self.vectors.resize(start + self.width, Lanes::default());
            evaluator.describe_column(reel, &column, &mut self.vectors[start..]);
        }
    }

    #[inline(always)]
    pub fn stop(&self, reel: usize, stop: u32) -> &Stop {
        &self.stops[self.first[reel] + stop as usize]
    }

    /// The evaluator's vectors for a stop. The caller says how many there are, so that it can be a constant.
    #[inline(always)]
    pub fn vectors(&self, reel: usize, stop: u32, width: usize) -> &[Lanes] {
        let index = self.first[reel] + stop as usize;
        assert!(index < self.stops.len() && width == self.width);
        // SAFETY: `vectors` has `width` entries for each of `stops`. These checks are cheaper than the slice's own.
        unsafe { self.vectors.get_unchecked(index * width..(index + 1) * width) }
    }

    /// The stop just above `stop`.
    #[inline(always)]
    pub fn above(&self, reel: usize, stop: u32) -> u32 {
        stop.wrapping_sub(1).min(self.lengths[reel].wrapping_sub(1))
    }

    /// Moves each reel's top up by the number of its cells in `cells`.
    #[inline(always)]
    pub fn move_up(&self, tops: &mut Stops, cells: u64) {
        let pairs = cells - (cells >> 1 & 0x5555_5555_5555_5555);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        let steps = ((fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F).to_le_bytes().map(u32::from);
        if self.has_short_strip {
            for (reel, top) in tops.iter_mut().enumerate() {
                *top = (0..steps[reel]).fold(*top, |top, _| self.above(reel, top));
            }
            return;
        }
        for reel in 0..SIDE {
            let up = tops[reel].wrapping_sub(steps[reel]);
            tops[reel] = up.min(up.wrapping_add(self.lengths[reel]));
        }
    }
}
