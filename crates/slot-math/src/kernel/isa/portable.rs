//! The vector operations in plain Rust. They also define what the other instruction sets must give.

use super::{Isa, Lanes};

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(always)]
fn zip64(a: Lanes, b: Lanes, operation: impl Fn(u64, u64) -> u64) -> Lanes {
    Lanes(std::array::from_fn(|lane| operation(a.0[lane], b.0[lane])))
}

#[inline(always)]
fn zip32(a: Lanes, b: Lanes, operation: impl Fn(u32, u32) -> u32) -> Lanes {
    zip64(a, b, |a, b| {
        u64::from(operation(a as u32, b as u32))
            | u64::from(operation((a >> 32) as u32, (b >> 32) as u32)) << 32
    })
}

impl Isa for Portable {
    type Vector = Lanes;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline(always)]
    fn store(self, vector: Lanes) -> Lanes {
        vector
    }

    #[inline(always)]
    fn splat64(self, value: u64) -> Lanes {
        Lanes([value; 8])
    }

    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        zip64(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn without(self, a: Lanes, b: Lanes) -> Lanes {
        zip64(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        zip64(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn add32(self, a: Lanes, b: Lanes) -> Lanes {
        zip32(a, b, u32::wrapping_add)
    }

    #[inline(always)]
    fn mul32(self, a: Lanes, b: Lanes) -> Lanes {
        zip32(a, b, u32::wrapping_mul)
    }

    #[inline(always)]
    fn count_ones32(self, a: Lanes) -> Lanes {
        zip32(a, a, |a, _| a.count_ones())
    }

    #[inline(always)]
    fn shift_up64(self, a: Lanes, bits: u32) -> Lanes {
        zip64(a, a, |a, _| a << bits)
    }

    #[inline(always)]
    fn shift_down64(self, a: Lanes, bits: u32) -> Lanes {
        zip64(a, a, |a, _| a >> bits)
    }

    #[inline(always)]
    fn where_zero32(self, a: Lanes, test: Lanes) -> Lanes {
        zip32(a, test, |a, test| a & u32::from(test == 0).wrapping_neg())
    }

    #[inline(always)]
    fn nonzero32(self, a: Lanes) -> u32 {
        (0..16).fold(0, |bits, lane| bits | u32::from(a.get32(lane) != 0) << lane)
    }

    #[inline(always)]
    fn nonzero64(self, a: Lanes) -> u32 {
        (0..8).fold(0, |bits, lane| bits | u32::from(a.0[lane] != 0) << lane)
    }

    #[inline(always)]
    fn sum32(self, a: Lanes) -> u32 {
        (0..16).fold(0, |sum, lane| a.get32(lane).wrapping_add(sum))
    }

    #[inline(always)]
    fn union32(self, a: Lanes) -> u32 {
        let pairs = a.0.iter().fold(0, |union, pair| union | pair);
        (pairs | pairs >> 32) as u32
    }
}
