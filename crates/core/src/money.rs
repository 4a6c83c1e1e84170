//! Money as a checked integer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An amount in millionths of a currency unit. It stays within ±(2^53 − 1), so a JSON number holds it exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub struct Money(i64);

/// Why a value is not an amount of money.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoneyError {
    /// Past [`Money::MAX`].
    #[error("the amount is past the limit of 9,007,199,254.740991 currency units")]
    OutOfRange,
    /// Not a plain decimal.
    #[error("expected an amount such as 2 or 0.50, with a point and at most six decimals")]
    NotDecimal,
}

impl Money {
    /// Millionths in one currency unit.
    pub const UNIT: i64 = 1_000_000;
    /// No money.
    pub const ZERO: Money = Money(0);
    /// A hundredth of a unit.
    pub const CENT: Money = Money(Self::UNIT / 100);
    /// The largest amount.
    pub const MAX: Money = Money((1 << 53) - 1);

    /// From millionths of a unit.
    pub fn from_micros(micros: impl Into<i128>) -> Result<Self, MoneyError> {
        let micros = micros.into();
        if micros.unsigned_abs() <= Self::MAX.0 as u128 {
            Ok(Self(micros as i64))
        } else {
            Err(MoneyError::OutOfRange)
        }
    }

    /// From whole currency units. Every `i32` is in range.
    pub const fn from_units(units: i32) -> Self {
        Self(units as i64 * Self::UNIT)
    }

    /// In millionths of a unit.
    pub const fn micros(self) -> i64 {
        self.0
    }

    /// The sum, if it is in range.
    pub fn checked_add(self, other: Money) -> Result<Money, MoneyError> {
        Self::from_micros(self.0 + other.0)
    }

    /// The difference, if it is in range.
    pub fn checked_sub(self, other: Money) -> Result<Money, MoneyError> {
        Self::from_micros(self.0 - other.0)
    }

    /// The product, if it is in range.
    pub fn checked_mul(self, factor: u64) -> Result<Money, MoneyError> {
        self.scaled(factor, 1)
    }

    /// `self × numerator / denominator`, rounded down once.
    pub fn scaled(self, numerator: u64, denominator: u64) -> Result<Money, MoneyError> {
        let product = i128::from(self.0) * i128::from(numerator);
        Self::from_micros(product.checked_div_euclid(denominator.into()).ok_or(MoneyError::OutOfRange)?)
    }

    /// Rounded down to a whole number of `step`, such as a wallet's smallest unit.
    pub fn rounded_down_to(self, step: Money) -> Result<Money, MoneyError> {
        Self::from_micros(self.0 - self.0.checked_rem_euclid(step.0).ok_or(MoneyError::OutOfRange)?)
    }
}

impl std::ops::Neg for Money {
    type Output = Money;
    fn neg(self) -> Money {
        Money(-self.0)
    }
}

impl From<Money> for i64 {
    fn from(money: Money) -> i64 {
        money.0
    }
}

impl TryFrom<i64> for Money {
    type Error = MoneyError;
    fn try_from(micros: i64) -> Result<Self, MoneyError> {
        Self::from_micros(micros)
    }
}

/// In currency units, with two decimals or as many more as it takes.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let decimals = format!("{:06}", self.0.abs() % Self::UNIT);
        f.pad(&format!("{sign}{}.{:0<2}", self.0.abs() / Self::UNIT, decimals.trim_end_matches('0')))
    }
}

/// From currency units, such as `0.20`.
impl FromStr for Money {
    type Err = MoneyError;
    fn from_str(text: &str) -> Result<Self, MoneyError> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(decimals) || decimals.len() > 6 {
            return Err(MoneyError::NotDecimal);
        }
        let micros: i128 = format!("{whole}{decimals:0<6}").parse().map_err(|_| MoneyError::OutOfRange)?;
        Self::from_micros(if text.starts_with('-') { -micros } else { micros })
    }
}
