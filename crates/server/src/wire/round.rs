use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Activity, wire};

wire! {
    /// Starts a round.
    #[derive(Default)]
    #[ts(optional_fields)]
    #[serde(deny_unknown_fields)]
    pub struct Spin {
        /// One of the session's `stakes`. Leave it out only for a game with no stake.
        pub stake: Option<i64>,
        /// One of the game's `modes`.
        pub mode: Option<String>,
        /// The id of the free rounds to use one of. `stake` must be theirs.
        #[schemars(length(min = 1, max = 128), regex(pattern = super::PRINTABLE))]
        pub free_rounds: Option<String>,
        /// The round's seed, as hex. Only a play-money session of a development server may name it.
        pub seed: Option<String>,
    }

    /// Continues the open round.
    #[ts(optional_fields)]
    pub struct Act {
        /// One of the round's `choices`.
        #[ts(type = "unknown")]
        pub choice: Value,
        /// If given, the choice is refused unless this is the open round.
        pub round_id: Option<String>,
    }

    /// Whether a round waits for the player.
    #[derive(Copy, PartialEq, Eq)]
    pub enum NextState {
        /// The round is over.
        #[serde(rename = "IDLE")]
        Idle,
        /// The round waits for one of its `choices`.
        #[serde(rename = "FEATURE_PENDING")]
        FeaturePending,
    }

    /// Where a round's money stands.
    #[derive(Copy, PartialEq, Eq)]
    pub enum RoundStatus {
        /// Stored; the wallet has yet to confirm the stake.
        Debiting,
        /// Charged, and waiting for the player.
        Open,
        /// Over; the wallet has yet to confirm the win.
        Paying,
        /// Over and paid.
        Settled,
        /// Over, but the wallet refused the win.
        Owed,
        /// Void; the wallet has yet to confirm the rollback.
        Cancelling,
        /// Void, with nothing charged.
        Cancelled,
    }

    /// A round, or in the reply to a choice, the part of it that the choice brought about.
    pub struct Round {
        /// The round's id.
        pub round_id: String,
        /// `open`, `settled` or `owed` in the reply to a spin or a choice.
        pub status: RoundStatus,
        /// Whether the round waits for the player.
        pub next_state: NextState,
        /// What credits are turned into money at.
        pub stake: i64,
        /// What the player was charged: more than the stake in some modes, 0 in a free round.
        pub price: i64,
        /// The bet mode.
        pub mode: Option<String>,
        /// The whole win; 0 until the round is over.
        pub payout: i64,
        /// The balance after this step of the round.
        pub balance: i64,
        /// What happened, in order. The shape depends on the game's kind.
        #[ts(type = "Array<unknown>")]
        #[schemars(with = "Vec<Value>")]
        pub events: Vec<Box<RawValue>>,
        /// How many of the round's events come before `events`.
        pub first_event: u32,
        /// How many of the round's events the player has been shown.
        pub shown: u32,
        /// What `act` accepts; empty once the round is over.
        #[ts(type = "Array<unknown>")]
        pub choices: Vec<Value>,
        /// What the player may see of an open round; null once it is over.
        #[ts(type = "unknown")]
        pub view: Value,
        /// The session after this step; null outside the reply to a spin or a choice.
        pub activity: Option<Activity>,
        /// The game's own summary: `stops`, `wins` and `features` at least.
        #[serde(flatten, skip_deserializing)]
        #[ts(skip)]
        pub summary: Map<String, Value>,
    }

    /// Records how far the latest round has been shown. It never goes back.
    pub struct Shown {
        /// The round's id.
        pub round_id: String,
        /// How many of its events have been shown.
        pub shown: u32,
    }

    /// Asks for a page of the player's rounds on this game, newest first.
    #[derive(Default)]
    #[ts(optional_fields)]
    pub struct HistoryQuery {
        /// The `next` of the page before.
        pub before: Option<i64>,
        /// 1 to 100; 20 if left out.
        #[schemars(range(min = 1, max = 100))]
        pub limit: Option<u32>,
    }

    /// A line of history.
    pub struct RoundEntry {
        /// The round's id.
        pub round_id: String,
        /// The game's id.
        pub game: String,
        /// When it began.
        pub started_at: i64,
        /// Where its money stands.
        pub status: RoundStatus,
        /// The currency of its amounts.
        pub currency: String,
        /// The stake.
        pub stake: i64,
        /// What the player was charged.
        pub price: i64,
        /// The whole win; 0 until the round is over, and for a void one.
        pub payout: i64,
        /// The bet mode.
        pub mode: Option<String>,
        /// The RTP profile; null for the default one.
        pub profile: Option<String>,
        /// The id of the free rounds that it used one of.
        pub free_rounds: Option<String>,
        /// The player's A/B variants when it was played.
        #[ts(type = "Record<string, string>")]
        pub toggles: BTreeMap<String, String>,
    }

    /// A page of history.
    pub struct History {
        /// Newest first.
        pub rounds: Vec<RoundEntry>,
        /// The `before` of the next page; null on the last.
        pub next: Option<i64>,
    }

    /// Names a round.
    pub struct RoundQuery {
        /// The round's id.
        pub round_id: String,
    }

    /// Ties a round to a commitment: its seed is HMAC-SHA256(key: the server seed's bytes, "CLIENT_SEED:NONCE").
    pub struct Proof {
        /// SHA-256 of the server seed's 32 bytes, published before the round.
        pub commitment: String,
        /// The player's seed.
        pub client_seed: String,
        /// The round's number on that server seed, from 0.
        pub nonce: u64,
        /// As hex; null until the player rotates it.
        pub server_seed: Option<String>,
    }

    /// One round in full.
    pub struct RoundDetails {
        /// Its line of history.
        pub entry: RoundEntry,
        /// All its events; null for a round that was never shown.
        pub round: Option<Round>,
        /// The round's seed, as hex; null until it is over.
        pub seed: Option<String>,
        /// Null for a round whose seed was named in development mode.
        pub proof: Option<Proof>,
    }

    /// A finished round as a file, for `oddsmith replay` and `oddsmith verify`.
    pub struct RoundExport {
        /// The version of this file's shape.
        pub format: u32,
        /// Its line of history.
        pub entry: RoundEntry,
        /// The wallet's smallest amount, to which the payout was rounded down.
        pub precision: i64,
        /// The rules, seed, carry and inputs, and a fingerprint of the events.
        #[ts(type = "unknown")]
        #[schemars(with = "Value")]
        pub transcript: oddsmith_core::Transcript,
        /// What happened, in order.
        #[ts(type = "Array<unknown>")]
        pub events: Vec<Value>,
        /// Null for a round whose seed was named in development mode.
        pub proof: Option<Proof>,
        /// The game file; null where the server does not share it.
        pub definition: Option<String>,
    }
}
