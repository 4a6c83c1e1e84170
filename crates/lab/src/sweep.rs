//! A game's figures over the values of one or two of its numbers, all on the same seeds.

use std::str::FromStr;

use oddsmith_core::{AnyGame, Refusal};
use serde::Serialize;

use crate::compare::{Sampler, in_groups};
use crate::effort::was_stopped;
use crate::{Figure, Monitor, Override, Plan};

const MAX_VALUES: usize = 100;
const MAX_DECIMALS: usize = 9;

/// A number of a game file and the values to try, written `PATH=1,2,5`, `PATH=1..9` or `PATH=0..1:0.25`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Axis {
    /// As in an [`Override`].
    pub path: String,
    /// The values, as they are put into the file.
    pub values: Vec<String>,
}

/// `from..to:step` in exact decimals.
fn range(text: &str) -> Option<Vec<String>> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..")?;
    let parts = [from, to, step].map(|part| part.trim().split_once('.').unwrap_or((part.trim(), "")));
    let places =
        parts.iter().map(|(_, decimals)| decimals.len()).max().filter(|&places| places <= MAX_DECIMALS)?;
    let [from, to, step] =
        parts.map(|(whole, decimals)| format!("{whole}{decimals:0<places$}").parse::<i64>().ok());
    let step = usize::try_from(step?).ok().filter(|&step| step > 0)?;
    let written = |value: i64| {
        let (sign, scale) = (if value < 0 { "-" } else { "" }, 10u64.pow(places as u32));
        let (whole, decimals) = (value.unsigned_abs() / scale, value.unsigned_abs() % scale);
        format!("{sign}{whole}.{decimals:0places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    Some((from?..=to?).step_by(step).take(MAX_VALUES + 1).map(written).collect())
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected =
            || format!("expected PATH=1,2,5 or PATH=1..9 or PATH=0..1:0.25, with 1 to {MAX_VALUES} values");
        let (path, values) = text.split_once('=').ok_or_else(expected)?;
        let listed = || values.split(',').map(|value| value.trim().to_owned()).collect();
        let values: Vec<String> =
            if values.contains("..") { range(values).ok_or_else(expected)? } else { listed() };
        if !(1..=MAX_VALUES).contains(&values.len()) {
            return Err(expected());
        }
        values.iter().try_for_each(|value| format!("{path}={value}").parse::<Override>().map(drop))?;
        Ok(Self { path: path.trim().into(), values })
    }
}

/// One point of a sweep.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// Its value on each axis.
    pub values: Vec<String>,
    /// What was measured there.
    pub figures: Vec<Figure>,
}

/// A game's figures at every point of a grid.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// What was varied.
    pub axes: Vec<Axis>,
    /// The rounds at each point.
    pub rounds: u64,
    /// Their seed.
    pub seed: String,
    /// Who played.
    pub bot: Option<String>,
    /// The points, with the last axis changing fastest.
    pub cells: Vec<Cell>,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
}

impl Sweep {
    /// The edits that make the game of each point.
    pub fn points(axes: &[Axis]) -> Vec<Vec<Override>> {
        axes.iter().fold(vec![Vec::new()], |points, axis| {
            let edit = |value: &String| Override { path: axis.path.clone(), value: value.clone() };
            let extended = |point: Vec<Override>| {
                axis.values.iter().map(move |value| [point.clone(), vec![edit(value)]].concat())
            };
            points.into_iter().flat_map(extended).collect()
        })
    }

    /// Plays `plan` on `games`, one for each of [`Sweep::points`]. The monitor hears of the rounds of each.
    pub fn run<'a>(
        axes: &[Axis],
        games: impl IntoIterator<Item = &'a dyn AnyGame>,
        plan: &Plan,
        monitor: Monitor<'a>,
    ) -> Result<Self, Refusal> {
        let mut cells = Vec::new();
        let interrupted =
            was_stopped(Self::points(axes).into_iter().zip(games).try_for_each(|(point, game)| {
                let sampler = Sampler::new(game, plan, monitor)?;
                let groups = in_groups(plan.rounds, monitor, |rounds| sampler.group(rounds))?;
                monitor.go_on()?;
                cells.push(Cell {
                    values: point.into_iter().map(|edit| edit.value).collect(),
                    figures: sampler.figures(&groups),
                });
                Ok(())
            }))?;
        Ok(Self {
            axes: axes.to_vec(),
            rounds: plan.rounds,
            seed: plan.seed.short(),
            bot: plan.bot.clone(),
            cells,
            interrupted,
        })
    }
}
