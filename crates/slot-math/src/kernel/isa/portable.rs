//! The vector operations in plain Rust. They also define what the other instruction sets must give.

use super::{ByteIsa, Isa, Lanes};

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

/// By eight bits: a full byte for each that is set.
static FULL_BYTES: [u64; 256] = {
    let (mut masks, mut bits) = ([0; 256], 1);
    while bits < 256 {
        masks[bits] = masks[bits / 2] << 8 | ((bits as u64 & 1) * 0xFF);
        bits += 1;
    }
    masks
};

/// Trading the masked bits with those so much higher, three times, makes bit `n` of byte `m` bit `m` of byte `n`.
const BIT_SWAPS: [(u32, u64); 3] =
    [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];

/// Bit `n` of byte `m` trades places with bit `m` of byte `n`.
#[inline(always)]
fn transposed(mut bits: u64) -> u64 {
    for (distance, moving) in BIT_SWAPS {
        let differences = (bits ^ bits >> distance) & moving;
        bits ^= differences | differences << distance;
    }
    bits
}

impl Isa for Portable {
    type Vector = Lanes;
    const IS_WIDE: bool = false;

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
    fn xor(self, a: Lanes, b: Lanes) -> Lanes {
        zip64(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn sub64(self, a: Lanes, b: Lanes) -> Lanes {
        zip64(a, b, u64::wrapping_sub)
    }

    #[inline(always)]
    fn pack64(self, a: Lanes, chosen: u8, out: &mut [u64; 8]) {
        let mut next = 0;
        for (lane, word) in a.0.into_iter().enumerate() {
            out[next % 8] = word;
            next += usize::from(chosen >> lane & 1);
        }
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
    fn union32(self, a: Lanes) -> u32 {
        let pairs = a.0.iter().fold(0, |union, pair| union | pair);
        (pairs | pairs >> 32) as u32
    }
}

impl ByteIsa for Portable {
    const SHUFFLES: bool = false;

    #[inline(always)]
    fn equal8(self, a: Lanes, byte: u8) -> u64 {
        let mut flags = a.bytes();
        flags.iter_mut().for_each(|flag| *flag = u8::from(*flag == byte));
        transposed(Lanes::of_bytes(&flags).0.into_iter().rev().fold(0, |bits, lane| bits << 1 | lane))
    }

    #[inline(always)]
    fn fill8(self, a: Lanes, chosen: u64, byte: u8) -> Lanes {
        let masks = Lanes(std::array::from_fn(|lane| FULL_BYTES[usize::from((chosen >> (8 * lane)) as u8)]));
        zip64(a, masks, |lane, mask| lane & !mask | u64::from_le_bytes([byte; 8]) & mask)
    }

    #[inline(always)]
    fn shuffle8(self, a: Lanes, indices: Lanes) -> Lanes {
        let (a, mut found) = (a.bytes(), indices.bytes());
        found
            .iter_mut()
            .enumerate()
            .for_each(|(place, index)| *index = a[place / 16 * 16 + usize::from(*index % 16)]);
        let mut kept = indices.bytes();
        kept.iter_mut().for_each(|index| *index = (*index >> 7).wrapping_sub(1));
        self.and(Lanes::of_bytes(&found), Lanes::of_bytes(&kept))
    }

    #[inline(always)]
    fn look_up8(self, table: &Lanes, indices: Lanes) -> Lanes {
        let table = table.bytes();
        let mut found = indices.bytes();
        found.iter_mut().for_each(|index| *index = table[usize::from(*index % 64)]);
        Lanes::of_bytes(&found)
    }

    #[inline(always)]
    fn bit_boards(self, a: Lanes) -> Lanes {
        // Each lane's bits are transposed, and then the lanes' bytes are.
        let mut lanes = zip64(a, a, |lane, _| transposed(lane)).0;
        for (distance, moving) in [(4, 0xFFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)] {
            for pair in 0..4 {
                let low = pair / distance * distance + pair;
                let differences = (lanes[low] >> (8 * distance) ^ lanes[low + distance]) & moving;
                lanes[low] ^= differences << (8 * distance);
                lanes[low + distance] ^= differences;
            }
        }
        Lanes(lanes)
    }
}
