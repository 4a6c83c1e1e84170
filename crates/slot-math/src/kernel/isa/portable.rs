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

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The lowest bit of each byte of `a`, after `change` has been made to its lane.
#[inline(always)]
fn low_bits(a: Lanes, change: impl Fn(u64) -> u64) -> u64 {
    let of_lane = |lane: usize| (change(a.0[lane]) & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (0..8).fold(0, |bits, lane| bits | of_lane(lane) << (8 * lane))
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
    fn equal8(self, a: Lanes, byte: u8) -> u64 {
        const LOW: u64 = 0x7F * EACH_BYTE;
        low_bits(a, |lane| {
            let differences = lane ^ (u64::from(byte) * EACH_BYTE);
            !(((differences & LOW) + LOW) | differences) >> 7
        })
    }

    #[inline(always)]
    fn fill8(self, a: Lanes, chosen: u64, byte: u8) -> Lanes {
        zip64(a, Lanes(chosen.to_le_bytes().map(u64::from)), |lane, bits| {
            // Each bit goes to a byte of its own, and then fills it.
            let ones = (((bits * EACH_BYTE) & 0x8040_2010_0804_0201) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
            (lane & !(ones * 0xFF)) | (ones * u64::from(byte))
        })
    }

    #[inline(always)]
    fn shuffle8(self, a: Lanes, indices: Lanes) -> Lanes {
        let (a, mut found) = (a.bytes(), indices.bytes());
        for (place, index) in found.iter_mut().enumerate() {
            *index = a[place / 16 * 16 + usize::from(*index % 16)] & (*index >> 7).wrapping_sub(1);
        }
        Lanes::of_bytes(&found)
    }

    #[inline(always)]
    fn look_up8(self, table: &Lanes, indices: Lanes) -> Lanes {
        let table = table.bytes();
        Lanes::of_bytes(&indices.bytes().map(|index| table[usize::from(index % 64)]))
    }

    #[inline(always)]
    fn bit_boards(self, a: Lanes) -> Lanes {
        Lanes(std::array::from_fn(|bit| low_bits(a, |lane| lane >> bit)))
    }

    #[inline(always)]
    fn union32(self, a: Lanes) -> u32 {
        let pairs = a.0.iter().fold(0, |union, pair| union | pair);
        (pairs | pairs >> 32) as u32
    }
}
