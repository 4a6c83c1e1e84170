//! A run in memory, and what the store must be told of it.

use std::sync::Arc;

use oddsmith_core::{AnyGame, AnyRun, GameInfo, Input, Refusal, Tick, Transcript};
use serde_json::Value;

use crate::engine::rules_failed;
use crate::records::{PausedState, RunRow};
use crate::wire::{Problem, RunStatus};

/// An endless game's segment is cut at either of these.
const SEGMENT_SECONDS: u64 = 300;
const SEGMENT_INPUTS: usize = 5_000;
/// Any other run is given up at either of these, so that every run can be exported and replayed.
pub(super) const MAX_RUN_SECONDS: u64 = 7 * 24 * 3600;
pub(super) const MAX_RUN_INPUTS: usize = 100_000;

/// Whether a transcript from outside has its ticks in order, and no more of them than a server would play.
pub(crate) fn has_sound_ticks(transcript: &Transcript, info: &GameInfo) -> bool {
    let last_tick = MAX_RUN_SECONDS * u64::from(info.ticks_per_second.unwrap_or(0));
    transcript.inputs.iter().map(|input| input.tick).chain([transcript.tick, last_tick]).is_sorted()
}

pub(super) struct LiveRun {
    pub row: RunRow,
    pub game: Arc<dyn AnyGame>,
    pub run: Box<dyn AnyRun>,
    stored_inputs: usize,
}

/// How much a save holds besides the new inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Inputs,
    /// An endless game's carry, so that the profile shows a purchase at once.
    Carry,
    /// The state, so that a paused run resumes with no replay.
    State,
}

pub(super) struct Save {
    pub row: RunRow,
    pub stored_inputs: usize,
    pub inputs: Vec<Input>,
    pub state: Option<PausedState>,
    pub carry: Option<Value>,
}

pub(super) struct Ending {
    pub row: RunRow,
    pub transcript: Transcript,
    /// For the profile.
    pub carry: Option<Value>,
}

impl LiveRun {
    /// A run that the store is up to date with.
    pub fn new(row: RunRow, game: Arc<dyn AnyGame>, run: Box<dyn AnyRun>) -> Self {
        Self { stored_inputs: run.transcript().inputs.len(), row, game, run }
    }

    pub fn info(&self) -> &GameInfo {
        self.game.info()
    }

    pub fn tick(&self) -> Tick {
        self.run.transcript().tick
    }

    pub fn failed(&self, refusal: &Refusal) -> Problem {
        rules_failed(&self.row.game, refusal)
    }

    /// Whether leaving ends the segment, which brings the profile and the leaderboard up to date.
    pub fn ends_on_leaving(&self) -> bool {
        self.info().live.endless && !self.row.data.is_practice
    }

    /// The tick that the run may not pass.
    pub fn last_tick(&self) -> Tick {
        let seconds = if self.info().live.endless { SEGMENT_SECONDS } else { MAX_RUN_SECONDS };
        self.info().ticks_per_second.map_or(Tick::MAX, |rate| seconds * u64::from(rate))
    }

    pub fn has_ended(&self) -> bool {
        let most = if self.info().live.endless { SEGMENT_INPUTS } else { MAX_RUN_INPUTS };
        self.run.is_over() || self.tick() >= self.last_tick() || self.run.transcript().inputs.len() >= most
    }

    fn refresh_row(&mut self) {
        let (data, transcript) = (&mut self.row.data, self.run.transcript());
        (data.tick, data.fingerprint) = (transcript.tick, transcript.fingerprint);
        data.score = self.run.objective();
    }

    pub fn save(&mut self, depth: Depth) -> Result<Save, Problem> {
        self.refresh_row();
        let inputs = &self.run.transcript().inputs;
        let stored_inputs = std::mem::replace(&mut self.stored_inputs, inputs.len());
        let state = (depth == Depth::State).then(|| self.run.checkpoint().map(PausedState::from));
        let carry = (depth == Depth::Carry && self.ends_on_leaving()).then(|| self.run.carry());
        Ok(Save {
            row: self.row.clone(),
            stored_inputs,
            inputs: inputs[stored_inputs..].to_vec(),
            state: state.transpose().map_err(|refusal| self.failed(&refusal))?,
            carry: carry.transpose().map_err(|refusal| self.failed(&refusal))?,
        })
    }

    /// Ends the run where it stands. Unless it is over or a segment, it earns nothing.
    pub fn end(&mut self) -> Result<Ending, Problem> {
        self.refresh_row();
        let is_whole = self.run.is_over() || self.info().live.endless;
        let counts = is_whole && !self.row.data.is_practice;
        self.row.status = if is_whole { RunStatus::Finished } else { RunStatus::Abandoned };
        self.row.data.outcome = self.run.outcome();
        self.row.data.is_ranked = counts && self.run.is_ranked();
        let carry = counts.then(|| self.run.carry()).transpose().map_err(|refusal| self.failed(&refusal))?;
        Ok(Ending { row: self.row.clone(), transcript: self.run.transcript().clone(), carry })
    }
}
