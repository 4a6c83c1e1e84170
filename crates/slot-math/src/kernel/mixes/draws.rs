//! The draws of [`oddsmith_core::Dice`], straight from a round's stream.

use oddsmith_core::{FastStream, RangeGroup};
use oddsmith_slots::Weighted;

use crate::kernel::SIDE;

/// The most draws that get a table. More would not stay in the cache.
const MAX_TABLE: u32 = 1 << 16;

/// The next word that can be split without bias into draws whose ranges have this product.
#[inline(always)]
pub fn accepted_word(stream: &mut FastStream, product: u64) -> u64 {
    loop {
        let word = stream.word();
        if (RangeGroup { len: 1, product }).accepts(word) {
            return word;
        }
    }
}

/// A draw below `range`, which is not 0.
#[inline(always)]
pub fn below(stream: &mut FastStream, range: u64) -> u64 {
    RangeGroup::split(&mut accepted_word(stream, range), range)
}

#[inline(always)]
pub fn chance(stream: &mut FastStream, (numerator, denominator): (u64, u64)) -> bool {
    below(stream, denominator) < numerator
}

#[inline(always)]
pub fn weighted<T: Copy>(stream: &mut FastStream, items: &Weighted<T>) -> T {
    *items.at(below(stream, items.total().into()) as u32)
}

/// One weighted number a reel, all drawn together: stops, or heights.
pub struct ReelDraws(Vec<ReelDraw>);

struct ReelDraw {
    range: u64,
    /// If this reel takes a new word: the product of the ranges that share it. Otherwise 0.
    product: u64,
    /// The number of each draw, unless there are too many.
    by_draw: Vec<u16>,
    numbers: Weighted<u16>,
}

impl ReelDraws {
    pub fn new(reels: Vec<Weighted<u16>>) -> Self {
        let ranges: Vec<u32> = reels.iter().map(Weighted::total).collect();
        let mut next_word = 0;
        let draw = |(reel, numbers): (usize, Weighted<u16>)| {
            let group = (reel == next_word).then(|| RangeGroup::leading(&ranges[reel..]));
            next_word += group.map_or(0, |group| group.len);
            let tabled = numbers.iter().filter(|_| numbers.total() <= MAX_TABLE);
            ReelDraw {
                range: numbers.total().into(),
                product: group.map_or(0, |group| group.product),
                by_draw: tabled.flat_map(|(&number, weight)| vec![number; weight as usize]).collect(),
                numbers,
            }
        };
        Self(reels.into_iter().enumerate().map(draw).collect())
    }

    /// Hands `take` each reel with its number.
    #[inline(always)]
    pub fn draw(&self, stream: &mut FastStream, mut take: impl FnMut(usize, usize)) {
        let mut word = 0;
        for (index, reel) in self.0.iter().enumerate().take(SIDE) {
            if reel.product != 0 {
                word = accepted_word(stream, reel.product);
            }
            let draw = RangeGroup::split(&mut word, reel.range);
            let number = reel.by_draw.get(draw as usize).unwrap_or_else(|| reel.searched(draw));
            take(index, usize::from(*number));
        }
    }
}

impl ReelDraw {
    #[cold]
    #[inline(never)]
    fn searched(&self, draw: u64) -> &u16 {
        self.numbers.at(draw as u32)
    }
}
