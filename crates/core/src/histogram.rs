//! Integer statistics that merge exactly, in constant memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// Values from 0 up to this are counted one by one.
const DIRECT_VALUES: usize = 4096;
/// Larger values keep this many leading bits, so a bucket is at most 0.1 % wide.
const KEPT_BITS: u32 = 11;

/// Values that were counted together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bucket {
    /// The smallest of them.
    pub least: i64,
    /// How many there were.
    pub count: u64,
    /// Their sum.
    pub sum: i128,
}

/// The distribution of one number over many rounds. The order of recording and merging makes no difference.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Histogram {
    direct: Box<[u64; DIRECT_VALUES]>,
    buckets: BTreeMap<i64, Bucket>,
    bucket_squares: u128,
}

/// A histogram in a file: each bucket as `[least, count, sum]`, and the squares of the large values.
#[derive(Serialize, Deserialize)]
struct Stored {
    buckets: Vec<(i64, u64, i128)>,
    squares: u128,
}

impl From<Histogram> for Stored {
    fn from(histogram: Histogram) -> Self {
        let buckets = histogram.buckets().map(|bucket| (bucket.least, bucket.count, bucket.sum)).collect();
        Self { buckets, squares: histogram.bucket_squares }
    }
}

impl TryFrom<Stored> for Histogram {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        const MAX_COUNT: u64 = 1 << 53;
        let (mut histogram, mut total) = (Self { bucket_squares: stored.squares, ..Self::default() }, 0u64);
        for (least, count, sum) in stored.buckets {
            total = total.saturating_add(count);
            if count == 0 || total > MAX_COUNT || sum.unsigned_abs() > u128::from(count) << 63 {
                return Err("a bucket's count or sum is impossible");
            }
            match histogram.direct.get_mut(least as usize) {
                Some(direct) => *direct += count,
                None => histogram.add(key_of(least), Bucket { least, count, sum }),
            }
        }
        Ok(histogram)
    }
}

fn key_of(value: i64) -> i64 {
    let dropped = (u64::BITS - value.unsigned_abs().leading_zeros()).saturating_sub(KEPT_BITS);
    value >> dropped << dropped
}

impl Default for Histogram {
    fn default() -> Self {
        Self { direct: Box::new([0; DIRECT_VALUES]), buckets: BTreeMap::new(), bucket_squares: 0 }
    }
}

impl Histogram {
    /// Counts one value.
    #[inline(always)]
    pub fn record(&mut self, value: i64) {
        match self.direct.get_mut(value as usize) {
            Some(count) => *count = count.wrapping_add(1),
            None => self.record_large(value),
        }
    }

    #[inline]
    pub(crate) fn record_many(&mut self, value: u8, times: u64) {
        let count = &mut self.direct[usize::from(value)];
        *count = count.wrapping_add(times);
    }

    #[cold]
    fn record_large(&mut self, value: i64) {
        self.add(key_of(value), Bucket { least: value, count: 1, sum: value.into() });
        self.bucket_squares = self.bucket_squares.saturating_add(u128::from(value.unsigned_abs()).pow(2));
    }

    fn add(&mut self, key: i64, more: Bucket) {
        let bucket = self.buckets.entry(key).or_insert(Bucket { least: more.least, count: 0, sum: 0 });
        bucket.least = bucket.least.min(more.least);
        bucket.count += more.count;
        bucket.sum += more.sum;
    }

    /// Adds everything that `other` counted.
    pub fn merge(&mut self, other: &Histogram) {
        for (count, more) in self.direct.iter_mut().zip(other.direct.iter()) {
            *count += more;
        }
        for (&key, &bucket) in &other.buckets {
            self.add(key, bucket);
        }
        self.bucket_squares = self.bucket_squares.saturating_add(other.bucket_squares);
    }

    fn direct_buckets(&self) -> impl Iterator<Item = Bucket> + '_ {
        (0..).zip(self.direct.iter()).filter(|&(_, &count)| count > 0).map(|(least, &count)| Bucket {
            least,
            count,
            sum: i128::from(least) * i128::from(count),
        })
    }

    /// The buckets in use, ascending.
    pub fn buckets(&self) -> impl Iterator<Item = Bucket> + '_ {
        let (below, above) = (self.buckets.range(..0), self.buckets.range(0..));
        below.map(|(_, &bucket)| bucket).chain(self.direct_buckets()).chain(above.map(|(_, &bucket)| bucket))
    }

    /// How many values were counted.
    pub fn count(&self) -> u64 {
        self.buckets().map(|bucket| bucket.count).sum()
    }

    /// Their exact sum.
    pub fn sum(&self) -> i128 {
        self.buckets().map(|bucket| bucket.sum).sum()
    }

    /// The exact sum of their squares.
    pub fn sum_of_squares(&self) -> Result<u128, Refusal> {
        let direct: u128 =
            self.direct_buckets().map(|bucket| bucket.sum as u128 * bucket.least as u128).sum();
        let total = direct.saturating_add(self.bucket_squares);
        if total == u128::MAX {
            Err(Refusal::limit("the values are too large to square and add up"))
        } else {
            Ok(total)
        }
    }

    /// The standard error of their `variance` about `mean`, from the fourth moment. All are in units of `unit`.
    #[doc(hidden)]
    pub fn error_of_variance(&self, unit: f64, mean: f64, variance: f64) -> f64 {
        let count = self.count() as f64;
        let fourth_powers = self.buckets().map(|bucket| {
            bucket.count as f64 * (bucket.sum as f64 / bucket.count as f64 / unit - mean).powi(4)
        });
        ((fourth_powers.sum::<f64>() / count - variance * variance).max(0.0) / count).sqrt()
    }
}
