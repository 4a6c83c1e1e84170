//! Lists of 64-bit words that are read, written and thinned out a vector at a time.
//!
//! A store whose address comes late holds up the loads after it, and always does where the system forbids guessing, as
//! many clouds do. So a loop that looks things up writes to fixed places, and a loop of its own closes the gaps.

use super::SWEEP;
use crate::kernel::{Isa, Lanes};

pub const LANES: usize = 8;

/// A word for each spin of a sweep, with room for a vector that starts at the last.
pub type Row = [u64; SWEEP + LANES];

/// Starts on a cache line, so that none of its vectors spans two.
#[repr(align(64))]
pub struct Aligned<T>(pub T);

#[inline(always)]
pub fn load<I: Isa>(isa: I, words: &[u64], at: usize) -> I::Vector {
    let mut lanes = Lanes::default();
    lanes.0.copy_from_slice(&words[at..at + LANES]);
    isa.load(&lanes)
}

#[inline(always)]
pub fn store<I: Isa>(isa: I, words: &mut [u64], at: usize, vector: I::Vector) {
    words[at..at + LANES].copy_from_slice(&isa.store(vector).0);
}

/// Writes the `chosen` lanes one after another from `at`. It may spoil the words that the others would have taken.
#[inline(always)]
pub fn pack<I: Isa>(isa: I, words: &mut [u64], at: usize, vector: I::Vector, chosen: u32) {
    isa.pack64(
        vector,
        chosen as u8,
        words[at..].first_chunk_mut().expect("a list has room for a last vector"),
    );
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub fn lanes_below(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// The numbers from `first`.
#[inline(always)]
pub fn counting<I: Isa>(isa: I, first: usize) -> I::Vector {
    isa.add32(isa.splat64(first as u64), isa.load(&Lanes([0, 1, 2, 3, 4, 5, 6, 7])))
}

/// Spins, each with a bit for each thing that is still to be done for it.
#[repr(C, align(64))]
pub struct Tasks {
    pub spins: Row,
    pub bits: Row,
    pub len: usize,
}

impl Default for Tasks {
    fn default() -> Self {
        Self { spins: [0; _], bits: [0; _], len: 0 }
    }
}

impl Tasks {
    /// Drops the spins that have no bits, or with `LOWEST_DONE` none but their lowest, which is cleared.
    #[inline(always)]
    pub fn drop_done<I: Isa, const LOWEST_DONE: bool>(&mut self, isa: I) {
        let (len, mut kept) = (self.len.min(SWEEP), 0);
        for at in (0..len).step_by(LANES) {
            let (spins, mut bits) = (load(isa, &self.spins, at), load(isa, &self.bits, at));
            if LOWEST_DONE {
                bits = isa.and(bits, isa.sub64(bits, isa.splat64(1)));
            }
            let chosen = isa.nonzero64(bits) & lanes_below(len - at);
            pack(isa, &mut self.spins, kept, spins, chosen);
            pack(isa, &mut self.bits, kept, bits, chosen);
            kept += chosen.count_ones() as usize;
        }
        self.len = kept;
    }

    /// Visits every spin with its lowest bit, then those that have one with their second, and so on until none is left.
    #[inline(always)]
    pub fn work_off<I: Isa>(&mut self, isa: I, mut visit: impl FnMut(usize, usize)) {
        self.drop_done::<I, false>(isa);
        while self.len > 0 {
            for (&spin, bits) in self.spins[..self.len].iter().zip(&self.bits) {
                visit(spin as usize % SWEEP, bits.trailing_zeros() as usize % 64);
            }
            self.drop_done::<I, true>(isa);
        }
    }
}
