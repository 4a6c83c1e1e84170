//! The one place that decides what a socket is told of a run: only events, views, frames and legal actions.

use oddsmith_core::{AnyGame, AnyRun, Refusal, Step};
use serde_json::Value;

use super::clock::Clock;
use super::patch;
use crate::engine::Context;
use crate::records::to_json;
use crate::wire::{RunEnd, RunInfo, RunMode, RunUpdate};

/// A run in which nothing happens still tells its tick this often, so that the browser's clock keeps in step.
const HEARTBEAT_MS: i64 = 180;

pub(super) fn describe(
    context: &Context,
    (id, is_practice): (&str, bool),
    mode: RunMode,
    (game, run): (&dyn AnyGame, &dyn AnyRun),
    clock: &Clock,
) -> Result<RunInfo, Refusal> {
    let opening = &run.transcript().opening;
    Ok(RunInfo {
        id: id.into(),
        mode,
        ticks_per_second: game.info().ticks_per_second,
        lag_ticks: clock.lag_ticks,
        speed: clock.speed,
        against_clock: game.info().live.against_clock,
        endless: game.info().live.endless,
        practice: is_practice,
        options: opening.setup.options.clone(),
        commitment: opening.seed.commitment().to_string(),
        length: None,
        sheet: (!context.catalog.serves(game.rules())).then(|| game.sheet(&opening.setup)).transpose()?,
    })
}

#[derive(Default)]
pub(super) struct Feed {
    has_ticks: bool,
    /// The legal actions as last told, if they are told at all.
    choices: Option<Vec<Value>>,
    /// The view as last told, if the socket takes patches to it.
    view: Option<Value>,
    frame: Value,
    sent_at: i64,
    seq: u32,
}

impl Feed {
    pub fn new(lists_choices: bool, sends_patches: bool) -> Self {
        let view = sends_patches.then_some(Value::Null);
        Self { choices: lists_choices.then(Vec::new), view, ..Self::default() }
    }

    /// Puts a patch in place of the view, where that is wanted and shorter.
    fn abridge(&mut self, mut update: RunUpdate) -> RunUpdate {
        if let (Some(told), Some(view)) = (&mut self.view, &update.view) {
            let patch = patch::between(told, view);
            told.clone_from(view);
            if update.run.is_none() && to_json(&patch).len() < to_json(view).len() {
                (update.view, update.patch) = (None, Some(patch));
            }
        }
        update
    }

    fn update(&mut self, run: &dyn AnyRun, step: Step, with_view: bool) -> Result<RunUpdate, Refusal> {
        let frame = run.frame();
        let has_moved = frame != self.frame;
        self.frame = frame;
        let choices = self.choices.is_some().then(|| run.choices()).transpose()?;
        let has_other_choices = choices != self.choices;
        self.choices = choices;
        Ok(RunUpdate {
            tick: run.transcript().tick,
            seq: self.seq,
            events: Some(step.events).filter(|events| !events.is_empty()),
            view: with_view.then(|| run.view()).transpose()?,
            frame: has_moved.then(|| self.frame.clone()),
            choices: (with_view || has_other_choices).then(|| self.choices.clone()).flatten(),
            ..RunUpdate::default()
        })
    }

    pub fn first(
        &mut self,
        info: RunInfo,
        run: &dyn AnyRun,
        step: Step,
        seq: u32,
        now: i64,
    ) -> Result<RunUpdate, Refusal> {
        (self.has_ticks, self.frame) = (info.ticks_per_second.is_some(), Value::Null);
        (self.sent_at, self.seq) = (now, seq);
        let update = RunUpdate { run: Some(info), ..self.update(run, step, true)? };
        Ok(self.abridge(update))
    }

    /// `played` is the `seq` to report, if an input has been played. `None` if there is nothing to tell.
    pub fn next(
        &mut self,
        run: &dyn AnyRun,
        step: Step,
        played: Option<u32>,
        now: i64,
    ) -> Result<Option<RunUpdate>, Refusal> {
        let has_news = played.is_some() || !step.events.is_empty();
        self.seq = played.unwrap_or(self.seq);
        let update = self.update(run, step, has_news && self.frame.is_null())?;
        let is_due = self.has_ticks && !(0..HEARTBEAT_MS).contains(&(now - self.sent_at));
        if !(has_news || is_due || update.frame.is_some() || update.choices.is_some()) {
            return Ok(None);
        }
        self.sent_at = now;
        Ok(Some(self.abridge(update)))
    }

    pub fn last(&mut self, run: &dyn AnyRun, end: RunEnd) -> Result<RunUpdate, Refusal> {
        Ok(RunUpdate { end: Some(end), ..self.update(run, Step::default(), true)? })
    }
}
