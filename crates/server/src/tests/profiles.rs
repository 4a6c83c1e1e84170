//! What runs leave behind: profiles, leaderboards, histories, replays and exports.

use serde_json::{Value, json};

use super::games;
use super::harness::*;
use super::tab::{Tab, play_through};
use super::tapper::tapper;
use crate::wire::ProblemCode::*;
use crate::world::DAY;
use crate::{Database, ExportedRun};

on_both_stores! {
    a_profile_keeps_what_finished_runs_earn,
    a_leaderboard_ranks_each_players_best_run,
    old_runs_and_idle_players_are_deleted,
    runs_keep_their_scores_when_the_rules_change,
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

async fn a_profile_keeps_what_finished_runs_earn(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("turns").await;
    let end = play_through(&rig, token, json!({}), "tap tap tap").await;
    assert_eq!(json!([end["rank"], end["isBest"], end["carry"]["coins"]]), json!([1, true, 3]));

    // Neither a run on a chosen seed nor one that is given up earns anything.
    let practice = play_through(&rig, token, json!({ "seed": "5eed" }), "tap tap tap tap").await;
    assert_eq!(
        json!([practice["entry"]["practice"], practice["rank"], practice["carry"]]),
        json!([true, null, null])
    );
    let mut tab = Tab::play(&rig, token, json!({})).await;
    tab.act("tap tap tap tap tap").await;
    let again = Tab::play(&rig, token, json!({ "restart": true })).await;
    assert_eq!(again.latest("view")["coins"], 3);
    rig.get("giveUp", token).await;
    // A tutorial earns, and is not ranked.
    play_through(&rig, token, json!({ "options": { "tutorial": "on" } }), "tap tap tap tap").await;

    let rig = rig.restart().await;
    let profile = rig.get("profile", token).await;
    assert_eq!(
        json!([profile["runs"], profile["carry"]["coins"], profile["best"], profile["openRun"]]),
        json!([2, 7, end["entry"], null])
    );
    let first = rig.ok("runs", token, json!({ "limit": 3 })).await;
    let rest = rig.ok("runs", token, json!({ "limit": 2, "before": first["next"] })).await;
    assert_eq!(column(&first["runs"], "status"), json!(["finished", "abandoned", "abandoned"]));
    assert_eq!(json!([column(&rest["runs"], "score"), rest["next"]]), json!([["4", "3"], null]));
    let lobby = text(&rig.ok("openSession", token, json!({ "game": "boxes" })).await["token"]);
    rig.world.pass(DAY);
    assert_eq!(rig.get("bests", &lobby).await, json!({ "bests": { "turns": end["entry"] } }));

    let stored = Database(rig.engine.store.clone()).stored_runs("turns", 10).await.unwrap();
    let scores: Vec<_> = stored.iter().map(|run| (run.objective, run.is_finished)).collect();
    assert_eq!(scores, [(4, true), (0, false), (5, false), (3, true)]);
    let game = tapper(serde_json::from_str(&stored[0].definition).unwrap());
    assert_eq!(stored[0].transcript.replay(game.as_ref()).unwrap().objective, 4);
}

#[tokio::test]
async fn a_profile_that_does_not_fit_is_kept_until_its_player_resets_it() {
    let rig = Rig::new(Place::sqlite()).await;
    let token = &rig.guest("turns").await;
    play_through(&rig, token, json!({}), "tap").await;
    rig.sql("UPDATE profiles SET data = replace(data, 'coins', 'shells')").await.unwrap();
    assert!(
        Tab::open(&rig, "play", token, json!({})).await.is_err_and(|problem| problem.code == ProfileMisfit)
    );
    assert_eq!(rig.get("profile", token).await["carry"]["shells"], 1);
    assert_eq!(rig.get("resetProfile", token).await["best"]["score"], "1");
    assert_eq!(Tab::play(&rig, token, json!({})).await.latest("view")["earned"], 0);
}

async fn a_leaderboard_ranks_each_players_best_run(place: Place) {
    let rig = Rig::new(place).await;
    let mut tokens = Vec::new();
    for (name, runs) in [("Ann", ["tap", "tap tap"]), ("Bo", ["tap tap tap", "tap"]), ("Cy", ["tap tap", ""])]
    {
        let token = rig.guest("turns").await;
        assert!(text(&rig.get("profile", &token).await["name"]).starts_with("Player "));
        assert_eq!(rig.ok("setName", &token, json!({ "name": format!(" {name} ") })).await["name"], name);
        for taps in runs {
            rig.world.pass(10);
            play_through(&rig, &token, json!({}), taps).await;
        }
        tokens.push(token);
    }
    let outsider = &rig.launch(json!({ "game": "turns" })).await;
    assert_eq!(play_through(&rig, outsider, json!({}), "tap").await["rank"], 1);
    assert_eq!(code(rig.call("setName", &tokens[0], json!({ "name": "<img>" })).await), BadRequest);

    let board = rig.ok("leaderboard", &tokens[2], json!({ "limit": 2 })).await;
    assert_eq!(
        json!(["name", "score", "rank", "isYou"].map(|field| column(&board["places"], field))),
        json!([["Bo", "Ann"], ["3", "2"], [1, 2], [false, false]])
    );
    assert_eq!(
        json!([board["you"]["rank"], board["you"]["name"], board["you"]["isYou"]]),
        json!([3, "Cy", true])
    );

    // Of another player's runs, only the one on the same leaderboard can be seen.
    let runs = column(&rig.get("runs", &tokens[1]).await["runs"], "id");
    let export = async |token, run: &Value| rig.call("exportRun", token, json!({ "runId": run })).await;
    assert_eq!(export(&tokens[0], &runs[1]).await.unwrap()["run"]["score"], "3");
    assert_eq!(code(export(&tokens[0], &runs[0]).await), NotFound);
    assert_eq!(code(export(outsider, &runs[1]).await), NotFound);
}

async fn runs_keep_their_scores_when_the_rules_change(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("turns").await;
    let old = play_through(&rig, token, json!({}), "tap tap").await["entry"].take();
    Tab::play(&rig, token, json!({})).await.act("tap").await;

    let rig = rig.another(json!({}), vec![tapper(json!({ "id": "turns", "bonus": 9 }))]).await;
    let mut tab = Tab::play(&rig, token, json!({})).await;
    assert_eq!(tab.latest("run")["sheet"], json!({ "bonus": 0 }));
    tab.act("tap tap stop").await;
    assert_eq!(tab.end().await["entry"]["score"], "3");
    assert_eq!(rig.get("leaderboard", token).await["places"], json!([]));
    assert_eq!(play_through(&rig, token, json!({}), "tap").await["carry"]["coins"], 6);
    assert_eq!(column(&rig.get("runs", token).await["runs"], "score"), json!(["10", "3", "2"]));
    let mut replay =
        Tab::open(&rig, "watch", token, json!({ "runId": old["id"], "speed": 16 })).await.unwrap();
    assert_eq!(replay.end().await["entry"], old);

    // An open run that no longer replays does not lock its player out.
    Tab::play(&rig, token, json!({})).await.act("tap tap buy").await;
    rig.sql("UPDATE run_parts SET data = replace(data, 'buy', 'tap')").await.unwrap();
    let rig = rig.restart().await;
    rig.sql("UPDATE runs SET state = NULL").await.unwrap();
    assert_eq!(Tab::play(&rig, token, json!({})).await.latest("run")["mode"], "new");
}

async fn old_runs_and_idle_players_are_deleted(place: Place) {
    let rig = Rig::with(place, json!({ "retention": { "runsPerProfile": 2 } })).await;
    let token = &rig.guest("turns").await;
    for taps in ["tap tap tap", "tap tap", "tap", ""] {
        play_through(&rig, token, json!({}), taps).await;
    }
    assert_eq!(column(&rig.get("runs", token).await["runs"], "score"), json!(["0", "1", "3"]));
    let rows = "SELECT (SELECT COUNT(*) FROM runs) + (SELECT COUNT(*) FROM run_parts)
                + (SELECT COUNT(*) FROM places) + (SELECT COUNT(*) FROM profiles)";
    assert_eq!(rig.count(rows).await, 8);
    rig.world.pass(31 * DAY);
    rig.engine.purge().await.unwrap();
    assert_eq!(rig.count("SELECT COUNT(*) FROM place_counts").await, 0);
    assert_eq!(rig.count(rows).await, 0);
}

/// A run of `jar` with events from time and from inputs.
async fn recorded(rig: &Rig) -> (String, Tab, Value) {
    let token = rig.guest("jar").await;
    let mut tab = Tab::play(rig, &token, json!({})).await;
    for actions in ["tap tap", "buy", "stop"] {
        tab.pass(rig, 7).await;
        tab.act(actions).await;
    }
    tab.end().await;
    let export = rig.ok("exportRun", &token, json!({ "runId": tab.id() })).await;
    (token, tab, export)
}

#[tokio::test]
async fn a_run_is_watched_at_its_own_pace_with_the_same_updates_at_any_speed() {
    let rig = Rig::new(Place::sqlite()).await;
    let (token, live, export) = recorded(&rig).await;
    let mut slow = Tab::open(&rig, "watch", &token, json!({ "runId": live.id() })).await.unwrap();
    assert_eq!(slow.latest("run")["length"], 21);
    slow.pass(&rig, 10).await;
    assert_eq!(slow.try_act("tap").await, "no_open_run");
    assert_eq!((int(&slow.latest("tick")), slow.events().len()), (10, 3));
    slow.pass(&rig, 10).await;
    rig.world.pass(100);
    assert_eq!(slow.end().await["reason"], "over");
    assert_eq!((slow.events(), slow.latest("view")), (live.events(), live.latest("view")));

    let mut fast =
        Tab::open(&rig, "watch", &token, json!({ "transcript": export, "speed": 16 })).await.unwrap();
    rig.world.pass(200);
    fast.end().await;
    let middle = |tab: &Tab| tab.updates[1..tab.updates.len() - 1].to_vec();
    assert_eq!(middle(&fast), middle(&slow));

    let mut endless = export["transcript"].clone();
    endless["tick"] = u64::MAX.into();
    assert!(Tab::open(&rig, "watch", &token, json!({ "transcript": endless })).await.is_err());
}

fn check(file: &Value) -> Result<i64, String> {
    let source = oddsmith_gamefile::Source::new("run.json", &file.to_string());
    let run = ExportedRun::parse(&source).map_err(|problems| problems.to_string())?.unwrap();
    let replay = run.game(&games::Loader).and_then(|game| run.replay(game.as_ref(), None));
    replay.map(|replay| replay.objective).map_err(|error| error.to_string())
}

#[tokio::test]
async fn an_exported_run_verifies_and_a_changed_one_does_not() {
    let rig = Rig::new(Place::sqlite()).await;
    let (_, _, export) = recorded(&rig).await;
    assert_eq!(check(&export), Ok(2));
    for (place, value, finding) in [
        ("/run/score", json!("99"), "it scores 2"),
        ("/run/outcome/coins", json!(99), "its outcome"),
        ("/run/status", json!("abandoned"), "its status"),
        ("/run/seed", json!("1"), "another seed"),
        ("/transcript/opening/seed", json!("1"), "fingerprint"),
        ("/transcript/inputs/0/tick", json!(6), "fingerprint"),
        ("/transcript/inputs/0/action", json!("buy"), "the rules refuse"),
        ("/transcript/tick", json!(u64::MAX), "past the longest run"),
        ("/definition", json!("{}"), "its game file"),
        ("/format", json!(2), "newer release"),
    ] {
        let mut changed = export.clone();
        *changed.pointer_mut(place).unwrap() = value;
        let fault = check(&changed).unwrap_err();
        assert!(fault.contains(finding), "{place}: {fault}");
    }
}
