//! Rules out most spins of a line or ways game with one look-up a reel: a win needs its symbol on its first few reels.

use std::ops::Range;

use oddsmith_slots::SymbolSet;

use super::lists::{LANES, Row, Tasks, counting, lanes_below, load, pack};
use super::windows::{Window, Windows};
use super::{Player, SWEEP, Sweep, SweepKernel};
use crate::kernel::{InstructionSet, Isa, Job, SIDE};
use crate::spin::{CountedSymbol, SpinOutcome, counted_outcome, packed_counts};

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
pub const BITS: usize = u64::BITS as usize;

/// What some win needs.
#[derive(Clone)]
pub struct Pattern {
    /// By reel: the symbols that carry it on.
    pub symbols: [SymbolSet; SIDE],
    /// The reels that must show one of theirs.
    pub needed: Range<usize>,
}

impl Pattern {
    fn allows(&self, window: &Window) -> bool {
        !self.needed.contains(&window.reel)
            || window.shown.iter().any(|&shown| self.symbols[window.reel].contains(shown))
    }

    pub fn can_land(&self, windows: &Windows) -> bool {
        self.needed.clone().all(|reel| windows.of_reel(reel).any(|window| self.allows(window)))
    }
}

pub struct Sieve {
    pub reels: usize,
    /// By place: its [`packed_counts`], and above them a bit for each pattern that it allows.
    entries: Box<[u64]>,
    /// So many neighbouring patterns have one bit, which is more than one only if there are too few bits.
    sharing: usize,
    counted: Vec<CountedSymbol>,
    /// Added to packed counts, it sets a byte's high bit once that count brings something.
    count_bias: u64,
}

/// What the sieve saw of a sweep.
#[repr(C, align(64))]
pub struct Matches {
    /// By spin: what its entries have in common, which is the patterns that it may show.
    patterns: Row,
    /// By spin: the sum of its entries and the bias, which holds its counts.
    counts: Row,
    /// The eventful spins, with their patterns.
    pub tasks: Tasks,
}

impl Matches {
    pub fn new() -> Box<Self> {
        Box::new(Self { patterns: [0; _], counts: [0; _], tasks: Tasks::default() })
    }
}

impl Sieve {
    pub fn new(windows: &Windows, patterns: &[Pattern], counted: &[CountedSymbol]) -> Option<Self> {
        let count_bits = Some(8 * counted.len()).filter(|&bits| bits < BITS)?;
        let sharing = patterns.len().div_ceil(BITS - count_bits).max(1);
        let entry = |window: &Window| {
            let allowed = patterns.iter().enumerate().filter(|(_, pattern)| pattern.allows(window));
            let bits = allowed.fold(0, |bits, (index, _)| bits | 1 << (index / sharing));
            bits << count_bits | packed_counts(counted, &window.landed)
        };
        let bias = |(slot, counted): (usize, &CountedSymbol)| {
            u64::from(128 - counted.least_count().unwrap_or(128).min(128)) << (8 * slot)
        };
        Some(Self {
            reels: windows.reels,
            entries: windows.table(u64::MAX << count_bits, entry),
            sharing,
            counted: counted.to_vec(),
            count_bias: counted.iter().enumerate().map(bias).sum(),
        })
    }

    /// Lists the sweep's eventful spins, each with what its counted symbols bring. `REELS` is at least the game's reels.
    #[inline(always)]
    pub fn sift<I: Isa, const REELS: usize>(&self, isa: I, sweep: &mut Sweep, matches: &mut Matches) {
        let (len, mut kept, entries, bias) = (sweep.places.len(), 0, &*self.entries, self.count_bias);
        let pattern_bits = u64::MAX << (8 * self.counted.len());
        for spin in 0..len {
            let (entry, mut patterns, mut counts) =
                (sweep.places.in_table(entries, spin), pattern_bits, bias);
            for reel in 0..REELS {
                let entry = entry(reel);
                (patterns, counts) = (patterns & entry, counts.wrapping_add(entry));
            }
            (matches.patterns[spin], matches.counts[spin]) = (patterns, counts);
        }
        sweep.outcomes[..len].fill(SpinOutcome::default());
        let mut counting_spins = [0u64; SWEEP / 64];
        for at in (0..len).step_by(LANES) {
            let (patterns, in_use) = (load(isa, &matches.patterns, at), lanes_below(len - at));
            let counted = isa
                .nonzero64(isa.and(load(isa, &matches.counts, at), isa.splat64(HIGH_BITS & !pattern_bits)))
                & in_use;
            let eventful = isa.nonzero64(patterns) & in_use | counted;
            counting_spins[at / 64] |= u64::from(counted) << (at % 64);
            pack(isa, &mut matches.tasks.spins, kept, counting(isa, at), eventful);
            pack(isa, &mut matches.tasks.bits, kept, patterns, eventful);
            kept += eventful.count_ones() as usize;
        }
        sweep.eventful[..kept].copy_from_slice(&matches.tasks.spins[..kept]);
        (sweep.eventful_count, matches.tasks.len) = (kept, kept);
        for (word, mut spins) in counting_spins.into_iter().enumerate() {
            while spins != 0 {
                let spin = word * 64 + spins.trailing_zeros() as usize;
                sweep.outcomes[spin] = self.counted_outcome(matches, spin);
                spins &= spins - 1;
            }
        }
    }

    /// What a spin's counted symbols bring.
    fn counted_outcome(&self, matches: &Matches, spin: usize) -> SpinOutcome {
        counted_outcome(&self.counted, matches.counts[spin].wrapping_sub(self.count_bias))
    }

    /// Takes back what a spin was paid for its patterns, and makes a task of it again.
    pub fn repeat(&self, spin: usize, sweep: &mut Sweep, matches: &mut Matches) {
        sweep.outcomes[spin] = self.counted_outcome(matches, spin);
        let tasks = &mut matches.tasks;
        (tasks.spins[tasks.len], tasks.bits[tasks.len]) = (spin as u64, matches.patterns[spin]);
        tasks.len += 1;
    }

    /// Sorts each pattern's items by the bit that stands for it.
    pub fn by_bit<T>(&self, by_pattern: impl Iterator<Item = Vec<T>>) -> Box<[Vec<T>; BITS]> {
        let mut by_bit = Box::new(std::array::from_fn(|_| Vec::new()));
        for (pattern, items) in by_pattern.enumerate() {
            by_bit[8 * self.counted.len() + pattern / self.sharing].extend(items);
        }
        by_bit
    }
}

/// Adds a mechanic's credits to the outcomes of the spins that got through a sieve.
pub trait Pays: Send + Sync {
    type Room: Default;
    fn pay<I: Isa, const REELS: usize>(
        &self,
        isa: I,
        sieve: &Sieve,
        sweep: &mut Sweep,
        matches: &mut Matches,
        room: &mut Self::Room,
    );
}

/// Plays spins that have one screen.
pub struct Sifted<P> {
    pub sieve: Sieve,
    pub pays: P,
}

struct Sifting<'a, P: Pays, const REELS: usize>(
    &'a Sifted<P>,
    &'a mut Sweep,
    &'a mut Matches,
    &'a mut P::Room,
);

impl<P: Pays, const REELS: usize> Job for Sifting<'_, P, REELS> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self(Sifted { sieve, pays }, sweep, matches, room) = self;
        sieve.sift::<I, REELS>(isa, sweep, matches);
        pays.pay::<I, REELS>(isa, sieve, sweep, matches, room);
    }
}

impl<P: Pays> SweepKernel for Sifted<P> {
    fn player(&self, instructions: InstructionSet) -> Player<'_> {
        let (mut matches, mut room) = (Matches::new(), P::Room::default());
        Box::new(move |sweep| match self.sieve.reels {
            ..=5 => instructions.run(Sifting::<P, 5>(self, sweep, &mut matches, &mut room)),
            6 => instructions.run(Sifting::<P, 6>(self, sweep, &mut matches, &mut room)),
            _ => instructions.run(Sifting::<P, SIDE>(self, sweep, &mut matches, &mut room)),
        })
    }
}
