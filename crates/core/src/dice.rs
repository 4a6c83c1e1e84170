//! The only source of chance in a game.
//!
//! Every draw is unbiased by rejection and pinned by test vectors, because stored rounds must replay for years.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::{Digest, Seed};

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64, the generator of simulated rounds. Tuned kernels use it directly.
#[derive(Debug, Clone, Copy)]
pub struct FastStream(u64);

impl FastStream {
    /// The next 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }
}

/// Gives each round of a simulation a stream of its own, so any round can be played alone, on any thread.
#[derive(Debug, Clone, Copy)]
pub struct SimulationKey(u64, u64);

impl SimulationKey {
    /// The key of the simulation with this seed.
    pub fn new(seed: &Seed) -> Self {
        let hash = Digest::of(&seed.0).0;
        let word = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| hash[at + byte]));
        Self(word(0), word(8))
    }

    /// The stream of round `index`, counted from 0.
    #[inline(always)]
    pub fn round(&self, index: u64) -> FastStream {
        FastStream(FastStream(self.0.wrapping_add(index.wrapping_mul(GOLDEN_GAMMA))).word() ^ self.1)
    }

    /// An unrelated key, for a bot's own choices.
    pub fn for_bots(&self) -> Self {
        Self(self.1, self.0)
    }
}

/// Consecutive ranges whose product is small enough to draw them all from one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RangeGroup {
    /// How many ranges the group covers.
    pub len: usize,
    /// The product of those ranges.
    pub product: u64,
}

impl RangeGroup {
    /// Keeps rejections rarer than 1 in 256.
    const MAX_PRODUCT: u64 = 1 << 56;

    /// The longest group at the start of `ranges`. A range of 0 counts as 1.
    pub fn leading(ranges: &[u32]) -> Self {
        let mut group = Self { len: 0, product: 1 };
        for &range in ranges {
            match group.product.checked_mul(range.max(1).into()) {
                Some(product) if product <= Self::MAX_PRODUCT => group = Self { len: group.len + 1, product },
                _ => break,
            }
        }
        group
    }

    /// Whether `word` can be split without bias. A word that cannot is thrown away.
    #[inline(always)]
    pub fn accepts(&self, word: u64) -> bool {
        let remainder = word.wrapping_mul(self.product);
        remainder >= self.product || remainder >= self.product.wrapping_neg() % self.product
    }

    /// Takes the next draw, below `range`, out of an accepted word.
    #[inline(always)]
    pub fn split(word: &mut u64, range: u64) -> u64 {
        let wide = u128::from(*word).wrapping_mul(range.into());
        *word = wide as u64;
        (wide >> 64) as u64
    }
}

#[derive(Debug)]
enum Source {
    Live(Box<ChaCha20Rng>),
    Fast(FastStream),
}

/// A seeded stream of draws.
#[derive(Debug)]
pub struct Dice {
    source: Source,
    position: u64,
}

impl Dice {
    /// Dice for live play: the ChaCha20 keystream of `seed`, with a zero nonce, as little-endian words.
    pub fn new(seed: &Seed) -> Self {
        Self::resume(seed, 0)
    }

    /// Live dice that have already given `position` words.
    #[doc(hidden)]
    pub fn resume(seed: &Seed, position: u64) -> Self {
        let mut generator = ChaCha20Rng::from_seed(seed.0);
        if position > 0 {
            generator.set_word_pos(u128::from(position) * 2);
        }
        Self { source: Source::Live(Box::new(generator)), position }
    }

    /// Dice for one simulated round. They are fast and predictable: never use them for live play.
    pub fn simulated(stream: FastStream) -> Self {
        Self { source: Source::Fast(stream), position: 0 }
    }

    /// How many words have been drawn.
    #[doc(hidden)]
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.position = self.position.wrapping_add(1);
        match &mut self.source {
            Source::Live(generator) => generator.next_u64(),
            Source::Fast(stream) => stream.word(),
        }
    }

    #[inline]
    fn accepted_word(&mut self, group: RangeGroup) -> u64 {
        loop {
            let word = self.word();
            if group.accepts(word) {
                return word;
            }
        }
    }

    /// A number in `0..range`, each as likely as the next. An empty range gives 0.
    #[inline]
    pub fn below(&mut self, range: u64) -> u64 {
        let mut word = self.accepted_word(RangeGroup { len: 1, product: range.max(1) });
        RangeGroup::split(&mut word, range)
    }

    /// Replaces each range with an independent draw below it, using as few words as it can.
    pub fn below_each(&mut self, mut ranges: &mut [u32]) {
        while !ranges.is_empty() {
            let group = RangeGroup::leading(ranges);
            let mut word = self.accepted_word(group);
            let (drawn, rest) = ranges.split_at_mut(group.len);
            for range in drawn {
                *range = RangeGroup::split(&mut word, (*range).max(1).into()) as u32;
            }
            ranges = rest;
        }
    }

    /// True with the chance `numerator / denominator`.
    #[inline]
    pub fn chance(&mut self, numerator: u64, denominator: u64) -> bool {
        self.below(denominator) < numerator
    }

    /// An index, drawn in proportion to its weight. `None` if every weight is 0.
    pub fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let mut ticket = self.below(weights.iter().map(|&weight| u64::from(weight)).sum());
        weights.iter().position(|&weight| match ticket.checked_sub(weight.into()) {
            Some(rest) => {
                ticket = rest;
                false
            }
            None => true,
        })
    }

    /// Puts `items` in a random order (Fisher-Yates, from the end).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
