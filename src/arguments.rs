//! Values that several commands take.

use std::ops::RangeInclusive;

use miette::miette;
use oddsmith_core::{GameInfo, Setup};
use oddsmith_lab::Plan;
use oddsmith_report::text::grouped;

/// A number of rounds: `2000000`, `2_000_000`, `2,000,000`, `2e6` or `2M`.
pub fn parse_rounds(text: &str) -> Result<u64, String> {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    // In much of the world 500.000 is half a million.
    let is_ambiguous = text
        .split_once('.')
        .is_some_and(|(_, rest)| rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit()));
    let plain = text.replace(['_', ','], "");
    let suffixes = [('k', "e3"), ('m', "e6"), ('g', "e9"), ('b', "e9")];
    let expanded = suffixes
        .iter()
        .find_map(|(suffix, power)| Some(format!("{}{power}", plain.to_lowercase().strip_suffix(*suffix)?)));
    let number = expanded.unwrap_or(plain).parse::<f64>().ok().filter(|_| in_thousands && !is_ambiguous);
    let whole =
        number.filter(|number| number.fract() == 0.0 && (1.0..=Plan::MAX_ROUNDS as f64).contains(number));
    whole
        .map(|number| number as u64)
        .ok_or_else(|| "expected a whole number from 1 to 1e15, such as 1000000, 1e9 or 10M".into())
}

/// A count in the same forms as [`parse_rounds`], within `range`.
pub fn count_in(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let (least, most) = (grouped(range.start()), grouped(range.end()));
        let count = parse_rounds(text).ok().filter(|count| range.contains(count));
        count.ok_or_else(|| format!("expected a whole number from {least} to {most}, such as 50000 or 1M"))
    }
}

/// A share from 0 to 1: `0.05` or `5%`.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number.trim(), 100.0));
    let share =
        number.parse().ok().map(|number: f64| number / whole).filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a share from 0 to 1, such as 0.05, or a percentage with its sign".into())
}

/// A finite number above 0.
pub fn parse_positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or_else(|| "expected a number above 0, such as 0.5".into())
}

/// The set-up of a profile that the game must have.
pub fn setup(info: &GameInfo, profile: Option<&str>) -> miette::Result<Setup> {
    match profile {
        Some(name) if !info.profiles.iter().any(|known| known == name) => {
            let fix = if info.profiles.is_empty() {
                "leave out --profile".into()
            } else {
                format!("use one of: {}", info.profiles.join(", "))
            };
            Err(miette!(help = fix, "{} has no profile named {name:?}", info.id))
        }
        _ => Ok(Setup::new(profile.map(str::to_owned), None)),
    }
}

/// The set-up of a profile and a bet mode that the game must have.
pub fn setup_in(info: &GameInfo, profile: Option<&str>, mode: Option<&str>) -> miette::Result<Setup> {
    let modes: Vec<&str> =
        info.wager.iter().flat_map(|wager| &wager.modes).map(|mode| mode.id.as_str()).collect();
    if let Some(name) = mode.filter(|name| !modes.contains(name)) {
        let fix = if modes.is_empty() {
            "leave out --mode".into()
        } else {
            format!("use one of: {}", modes.join(", "))
        };
        return Err(miette!(help = fix, "{} has no bet mode named {name:?}", info.id));
    }
    Ok(Setup::new(setup(info, profile)?.profile, mode.map(str::to_owned)))
}

/// A word as it must be typed into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
