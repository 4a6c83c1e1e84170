//! The language of an intention's `expect`: a figure, and a test of it.

use oddsmith_core::AnyGame;
use oddsmith_gamefile::{nearest, quoted};

use crate::play::Outcome;

/// A cause and its fix.
pub(super) type Mistake = (String, String);

const FIGURES: &str = "mean(X), median(X), min(X), max(X), p90(X), share(X), share(X > N)";
const WAGERED: [&str; 3] = ["rtp", "hitRate", "stdDev"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Objective,
    Metric(usize),
    Milestone(usize),
}

/// The numbers between two bounds, each of which may itself be left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Test {
    low: f64,
    high: f64,
    is_strict: bool,
    is_inverted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// One of [`WAGERED`].
    Wagered(&'static str),
    Mean(Quantity),
    Quantile(Quantity, f64),
    Share(Quantity, Test),
}

impl Quantity {
    fn parse(name: &str, game: &dyn AnyGame) -> Result<Self, Mistake> {
        let (metrics, milestones) = (&game.info().metrics, game.study().milestones);
        let names = metrics.iter().chain(milestones.iter().map(|milestone| &milestone.name));
        let names: Vec<&str> = ["objective"].into_iter().chain(names.map(String::as_str)).collect();
        match names.iter().position(|known| *known == name.trim()) {
            Some(0) => Ok(Self::Objective),
            Some(at) if at <= metrics.len() => Ok(Self::Metric(at - 1)),
            Some(at) => Ok(Self::Milestone(at - 1 - metrics.len())),
            None => Err((
                format!("this game has no metric or milestone named {}", quoted(name.trim())),
                nearest(name.trim(), names.iter().copied()).map_or_else(
                    || format!("use one of: {}", names.join(", ")),
                    |near| format!("did you mean {}?", quoted(near)),
                ),
            )),
        }
    }

    /// A milestone's value is its time, which is infinite if it is never reached.
    pub fn of(self, outcome: &Outcome, time_unit: f64) -> f64 {
        match self {
            Self::Objective => outcome.objective as f64,
            Self::Metric(at) => outcome.metrics[at] as f64,
            Self::Milestone(at) => {
                outcome.milestones[at].map_or(f64::INFINITY, |time| time as f64 / time_unit)
            }
        }
    }
}

fn number(text: &str) -> Result<f64, Mistake> {
    let text = text.trim();
    let written =
        text.strip_suffix('%').map_or_else(|| text.into(), |percent| format!("{}e-2", percent.trim_end()));
    let number = written.replace('_', "").parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| (format!("{} is not a number", quoted(text)), "write it as 20, 0.5 or 10%".into()))
}

impl Test {
    fn between(low: f64, high: f64) -> Self {
        Self { low, high, is_strict: false, is_inverted: false }
    }

    fn parse(text: &str) -> Result<Self, Mistake> {
        let text = text.trim();
        let (sign, rest) = text.split_at(text.find(|c| !"<>=!".contains(c)).unwrap_or(text.len()));
        let (below, above) = (f64::NEG_INFINITY, f64::INFINITY);
        let test = match (sign, rest.strip_prefix("between").and_then(|bounds| bounds.split_once("and"))) {
            ("", Some((low, high))) => Self::between(number(low)?, number(high)?),
            ("<" | "<=", _) => Self { is_strict: sign == "<", ..Self::between(below, number(rest)?) },
            (">" | ">=", _) => Self { is_strict: sign == ">", ..Self::between(number(rest)?, above) },
            ("=" | "==" | "!=", _) => {
                let (middle, margin) = rest.split_once('±').or(rest.split_once("+-")).unwrap_or((rest, "0"));
                if middle.contains('%') != margin.contains('%') && number(margin)? != 0.0 {
                    return Err((
                        "only one of the two numbers has a % sign".into(),
                        "write both alike, as in 96% ± 0.1%".into(),
                    ));
                }
                let (middle, margin) = (number(middle)?, number(margin)?);
                // The slack keeps a figure that is exactly on a bound from missing it in binary.
                let reach = margin + 1e-12 * middle.abs().min(1.0);
                Self { is_inverted: sign == "!=", ..Self::between(middle - reach, middle + reach) }
            }
            _ => {
                let fix = "follow the figure with < N, <= N, > N, >= N, = N, = N ± M or between A and B";
                return Err((format!("{} is not a test", quoted(text)), fix.into()));
            }
        };
        if test.low > test.high {
            return Err((
                "no number passes this test".into(),
                "put the lower bound first, and give no negative margin".into(),
            ));
        }
        Ok(test)
    }

    pub fn passes(self, value: f64) -> bool {
        let is_above =
            if self.is_strict && self.low.is_finite() { value > self.low } else { value >= self.low };
        let is_below =
            if self.is_strict && self.high.is_finite() { value < self.high } else { value <= self.high };
        (is_above && is_below) != self.is_inverted
    }

    /// Whether a bound lies inside this interval, so that more runs could change the verdict.
    pub fn is_near(self, [low, high]: [f64; 2]) -> bool {
        [self.low, self.high].iter().any(|&bound| low < bound && bound < high)
    }

    /// Whether no share of 1 could fail it, or none could pass, as when a % sign is left out.
    fn is_beyond_a_share(self, most: f64) -> bool {
        [self.low, self.high].iter().any(|bound| bound.is_finite() && *bound > most + 1e-9)
    }
}

impl Measure {
    pub fn is_share(self) -> bool {
        matches!(self, Self::Share(..) | Self::Wagered("rtp" | "hitRate"))
    }

    fn of(function: &str, inside: &str, game: &dyn AnyGame) -> Result<Self, Mistake> {
        if function == "share" {
            let (name, test) = inside.split_at(
                inside.find(['<', '>', '=', '!']).or(inside.find(" between ")).unwrap_or(inside.len()),
            );
            let quantity = Quantity::parse(name, game)?;
            let test = match quantity {
                _ if !test.is_empty() => Test::parse(test)?,
                Quantity::Milestone(_) => Test::between(0.0, f64::MAX),
                _ => Test { is_inverted: true, ..Test::between(0.0, 0.0) },
            };
            return Ok(Self::Share(quantity, test));
        }
        let percentile =
            function.strip_prefix('p').and_then(|digits| digits.parse::<u8>().ok()).filter(|&at| at <= 100);
        let share = match (function, percentile) {
            ("mean", _) => return Quantity::parse(inside, game).map(Self::Mean),
            ("min", _) => 0.0,
            ("median", _) => 0.5,
            ("max", _) => 1.0,
            (_, Some(percent)) => f64::from(percent) / 100.0,
            _ => {
                return Err((
                    format!("{} is not a figure", quoted(function)),
                    format!("use one of: {FIGURES}"),
                ));
            }
        };
        Ok(Self::Quantile(Quantity::parse(inside, game)?, share))
    }

    /// Reads `FIGURE TEST`. A ratio of two bots' figures may be any size.
    pub fn parse(text: &str, game: &dyn AnyGame, is_ratio: bool) -> Result<(Self, Test), Mistake> {
        let text = text.trim();
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
        let call = rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (measure, test) = match (call, WAGERED.iter().find(|name| **name == word)) {
            (Some((inside, test)), _) => (Self::of(word, inside, game)?, test),
            (None, Some(name)) if game.info().wager.is_some() => (Self::Wagered(name), rest),
            (None, Some(name)) => {
                return Err((
                    format!("a game with no stake has no {name}"),
                    format!("use one of: {FIGURES}"),
                ));
            }
            (None, None) => {
                let fix = format!(
                    "start with one of: {FIGURES}, or for a game with a stake {}",
                    WAGERED.join(", ")
                );
                return Err((format!("{} does not start with a figure", quoted(text)), fix));
            }
        };
        let test = Test::parse(test)?;
        if measure.is_share()
            && !is_ratio
            && test.is_beyond_a_share(if measure == Self::Wagered("rtp") { 5.0 } else { 1.0 })
        {
            return Err((
                "this figure is a share of 1, and the bound is far above that".into(),
                "add a % sign, as in 96%".into(),
            ));
        }
        Ok((measure, test))
    }
}
