//! The draws of [`oddsmith_core::Dice`], straight from a round's stream.

use oddsmith_core::{FastStream, RangeGroup};
use oddsmith_slots::Weighted;

use crate::kernel::SIDE;

/// The most draws that get a table. More would not stay in the cache.
const MAX_TABLE: u32 = 1 << 14;

/// The draws that one word of the stream gives.
#[derive(Clone, Copy)]
pub struct WordDraws {
    pub len: usize,
    product: u64,
    /// What [`RangeGroup::accepts`] compares with, worked out once.
    least_remainder: u64,
}

impl WordDraws {
    /// As many of `ranges` as fit.
    pub fn leading(ranges: &[u32]) -> Self {
        let RangeGroup { len, product } = RangeGroup::leading(ranges);
        Self { len, product, least_remainder: product.wrapping_neg() % product }
    }

    /// The next word that can be split into them without bias.
    #[inline(always)]
    pub fn word(&self, stream: &mut FastStream) -> u64 {
        loop {
            let word = stream.word();
            if word.wrapping_mul(self.product) >= self.least_remainder {
                return word;
            }
            std::hint::cold_path();
        }
    }
}

/// A draw below `range`, which is not 0.
#[inline(always)]
pub fn below(stream: &mut FastStream, range: u64) -> u64 {
    loop {
        let mut word = stream.word();
        let draw = RangeGroup::split(&mut word, range);
        if word >= range || is_fair(word, range) {
            return draw;
        }
    }
}

#[cold]
#[inline(never)]
fn is_fair(remainder: u64, range: u64) -> bool {
    remainder >= range.wrapping_neg() % range
}

#[inline(always)]
pub fn chance(stream: &mut FastStream, (numerator, denominator): (u64, u64)) -> bool {
    below(stream, denominator) < numerator
}

#[inline(always)]
pub fn weighted<T: Copy>(stream: &mut FastStream, items: &Weighted<T>) -> T {
    *items.at(below(stream, items.total().into()) as u32)
}

/// One weighted item a reel, all drawn together: stops, or heights.
pub struct ReelDraws<T>(Vec<ReelDraw<T>>);

struct ReelDraw<T> {
    /// Set if this reel takes a new word.
    word: Option<WordDraws>,
    range: u64,
    /// The item of each draw, unless there are too many.
    by_draw: Vec<T>,
    items: Weighted<T>,
}

impl<T: Copy> ReelDraws<T> {
    pub fn new(reels: Vec<Weighted<T>>) -> Self {
        let ranges: Vec<u32> = reels.iter().map(Weighted::total).collect();
        let mut next_word = 0;
        let draw = |(reel, items): (usize, Weighted<T>)| {
            let word = (reel == next_word).then(|| WordDraws::leading(&ranges[reel..]));
            next_word += word.map_or(0, |word| word.len);
            let tabled = (0..items.total()).take_while(|_| items.total() <= MAX_TABLE);
            ReelDraw {
                word,
                range: items.total().into(),
                by_draw: tabled.map(|draw| *items.at(draw)).collect(),
                items,
            }
        };
        Self(reels.into_iter().enumerate().map(draw).collect())
    }

    /// Hands `take` each reel with its item.
    #[inline(always)]
    pub fn draw(&self, stream: &mut FastStream, mut take: impl FnMut(usize, T)) {
        let mut word = 0;
        for index in 0..SIDE {
            let Some(reel) = self.0.get(index) else { break };
            if let Some(draws) = &reel.word {
                word = draws.word(stream);
            }
            let draw = RangeGroup::split(&mut word, reel.range) as usize;
            take(
                index,
                *reel.by_draw.get(draw).unwrap_or_else(|| {
                    std::hint::cold_path();
                    reel.items.at(draw as u32)
                }),
            );
        }
    }
}
