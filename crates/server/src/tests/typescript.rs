use crate::wire::*;
use ts_rs::TS;

/// What a call takes and gives.
#[derive(TS)]
#[expect(dead_code, reason = "only its declaration is used")]
struct Call<P, R> {
    params: P,
    result: R,
}

/// A player's calls, by their WebSocket `method`.
#[derive(TS)]
#[ts(rename_all = "camelCase")]
#[expect(dead_code, reason = "only its declaration is used")]
struct Calls {
    /// `GET /v1/games`, with no token.
    games: Call<Empty, GameList>,
    /// `POST /v1/sessions`; the token is optional.
    open_session: Call<NewSession, OpenedSession>,
    /// `GET /v1/session`
    session: Call<Empty, Session>,
    /// `DELETE /v1/session`
    close_session: Call<Empty, Empty>,
    /// `GET /v1/game`
    game: Call<Empty, GameDetails>,
    /// `POST /v1/spin`, with an idempotency key.
    spin: Call<Spin, Round>,
    /// `POST /v1/act`, with an idempotency key.
    act: Call<Act, Round>,
    /// `POST /v1/shown`
    shown: Call<Shown, Empty>,
    /// `POST /v1/reality-check`
    reality_check: Call<Empty, Activity>,
    /// `POST /v1/refill`: tops play money up to the starting balance.
    refill: Call<Empty, Balance>,
    /// `GET /v1/rounds?before=&limit=`
    history: Call<HistoryQuery, History>,
    /// `GET /v1/rounds/{roundId}`
    round: Call<RoundQuery, RoundDetails>,
    /// `GET /v1/rounds/{roundId}/export`
    export_round: Call<RoundQuery, RoundExport>,
    /// `GET /v1/fairness`
    fairness: Call<Empty, Fairness>,
    /// `POST /v1/fairness/rotate`
    rotate_seed: Call<Rotation, Fairness>,
    /// Socket only. The first update comes before the reply.
    play: Call<Play, Empty>,
    /// Socket only. Its events come in an update before the reply.
    input: Call<RunInput, Empty>,
    /// Socket only: pauses the run, or stops the replay.
    leave: Call<Empty, Empty>,
    /// Socket only.
    upload: Call<Upload, Empty>,
    /// Socket only. The first update comes before the reply.
    watch: Call<Watch, Empty>,
    /// `GET /v1/profile`
    profile: Call<Empty, Profile>,
    /// `PUT /v1/profile/name`
    set_name: Call<NewName, Profile>,
    /// `DELETE /v1/profile`
    reset_profile: Call<Empty, Profile>,
    /// `POST /v1/runs/give-up`
    give_up: Call<Empty, Profile>,
    /// `GET /v1/runs?before=&limit=`
    runs: Call<RunsQuery, Runs>,
    /// `GET /v1/runs/{runId}/export`
    export_run: Call<RunQuery, RunExport>,
    /// `GET /v1/leaderboard?limit=`
    leaderboard: Call<LeaderboardQuery, Leaderboard>,
    /// `GET /v1/bests`, with a token of any game.
    bests: Call<Empty, Bests>,
    /// `POST /v1/telemetry`
    telemetry: Call<Telemetry, Empty>,
    /// `POST /v1/crashes`; the token is optional.
    crash: Call<CrashReport, Empty>,
}

#[test]
fn the_browser_has_the_current_server_types() {
    macro_rules! module {
        ($($name:ty),*) => { oddsmith_testkit::TypeScript::generated_from("oddsmith-server")$(.with::<$name>())* };
    }
    module! {
        Call<Empty, Empty>, Calls, Empty, ProblemCode, Problem, SocketRequest, SocketReply, SocketPush,
        TopPrize, Figures, GameEntry, GameList, ModeOffer, GameDetails,
        SessionLimits, NewSession, Rules, Activity, FreeRounds, Session, OpenedSession, Balance,
        Spin, Act, NextState, RoundStatus, Round, Shown,
        HistoryQuery, RoundEntry, History, RoundQuery, Proof, RoundDetails, RoundExport,
        Play, RunInput, Upload, Watch, PatchOp, PatchStep, RunMode, RunInfo, EndReason, RunEnd, RunUpdate,
        RunStatus, RunEntry, RunsQuery, Runs, RunQuery, RunExport,
        Profile, NewName, LeaderboardQuery, Place, Leaderboard, Bests,
        RevealedSeed, Fairness, Rotation, Device, Telemetry, Breadcrumb, CrashReport
    }
    .assert_committed("web/src/generated/server.ts");
}
