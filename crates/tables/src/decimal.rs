//! Exact decimal amounts.

/// A number of at least 0 with up to six decimal places, held exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    millionths: u128,
}

const ONE: u128 = 1_000_000;

impl Decimal {
    /// Reads `12`, `7.5` or `1.5e3`. `None` for anything else, more than six places, or more than `u64` holds.
    pub fn parse(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Self::default());
        }
        let shift =
            i64::from(exponent.parse::<i16>().ok()?) + 6 + whole.len() as i64 - significant.len() as i64;
        let millionths =
            significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(shift.try_into().ok()?)?)?;
        (millionths / ONE <= u64::MAX.into()).then_some(Self { millionths })
    }

    /// This number times `factor`, if that is whole and fits.
    pub fn times(self, factor: u64) -> Option<u64> {
        let product = self.millionths.checked_mul(factor.into())?;
        product.is_multiple_of(ONE).then(|| (product / ONE).try_into().ok())?
    }
}

impl std::fmt::Display for Decimal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = format!("{}.{:06}", self.millionths / ONE, self.millionths % ONE);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
