//! 512-bit vector operations, on the best instruction set that the processor has.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

/// A vector in memory: sixteen 32-bit lanes, or eight 64-bit ones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Lanes(pub [u64; 8]);

impl Lanes {
    /// The vector of these 64 bytes.
    #[inline(always)]
    pub fn of_bytes(bytes: &[u8; 64]) -> Self {
        let mut lanes = Self::default();
        for (lane, &bytes) in lanes.0.iter_mut().zip(bytes.as_chunks().0) {
            *lane = u64::from_le_bytes(bytes);
        }
        lanes
    }

    #[inline(always)]
    pub fn bytes(&self) -> [u8; 64] {
        let mut bytes = [0; 64];
        for (bytes, lane) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = lane.to_le_bytes();
        }
        bytes
    }

    #[inline(always)]
    pub fn get32(&self, lane: usize) -> u32 {
        (self.0[lane / 2 % 8] >> (lane % 2 * 32)) as u32
    }

    /// Sets bits in a 32-bit lane.
    pub fn or32(&mut self, lane: usize, bits: u32) {
        self.0[lane / 2] |= u64::from(bits) << (lane % 2 * 32);
    }
}

/// An instruction set. Having a value of the type proves that the processor supports it.
///
/// Every function between [`InstructionSet::run`] and these methods must be `#[inline(always)]`, and none a closure:
/// the instructions only compile inline into a function that has their target features.
pub trait Isa: Copy {
    type Vector: Copy;
    /// Whether the compiler has vectors wide enough to be worth writing a plain loop for.
    const IS_WIDE: bool = true;

    fn load(self, lanes: &Lanes) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Lanes;
    fn splat64(self, value: u64) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub64(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn count_ones32(self, a: Self::Vector) -> Self::Vector;
    fn shift_up64(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_down64(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// The lanes of `a` where `test` is 0, and 0 elsewhere.
    fn where_zero32(self, a: Self::Vector, test: Self::Vector) -> Self::Vector;
    /// A bit for each 32-bit lane that is not 0.
    fn nonzero32(self, a: Self::Vector) -> u32;
    /// A bit for each 64-bit lane that is not 0.
    fn nonzero64(self, a: Self::Vector) -> u32;
    /// Writes the `chosen` 64-bit lanes to the start of `out`, and anything to the rest.
    fn pack64(self, a: Self::Vector, chosen: u8, out: &mut [u64; 8]);
    /// The union of the 32-bit lanes.
    fn union32(self, a: Self::Vector) -> u32;

    #[inline(always)]
    fn zero(self) -> Self::Vector {
        self.splat64(0)
    }
}

/// The operations on single bytes. AVX-512 goes without: the work that needs them is mostly scalar, and it slows that.
pub trait ByteIsa: Isa {
    /// Whether [`shuffle8`](Self::shuffle8) is about as quick as the other operations.
    const SHUFFLES: bool = true;

    /// A bit for each of the 64 bytes that is `byte`.
    fn equal8(self, a: Self::Vector, byte: u8) -> u64;
    /// `a` with `byte` in the bytes whose bits are set in `chosen`.
    fn fill8(self, a: Self::Vector, chosen: u64, byte: u8) -> Self::Vector;
    /// For each index, that byte of its own sixteen in `a`; or 0 for an index of 128 or more.
    fn shuffle8(self, a: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// For each index, which must be below 64, that byte of `table`.
    fn look_up8(self, table: &Lanes, indices: Self::Vector) -> Self::Vector;
    /// In the 64-bit lane `n`, the bit `n` of each of the 64 bytes.
    fn bit_boards(self, a: Self::Vector) -> Self::Vector;
}

/// Work that can be compiled for any instruction set. `run` must be `#[inline(always)]`.
pub trait Job {
    type Output;
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Like [`Job`], for work that needs a [`ByteIsa`].
pub trait ByteJob {
    type Output;
    fn run<I: ByteIsa>(self, isa: I) -> Self::Output;
}

/// The instruction sets that the kernels are compiled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain Rust, for any processor.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512 (F, DQ, BW and VL).
    Avx512,
}

impl InstructionSet {
    /// Those that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        let mut sets = vec![Self::Portable];
        #[cfg(target_arch = "x86_64")]
        sets.extend(
            x86::Avx2::detect()
                .map(|_| Self::Avx2)
                .into_iter()
                .chain(x86::Avx512::detect().map(|_| Self::Avx512)),
        );
        sets
    }

    /// The fastest one available, unless the variable `ODDSMITH_SIMD` names another that is.
    pub fn best() -> Self {
        let wanted = std::env::var("ODDSMITH_SIMD").unwrap_or_default();
        let available = Self::available();
        available
            .iter()
            .find(|set| set.name() == wanted)
            .or(available.last())
            .copied()
            .unwrap_or(Self::Portable)
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Runs a job on this instruction set, or on the portable one if the processor lacks it.
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        match (self, *x86::DETECTED) {
            (Self::Avx512, (Some(isa), _)) => return isa.run(job),
            (Self::Avx2, (_, Some(isa))) => return isa.run(job),
            _ => {}
        }
        job.run(portable::Portable)
    }

    /// Like [`run`](Self::run), with AVX2 in place of AVX-512.
    pub(crate) fn run_on_bytes<J: ByteJob>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx2 | Self::Avx512, (_, Some(isa))) = (self, *x86::DETECTED) {
            return isa.run_on_bytes(job);
        }
        job.run(portable::Portable)
    }
}
