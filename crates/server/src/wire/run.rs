use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Problem, wire};

wire! {
    /// Resumes the open run, or else starts one. `options`, `seed` and `carry` matter only to a new run.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct Play {
        /// Gives the open run up first.
        pub restart: Option<bool>,
        /// For a reconnection: refuses to start a new run if the run of this id has ended.
        pub resume: Option<String>,
        /// From the profile's `options`.
        #[ts(optional, type = "Record<string, string>")]
        pub options: Option<BTreeMap<String, String>>,
        /// 1 to 64 hex digits. The run is then practice: it is not ranked, and leaves the profile as it is.
        pub seed: Option<String>,
        /// Asks for `choices` in a game with ticks too.
        pub choices: Option<bool>,
        /// Asks for a `patch` in place of a `view`, wherever that is shorter.
        pub patches: Option<bool>,
        /// Under `serve --dev`: how many times as fast the clock runs, up to 100.
        #[schemars(range(min = 1, max = 100))]
        pub speed: Option<u32>,
        /// Under `serve --dev`: stands in for the profile's carry.
        #[ts(optional, type = "unknown")]
        pub carry: Option<Value>,
    }

    /// One action in the socket's run.
    #[serde(deny_unknown_fields)]
    pub struct RunInput {
        /// The run's id.
        pub run: String,
        /// Above that of every input that the run has accepted.
        pub seq: u32,
        /// The tick that was on screen; 0 in a turn-based game.
        pub tick: u64,
        /// Its shape depends on the game's kind.
        #[ts(type = "unknown")]
        pub action: Value,
    }

    /// Shows a run again, with the updates of live play.
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct Watch {
        /// A run that has ended, and is the player's own or holds a place on a leaderboard.
        pub run_id: Option<String>,
        /// In place of `runId`: a transcript of the session's game, or an exported run.
        #[ts(optional, type = "unknown")]
        pub transcript: Option<Value>,
        /// How many inputs `upload` has sent. They come before the transcript's own.
        pub uploaded: Option<u32>,
        /// How many times as fast, up to 16. The updates are the same at any speed.
        #[schemars(range(min = 1, max = 16))]
        pub speed: Option<u32>,
        /// As for `play`.
        pub patches: Option<bool>,
    }

    /// Some inputs of a transcript that is too long for one frame, for the next `watch`.
    #[serde(deny_unknown_fields)]
    pub struct Upload {
        /// How many have been sent before these. 0 starts afresh.
        pub at: u32,
        /// As in the transcript.
        #[ts(type = "Array<unknown>")]
        #[schemars(with = "Vec<Value>")]
        pub inputs: Vec<oddsmith_core::Input>,
    }

    /// What a step of a patch does. Only a list's entries are added and removed.
    #[derive(Copy, PartialEq, Eq)]
    pub enum PatchOp {
        /// Puts `value` in before the entry at `path`.
        Add,
        /// Takes the entry at `path` out.
        Remove,
        /// Puts `value` in place of what is at `path`.
        Replace,
    }

    /// One step of a JSON Patch (RFC 6902).
    pub struct PatchStep {
        /// What it does.
        pub op: PatchOp,
        /// Where, as a JSON Pointer.
        pub path: String,
        /// Left out of a removal.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub value: Option<Value>,
    }

    /// Why a stream of updates begins.
    #[derive(Copy, PartialEq, Eq)]
    pub enum RunMode {
        /// A run has started.
        New,
        /// An open run goes on.
        Resumed,
        /// An endless game has passed into its next segment.
        Continued,
        /// A run is shown again, from its start or after a jump.
        Replay,
    }

    /// The terms of the updates that follow.
    pub struct RunInfo {
        /// The run's id.
        pub id: String,
        /// Why they begin.
        pub mode: RunMode,
        /// Null in a turn-based game.
        pub ticks_per_second: Option<u32>,
        /// How many ticks old an input may be when it arrives.
        pub lag_ticks: u64,
        /// How many times as fast as `ticksPerSecond` the ticks pass.
        pub speed: u32,
        /// Whether time runs on while the player is away.
        pub against_clock: bool,
        /// Whether the run is a segment of an endless game.
        pub endless: bool,
        /// Whether the player chose the seed.
        pub practice: bool,
        /// What the run was started with.
        #[ts(type = "Record<string, string>")]
        pub options: BTreeMap<String, String>,
        /// SHA-256 of the seed's 32 bytes.
        pub commitment: String,
        /// Of a replay: in ticks, or in a turn-based game in inputs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub length: Option<u64>,
        /// The run's own sheet, if it is on another game file than the one now served.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub sheet: Option<Value>,
    }

    /// Why a stream of updates ends.
    #[derive(Copy, PartialEq, Eq)]
    pub enum EndReason {
        /// The run has ended, and is stored.
        Over,
        /// Another socket has taken the run, or it was given up.
        Replaced,
        /// The server cannot go on; `play` resumes from what is stored.
        Failed,
    }

    /// The end of a stream of updates.
    #[ts(optional_fields)]
    pub struct RunEnd {
        /// Why it ends.
        pub reason: EndReason,
        /// The run's line of history.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub entry: Option<RunEntry>,
        /// The profile's carry, if the run has changed it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub carry: Option<Value>,
        /// After a ranked run: the player's place, by their best one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rank: Option<u64>,
        /// After a ranked run: whether it is the player's best.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub is_best: Option<bool>,
        /// What failed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub error: Option<Problem>,
    }

    /// What has happened in a run. A game with ticks sends at least four a second.
    #[derive(Default)]
    #[ts(optional_fields)]
    pub struct RunUpdate {
        /// Time has passed up to and including this tick.
        pub tick: u64,
        /// That of the last accepted input. In a replay, the number of inputs played.
        pub seq: u32,
        /// On the first update, which has a `view`: set the clock to `tick`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub run: Option<RunInfo>,
        /// Since the last update, in order.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "Array<unknown>")]
        #[schemars(with = "Option<Vec<Value>>")]
        pub events: Option<Vec<Box<RawValue>>>,
        /// All that the player may see: first, last and, in a game with no frames, after every event or input.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub view: Option<Value>,
        /// In place of `view`, if `patches` were asked for: what turns the last view into this one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub patch: Option<Vec<PatchStep>>,
        /// What moves, in brief, whenever it has changed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "unknown")]
        pub frame: Option<Value>,
        /// The legal actions, with each `view` of a live turn-based game. If `play` asked, whenever they change.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "Array<unknown>")]
        pub choices: Option<Vec<Value>>,
        /// On the last update.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub end: Option<RunEnd>,
    }

    /// Where a run stands.
    #[derive(Copy, PartialEq, Eq)]
    pub enum RunStatus {
        /// It is being played, or is paused.
        Open,
        /// It was played to its end, or is a whole segment of an endless game.
        Finished,
        /// It was given up.
        Abandoned,
    }

    /// A line of a player's history.
    pub struct RunEntry {
        /// The run's id.
        pub id: String,
        /// Where it stands.
        pub status: RunStatus,
        /// When it began.
        pub started_at: i64,
        /// How long it has been played; 0 in a turn-based game.
        pub ticks: u64,
        /// The game's objective: a 64-bit integer.
        pub score: String,
        /// The game's own summary of a run that has ended.
        #[ts(type = "unknown")]
        pub outcome: Value,
        /// Whether the player chose the seed.
        pub practice: bool,
        /// Whether it counted for the leaderboard.
        pub ranked: bool,
        /// What it was started with.
        #[ts(type = "Record<string, string>")]
        pub options: BTreeMap<String, String>,
        /// As hex; null until it has ended.
        pub seed: Option<String>,
    }

    /// Asks for a page of runs.
    #[ts(optional_fields)]
    pub struct RunsQuery {
        /// The `next` of the page before.
        #[schemars(regex(pattern = super::ID))]
        pub before: Option<String>,
        /// 1 to 100; 20 if left out.
        #[schemars(range(min = 1, max = 100))]
        pub limit: Option<u32>,
    }

    /// A page of runs.
    pub struct Runs {
        /// Newest first.
        pub runs: Vec<RunEntry>,
        /// The `before` of the next page; null on the last.
        pub next: Option<String>,
    }

    /// Names a run.
    pub struct RunQuery {
        /// The run's id.
        pub run_id: String,
    }

    /// A run that has ended, as a file for `oddsmith replay` and `oddsmith verify`.
    pub struct RunExport {
        /// The version of this file's shape.
        pub format: u32,
        /// Its line of history.
        pub run: RunEntry,
        /// The rules, seed, carry and inputs, and a fingerprint of the events.
        #[ts(type = "unknown")]
        #[schemars(with = "Value")]
        pub transcript: oddsmith_core::Transcript,
        /// The game file; null where the server does not share it.
        pub definition: Option<String>,
    }
}

impl RunEnd {
    pub(crate) fn new(reason: EndReason) -> Self {
        Self { reason, entry: None, carry: None, rank: None, is_best: None, error: None }
    }
}
