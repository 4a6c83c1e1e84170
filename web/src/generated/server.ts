// Generated from the Rust types of oddsmith-server. Do not edit.

/**
 * What a call takes and gives.
 */
export type Call<P, R> = { params: P, result: R, };

/**
 * A player's calls, by their WebSocket `method`.
 */
export type Calls = {
/**
 * `GET /v1/games`, with no token.
 */
games: Call<Empty, GameList>,
/**
 * `POST /v1/sessions`; the token is optional.
 */
openSession: Call<NewSession, OpenedSession>,
/**
 * `GET /v1/session`
 */
session: Call<Empty, Session>,
/**
 * `DELETE /v1/session`
 */
closeSession: Call<Empty, Empty>,
/**
 * `GET /v1/game`
 */
game: Call<Empty, GameDetails>,
/**
 * `POST /v1/spin`, with an idempotency key.
 */
spin: Call<Spin, Round>,
/**
 * `POST /v1/act`, with an idempotency key.
 */
act: Call<Act, Round>,
/**
 * `POST /v1/shown`
 */
shown: Call<Shown, Empty>,
/**
 * `POST /v1/reality-check`
 */
realityCheck: Call<Empty, Activity>,
/**
 * `POST /v1/refill`: tops play money up to the starting balance.
 */
refill: Call<Empty, Balance>,
/**
 * `GET /v1/rounds?before=&limit=`
 */
history: Call<HistoryQuery, History>,
/**
 * `GET /v1/rounds/{roundId}`
 */
round: Call<RoundQuery, RoundDetails>,
/**
 * `GET /v1/rounds/{roundId}/export`
 */
exportRound: Call<RoundQuery, RoundExport>,
/**
 * `GET /v1/fairness`
 */
fairness: Call<Empty, Fairness>,
/**
 * `POST /v1/fairness/rotate`
 */
rotateSeed: Call<Rotation, Fairness>,
/**
 * Socket only. The first update comes before the reply.
 */
play: Call<Play, Empty>,
/**
 * Socket only. Its events come in an update before the reply.
 */
input: Call<RunInput, Empty>,
/**
 * Socket only: pauses the run, or stops the replay.
 */
leave: Call<Empty, Empty>,
/**
 * Socket only.
 */
upload: Call<Upload, Empty>,
/**
 * Socket only. The first update comes before the reply.
 */
watch: Call<Watch, Empty>,
/**
 * `GET /v1/profile`
 */
profile: Call<Empty, Profile>,
/**
 * `PUT /v1/profile/name`
 */
setName: Call<NewName, Profile>,
/**
 * `DELETE /v1/profile`
 */
resetProfile: Call<Empty, Profile>,
/**
 * `POST /v1/runs/give-up`
 */
giveUp: Call<Empty, Profile>,
/**
 * `GET /v1/runs?before=&limit=`
 */
runs: Call<RunsQuery, Runs>,
/**
 * `GET /v1/runs/{runId}/export`
 */
exportRun: Call<RunQuery, RunExport>,
/**
 * `GET /v1/leaderboard?limit=`
 */
leaderboard: Call<LeaderboardQuery, Leaderboard>,
/**
 * `GET /v1/bests`, with a token of any game.
 */
bests: Call<Empty, Bests>,
/**
 * `POST /v1/telemetry`
 */
telemetry: Call<Telemetry, Empty>,
/**
 * `POST /v1/crashes`; the token is optional.
 */
crash: Call<CrashReport, Empty>, };

/**
 * No parameters, or no result.
 */
export type Empty = Record<symbol, never>;

/**
 * Why a call was refused. Later releases may add codes.
 */
export type ProblemCode = "bad_request" | "idempotency_key_required" | "invalid_stake" | "invalid_mode" | "illegal_choice" | "wrong_kind_of_game" | "unauthorized" | "session_expired" | "insufficient_funds" | "forbidden" | "play_money_disabled" | "stake_limit" | "loss_limit" | "time_limit" | "reality_check_due" | "on_break" | "bonus_buy_banned" | "wallet_refused" | "not_found" | "unknown_game" | "method_not_allowed" | "round_open" | "no_open_round" | "no_free_rounds" | "round_cancelled" | "run_open" | "no_open_run" | "late_input" | "early_input" | "repeated_input" | "profile_misfit" | "too_large" | "idempotency_key_reused" | "too_soon" | "rate_limited" | "internal" | "round_settling" | "unavailable";

/**
 * An error, as `application/problem+json`. After a 429, a 5xx or no answer, send the same request with the
 * same idempotency key. Any other refusal is final.
 */
export type Problem = {
/**
 * Stable, for programs.
 */
code: ProblemCode,
/**
 * The HTTP status.
 */
status: number,
/**
 * The same for every problem of this code.
 */
title: string,
/**
 * The cause and the fix, in English.
 */
detail: string,
/**
 * How long to wait before trying again.
 */
retryAfterMs?: number, };

/**
 * A call over the WebSocket: one text frame.
 */
export type SocketRequest = {
/**
 * Comes back in the reply.
 */
id: number,
/**
 * The call's name, which is its `operationId` in the OpenAPI document, or `play`, `input`, `leave`, `upload` or `watch`.
 */
method: string,
/**
 * What `Authorization: Bearer` holds over HTTP.
 */
token?: string,
/**
 * What `Idempotency-Key` holds over HTTP.
 */
key?: string,
/**
 * The body, query and path parameters, in one object.
 */
params?: unknown, };

/**
 * The answer to a call, with either `result` or `error`. All but inputs are answered in order.
 */
export type SocketReply = {
/**
 * The request's id; null if the frame could not be read.
 */
id: number | null,
/**
 * What the body is over HTTP.
 */
result?: unknown,
/**
 * Why the call was refused.
 */
error?: Problem, };

/**
 * What the server sends unasked, after `play` or `watch`.
 */
export type SocketPush = {
/**
 * What has happened.
 */
update: RunUpdate, };

/**
 * A game's largest win.
 */
export type TopPrize = {
/**
 * In stakes.
 */
multiple: number,
/**
 * Its chance in one round.
 */
probability: number,
/**
 * Whether it is the largest win of one spin, in a game whose whole rounds have no largest win.
 */
singleSpin?: boolean, };

/**
 * A game's math. Shares are fractions of 1.
 */
export type Figures = {
/**
 * How the figures were found.
 */
method: "exact" | "simulated",
/**
 * The return to the player.
 */
rtp: number,
/**
 * Half the width of its 95 % interval, if it is simulated.
 */
rtpMargin?: number,
/**
 * The return for the `best` and the `worst` play, where a choice matters.
 */
play?: { best: number, worst: number },
/**
 * The share of rounds that win.
 */
hitRate: number,
/**
 * Of one round, in stakes.
 */
stdDev: number,
/**
 * Null where it is not known.
 */
topPrize: TopPrize | null,
/**
 * Those of each bet mode, by its id.
 */
modes?: Record<string, Figures>, };

/**
 * A game in the lobby.
 */
export type GameEntry = {
/**
 * Names the game in routes.
 */
id: string,
/**
 * The family of rules, such as `slot`.
 */
kind: string,
/**
 * The name that players see.
 */
title: string,
/**
 * Whether it is played with `spin`, and not as runs with `play`.
 */
hasStake: boolean,
/**
 * The default profile's figures. Null while they are being computed, and for a game that has none.
 */
figures: Figures | null, };

/**
 * The games on this server.
 */
export type GameList = {
/**
 * In the order in which they were named.
 */
games: Array<GameEntry>,
/**
 * Whether anyone may open a play-money session.
 */
playMoney: boolean, };

/**
 * Another price for a round, such as an ante bet or a bonus buy.
 */
export type ModeOffer = {
/**
 * What a spin's `mode` takes.
 */
id: string,
/**
 * In credits: the price is stake x this / the game's `cost`.
 */
cost: number,
/**
 * Whether it buys a feature outright.
 */
buysFeature: boolean, };

/**
 * The session's game, on the session's RTP profile.
 */
export type GameDetails = {
/**
 * Names the game in routes.
 */
id: string,
/**
 * The family of rules, such as `slot`.
 */
kind: string,
/**
 * The name that players see.
 */
title: string,
/**
 * The RTP profile; null for the default one.
 */
profile: string | null,
/**
 * The credits that a stake buys; null for a game with no stake.
 */
cost: number | null,
/**
 * The modes that this session may play.
 */
modes: Array<ModeOffer>,
/**
 * What the browser needs to draw the game and explain its rules. Its shape depends on `kind`.
 */
sheet: unknown,
/**
 * Null while they are being computed, and for a game that has none.
 */
figures: Figures | null, };

/**
 * Limits for one session. They only tighten the jurisdiction's.
 */
export type SessionLimits = {
/**
 * The most that a round may cost.
 */
maxStake?: number,
/**
 * The most that the session may lose, net.
 */
lossLimit?: number,
/**
 * How long the session may go on starting rounds.
 */
timeLimitMs?: number,
/**
 * The time between reality checks.
 */
realityCheckMs?: number, };

/**
 * Opens a session. With the token of an earlier one, even an expired play-money one, the player is the same.
 */
export type NewSession = {
/**
 * The game's id.
 */
game: string,
/**
 * Play money only: play under a jurisdiction's rules, such as `GB`, `DE`, `SE` or `CA-ON`.
 */
jurisdiction?: string,
/**
 * Play money only.
 */
limits?: SessionLimits, };

/**
 * The rules of a session. The server enforces the numbers and `bonusBuy`; the browser obeys the other flags.
 */
export type Rules = {
/**
 * The least time from the start of one round to the start of the next.
 */
minRoundMs: number,
/**
 * The most that a round may cost.
 */
maxStake: number | null,
/**
 * The most that the session may lose, net.
 */
lossLimit: number | null,
/**
 * How long the session may go on starting rounds.
 */
timeLimitMs: number | null,
/**
 * The time between reality checks.
 */
realityCheckMs: number | null,
/**
 * How long a player may play before a forced break.
 */
breakEveryMs: number | null,
/**
 * How long that break lasts.
 */
breakMs: number,
/**
 * Whether autoplay may be offered.
 */
autoplay: boolean,
/**
 * Whether faster reels may be offered.
 */
turbo: boolean,
/**
 * Whether the player may cut a reveal short.
 */
slamStop: boolean,
/**
 * Whether a feature may be bought.
 */
bonusBuy: boolean,
/**
 * Whether a return at or below the stake may be celebrated.
 */
celebrateLosses: boolean,
/**
 * Whether the net position must be on screen.
 */
showNetPosition: boolean,
/**
 * Whether the session's length must be on screen.
 */
showSessionTime: boolean,
/**
 * Whether the RTP and the top prize's odds must stand at the stake control.
 */
showOdds: boolean, };

/**
 * What a session has come to so far.
 */
export type Activity = {
/**
 * Rounds started.
 */
rounds: number,
/**
 * The sum of their prices.
 */
staked: number,
/**
 * The sum of their payouts.
 */
won: number,
/**
 * `won` less `staked`.
 */
netPosition: number,
/**
 * Since the session began.
 */
elapsedMs: number,
/**
 * Until rounds are refused for want of an acknowledged reality check; 0 when one is due.
 */
realityCheckInMs: number | null,
/**
 * Until the next round may start, for the shortest round or a forced break.
 */
nextRoundInMs: number, };

/**
 * Rounds that an operator has given the player.
 */
export type FreeRounds = {
/**
 * What a spin's `freeRounds` takes.
 */
id: string,
/**
 * The stake that they are played at.
 */
stake: number,
/**
 * How many were given.
 */
total: number,
/**
 * How many are left.
 */
remaining: number,
/**
 * When they lapse.
 */
expiresAt: number, };

/**
 * A player's session on one game.
 */
export type Session = {
/**
 * The player's id, the same across games and visits.
 */
player: string,
/**
 * The game's id.
 */
game: string,
/**
 * A three-letter code; `FUN` for play money unless configured.
 */
currency: string,
/**
 * How many decimals the currency is shown with.
 */
decimals: number,
/**
 * Whether the money is play money.
 */
playMoney: boolean,
/**
 * Whether a spin may name its `seed`, and a run its `speed` and `carry`.
 */
dev: boolean,
/**
 * After every round so far, shown or not.
 */
balance: number,
/**
 * The stakes on offer, ascending.
 */
stakes: Array<number>,
/**
 * The jurisdiction's code.
 */
jurisdiction: string | null,
/**
 * The language that the operator asked for, as a BCP 47 tag.
 */
language: string | null,
/**
 * Where the operator's lobby is.
 */
lobbyUrl: string | null,
/**
 * What the jurisdiction and the session's limits come to.
 */
rules: Rules,
/**
 * The net position and the clocks.
 */
activity: Activity,
/**
 * The player's variant of each A/B toggle.
 */
toggles: Record<string, string>,
/**
 * The share of sessions that should send telemetry.
 */
telemetrySampleRate: number,
/**
 * Unused free rounds on this game.
 */
freeRounds: Array<FreeRounds>,
/**
 * The round that waits for a choice, with all its events so far.
 */
openRound: Round | null,
/**
 * The latest finished round, with all its events. Resume it if `shown` is below their number.
 */
lastRound: Round | null,
/**
 * The game's meters, by stake; empty for a game with no carry.
 */
carry: Record<string, unknown>, };

/**
 * A new session.
 */
export type OpenedSession = {
/**
 * The bearer token. The server keeps only its hash.
 */
token: string,
/**
 * The player's id, the same across games and visits.
 */
player: string,
/**
 * The game's id.
 */
game: string,
/**
 * A three-letter code; `FUN` for play money unless configured.
 */
currency: string,
/**
 * How many decimals the currency is shown with.
 */
decimals: number,
/**
 * Whether the money is play money.
 */
playMoney: boolean,
/**
 * Whether a spin may name its `seed`, and a run its `speed` and `carry`.
 */
dev: boolean,
/**
 * After every round so far, shown or not.
 */
balance: number,
/**
 * The stakes on offer, ascending.
 */
stakes: Array<number>,
/**
 * The jurisdiction's code.
 */
jurisdiction: string | null,
/**
 * The language that the operator asked for, as a BCP 47 tag.
 */
language: string | null,
/**
 * Where the operator's lobby is.
 */
lobbyUrl: string | null,
/**
 * What the jurisdiction and the session's limits come to.
 */
rules: Rules,
/**
 * The net position and the clocks.
 */
activity: Activity,
/**
 * The player's variant of each A/B toggle.
 */
toggles: Record<string, string>,
/**
 * The share of sessions that should send telemetry.
 */
telemetrySampleRate: number,
/**
 * Unused free rounds on this game.
 */
freeRounds: Array<FreeRounds>,
/**
 * The round that waits for a choice, with all its events so far.
 */
openRound: Round | null,
/**
 * The latest finished round, with all its events. Resume it if `shown` is below their number.
 */
lastRound: Round | null,
/**
 * The game's meters, by stake; empty for a game with no carry.
 */
carry: Record<string, unknown>, };

/**
 * A player's balance.
 */
export type Balance = {
/**
 * In the session's currency.
 */
balance: number, };

/**
 * Starts a round.
 */
export type Spin = {
/**
 * One of the session's `stakes`. Leave it out only for a game with no stake.
 */
stake?: number,
/**
 * One of the game's `modes`.
 */
mode?: string,
/**
 * The id of the free rounds to use one of. `stake` must be theirs.
 */
freeRounds?: string,
/**
 * The round's seed, as hex. Only a play-money session of a development server may name it.
 */
seed?: string, };

/**
 * Continues the open round.
 */
export type Act = {
/**
 * One of the round's `choices`.
 */
choice: unknown,
/**
 * If given, the choice is refused unless this is the open round.
 */
roundId?: string, };

/**
 * Whether a round waits for the player.
 */
export type NextState = "IDLE" | "FEATURE_PENDING";

/**
 * Where a round's money stands.
 */
export type RoundStatus = "debiting" | "open" | "paying" | "settled" | "owed" | "cancelling" | "cancelled";

/**
 * A round, or in the reply to a choice, the part of it that the choice brought about.
 */
export type Round = {
/**
 * The round's id.
 */
roundId: string,
/**
 * `open`, `settled` or `owed` in the reply to a spin or a choice.
 */
status: RoundStatus,
/**
 * Whether the round waits for the player.
 */
nextState: NextState,
/**
 * What credits are turned into money at.
 */
stake: number,
/**
 * What the player was charged: more than the stake in some modes, 0 in a free round.
 */
price: number,
/**
 * The bet mode.
 */
mode: string | null,
/**
 * The whole win; 0 until the round is over.
 */
payout: number,
/**
 * The balance after this step of the round.
 */
balance: number,
/**
 * What happened, in order. The shape depends on the game's kind.
 */
events: Array<unknown>,
/**
 * How many of the round's events come before `events`.
 */
firstEvent: number,
/**
 * How many of the round's events the player has been shown.
 */
shown: number,
/**
 * What `act` accepts; empty once the round is over.
 */
choices: Array<unknown>,
/**
 * What the player may see of an open round; null once it is over.
 */
view: unknown,
/**
 * The session after this step; null outside the reply to a spin or a choice.
 */
activity: Activity | null, };

/**
 * Records how far the latest round has been shown. It never goes back.
 */
export type Shown = {
/**
 * The round's id.
 */
roundId: string,
/**
 * How many of its events have been shown.
 */
shown: number, };

/**
 * Asks for a page of the player's rounds on this game, newest first.
 */
export type HistoryQuery = {
/**
 * The `next` of the page before.
 */
before?: number,
/**
 * 1 to 100; 20 if left out.
 */
limit?: number, };

/**
 * A line of history.
 */
export type RoundEntry = {
/**
 * The round's id.
 */
roundId: string,
/**
 * The game's id.
 */
game: string,
/**
 * When it began.
 */
startedAt: number,
/**
 * Where its money stands.
 */
status: RoundStatus,
/**
 * The currency of its amounts.
 */
currency: string,
/**
 * The stake.
 */
stake: number,
/**
 * What the player was charged.
 */
price: number,
/**
 * The whole win; 0 until the round is over, and for a void one.
 */
payout: number,
/**
 * The bet mode.
 */
mode: string | null,
/**
 * The RTP profile; null for the default one.
 */
profile: string | null,
/**
 * The id of the free rounds that it used one of.
 */
freeRounds: string | null,
/**
 * The player's A/B variants when it was played.
 */
toggles: Record<string, string>, };

/**
 * A page of history.
 */
export type History = {
/**
 * Newest first.
 */
rounds: Array<RoundEntry>,
/**
 * The `before` of the next page; null on the last.
 */
next: number | null, };

/**
 * Names a round.
 */
export type RoundQuery = {
/**
 * The round's id.
 */
roundId: string, };

/**
 * Ties a round to a commitment: its seed is HMAC-SHA256(key: the server seed's bytes, "CLIENT_SEED:NONCE").
 */
export type Proof = {
/**
 * SHA-256 of the server seed's 32 bytes, published before the round.
 */
commitment: string,
/**
 * The player's seed.
 */
clientSeed: string,
/**
 * The round's number on that server seed, from 0.
 */
nonce: number,
/**
 * As hex; null until the player rotates it.
 */
serverSeed: string | null, };

/**
 * One round in full.
 */
export type RoundDetails = {
/**
 * Its line of history.
 */
entry: RoundEntry,
/**
 * All its events; null for a round that was never shown.
 */
round: Round | null,
/**
 * The round's seed, as hex; null until it is over.
 */
seed: string | null,
/**
 * Null for a round whose seed was named in development mode.
 */
proof: Proof | null, };

/**
 * A finished round as a file, for `oddsmith replay` and `oddsmith verify`.
 */
export type RoundExport = {
/**
 * The version of this file's shape.
 */
format: number,
/**
 * Its line of history.
 */
entry: RoundEntry,
/**
 * The wallet's smallest amount, to which the payout was rounded down.
 */
precision: number,
/**
 * The rules, seed, carry and inputs, and a fingerprint of the events.
 */
transcript: unknown,
/**
 * What happened, in order.
 */
events: Array<unknown>,
/**
 * Null for a round whose seed was named in development mode.
 */
proof: Proof | null,
/**
 * The game file; null where the server does not share it.
 */
definition: string | null, };

/**
 * Resumes the open run, or else starts one. `options`, `seed` and `carry` matter only to a new run.
 */
export type Play = {
/**
 * Gives the open run up first.
 */
restart?: boolean,
/**
 * For a reconnection: refuses to start a new run if the run of this id has ended.
 */
resume?: string,
/**
 * From the profile's `options`.
 */
options?: Record<string, string>,
/**
 * 1 to 64 hex digits. The run is then practice: it is not ranked, and leaves the profile as it is.
 */
seed?: string,
/**
 * Asks for `choices` in a game with ticks too.
 */
choices?: boolean,
/**
 * Asks for a `patch` in place of a `view`, wherever that is shorter.
 */
patches?: boolean,
/**
 * Under `serve --dev`: how many times as fast the clock runs, up to 100.
 */
speed?: number,
/**
 * Under `serve --dev`: stands in for the profile's carry.
 */
carry?: unknown, };

/**
 * One action in the socket's run.
 */
export type RunInput = {
/**
 * The run's id.
 */
run: string,
/**
 * Above that of every input that the run has accepted.
 */
seq: number,
/**
 * The tick that was on screen; 0 in a turn-based game.
 */
tick: number,
/**
 * Its shape depends on the game's kind.
 */
action: unknown, };

/**
 * Some inputs of a transcript that is too long for one frame, for the next `watch`.
 */
export type Upload = {
/**
 * How many have been sent before these. 0 starts afresh.
 */
at: number,
/**
 * As in the transcript.
 */
inputs: Array<unknown>, };

/**
 * Shows a run again, with the updates of live play.
 */
export type Watch = {
/**
 * A run that has ended, and is the player's own or holds a place on a leaderboard.
 */
runId?: string,
/**
 * In place of `runId`: a transcript of the session's game, or an exported run.
 */
transcript?: unknown,
/**
 * How many inputs `upload` has sent. They come before the transcript's own.
 */
uploaded?: number,
/**
 * How many times as fast, up to 16. The updates are the same at any speed.
 */
speed?: number,
/**
 * As for `play`.
 */
patches?: boolean, };

/**
 * What a step of a patch does. Only a list's entries are added and removed.
 */
export type PatchOp = "add" | "remove" | "replace";

/**
 * One step of a JSON Patch (RFC 6902).
 */
export type PatchStep = {
/**
 * What it does.
 */
op: PatchOp,
/**
 * Where, as a JSON Pointer.
 */
path: string,
/**
 * Left out of a removal.
 */
value?: unknown, };

/**
 * Why a stream of updates begins.
 */
export type RunMode = "new" | "resumed" | "continued" | "replay";

/**
 * The terms of the updates that follow.
 */
export type RunInfo = {
/**
 * The run's id.
 */
id: string,
/**
 * Why they begin.
 */
mode: RunMode,
/**
 * Null in a turn-based game.
 */
ticksPerSecond: number | null,
/**
 * How many ticks old an input may be when it arrives.
 */
lagTicks: number,
/**
 * How many times as fast as `ticksPerSecond` the ticks pass.
 */
speed: number,
/**
 * Whether time runs on while the player is away.
 */
againstClock: boolean,
/**
 * Whether the run is a segment of an endless game.
 */
endless: boolean,
/**
 * Whether the player chose the seed.
 */
practice: boolean,
/**
 * What the run was started with.
 */
options: Record<string, string>,
/**
 * SHA-256 of the seed's 32 bytes.
 */
commitment: string,
/**
 * Of a replay: in ticks, or in a turn-based game in inputs.
 */
length?: number,
/**
 * The run's own sheet, if it is on another game file than the one now served.
 */
sheet?: unknown, };

/**
 * Why a stream of updates ends.
 */
export type EndReason = "over" | "replaced" | "failed";

/**
 * The end of a stream of updates.
 */
export type RunEnd = {
/**
 * Why it ends.
 */
reason: EndReason,
/**
 * The run's line of history.
 */
entry?: RunEntry,
/**
 * The profile's carry, if the run has changed it.
 */
carry?: unknown,
/**
 * After a ranked run: the player's place, by their best one.
 */
rank?: number,
/**
 * After a ranked run: whether it is the player's best.
 */
isBest?: boolean,
/**
 * What failed.
 */
error?: Problem, };

/**
 * What has happened in a run. A game with ticks sends at least four a second.
 */
export type RunUpdate = {
/**
 * Time has passed up to and including this tick.
 */
tick: number,
/**
 * That of the last accepted input. In a replay, the number of inputs played.
 */
seq: number,
/**
 * On the first update, which has a `view`: set the clock to `tick`.
 */
run?: RunInfo,
/**
 * Since the last update, in order.
 */
events?: Array<unknown>,
/**
 * All that the player may see: first, last and, in a game with no frames, after every event or input.
 */
view?: unknown,
/**
 * In place of `view`, if `patches` were asked for: what turns the last view into this one.
 */
patch?: Array<PatchStep>,
/**
 * What moves, in brief, whenever it has changed.
 */
frame?: unknown,
/**
 * The legal actions, with each `view` of a live turn-based game. If `play` asked, whenever they change.
 */
choices?: Array<unknown>,
/**
 * On the last update.
 */
end?: RunEnd, };

/**
 * Where a run stands.
 */
export type RunStatus = "open" | "finished" | "abandoned";

/**
 * A line of a player's history.
 */
export type RunEntry = {
/**
 * The run's id.
 */
id: string,
/**
 * Where it stands.
 */
status: RunStatus,
/**
 * When it began.
 */
startedAt: number,
/**
 * How long it has been played; 0 in a turn-based game.
 */
ticks: number,
/**
 * The game's objective: a 64-bit integer.
 */
score: string,
/**
 * The game's own summary of a run that has ended.
 */
outcome: unknown,
/**
 * Whether the player chose the seed.
 */
practice: boolean,
/**
 * Whether it counted for the leaderboard.
 */
ranked: boolean,
/**
 * What it was started with.
 */
options: Record<string, string>,
/**
 * As hex; null until it has ended.
 */
seed: string | null, };

/**
 * Asks for a page of runs.
 */
export type RunsQuery = {
/**
 * The `next` of the page before.
 */
before?: string,
/**
 * 1 to 100; 20 if left out.
 */
limit?: number, };

/**
 * A page of runs.
 */
export type Runs = {
/**
 * Newest first.
 */
runs: Array<RunEntry>,
/**
 * The `before` of the next page; null on the last.
 */
next: string | null, };

/**
 * Names a run.
 */
export type RunQuery = {
/**
 * The run's id.
 */
runId: string, };

/**
 * A run that has ended, as a file for `oddsmith replay` and `oddsmith verify`.
 */
export type RunExport = {
/**
 * The version of this file's shape.
 */
format: number,
/**
 * Its line of history.
 */
run: RunEntry,
/**
 * The rules, seed, carry and inputs, and a fingerprint of the events.
 */
transcript: unknown,
/**
 * The game file; null where the server does not share it.
 */
definition: string | null, };

/**
 * What a player has kept in a game with no stake.
 */
export type Profile = {
/**
 * What leaderboards call the player, in every game.
 */
name: string,
/**
 * What the next run starts from: currencies, campaign, upgrades. Null at first.
 */
carry: unknown,
/**
 * How many runs have been finished, practice aside.
 */
runs: number,
/**
 * The run that holds the player's place on the leaderboard.
 */
best: RunEntry | null,
/**
 * The run that `play` would resume.
 */
openRun: RunEntry | null,
/**
 * The options that a run may be started with, and the values of each.
 */
options: Record<string, Array<string>>, };

/**
 * Sets what leaderboards call the player.
 */
export type NewName = {
/**
 * Up to 20 letters, digits, spaces, hyphens, underscores and apostrophes, in any script.
 */
name: string, };

/**
 * Asks for the top of a leaderboard.
 */
export type LeaderboardQuery = {
/**
 * 1 to 100; 20 if left out.
 */
limit?: number, };

/**
 * A player's best run.
 */
export type Place = {
/**
 * From 1. The earlier run wins a tie.
 */
rank: number,
/**
 * The player's own text.
 */
name: string,
/**
 * The game's objective: a 64-bit integer.
 */
score: string,
/**
 * The game's own summary of the run.
 */
outcome: unknown,
/**
 * Anyone who sees the leaderboard may watch or export this run.
 */
runId: string,
/**
 * When the run began.
 */
at: number,
/**
 * Whether it is the caller's.
 */
isYou: boolean, };

/**
 * The best runs on the game file now served, among play-money players or among one operator's.
 */
export type Leaderboard = {
/**
 * Best first.
 */
places: Array<Place>,
/**
 * The caller's place, however far down.
 */
you: Place | null, };

/**
 * The player's best runs, for a lobby.
 */
export type Bests = {
/**
 * By game.
 */
bests: Record<string, RunEntry>, };

/**
 * A server seed that is no longer in use.
 */
export type RevealedSeed = {
/**
 * The seed, as hex.
 */
serverSeed: string,
/**
 * SHA-256 of its 32 bytes.
 */
commitment: string,
/**
 * The client seed that it was used with.
 */
clientSeed: string,
/**
 * How many nonces were used.
 */
rounds: number, };

/**
 * What the player's next rounds on this game are drawn from.
 */
export type Fairness = {
/**
 * SHA-256 of the server seed in use.
 */
commitment: string,
/**
 * SHA-256 of the server seed that the next rotation brings in.
 */
nextCommitment: string,
/**
 * The player's seed.
 */
clientSeed: string,
/**
 * The next round's nonce.
 */
nonce: number,
/**
 * What the latest rotation revealed.
 */
previous: RevealedSeed | null, };

/**
 * Reveals the server seed and brings in the next one.
 */
export type Rotation = {
/**
 * 1 to 64 printable ASCII characters. The present one is kept if this is left out.
 */
clientSeed?: string, };

/**
 * What a game runs on. Texts are cut to 200 characters.
 */
export type Device = {
/**
 * The browser's user agent.
 */
userAgent?: string,
/**
 * Such as `webgl` or `canvas`.
 */
renderer?: string,
/**
 * The viewport's width in CSS pixels.
 */
width?: number,
/**
 * The viewport's height in CSS pixels.
 */
height?: number,
/**
 * Device pixels to a CSS pixel.
 */
pixelRatio?: number,
/**
 * Logical processors.
 */
cores?: number,
/**
 * Memory in gigabytes.
 */
memoryGb?: number,
/**
 * Such as `4g`.
 */
connection?: string,
/**
 * A BCP 47 tag.
 */
language?: string, };

/**
 * A batch of a client's measurements. Each list holds at most 200, under at most 32 names.
 */
export type Telemetry = {
/**
 * Durations in milliseconds by name, such as `load`, `spin` or `round`.
 */
timings: Record<string, Array<number>>,
/**
 * Frame rates.
 */
fps: Array<number>,
/**
 * The codes of errors that the client met.
 */
errors: Array<string>,
/**
 * What it runs on.
 */
device: Device, };

/**
 * Something that happened before a crash.
 */
export type Breadcrumb = {
/**
 * Milliseconds since the page was opened.
 */
at: number,
/**
 * Cut to 200 characters.
 */
message: string, };

/**
 * An uncaught error in a client.
 */
export type CrashReport = {
/**
 * Cut to 1,000 characters.
 */
message: string,
/**
 * The browser's stack trace, cut to 16,000 characters.
 */
stack: string,
/**
 * The last 50 are kept.
 */
breadcrumbs: Array<Breadcrumb>,
/**
 * What it ran on.
 */
device: Device, };
