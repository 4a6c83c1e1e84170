//! The vector operations on AVX2 and AVX-512.
//!
//! Each `unsafe` block here calls intrinsics of the instruction set that `self` proves to be present, and loads and
//! stores go through `Lanes`, which has the size and alignment of a vector.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{ByteIsa, ByteJob, Isa, Job, Lanes};

#[derive(Clone, Copy)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct Avx512(());

/// Kept, because a job can be as short as one screen.
pub static DETECTED: LazyLock<(Option<Avx512>, Option<Avx2>)> =
    LazyLock::new(|| (Avx512::detect(), Avx2::detect()));

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let vectors = is_x86_feature_detected!("avx2");
        let bits = is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        (vectors && bits).then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<J: Job>(isa: Avx2, job: J) -> J::Output {
            job.run(isa)
        }
        // SAFETY: only `detect` makes a `self`, and it found each of these features.
        unsafe { enter(self, job) }
    }

    pub fn run_on_bytes<J: ByteJob>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<J: ByteJob>(isa: Avx2, job: J) -> J::Output {
            job.run(isa)
        }
        // SAFETY: as in `run`.
        unsafe { enter(self, job) }
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let vectors = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| vectors).map(|_| Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
        fn enter<J: Job>(isa: Avx512, job: J) -> J::Output {
            job.run(isa)
        }
        // SAFETY: only `detect` makes a `self`, and it found each of these features.
        unsafe { enter(self, job) }
    }
}

/// Defines methods from their signatures and bodies, each inlined and allowed to use intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) -> $output {
            // SAFETY: see the head of this file.
            unsafe { $body }
        }
    )*};
}

/// The bit `n` of the byte `n`.
const OWN_BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

/// The number of set bits of each nibble.
const NIBBLE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[inline]
#[target_feature(enable = "avx512f")]
fn repeated(bytes: [u8; 16]) -> __m512i {
    // SAFETY: any sixteen bytes are a vector.
    _mm512_broadcast_i32x4(unsafe { transmute::<[u8; 16], __m128i>(bytes) })
}

impl Isa for Avx512 {
    type Vector = __m512i;

    intrinsics! {
        fn load(lanes: &Lanes) -> __m512i { _mm512_load_si512(std::ptr::from_ref(lanes).cast()) }
        fn store(vector: __m512i) -> Lanes { transmute::<__m512i, Lanes>(vector) }
        fn splat64(value: u64) -> __m512i { _mm512_set1_epi64(value as i64) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn sub64(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi64(a, b) }
        fn pack64(a: __m512i, chosen: u8, out: &mut [u64; 8]) -> () {
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_maskz_compress_epi64(chosen, a))
        }
        fn add32(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn mul32(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi32(a, b) }
        fn count_ones32(a: __m512i) -> __m512i {
            let (table, nibble) = (repeated(NIBBLE_COUNTS), _mm512_set1_epi8(0x0F));
            let low = _mm512_shuffle_epi8(table, _mm512_and_si512(a, nibble));
            let high = _mm512_shuffle_epi8(table, _mm512_and_si512(_mm512_srli_epi16::<4>(a), nibble));
            _mm512_madd_epi16(_mm512_maddubs_epi16(_mm512_add_epi8(low, high), _mm512_set1_epi8(1)), _mm512_set1_epi16(1))
        }
        fn shift_up64(a: __m512i, bits: u32) -> __m512i { _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_down64(a: __m512i, bits: u32) -> __m512i { _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)) }
        fn where_zero32(a: __m512i, test: __m512i) -> __m512i { _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(test, test), a) }
        fn nonzero32(a: __m512i) -> u32 { _mm512_test_epi32_mask(a, a).into() }
        fn nonzero64(a: __m512i) -> u32 { _mm512_test_epi64_mask(a, a).into() }
        fn union32(a: __m512i) -> u32 { _mm512_reduce_or_epi32(a) as u32 }
    }
}

type Pair = [__m256i; 2];

/// For each choice of four 64-bit lanes, the 32-bit lanes that bring them to the front.
static PACKING_ORDERS: [[u32; 8]; 16] = {
    let (mut orders, mut index) = ([[0; 8]; 16], 0u32);
    while index < 16 * 8 {
        let (chosen, half_lane) = (index / 8, index % 8);
        let before = (chosen & ((1 << (half_lane / 2)) - 1)).count_ones();
        orders[chosen as usize][(before * 2 + half_lane % 2) as usize] = half_lane;
        index += 1;
    }
    orders
};

/// Applies an intrinsic to both halves of pairs.
macro_rules! halves {
    ($operation:ident($($pair:ident),*) $(, $shared:expr)?) => {
        [$operation($($pair[0]),* $(, $shared)?), $operation($($pair[1]),* $(, $shared)?)]
    };
}

impl Avx2 {
    intrinsics! {
        fn high_bits(a: Pair) -> u64 {
            let [low, high] = halves!(_mm256_movemask_epi8(a));
            u64::from(low as u32) | u64::from(high as u32) << 32
        }
        fn crossed(a: Pair) -> Pair {
            [_mm256_permute2x128_si256::<0x20>(a[0], a[1]), _mm256_permute2x128_si256::<0x31>(a[0], a[1])]
        }
        fn trade_bits(a: Pair, distance: i32, of_second: i8) -> Pair {
            let distance = _mm_cvtsi32_si128(distance);
            let differences = _mm256_and_si256(_mm256_xor_si256(_mm256_srl_epi64(a[0], distance), a[1]), _mm256_set1_epi8(of_second));
            [_mm256_xor_si256(a[0], _mm256_sll_epi64(differences, distance)), _mm256_xor_si256(a[1], differences)]
        }
        fn fill_half(a: __m256i, chosen: u32, byte: u8) -> __m256i {
            let spreading = _mm256_setr_epi64x(0, 0x0101_0101_0101_0101, 0x0202_0202_0202_0202, 0x0303_0303_0303_0303);
            let (spread, own) = (_mm256_shuffle_epi8(_mm256_set1_epi32(chosen as i32), spreading), _mm256_set1_epi64x(OWN_BITS));
            _mm256_blendv_epi8(a, _mm256_set1_epi8(byte as i8), _mm256_cmpeq_epi8(_mm256_and_si256(spread, own), own))
        }
        fn look_up_half(table: &Lanes, indices: __m256i) -> __m256i {
            let mut found = _mm256_setzero_si256();
            for (first, part) in [0, 16, 32, 48].into_iter().zip(transmute::<Lanes, [__m128i; 4]>(*table)) {
                // An index outside this part gets its high bit set, and so finds 0.
                let within = _mm256_adds_epu8(_mm256_xor_si256(indices, _mm256_set1_epi8(first)), _mm256_set1_epi8(0x70));
                found = _mm256_or_si256(found, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(part), within));
            }
            found
        }
        fn count_ones_half(a: __m256i) -> __m256i {
            let table = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(NIBBLE_COUNTS));
            let nibble = _mm256_set1_epi8(0x0F);
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(a, nibble));
            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(a), nibble));
            _mm256_madd_epi16(_mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1)), _mm256_set1_epi16(1))
        }
    }
}

impl Isa for Avx2 {
    type Vector = Pair;

    intrinsics! {
        fn load(lanes: &Lanes) -> Pair { transmute::<Lanes, Pair>(*lanes) }
        fn store(vector: Pair) -> Lanes { transmute::<Pair, Lanes>(vector) }
        fn splat64(value: u64) -> Pair { [_mm256_set1_epi64x(value as i64); 2] }
        fn and(a: Pair, b: Pair) -> Pair { halves!(_mm256_and_si256(a, b)) }
        fn without(a: Pair, b: Pair) -> Pair { halves!(_mm256_andnot_si256(b, a)) }
        fn or(a: Pair, b: Pair) -> Pair { halves!(_mm256_or_si256(a, b)) }
        fn xor(a: Pair, b: Pair) -> Pair { halves!(_mm256_xor_si256(a, b)) }
        fn sub64(a: Pair, b: Pair) -> Pair { halves!(_mm256_sub_epi64(a, b)) }
        fn pack64(a: Pair, chosen: u8, out: &mut [u64; 8]) -> () {
            let (low, high) = (usize::from(chosen & 0xF), usize::from(chosen >> 4));
            let orders = transmute::<[[u32; 8]; 2], Pair>([PACKING_ORDERS[low], PACKING_ORDERS[high]]);
            let [first, second] = halves!(_mm256_permutevar8x32_epi32(a, orders));
            _mm256_storeu_si256(out.as_mut_ptr().cast(), first);
            _mm256_storeu_si256(out[low.count_ones() as usize..][..4].as_mut_ptr().cast(), second)
        }
        fn add32(a: Pair, b: Pair) -> Pair { halves!(_mm256_add_epi32(a, b)) }
        fn mul32(a: Pair, b: Pair) -> Pair { halves!(_mm256_mullo_epi32(a, b)) }
        fn shift_up64(a: Pair, bits: u32) -> Pair { halves!(_mm256_sll_epi64(a), _mm_cvtsi32_si128(bits as i32)) }
        fn shift_down64(a: Pair, bits: u32) -> Pair { halves!(_mm256_srl_epi64(a), _mm_cvtsi32_si128(bits as i32)) }
        fn where_zero32(a: Pair, test: Pair) -> Pair {
            let zeros = halves!(_mm256_cmpeq_epi32(test), _mm256_setzero_si256());
            halves!(_mm256_and_si256(a, zeros))
        }
        fn nonzero32(a: Pair) -> u32 {
            let [low, high] = halves!(_mm256_cmpeq_epi32(a), _mm256_setzero_si256());
            (_mm256_movemask_ps(_mm256_castsi256_ps(low)) | _mm256_movemask_ps(_mm256_castsi256_ps(high)) << 8) as u32 ^ 0xFFFF
        }
        fn nonzero64(a: Pair) -> u32 {
            let [low, high] = halves!(_mm256_cmpeq_epi64(a), _mm256_setzero_si256());
            (_mm256_movemask_pd(_mm256_castsi256_pd(low)) | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4) as u32 ^ 0xFF
        }
        fn union32(a: Pair) -> u32 {
            let eight = _mm256_or_si256(a[0], a[1]);
            let four = _mm_or_si128(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_or_si128(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_or_si128(two, _mm_shuffle_epi32::<1>(two))) as u32
        }
    }

    #[inline(always)]
    fn count_ones32(self, a: Pair) -> Pair {
        [self.count_ones_half(a[0]), self.count_ones_half(a[1])]
    }
}

impl ByteIsa for Avx2 {
    intrinsics! {
        fn shuffle8(a: Pair, indices: Pair) -> Pair { halves!(_mm256_shuffle_epi8(a, indices)) }
    }

    #[inline(always)]
    fn equal8(self, a: Pair, byte: u8) -> u64 {
        // SAFETY: `self` proves that AVX2 is present.
        self.high_bits(unsafe { halves!(_mm256_cmpeq_epi8(a), _mm256_set1_epi8(byte as i8)) })
    }

    #[inline(always)]
    fn fill8(self, a: Pair, chosen: u64, byte: u8) -> Pair {
        [self.fill_half(a[0], chosen as u32, byte), self.fill_half(a[1], (chosen >> 32) as u32, byte)]
    }

    #[inline(always)]
    fn look_up8(self, table: &Lanes, indices: Pair) -> Pair {
        [self.look_up_half(table, indices[0]), self.look_up_half(table, indices[1])]
    }

    #[inline(always)]
    fn bit_boards(self, a: Pair) -> Pair {
        // Three times, the halves are regrouped so that one bit of a byte's place tells them apart, and that bit then
        // trades places with one of a bit's place in its byte.
        // SAFETY: `self` proves that AVX2 is present.
        unsafe {
            let order = _mm_setr_epi8(0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15);
            let [a, b] = self.crossed(halves!(_mm256_shuffle_epi8(a), _mm256_broadcastsi128_si256(order)));
            let [a, b] = self.crossed(self.trade_bits(
                [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
                2,
                0x33,
            ));
            let [a, b] = self.trade_bits([_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)], 1, 0x55);
            self.trade_bits([_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)], 4, 0x0F)
        }
    }
}
