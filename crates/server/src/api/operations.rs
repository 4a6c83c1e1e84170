//! Every call, once. The HTTP routes, the WebSocket's methods and the OpenAPI document all come from this table.

use futures_util::future::BoxFuture;
use schemars::{Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::{Engine, Reply, Viewer};
use crate::records::to_json;
use crate::wire::*;

/// Who may make a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Anyone,
    /// A token is optional.
    Visitor,
    Player,
    Operator,
}

/// The rate limit that a call counts toward, besides the general ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Plain,
    /// Takes an idempotency key.
    Play,
    NewSession,
    /// Loads or replays a whole run.
    Run,
    Report,
}

#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub token: Option<&'a str>,
    /// A player's token, or the id of the operator whose key was sent.
    pub who: &'a str,
    pub key: Option<&'a str>,
}

pub(crate) enum Params {
    Body(axum::body::Bytes),
    Query(String),
    Frame(Value),
}

/// As in JSON Schema, `5.0` is an integer. A mistake is named by its field.
fn read_object<T: DeserializeOwned>(mut value: Value) -> Result<T, String> {
    if !value.is_object() {
        return Err("expected a JSON object".into());
    }
    crate::typed::make_whole(&mut value);
    serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
}

impl Params {
    pub fn read<T: DeserializeOwned>(self) -> Reply<T> {
        let read = match self {
            Self::Query(query) => {
                serde_urlencoded::from_str(&query).map_err(|error| format!("the query: {error}"))
            }
            Self::Frame(value) => read_object(value),
            Self::Body(body) => {
                match body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body).trim_ascii() {
                    [] => read_object(Value::Object(Default::default())),
                    // Read directly, a key that comes twice is refused.
                    json @ [b'{', ..] => serde_json::from_slice(json).or_else(|error| {
                        let is_twice = error.to_string().starts_with("duplicate field");
                        let value = if is_twice { Err(error) } else { serde_json::from_slice(json) };
                        read_object(value.map_err(|error| error.to_string())?)
                    }),
                    _ => read_object(Value::Null),
                }
            }
        };
        read.map_err(|cause| ProblemCode::BadRequest.because(format!("{cause:.300}; see /v1/openapi.json")))
    }
}

pub(crate) struct Operation {
    pub name: &'static str,
    pub method: &'static str,
    pub path: &'static str,
    pub audience: Audience,
    pub class: Class,
    pub summary: &'static str,
    /// Of the parameters, and of the result.
    pub schemas: fn(&mut SchemaGenerator, &mut SchemaGenerator) -> (Schema, Schema),
    pub run: for<'a> fn(&'a Engine, Caller<'a>, Params) -> BoxFuture<'a, Reply<String>>,
}

impl Operation {
    pub fn has_body(&self) -> bool {
        matches!(self.method, "POST" | "PUT") && !self.path.contains('{')
    }
}

fn json(result: Reply<impl serde::Serialize>) -> Reply<String> {
    result.map(|value| to_json(&value))
}

macro_rules! operations {
    ($(
        #[doc = $summary:literal]
        $name:literal $method:ident $path:literal $audience:ident $class:ident
        |$engine:ident, $caller:pat_param, $params:tt: $input:ty| -> $output:ty $body:block
    )*) => {
        pub(crate) static OPERATIONS: &[Operation] = &[$(Operation {
            name: $name,
            method: stringify!($method),
            path: $path,
            audience: Audience::$audience,
            class: Class::$class,
            summary: $summary,
            schemas: |requests, replies| (requests.subschema_for::<$input>(), replies.subschema_for::<$output>()),
            run: |$engine, $caller, params| Box::pin(async move {
                let $params: $input = params.read()?;
                $body
            }),
        }),*];
    };
}

operations! {
    /// List the games
    "games" GET "/v1/games" Anyone Plain
    |engine, _, _: Empty| -> GameList { json(Ok(engine.games())) }
    /// Open a session for a new play-money player, or for the player of a token
    "openSession" POST "/v1/sessions" Visitor NewSession
    |engine, caller, request: NewSession| -> OpenedSession { json(engine.open_session(caller.token, request).await) }
    /// Resume a session
    "session" GET "/v1/session" Player Plain
    |engine, caller, _: Empty| -> Session { json(engine.session(caller.who).await) }
    /// End a session, with all its tokens
    "closeSession" DELETE "/v1/session" Player Plain
    |engine, caller, _: Empty| -> Empty { json(engine.close_session(caller.who).await) }
    /// Describe the session's game
    "game" GET "/v1/game" Player Plain
    |engine, caller, _: Empty| -> GameDetails { json(engine.game(caller.who).await) }
    /// Start a round
    "spin" POST "/v1/spin" Player Play
    |engine, caller, spin: Spin| -> Round { engine.spin(caller.who, caller.key, spin).await }
    /// Continue the open round with one of its choices
    "act" POST "/v1/act" Player Play
    |engine, caller, act: Act| -> Round { engine.act(caller.who, caller.key, act).await }
    /// Record how far the latest round has been shown
    "shown" POST "/v1/shown" Player Plain
    |engine, caller, shown: Shown| -> Empty { json(engine.shown(caller.who, shown).await) }
    /// Acknowledge a reality check
    "realityCheck" POST "/v1/reality-check" Player Plain
    |engine, caller, _: Empty| -> Activity { json(engine.reality_check(caller.who).await) }
    /// Top play money up to the starting balance
    "refill" POST "/v1/refill" Player Plain
    |engine, caller, _: Empty| -> Balance { json(engine.refill(caller.who).await) }
    /// List the player's rounds on this game
    "history" GET "/v1/rounds" Player Plain
    |engine, caller, query: HistoryQuery| -> History { json(engine.history(caller.who, query).await) }
    /// Recall one of the player's rounds
    "round" GET "/v1/rounds/{roundId}" Player Plain
    |engine, caller, query: RoundQuery| -> RoundDetails { json(engine.round(Viewer::Token(caller.who), query).await) }
    /// Export one of the player's finished rounds
    "exportRound" GET "/v1/rounds/{roundId}/export" Player Plain
    |engine, caller, query: RoundQuery| -> RoundExport { json(engine.export_round(Viewer::Token(caller.who), query).await) }
    /// Show the commitment that the next rounds are drawn under
    "fairness" GET "/v1/fairness" Player Plain
    |engine, caller, _: Empty| -> Fairness { json(engine.fairness(caller.who).await) }
    /// Reveal the server seed, and set the client seed
    "rotateSeed" POST "/v1/fairness/rotate" Player Plain
    |engine, caller, rotation: Rotation| -> Fairness { json(engine.rotate_seed(caller.who, rotation).await) }
    /// Show the player's profile in a game with no stake
    "profile" GET "/v1/profile" Player Plain
    |engine, caller, _: Empty| -> Profile { json(engine.profile(caller.who).await) }
    /// Set what leaderboards call the player
    "setName" PUT "/v1/profile/name" Player Plain
    |engine, caller, name: NewName| -> Profile { json(engine.set_name(caller.who, name).await) }
    /// Give the open run up, and clear the profile's carry
    "resetProfile" DELETE "/v1/profile" Player Run
    |engine, caller, _: Empty| -> Profile { json(engine.reset_profile(caller.who).await) }
    /// Give the open run up
    "giveUp" POST "/v1/runs/give-up" Player Run
    |engine, caller, _: Empty| -> Profile { json(engine.give_up(caller.who).await) }
    /// List the player's runs on this game
    "runs" GET "/v1/runs" Player Plain
    |engine, caller, query: RunsQuery| -> Runs { json(engine.runs(caller.who, query).await) }
    /// Export a run that has ended
    "exportRun" GET "/v1/runs/{runId}/export" Player Run
    |engine, caller, query: RunQuery| -> RunExport { json(engine.export_run(caller.who, query).await) }
    /// Show the game's leaderboard
    "leaderboard" GET "/v1/leaderboard" Player Plain
    |engine, caller, query: LeaderboardQuery| -> Leaderboard { json(engine.leaderboard(caller.who, query).await) }
    /// List the player's best run in each game
    "bests" GET "/v1/bests" Player Plain
    |engine, caller, _: Empty| -> Bests { json(engine.bests(caller.who).await) }
    /// Send measurements
    "telemetry" POST "/v1/telemetry" Player Report
    |engine, caller, batch: Telemetry| -> Empty { json(engine.telemetry(caller.who, batch).await) }
    /// Report a crash
    "crash" POST "/v1/crashes" Visitor Report
    |engine, caller, report: CrashReport| -> Empty { json(engine.crash(caller.token, report).await) }

    /// List the operator's games, with their RTP profiles
    "operatorGames" GET "/v1/operator/games" Operator Plain
    |engine, caller, _: Empty| -> OperatorGames { json(engine.operator_games(caller.who).await) }
    /// Launch a player into a game
    "launch" POST "/v1/operator/sessions" Operator Plain
    |engine, caller, launch: Launch| -> Launched { json(engine.launch(caller.who, launch).await) }
    /// Deposit to or withdraw from the built-in ledger
    "transfer" POST "/v1/operator/transfers" Operator Plain
    |engine, caller, transfer: Transfer| -> Balance { json(engine.transfer(caller.who, transfer).await) }
    /// Grant free rounds
    "grant" POST "/v1/operator/free-rounds" Operator Plain
    |engine, caller, grant: Grant| -> FreeRounds { json(engine.grant(caller.who, grant).await) }
    /// Revoke what is left of a grant
    "revoke" DELETE "/v1/operator/free-rounds" Operator Plain
    |engine, caller, revocation: Revocation| -> FreeRounds { json(engine.revoke(caller.who, revocation).await) }
    /// List a player's rounds on a game
    "playerRounds" GET "/v1/operator/rounds" Operator Plain
    |engine, caller, query: PlayerRoundsQuery| -> History { json(engine.player_rounds(caller.who, query).await) }
    /// Look a round up
    "operatorRound" GET "/v1/operator/rounds/{roundId}" Operator Plain
    |engine, caller, query: RoundQuery| -> RoundDetails { json(engine.round(Viewer::Operator(caller.who), query).await) }
    /// Export a finished round
    "operatorExport" GET "/v1/operator/rounds/{roundId}/export" Operator Plain
    |engine, caller, query: RoundQuery| -> RoundExport { json(engine.export_round(Viewer::Operator(caller.who), query).await) }
    /// Send a round's win or rollback to the wallet again now
    "retry" POST "/v1/operator/rounds/{roundId}/retry" Operator Plain
    |engine, caller, query: RoundQuery| -> RoundEntry { json(engine.retry(caller.who, query).await) }
    /// Close an owed or cancelling round that the operator has squared by hand
    "resolve" POST "/v1/operator/rounds/{roundId}/resolve" Operator Plain
    |engine, caller, query: RoundQuery| -> RoundEntry { json(engine.resolve(caller.who, query).await) }
    /// End all of a player's sessions
    "endSessions" DELETE "/v1/operator/sessions" Operator Plain
    |engine, caller, query: PlayerQuery| -> Empty { json(engine.end_sessions(caller.who, query).await) }
    /// List the rounds that the wallet has not confirmed
    "unsettled" GET "/v1/operator/unsettled" Operator Plain
    |engine, caller, _: Empty| -> Unsettled { json(engine.unsettled(caller.who).await) }
    /// Report turnover and RTP by day, game and currency
    "daily" GET "/v1/operator/daily" Operator Plain
    |engine, caller, query: DailyQuery| -> DailyReport { json(engine.daily(caller.who, query).await) }
    /// Show the RTP profiles and toggles in force
    "remoteConfig" GET "/v1/operator/config" Operator Plain
    |engine, caller, _: Empty| -> RemoteConfig { json(engine.remote_config(caller.who).await) }
    /// Replace the operator's RTP profiles and toggles
    "setRemoteConfig" PUT "/v1/operator/config" Operator Plain
    |engine, caller, config: RemoteConfig| -> RemoteConfig { json(engine.set_remote_config(caller.who, config).await) }
    /// List the crash reports or telemetry of the operator's players
    "reports" GET "/v1/operator/reports" Operator Plain
    |engine, caller, query: ReportsQuery| -> Reports { json(engine.reports(caller.who, query).await) }
}
