//! Draws a sweep's stops exactly as `Dice::below_each` would, in loops that the compiler turns into vector code.

use oddsmith_core::{FastStream, RangeGroup, SimulationKey};
use oddsmith_slots::{ReelSet, Strip};

use super::windows::Windows;
use super::{Aligned, SWEEP};
use crate::kernel::{InstructionSet, Isa, Job, SIDE};

/// A weighted strip's table has about 2 to this power entries for each stop.
const GUIDE_BITS: u32 = 5;

pub struct Draws {
    reels: Vec<Reel>,
    /// More than any place that they can draw.
    limit: usize,
}

/// Where the reels of a sweep's spins stopped.
#[repr(C, align(64))]
pub struct Places {
    /// By reel and spin, its place among the [`Windows`]. Reels that the game lacks stay at 0.
    by_reel: [[u32; SWEEP]; SIDE],
    len: usize,
    /// More than any place that was ever drawn here.
    limit: usize,
}

impl Places {
    pub fn new() -> Self {
        Self { by_reel: [[0; SWEEP]; SIDE], len: 0, limit: 1 }
    }

    /// The number of spins.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.min(SWEEP)
    }

    #[inline(always)]
    pub fn get(&self, reel: usize, spin: usize) -> u32 {
        self.by_reel[reel][spin]
    }

    /// Reads a spin's entries, by reel, in a table of the windows that it was drawn from.
    #[inline(always)]
    pub fn in_table<T: Copy>(&self, table: &[T], spin: usize) -> impl Fn(usize) -> T {
        assert!(table.len() >= self.limit);
        // One check a spin is a good deal quicker than one a reel. The read is volatile so that the compiler does not
        // make a vector gather of it, which on many processors takes twice as long.
        // SAFETY: each place is below `limit`, and so within `table`.
        move |reel| unsafe { table.as_ptr().add(self.get(reel, spin) as usize).read_volatile() }
    }
}

struct Reel {
    /// Set if the reel starts a new word of the dice.
    group: Option<RangeGroup>,
    range: u32,
    first_place: u32,
    weights: Option<Weights>,
}

/// Finds a weighted strip's stop from a guess that is seldom short.
struct Weights {
    /// The running total of the stops' weights.
    totals: Vec<u32>,
    /// By a draw without its last `shift` bits: the first stop that it can select.
    guide: Vec<u16>,
    shift: u32,
}

impl Weights {
    fn new(strip: &Strip) -> Self {
        let last = strip.total_weight() - 1;
        let shift =
            (u32::BITS - last.leading_zeros()).saturating_sub(strip.symbols().len().ilog2() + 1 + GUIDE_BITS);
        let add = |total: &mut u32, stop| {
            *total += strip.weight(stop);
            Some(*total)
        };
        Self {
            totals: (0..strip.symbols().len()).scan(0, add).collect(),
            guide: (0..=last >> shift).map(|draw| strip.stop_of(draw << shift) as u16).collect(),
            shift,
        }
    }

    #[inline(always)]
    fn stop_of(&self, draw: u32) -> u32 {
        let mut stop = self.guide[(draw >> self.shift) as usize];
        while self.shift > 0 && self.totals[usize::from(stop)] <= draw {
            stop += 1;
        }
        stop.into()
    }
}

impl Draws {
    pub fn new(set: &ReelSet, windows: &Windows) -> Self {
        let ranges: Vec<u32> = set.strips.iter().map(Strip::total_weight).collect();
        let mut next_group = 0;
        let reel = |(reel, strip): (usize, &Strip)| {
            let group = (reel == next_group).then(|| RangeGroup::leading(&ranges[reel..]));
            next_group += group.map_or(0, |group| group.len);
            let weights = strip.is_weighted().then(|| Weights::new(strip));
            Reel { group, range: ranges[reel], first_place: windows.first[reel], weights }
        };
        let reels: Vec<Reel> = set.strips.iter().enumerate().map(reel).collect();
        let stops =
            |reel: &Reel| reel.weights.as_ref().map_or(reel.range as usize, |weights| weights.totals.len());
        let limit =
            reels.iter().map(|reel| reel.first_place as usize + stops(reel).max(1)).max().unwrap_or(0);
        Self { reels, limit }
    }

    /// Draws a spin from each stream.
    pub fn draw(&self, instructions: InstructionSet, streams: &mut [FastStream], places: &mut Places) {
        (places.len, places.limit) = (streams.len(), places.limit.max(self.limit));
        instructions.run(Drawing { reels: &self.reels, streams, places });
    }
}

struct Drawing<'a> {
    reels: &'a [Reel],
    streams: &'a mut [FastStream],
    places: &'a mut Places,
}

#[inline(always)]
fn draw_words(group: RangeGroup, streams: &mut [FastStream], words: &mut [u64]) {
    let mut is_doubtful = false;
    for (word, stream) in words.iter_mut().zip(streams.iter_mut()) {
        *word = stream.word();
        is_doubtful |= word.wrapping_mul(group.product) < group.product;
    }
    if is_doubtful {
        for (word, stream) in words.iter_mut().zip(streams) {
            while !group.accepts(*word) {
                *word = stream.word();
            }
        }
    }
}

/// `RangeGroup::split`, in halves where there are vectors, which have no 128-bit product.
#[inline(always)]
fn split<I: Isa>(word: &mut u64, range: u32) -> u32 {
    if !I::IS_WIDE {
        return RangeGroup::split(word, range.into()) as u32;
    }
    let low = (*word & 0xFFFF_FFFF) * u64::from(range);
    let high = (*word >> 32) * u64::from(range) + (low >> 32);
    *word = high << 32 | low & 0xFFFF_FFFF;
    (high >> 32) as u32
}

impl Job for Drawing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _isa: I) {
        let words = &mut Aligned([0; SWEEP]).0[..self.streams.len()];
        for (reel, places) in self.reels.iter().zip(&mut self.places.by_reel) {
            if let Some(group) = reel.group {
                draw_words(group, self.streams, words);
            }
            let (range, first) = (reel.range, if reel.weights.is_some() { 0 } else { reel.first_place });
            for (place, word) in places.iter_mut().zip(words.iter_mut()) {
                *place = first + split::<I>(word, range);
            }
            if let Some(weights) = &reel.weights {
                for place in &mut places[..words.len()] {
                    *place = reel.first_place + weights.stop_of(*place);
                }
            }
        }
    }
}

/// Fills `streams` with those of the rounds from `first`.
pub fn open_streams(
    instructions: InstructionSet,
    key: SimulationKey,
    first: u64,
    streams: &mut [FastStream],
) {
    struct Opening<'a>(SimulationKey, u64, &'a mut [FastStream]);

    impl Job for Opening<'_> {
        type Output = ();

        #[inline(always)]
        fn run<I: Isa>(self, _isa: I) {
            let Self(key, first, streams) = self;
            for (offset, stream) in streams.iter_mut().enumerate() {
                *stream = key.round(first.wrapping_add(offset as u64));
            }
        }
    }
    instructions.run(Opening(key, first, streams));
}
