//! The draws of [`oddsmith_core::Dice`], straight from a round's stream.

use std::sync::Arc;

use oddsmith_core::{FastStream, RangeGroup};
use oddsmith_slots::Weighted;

use super::cells::Cells;

/// The most draws that get a table. More would not stay in the cache.
const MAX_TABLE: u32 = 1 << 12;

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

/// The item of each draw. It is never empty.
#[derive(Clone, PartialEq)]
pub struct Table<T>(Arc<[T]>);

impl<T: Copy> Table<T> {
    pub fn new(items: &[T]) -> Option<Self> {
        (!items.is_empty()).then(|| Self(items.into()))
    }

    /// Takes the next draw out of an accepted word.
    #[inline(always)]
    pub fn split(&self, word: &mut u64) -> &T {
        let draw = RangeGroup::split(word, self.0.len() as u64) as usize;
        // SAFETY: a split is below its range, unless that is 0.
        unsafe { self.0.get_unchecked(draw) }
    }
}

/// One weighted item a reel, all drawn together: stops, or heights.
pub enum ReelDraws<T> {
    /// The usual case: one word is enough, and the weights are small.
    Tabled(WordDraws, Vec<Table<T>>),
    /// Each reel says whether it takes a new word.
    Searched(Vec<(Option<WordDraws>, Weighted<T>)>),
}

impl<T: Copy> ReelDraws<T> {
    pub fn new(reels: Vec<Weighted<T>>) -> Option<Self> {
        let ranges: Vec<u32> = reels.iter().map(Weighted::total).collect();
        let first = WordDraws::leading(&ranges);
        if first.len == reels.len() && ranges.iter().all(|&range| range <= MAX_TABLE) {
            let table = |items: &Weighted<T>| {
                Table::new(&Vec::from_iter((0..items.total()).map(|draw| *items.at(draw))))
            };
            return Some(Self::Tabled(first, reels.iter().map(table).collect::<Option<_>>()?));
        }
        let mut next_word = 0;
        let with_word = |(reel, items)| {
            let word = (reel == next_word).then(|| WordDraws::leading(&ranges[reel..]));
            next_word += word.map_or(0, |word| word.len);
            (word, items)
        };
        Some(Self::Searched(reels.into_iter().enumerate().map(with_word).collect()))
    }

    /// Hands `take` each reel with its item.
    #[inline(always)]
    pub fn draw<const N: usize>(&self, stream: &mut FastStream, mut take: impl FnMut(usize, &T)) {
        match self {
            Self::Tabled(draws, tables) => {
                let mut word = draws.word(stream);
                for reel in 0..Cells::<N>::REELS {
                    let Some(table) = tables.get(reel) else { break };
                    take(reel, table.split(&mut word));
                }
            }
            Self::Searched(reels) => {
                let mut word = 0;
                for (reel, (draws, items)) in reels.iter().enumerate() {
                    word = draws.as_ref().map_or(word, |draws| draws.word(stream));
                    take(reel, items.at(RangeGroup::split(&mut word, items.total().into()) as u32));
                }
            }
        }
    }
}
