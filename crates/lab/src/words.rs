//! Numbers and lists as findings and reports write them.

use oddsmith_core::Setup;

use crate::Estimate;

/// A whole number with commas between the thousands.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let (sign, digits) = digits.split_at(usize::from(digits.starts_with('-')));
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// A measured number, to about four significant digits.
pub fn figure(value: f64) -> String {
    let size = value.abs();
    match size {
        _ if value.is_nan() => "unknown".into(),
        f64::INFINITY => "never".into(),
        0.0 => "0".into(),
        ..1e-4 | 1e12.. => format!("{value:.2e}"),
        999.95.. => grouped(value.round() as i64),
        _ => {
            let decimals = (3.0 - size.log10().floor()).clamp(1.0, 6.0) as usize;
            format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
        }
    }
}

/// A share of 1 as a percentage.
pub fn share(value: f64) -> String {
    format!("{} %", figure((value * 1e6).round() / 1e4))
}

/// An estimate and its interval, each written by `write`.
pub fn estimate(estimate: Estimate, write: fn(f64) -> String) -> String {
    let [value, low, high] = [estimate.value, estimate.interval[0], estimate.interval[1]].map(write);
    if low == high { value } else { format!("{value} ({low} to {high})") }
}

/// `profile "a", mode "b"`, or nothing for the default set-up.
pub fn setup(setup: &Setup) -> String {
    let parts = [("profile", &setup.profile), ("mode", &setup.mode)];
    let named = parts.iter().filter_map(|(what, name)| Some(format!("{what} {:?}", name.as_ref()?)));
    named.collect::<Vec<_>>().join(", ")
}
