//! Live runs: the clock, inputs, pauses, rivals and segments.

use serde_json::{Value, json};

use super::games;
use super::harness::*;
use super::tab::{Tab, play_through};
use super::tapper::{LAG_TICKS, TICK_MS, tapper};
use crate::wire::ProblemCode::*;

on_both_stores! {
    leaving_pauses_a_run_and_a_restart_resumes_it,
    a_second_tab_takes_the_run_with_nothing_lost,
    a_second_server_shuts_the_first_out,
    an_endless_game_is_a_chain_of_segments,
    the_end_of_a_session_stops_its_run_and_loses_no_input,
}

fn changed(mut input: Value, field: &str, value: impl Into<Value>) -> Value {
    input[field] = value.into();
    input
}

async fn sit_down(place: Place, game: &str) -> (Rig, String, Tab) {
    let rig = Rig::new(place).await;
    let token = rig.guest(game).await;
    let tab = Tab::play(&rig, &token, json!({})).await;
    (rig, token, tab)
}

#[tokio::test]
async fn an_input_counts_within_the_lag_window_and_time_never_rewinds() {
    let (rig, _, mut tab) = sit_down(Place::sqlite(), "jar").await;
    assert_eq!(tab.latest("run")["lagTicks"], LAG_TICKS);
    tab.pass(&rig, 8).await;
    for (tick, expected) in [(4, "late_input"), (5, "ok"), (10, "early_input"), (9, "ok"), (8, "ok")] {
        let input = changed(tab.input("tap"), "tick", tick);
        assert_eq!(tab.send(input).await, expected, "tick {tick}");
    }
    assert_eq!(json!(tab.events()), json!([["tap", 8], ["tap", 9], ["tap", 9]]));
}

#[tokio::test]
async fn an_early_input_gains_no_time_in_an_endless_game() {
    let (_rig, _, mut tab) = sit_down(Place::sqlite(), "mine").await;
    let (early, sent_at) = (changed(tab.input("tap"), "tick", 1), std::time::Instant::now());
    assert_eq!(tab.send(early).await, "ok");
    assert!(sent_at.elapsed().as_millis() >= TICK_MS as u128);
}

#[tokio::test]
async fn a_late_forged_or_repeated_input_changes_nothing() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "jar").await;
    let other = Tab::play(&rig, &rig.guest("jar").await, json!({})).await;
    tab.pass(&rig, 8).await;
    let (skipped, first) = (tab.input("tap"), tab.input("tap"));
    assert_eq!(tab.send(first.clone()).await, "ok");
    let next = tab.input("tap");
    for (input, expected) in [
        (first, "repeated_input"),
        (skipped, "repeated_input"),
        (changed(next.clone(), "tick", 0), "late_input"),
        (changed(next.clone(), "tick", u64::MAX), "early_input"),
        (changed(next.clone(), "run", other.id()), "no_open_run"),
        (changed(next.clone(), "action", "buy"), "illegal_choice"),
        (changed(next.clone(), "action", json!({ "coins": 99 })), "illegal_choice"),
    ] {
        assert_eq!(tab.send(input).await, expected);
    }
    // Not even its number was used up.
    assert_eq!(tab.send(changed(next, "action", "stop")).await, "ok");
    assert_eq!(tab.end().await["entry"]["score"], "1");
    let export = rig.ok("exportRun", &token, json!({ "runId": tab.id() })).await;
    let inputs = json!([{ "tick": 8, "action": "tap" }, { "tick": 8, "action": "stop" }]);
    assert_eq!(export["transcript"]["inputs"], inputs);
    assert_eq!(tab.try_act("tap").await, "no_open_run");
}

#[tokio::test]
async fn nothing_hidden_is_told_while_a_run_is_open() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "jar").await;
    tab.act("tap").await;
    tab.pass(&rig, 9).await;
    let query = json!({ "runId": tab.id() });
    assert_eq!(code(rig.call("exportRun", &token, query.clone()).await), RunOpen);
    assert!(Tab::open(&rig, "watch", &token, query).await.is_err_and(|problem| problem.code == RunOpen));
    let told =
        json!([tab.updates, rig.get("profile", &token).await, rig.get("runs", &token).await]).to_string();
    assert!(tab.updates[1..].iter().all(|update| update.get("view").is_none()), "frames stand in for views");

    tab.pass(&rig, 2).await;
    tab.act("stop").await;
    let (seed, hidden) = (text(&tab.end().await["entry"]["seed"]), tab.events()[1][1].to_string());
    assert!(hidden.len() > 10 && !told.contains(&hidden) && !told.contains(&seed));
    let commitment = seed.parse::<oddsmith_core::Seed>().unwrap().commitment();
    assert_eq!(tab.updates[0]["run"]["commitment"], commitment.to_string());
}

async fn leaving_pauses_a_run_and_a_restart_resumes_it(place: Place) {
    let (rig, token, mut tab) = sit_down(place, "jar").await;
    tab.act("tap").await;
    tab.pass(&rig, 10).await;
    let repeated = tab.input("tap");
    assert_eq!(tab.send(repeated.clone()).await, "ok");
    tab.leave().await;
    rig.world.pass(3_600_000);

    let rig = rig.restart().await;
    let mut again = Tab::play(&rig, &token, json!({ "resume": tab.id() })).await;
    let first = &again.updates[0];
    assert_eq!(
        json!([
            first["run"]["id"],
            first["run"]["mode"],
            first["tick"],
            first["seq"],
            first["view"]["coins"]
        ]),
        json!([tab.id(), "resumed", 10, 2, 2])
    );
    assert_eq!(again.send(repeated).await, "repeated_input");
    again.act("tap").await;

    // A server that stops saves first.
    again.stopping.send_replace(true);
    again.stopping.closed().await;
    assert_eq!(play_through(&rig, &token, json!({}), "").await["entry"]["score"], "3");
}

#[tokio::test]
async fn a_stall_of_the_server_is_a_pause_unless_the_run_is_against_the_clock() {
    for (game, expected) in [("jar", 10), ("sprint", 30)] {
        let (rig, _, mut tab) = sit_down(Place::sqlite(), game).await;
        rig.world.pass(30 * TICK_MS);
        assert_eq!(tab.until(|update| update["tick"] != 0).await["tick"], expected);
        let counted = "oddsmith_run_missed_ticks_total{game=\"jar\"} 20\n";
        assert_eq!(rig.engine.context.metrics.render().contains(counted), game == "jar");
    }
}

#[tokio::test]
async fn a_run_against_the_clock_goes_on_without_its_player() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "sprint").await;
    tab.act("tap").await;
    tab.leave().await;
    rig.world.pass(20 * TICK_MS);
    let mut tab = Tab::play(&rig, &token, json!({ "resume": tab.id() })).await;
    assert_eq!(tab.latest("tick"), 20);
    tab.leave().await;
    rig.world.pass(40 * TICK_MS);
    eventually(async || rig.get("profile", &token).await["best"]["score"] == "1").await;
    let late = Tab::open(&rig, "play", &token, json!({ "resume": tab.id() })).await;
    assert!(late.is_err_and(|problem| problem.code == NoOpenRun));

    // Giving up is no way out of a bad run.
    Tab::play(&rig, &token, json!({})).await.act("tap").await;
    let profile = rig.get("giveUp", &token).await;
    assert_eq!((int(&profile["runs"]), int(&profile["carry"]["coins"])), (2, 2));
}

async fn a_second_tab_takes_the_run_with_nothing_lost(place: Place) {
    let (rig, token, mut first) = sit_down(place, "jar").await;
    first.act("tap tap").await;
    assert!(Tab::open(&rig, "play", &token, json!({ "options": { "tutorial": "off" } })).await.is_err());
    first.act("tap").await;
    let mut second = Tab::play(&rig, &token, json!({})).await;
    assert_eq!((second.id(), int(&second.latest("view")["coins"])), (first.id(), 3));
    assert_eq!(first.end().await, json!({ "reason": "replaced" }));
    assert_eq!(first.try_act("tap").await, "no_open_run");
    second.act("stop").await;
    assert_eq!(second.end().await["entry"]["score"], "3");
}

async fn a_second_server_shuts_the_first_out(place: Place) {
    let (rig, token, mut first) = sit_down(place, "mine").await;
    let other = rig.another(json!({}), games::standard()).await;
    first.act("tap tap tap tap buy tap").await;
    assert_eq!(other.get("profile", &token).await["carry"]["bought"], 1);

    // To the second server this is a crash: the purchase is there, and the unsaved tap is not.
    let mut second = Tab::play(&other, &token, json!({})).await;
    assert_eq!(second.latest("view"), json!({ "coins": 2, "earned": 4, "bought": 1 }));
    assert_eq!(first.try_act("buy").await, "no_open_run");
    assert_eq!(first.end().await["reason"], "replaced");
    assert_eq!(first.latest("view")["bought"], 1, "a purchase that was not stored is never shown");
    second.leave().await;
    assert_eq!(rig.get("profile", &token).await["carry"], second.latest("view"));

    // A turn-based run stores every input.
    let token = rig.guest("turns").await;
    let mut first = Tab::play(&rig, &token, json!({})).await;
    first.act("tap").await;
    let second = Tab::play(&other, &token, json!({})).await;
    assert_eq!(first.try_act("tap").await, "no_open_run");
    assert_eq!((int(&second.latest("view")["coins"]), second.latest("choices")), (1, json!(["tap"])));
}

#[tokio::test]
async fn a_crash_loses_less_than_two_seconds() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "jar").await;
    for _ in 0..25 {
        tab.pass(&rig, 2).await;
        tab.act("tap").await;
        let stored = int(&rig.get("profile", &token).await["openRun"]["ticks"]);
        assert!((int(&tab.latest("tick")) - stored) * TICK_MS < 2000, "only tick {stored} is stored");
    }
    let after = Tab::play(&rig.another(json!({}), games::standard()).await, &token, json!({})).await;
    assert!(int(&after.latest("tick")) > 30 && int(&after.latest("view")["coins"]) >= 15);
}

async fn an_endless_game_is_a_chain_of_segments(place: Place) {
    let rig = Rig::new(place).await;
    let token = rig.guest("mine").await;
    let mut tab =
        Tab::play(&rig, &token, json!({ "speed": 100, "carry": { "coins": 5, "earned": 5, "bought": 0 } }))
            .await;
    tab.act("tap").await;
    for second in 1..3 {
        rig.world.pass(1000);
        tab.until(|update| update["tick"] == second * 1000).await;
    }
    let in_flight = changed(tab.input("buy"), "tick", 2990);
    rig.world.pass(1000);
    let next = tab.until(|update| update["run"]["mode"] == "continued").await;
    assert_eq!((int(&next["tick"]), int(&next["view"]["coins"])), (0, 6));
    assert_eq!(tab.send(in_flight.clone()).await, "ok");
    assert_eq!(tab.send(in_flight).await, "repeated_input");
    tab.leave().await;

    rig.world.pass(3_600_000);
    let back = Tab::play(&rig, &token, json!({})).await;
    assert_eq!((int(&back.latest("tick")), back.latest("view")), (0, tab.latest("view")));
    let runs = rig.get("runs", &token).await["runs"].take();
    let lines: Vec<Value> =
        runs.as_array().unwrap().iter().map(|run| json!([run["status"], run["ticks"]])).collect();
    assert_eq!(json!(lines), json!([["open", 0], ["finished", 0], ["finished", 3000]]));
    assert_ne!(runs[1]["seed"], runs[2]["seed"]);
}

#[tokio::test]
async fn a_run_ends_cleanly_when_its_rules_or_its_store_fail() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "turns").await;
    tab.act("tap").await;
    // The panic takes the input's reply with it.
    let jam = tab.input("jam");
    tab.queue(jam).unwrap();
    assert_eq!(tab.end().await["error"]["code"], "internal");

    let mut tab = Tab::play(&rig, &token, json!({})).await;
    rig.sql("ALTER TABLE run_parts RENAME TO lost").await.unwrap();
    assert_eq!(tab.try_act("tap").await, "unavailable");
    assert_eq!((text(&tab.end().await["reason"]), tab.events().len()), ("failed".into(), 0));
    rig.sql("ALTER TABLE lost RENAME TO run_parts").await.unwrap();

    assert_eq!(Tab::play(&rig, &token, json!({})).await.latest("view")["coins"], 1);
}

async fn the_end_of_a_session_stops_its_run_and_loses_no_input(place: Place) {
    let rig = Rig::new(place).await;
    for (game, is_by_operator) in [("jar", false), ("mine", true), ("turns", false), ("sprint", true)] {
        let token = rig.launch(json!({ "game": game })).await;
        let mut tab = Tab::play(&rig, &token, json!({})).await;
        tab.act("tap tap").await;
        match is_by_operator {
            true => rig.ok("endSessions", "acme", json!({ "player": "ann" })).await,
            false => rig.get("closeSession", &token).await,
        };
        // The run hears of it at its next save.
        tab.act("tap").await;
        rig.world.pass(10 * TICK_MS);
        assert_eq!(tab.end().await["error"]["status"], 401, "{game}");
        let again = Tab::play(&rig, &rig.launch(json!({ "game": game })).await, json!({})).await;
        assert_eq!(again.latest("view")["coins"], 3, "{game}");
    }
}

#[tokio::test]
async fn a_run_whose_rules_do_not_load_is_kept_until_its_player_gives_it_up() {
    let (rig, token, mut tab) = sit_down(Place::sqlite(), "turns").await;
    tab.act("tap").await;
    tab.leave().await;
    let newer = rig.another(json!({}), vec![tapper(json!({ "id": "turns", "bonus": 9 }))]).await;
    rig.sql("DELETE FROM games").await.unwrap();
    assert!(
        Tab::open(&newer, "play", &token, json!({})).await.is_err_and(|problem| problem.code == Unavailable)
    );

    let mut resumed = Tab::play(&rig, &token, json!({})).await;
    assert_eq!((resumed.id(), int(&resumed.latest("view")["coins"])), (tab.id(), 1));
    resumed.leave().await;
    assert_eq!(Tab::play(&newer, &token, json!({ "restart": true })).await.latest("run")["mode"], "new");
    assert_eq!(newer.get("runs", &token).await["runs"][1]["status"], "abandoned");
}

#[tokio::test]
async fn a_bad_start_is_refused_with_its_cause() {
    let rig = Rig::new(Place::sqlite()).await;
    let (guest, slot) = (rig.guest("jar").await, rig.guest("boxes").await);
    let launched = rig.launch(json!({ "game": "jar" })).await;
    for (token, play, expected) in [
        (&slot, json!({}), WrongKindOfGame),
        (&guest, json!({ "seed": "xyz" }), BadRequest),
        (&guest, json!({ "speed": 0 }), BadRequest),
        (&guest, json!({ "options": { "hero": "plus" } }), BadRequest),
        (&guest, json!({ "carry": "all of it" }), BadRequest),
        (&guest, json!({ "resume": "a run" }), NoOpenRun),
        (&launched, json!({ "speed": 2 }), Forbidden),
        (&launched, json!({ "carry": {} }), Forbidden),
    ] {
        let refusal = Tab::open(&rig, "play", token, play.clone()).await.err().map(|problem| problem.code);
        assert_eq!(refusal, Some(expected), "{play}");
    }
    assert_eq!(code(rig.call("spin", &guest, json!({})).await), WrongKindOfGame);
    assert_eq!(rig.count("SELECT COUNT(*) FROM runs").await, 0);
}
