//! What the lab is told of the game.

use oddsmith_core::{Draw, Label, Mark, Milestone, Study, Table};

use crate::file::{LAB_MINUTES, TICKS_PER_SECOND};
use crate::physics::ONE;
use crate::wire::GRAIN;
use crate::{Event, Pebbles, State, View};

pub(crate) const METRICS: [&str; 5] = ["drops", "merges", "bestTier", "sunstones", "seconds"];
const OBSERVATIONS: [&str; 4] = ["held", "next", "pebbles", "heightPercent"];
const VERBS: [&str; 5] = ["dropFarLeft", "dropLeft", "dropMiddle", "dropRight", "dropFarRight"];

fn fill(values: &mut [i64], figures: &[i64]) {
    values.iter_mut().zip(figures).for_each(|(value, figure)| *value = *figure);
}

pub(crate) fn measure(State { record, tick, .. }: &State, values: &mut [i64]) {
    let seconds = (tick / u64::from(TICKS_PER_SECOND)) as i64;
    fill(
        values,
        &[
            record.drops.into(),
            record.merges.into(),
            record.best_tier.into(),
            record.sunstones.into(),
            seconds,
        ],
    );
}

pub(crate) fn observe(game: &Pebbles, view: &View, values: &mut [i64]) {
    let tops = view.pebbles.iter().map(|pebble| pebble.y * GRAIN + game.laws.radius(pebble.tier));
    let height = tops.max().unwrap_or(0) * 100 / game.laws.line;
    fill(values, &[view.held.into(), view.next.into(), view.pebbles.len() as i64, height]);
}

pub(crate) fn label(game: &Pebbles, view: &View, x: u32) -> Label {
    let radius = game.laws.radius(view.held);
    let room = game.laws.width - 2 * radius + ONE;
    Label::verb(((game.aim(view.held, x) - radius) * VERBS.len() as i64 / room) as usize)
}

pub(crate) fn mark(event: &Event) -> Option<Mark> {
    match event {
        Event::Dropped { next, .. } => Some(Mark::Drew { draw: 0, outcome: (*next).into() }),
        Event::Merged { made, .. } => Some(Mark::Paid { table: 0, entry: made.tier.into() }),
        Event::Knocked { .. } | Event::Overflowed { .. } => None,
    }
}

/// Effort is counted in pebbles of the lowest tier, and payments on the way from those to one of the top tier.
pub(crate) fn ladder(game: &Pebbles) -> Table {
    let top = game.laws.top_tier;
    Table::new("ladder", game.file.ladder.iter().map(|&points| points.into()).collect())
        .with_effort((0..=top).map(|tier| 1 << tier).collect())
        .with_times_paid((0..=top).map(|tier| if tier == 0 { 0 } else { 1 << (top - tier) }).collect())
}

pub(crate) fn declare(game: &Pebbles) -> Study {
    let mut study = Study::default();
    study.observations = OBSERVATIONS.map(String::from).into();
    study.verbs = VERBS.map(String::from).into();
    study.milestones = vec![Milestone::new("firstSunstone", "sunstones", 1)];
    study.draws = vec![Draw::new("tier", game.file.drops.weights.clone())];
    study.beat = game.file.drops.wait_ticks.into();
    study.horizon = Some(LAB_MINUTES * 60 * u64::from(TICKS_PER_SECOND));
    // A tick's cost follows the number of pebbles, and these figures are for a jar that holds a few of the largest.
    let crowding = game.file.room().div_ceil(16);
    study.step_nanos = 10_000 * crowding;
    study.think_nanos = 12_000 * crowding;
    study
}
