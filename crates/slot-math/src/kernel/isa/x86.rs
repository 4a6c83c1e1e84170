//! The vector operations on AVX2 and AVX-512.
//!
//! Each `unsafe` block here calls intrinsics of the instruction set that `self` proves to be present, and loads and
//! stores go through `Lanes`, which has the size and alignment of a vector.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{Isa, Job, Lanes};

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
        unsafe { enter(self, job) }
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let vectors = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| vectors).map(|_| Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512dq,avx512vpopcntdq,avx2,bmi1,bmi2,popcnt")]
        fn enter<J: Job>(isa: Avx512, job: J) -> J::Output {
            job.run(isa)
        }
        unsafe { enter(self, job) }
    }
}

/// Defines methods from their signatures and bodies, each inlined and allowed to use intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) -> $output {
            unsafe { $body }
        }
    )*};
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
        fn add32(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn mul32(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi32(a, b) }
        fn count_ones32(a: __m512i) -> __m512i { _mm512_popcnt_epi32(a) }
        fn shift_up64(a: __m512i, bits: u32) -> __m512i { _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_down64(a: __m512i, bits: u32) -> __m512i { _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)) }
        fn where_zero32(a: __m512i, test: __m512i) -> __m512i { _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(test, test), a) }
        fn nonzero32(a: __m512i) -> u32 { _mm512_test_epi32_mask(a, a).into() }
        fn nonzero64(a: __m512i) -> u32 { _mm512_test_epi64_mask(a, a).into() }
        fn sum32(a: __m512i) -> u32 { _mm512_reduce_add_epi32(a) as u32 }
        fn union32(a: __m512i) -> u32 { _mm512_reduce_or_epi32(a) as u32 }
    }
}

type Pair = [__m256i; 2];

/// Applies an intrinsic to both halves of pairs.
macro_rules! halves {
    ($operation:ident($($pair:ident),*) $(, $shared:expr)?) => {
        [$operation($($pair[0]),* $(, $shared)?), $operation($($pair[1]),* $(, $shared)?)]
    };
}

/// Folds the sixteen lanes of a pair into one with a 256-bit and a 128-bit form of the same operation.
macro_rules! fold {
    ($pair:ident, $wide:ident, $narrow:ident) => {{
        let eight = $wide($pair[0], $pair[1]);
        let four = $narrow(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = $narrow(four, _mm_shuffle_epi32::<0b1110>(four));
        _mm_cvtsi128_si32($narrow(two, _mm_shuffle_epi32::<1>(two))) as u32
    }};
}

impl Avx2 {
    intrinsics! {
        fn count_ones_half(a: __m256i) -> __m256i {
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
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
        fn sum32(a: Pair) -> u32 { fold!(a, _mm256_add_epi32, _mm_add_epi32) }
        fn union32(a: Pair) -> u32 { fold!(a, _mm256_or_si256, _mm_or_si128) }
    }

    #[inline(always)]
    fn count_ones32(self, a: Pair) -> Pair {
        [self.count_ones_half(a[0]), self.count_ones_half(a[1])]
    }
}
