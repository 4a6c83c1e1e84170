//! Whole numbers far past what a JSON number holds.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ts_rs::TS;

/// An exact whole number from 0 to 10^36, written as decimal digits. Arithmetic stops at either end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Amount(u128);

/// `value / 100` in halves of 64 bits, which is several times faster than dividing all 128.
#[inline]
fn hundredth(value: u128) -> u128 {
    let (high, low) = ((value >> 64) as u64, value as u64);
    if high == 0 {
        return (low / 100).into();
    }
    // 2^64 is 100 × (u64::MAX / 100) + 16.
    let carried = high % 100 * (u64::MAX / 100) + (high % 100 * 16 + low % 100) / 100;
    u128::from(high / 100) << 64 | u128::from(carried + low / 100)
}

impl Amount {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// The largest amount. A hundred times it still fits, which keeps every percentage exact.
    pub const MAX: Self = Self(10u128.pow(36));

    /// `value`, or [`Self::MAX`] if that is less.
    pub fn new(value: u128) -> Self {
        Self(value.min(Self::MAX.0))
    }

    /// The plain number.
    pub fn get(self) -> u128 {
        self.0
    }

    /// The number, or `limit` if that is less.
    pub(crate) fn at_most(self, limit: u64) -> u64 {
        self.0.min(limit.into()) as u64
    }

    /// `percent` hundredths of it, rounded down.
    #[inline]
    pub(crate) fn percent(self, percent: impl Into<Self>) -> Self {
        self.0.checked_mul(percent.into().0).map_or(Self::MAX, |product| Self::new(hundredth(product)))
    }

    /// Itself and `bonus` percent more, rounded down.
    #[inline]
    pub(crate) fn plus_percent(self, bonus: Self) -> Self {
        if bonus == Self::ZERO { self } else { self + self.percent(bonus) }
    }

    /// 1,000 × log10 of one more than the amount, rounded down: 3,000 for 999.
    pub(crate) fn magnitude(self) -> i64 {
        const ONE: u128 = 10u128.pow(18);
        let digits = (self.0 + 1).ilog10();
        let mut mantissa = match digits.checked_sub(18) {
            Some(excess) => (self.0 + 1) / 10u128.pow(excess),
            None => (self.0 + 1) * 10u128.pow(18 - digits),
        };
        // Squaring doubles the logarithm, so each pass brings its next binary digit before the point.
        let mut fraction = 0i64;
        for _ in 0..40 {
            mantissa = mantissa * mantissa / ONE;
            fraction *= 2;
            if mantissa >= 10 * ONE {
                mantissa /= 10;
                fraction += 1;
            }
        }
        i64::from(digits) * 1000 + ((fraction * 1000) >> 40)
    }

    /// The endless series `first`, `first` × `growth_percent` / 100, and so on. Each term is rounded down, but
    /// the next one grows from twelve more decimals, so that small terms do not stall.
    pub(crate) fn series(first: u64, growth_percent: u32) -> impl Iterator<Item = Self> {
        const ONE: u128 = 10u128.pow(12);
        let growth = u128::from(growth_percent);
        let next = move |&(whole, fraction): &(Self, u128)| {
            let fraction = (whole.0 % 100 * growth % 100 * ONE + fraction * growth) / 100;
            Some((whole.percent(growth_percent) + Self(fraction / ONE), fraction % ONE))
        };
        std::iter::successors(Some((Self::from(first), 0)), next).map(|(whole, _)| whole)
    }
}

impl From<u64> for Amount {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl From<u32> for Amount {
    fn from(value: u32) -> Self {
        Self(value.into())
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Amount {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = String::deserialize(deserializer)?.parse().ok().filter(|&value| value <= Self::MAX.0);
        value.map(Self).ok_or_else(|| de::Error::custom("an amount is a string of digits, from 0 to 10^36"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Amount;

    #[test]
    fn one_more_counts_far_past_two_to_the_53rd() {
        let sum = Amount::new(10u128.pow(30)) + 1u32.into();
        let text = serde_json::to_string(&sum).unwrap();
        assert_eq!(text, "\"1000000000000000000000000000001\"");
        assert_eq!(serde_json::from_str::<Amount>(&text).unwrap(), sum);
        assert_eq!(sum.percent(250u32).to_string(), "2500000000000000000000000000002");
    }

    #[test]
    fn arithmetic_stops_at_either_end() {
        assert_eq!(Amount::MAX + Amount::MAX, Amount::MAX);
        assert_eq!(Amount::MAX.percent(Amount::MAX), Amount::MAX);
        assert_eq!(Amount::MAX.percent(70u32).get(), 7 * 10u128.pow(35));
        assert_eq!(Amount::ZERO - Amount::MAX, Amount::ZERO);
    }

    #[test]
    fn only_digits_within_the_limit_are_read() {
        for text in ["1", "\"-1\"", "\"1e3\"", "\"\"", "\"1000000000000000000000000000000000001\""] {
            assert!(serde_json::from_str::<Amount>(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_magnitude_is_a_thousand_times_the_logarithm() {
        let magnitudes = [0, 1, 9, 998, 999, 31_622, 1 << 53, u128::MAX].map(|n| Amount::new(n).magnitude());
        assert_eq!(magnitudes, [0, 301, 1000, 2999, 3000, 4500, 15_954, 36_000]);
    }

    proptest! {
        #![proptest_config(oddsmith_testkit::seeded(200))]

        #[test]
        fn a_series_is_its_exact_terms_rounded_down(first in 1u64..100_000, growth in 100u32..400) {
            for (power, term) in (0..7).zip(Amount::series(first, growth)) {
                let exact = u128::from(first) * u128::from(growth).pow(power) / 100u128.pow(power);
                prop_assert_eq!(term.get(), exact);
            }
        }

        #[test]
        fn the_quick_hundredth_is_the_plain_one(value: u128, shift in 0u32..128) {
            for value in [value >> shift, value | u128::from(u64::MAX), u128::MAX >> shift] {
                prop_assert_eq!(super::hundredth(value), value / 100);
            }
        }

        #[test]
        fn more_never_has_a_lower_magnitude(value: u128, shift in 8u32..128, more: u64) {
            let amount = Amount::new(value >> shift);
            prop_assert!((amount + more.into()).magnitude() >= amount.magnitude());
        }
    }
}
