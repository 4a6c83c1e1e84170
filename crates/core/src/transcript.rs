//! The complete record of a run, and its replay.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{AnyGame, Digest, Money, Refusal, Seed, Setup, Tick};

/// Names the exact rules that a run was played on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RulesId {
    /// The game's id.
    pub game: String,
    /// The game's kind.
    pub kind: String,
    /// The version of that kind's rules.
    pub rules_version: u32,
    /// SHA-256 of the game's definition.
    pub definition_hash: Digest,
}

impl RulesId {
    pub(crate) fn new(info: &crate::GameInfo, definition: &str) -> Self {
        Self {
            game: info.id.clone(),
            kind: info.kind.clone(),
            rules_version: info.rules_version,
            definition_hash: Digest::of(definition.as_bytes()),
        }
    }
}

/// Everything that is fixed before a run begins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// The key of the run's dice.
    pub seed: Seed,
    /// The profile and mode.
    #[serde(flatten)]
    pub setup: Setup,
    /// The carry from the run before; `null` for the game's default.
    #[serde(default)]
    pub carry: Value,
    /// The rules never see it: it only turns credits into money.
    #[serde(default)]
    pub stake: Money,
}

impl Opening {
    /// A run on the default set-up and carry, with no stake. Set the other fields afterwards.
    pub fn new(seed: Seed) -> Self {
        Self { seed, setup: Setup::default(), carry: Value::Null, stake: Money::ZERO }
    }
}

/// One accepted action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// Time had passed up to and including this tick when the action was played.
    pub tick: Tick,
    /// The action.
    pub action: Value,
}

/// A run from which every event can be derived again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Transcript {
    /// The version of this record's shape.
    pub format: u32,
    /// The rules.
    pub rules: RulesId,
    /// How the run began.
    pub opening: Opening,
    /// What the player did.
    pub inputs: Vec<Input>,
    /// How far time has passed.
    pub tick: Tick,
    /// A hash chain over the events' JSON, in order, from 32 zero bytes.
    pub fingerprint: Digest,
}

/// A transcript, played again.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replay {
    /// Every event, in order.
    pub events: Vec<Box<RawValue>>,
    /// Whether the run had ended.
    pub is_over: bool,
    /// The game's objective.
    pub objective: i64,
    /// The win at the opening's stake.
    pub payout: Money,
    /// See [`Game::outcome`](crate::Game::outcome).
    pub outcome: Value,
}

/// Why a transcript does not replay.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is in a format that this release does not know.
    #[error("the transcript has format {0}, and this release reads format 1; use a newer release")]
    Format(u32),
    /// It was played on another game, or another version of it.
    #[error("the transcript names other rules than this game's: the id, rules version or game file differs")]
    OtherRules,
    /// The rules do not accept its opening or one of its inputs.
    #[error("the rules refuse the transcript: {0}")]
    Refused(#[from] Refusal),
    /// No run could have recorded its ticks.
    #[error(
        "its ticks are not those of a run: they go back, pass its end, or count time in a game with no clock"
    )]
    Ticks,
    /// It gives other events than those recorded.
    #[error("the replayed events have the fingerprint {0}, not the recorded one")]
    Fingerprint(Digest),
    /// Its events outgrow the file that is said to hold them.
    #[error("its choices give over {0} bytes of events, which is more than its file can hold")]
    TooLong(usize),
}

impl Transcript {
    /// The format that this release writes.
    pub const FORMAT: u32 = 1;

    fn ticks(&self) -> impl Iterator<Item = Tick> {
        self.inputs.iter().map(|input| input.tick).chain([self.tick])
    }

    /// Plays the record again, and proves that it gives the recorded events.
    pub fn replay(&self, game: &dyn AnyGame) -> Result<Replay, ReplayError> {
        self.replay_within(game, usize::MAX)
    }

    /// Like [`replay`](Self::replay), but gives up at the first input that finds over `most_bytes` of events before it.
    #[doc(hidden)]
    pub fn replay_within(&self, game: &dyn AnyGame, most_bytes: usize) -> Result<Replay, ReplayError> {
        if self.format != Self::FORMAT {
            return Err(ReplayError::Format(self.format));
        }
        if &self.rules != game.rules() {
            return Err(ReplayError::OtherRules);
        }
        let (mut run, first) = game.start(self.opening.clone())?;
        let mut events = first.events;
        let (mut counted, mut bytes) = (0, 0);
        for input in &self.inputs {
            bytes += events[counted..].iter().map(|event| event.get().len()).sum::<usize>();
            counted = events.len();
            if bytes > most_bytes {
                return Err(ReplayError::TooLong(most_bytes));
            }
            events.extend(run.advance_to(input.tick)?.events);
            events.extend(run.act(&input.action)?.events);
        }
        events.extend(run.advance_to(self.tick)?.events);
        if run.transcript().fingerprint != self.fingerprint {
            return Err(ReplayError::Fingerprint(run.transcript().fingerprint));
        }
        let is_timed = game.info().ticks_per_second.is_some();
        if !self.ticks().eq(run.transcript().ticks()) || !is_timed && self.tick > 0 {
            return Err(ReplayError::Ticks);
        }
        let (is_over, objective, outcome) = (run.is_over(), run.objective(), run.outcome());
        Ok(Replay { events, is_over, objective, payout: run.payout()?, outcome })
    }
}
