//! A reel set's tables, and the drawing of its stops.

use oddsmith_core::{FastStream, RangeGroup, SimulationKey};
use oddsmith_slots::{ReelSet, Rules, Strip, SymbolId};

use super::isa::Lanes;
use super::{Evaluator, SIDE, Stops};
use crate::spin::{CountedSymbol, packed_counts};

/// Past this many vectors in one set's table (64 MiB), the game is left to the plain rules.
const MAX_VECTORS: usize = 1 << 20;
/// A weighted strip finds its stop in a table if its weights add up to no more than this, and by search otherwise.
const MAX_DRAW_TABLE: u32 = 1 << 16;

/// Rounds are drawn, glanced at and counted this many at a time. Each of those loops is short and has no branch that
/// depends on the dice, so the processor works on several rounds at once.
pub const SWEEP: usize = 128;

/// The first stops of consecutive rounds, reel by reel.
pub type SweepStops = [[u32; SWEEP]; SIDE];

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
    ranges: [u64; SIDE],
    /// Set for each reel that starts a new word of the dice.
    groups: [Option<RangeGroup>; SIDE],
    /// Set if one word gives all the stops directly.
    single_draw: Option<RangeGroup>,
    strips: Vec<Strip>,
    draw_tables: Vec<Vec<u16>>,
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
        let draw_table = |strip: &Strip| match strip.total_weight() {
            total @ ..=MAX_DRAW_TABLE => (0..total).map(|draw| strip.stop_of(draw) as u16).collect(),
            _ => Vec::new(),
        };
        let mut reels = Self {
            first: [0; SIDE],
            lengths: [0; SIDE],
            has_short_strip: set.strips.iter().any(|strip| strip.symbols().len() < SIDE),
            stops: Vec::new(),
            vectors: Vec::new(),
            width,
            ranges: [1; SIDE],
            groups: [None; SIDE],
            single_draw: None,
            strips: set.strips.clone(),
            draw_tables: set.strips.iter().map(draw_table).collect(),
        };
        for (reel, strip) in set.strips.iter().enumerate() {
            reels.add_reel(rules, reel, strip, evaluator, counted);
        }
        reels.plan_draws();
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

    /// Groups the reels exactly as `Dice::below_each` does.
    fn plan_draws(&mut self) {
        let ranges: Vec<u32> = self.strips.iter().map(Strip::total_weight).collect();
        self.ranges.iter_mut().zip(&ranges).for_each(|(wide, &range)| *wide = range.into());
        let mut reel = 0;
        while reel < ranges.len() {
            let group = RangeGroup::leading(&ranges[reel..]);
            self.groups[reel] = Some(group);
            reel += group.len;
        }
        self.single_draw = self.groups[0]
            .filter(|group| group.len == ranges.len() && !self.strips.iter().any(Strip::is_weighted));
    }

    #[inline(always)]
    pub fn draw(&self, reels: usize, stream: &mut FastStream) -> Stops {
        let mut stops = [0; SIDE];
        let Some(group) = self.single_draw else { return self.draw_in_groups(stream) };
        let mut word = accepted_word(group, stream);
        for (stop, &range) in stops.iter_mut().zip(&self.ranges).take(reels) {
            *stop = RangeGroup::split(&mut word, range) as u32;
        }
        stops
    }

    /// Draws the first stops of the rounds from `first_round`, in loops that the compiler turns into vector code.
    #[inline(always)]
    pub fn draw_sweep(&self, key: &SimulationKey, first_round: u64, stops: &mut SweepStops) {
        if let Some(group) = self.single_draw {
            let mut words = [0; SWEEP];
            for (offset, word) in words.iter_mut().enumerate() {
                *word = key.round(first_round.wrapping_add(offset as u64)).word();
            }
            for (stops, &range) in stops.iter_mut().zip(&self.lengths).take(self.strips.len()) {
                // `RangeGroup::split` in halves, as vectors have no 128-bit product.
                for (stop, word) in stops.iter_mut().zip(&mut words) {
                    let low = (*word & 0xFFFF_FFFF) * u64::from(range);
                    let high = (*word >> 32) * u64::from(range) + (low >> 32);
                    (*stop, *word) = ((high >> 32) as u32, high << 32 | low & 0xFFFF_FFFF);
                }
            }
            // What is left of a word is its remainder, and only a small remainder can be rejected.
            if words.iter().fold(u64::MAX, |least, &word| least.min(word)) >= group.product {
                return;
            }
        }
        for round in 0..SWEEP {
            let drawn = self.draw_in_groups(&mut key.round(first_round.wrapping_add(round as u64)));
            stops.iter_mut().zip(drawn).for_each(|(stops, stop)| stops[round] = stop);
        }
    }

    #[inline(always)]
    fn draw_in_groups(&self, stream: &mut FastStream) -> Stops {
        let mut stops = [0; SIDE];
        let mut word = 0;
        for (reel, (strip, table)) in self.strips.iter().zip(&self.draw_tables).enumerate().take(SIDE) {
            if let Some(group) = self.groups[reel] {
                word = accepted_word(group, stream);
            }
            let draw = RangeGroup::split(&mut word, self.ranges[reel]) as u32;
            stops[reel] = table.get(draw as usize).map_or_else(|| strip.stop_of(draw), |&stop| stop.into());
        }
        stops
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

#[inline(always)]
fn accepted_word(group: RangeGroup, stream: &mut FastStream) -> u64 {
    loop {
        let word = stream.word();
        if group.accepts(word) {
            return word;
        }
    }
}
