//! Sessions and rounds, as a player meets them.

use serde_json::{Value, json};

use super::harness::*;
use crate::wire::ProblemCode::*;
use crate::world::HOUR;

on_both_stores! {
    a_player_keeps_one_identity_across_games_and_visits,
    the_balance_follows_every_round,
    no_reply_holds_an_outcome_that_is_yet_to_be_chosen,
    bad_requests_are_refused_and_cost_nothing,
    a_player_reaches_only_their_own_rounds,
    history_is_paged_and_a_reload_resumes_where_it_was_shown,
    a_meter_belongs_to_the_stake_that_filled_it,
    only_play_money_may_name_a_seed,
    play_money_runs_out_is_refilled_and_can_be_switched_off,
    tokens_are_stored_hashed_and_limited_in_number,
    a_round_against_a_clock_catches_up_before_each_choice,
    a_round_is_finished_in_its_own_currency,
}

async fn a_player_keeps_one_identity_across_games_and_visits(place: Place) {
    let rig = Rig::new(place).await;
    let first = rig.ok("openSession", "", json!({ "game": "boxes" })).await;
    assert_eq!(
        (&first["currency"], int(&first["balance"]), int(&first["stakes"][0])),
        (&json!("FUN"), 10_000 * UNIT, UNIT / 10)
    );
    let token = &text(&first["token"]);
    let balance = rig.play(token, stake()).await["balance"].take();

    let other_game = rig.ok("openSession", token, json!({ "game": "crates" })).await;
    assert_eq!(
        (&other_game["player"], &other_game["balance"], int(&other_game["activity"]["rounds"])),
        (&first["player"], &balance, 1)
    );
    rig.world.pass(3 * HOUR);
    assert_eq!(code(rig.call("spin", token, stake()).await), SessionExpired);
    let next_visit = rig.ok("openSession", token, json!({ "game": "boxes" })).await;
    assert_eq!(
        (&next_visit["player"], &next_visit["balance"], int(&next_visit["activity"]["rounds"])),
        (&first["player"], &balance, 0)
    );
    assert_ne!(rig.ok("openSession", "", json!({ "game": "boxes" })).await["player"], first["player"]);

    let token = &text(&next_visit["token"]);
    rig.get("closeSession", token).await;
    assert_eq!(code(rig.call("session", token, json!({})).await), Unauthorized);
}

async fn the_balance_follows_every_round(place: Place) {
    let rig = Rig::new(place).await;
    for token in &[rig.guest("boxes").await, rig.launch(json!({})).await] {
        let opening = int(&rig.get("session", token).await["balance"]);
        let mut balance = opening;
        for (mode, price) in [(None, UNIT), (Some("ante"), UNIT * 3 / 2), (Some("buy"), 10 * UNIT)].repeat(5)
        {
            let round = rig.play(token, json!({ "stake": UNIT, "mode": mode })).await;
            let whole = rig.get("session", token).await["lastRound"].take();
            let credits: i64 =
                whole["events"].as_array().unwrap().iter().map(|event| int(&event["credits"])).sum();
            balance += credits * UNIT / 10 - price;
            assert_eq!(
                (int(&round["payout"]), int(&round["price"]), int(&round["balance"])),
                (credits * UNIT / 10, price, balance)
            );
            assert_eq!(int(&round["activity"]["netPosition"]), balance - opening);
        }
    }
    rig.assert_square(30).await;
}

async fn no_reply_holds_an_outcome_that_is_yet_to_be_chosen(place: Place) {
    let secret = 7_654_321;
    let game = super::games::boxes(json!({ "id": "boxes", "prize": secret }));
    let rig = Rig::new(place).await.another(json!({}), vec![game]).await;
    let token = &rig.launch(json!({})).await;
    let round = rig.ok("spin", token, buy()).await;
    let id = json!({ "roundId": round["roundId"] });
    let details = rig.ok("round", token, id.clone()).await;
    assert_eq!(
        (&details["seed"], &details["proof"]["serverSeed"], int(&round["payout"])),
        (&Value::Null, &Value::Null, 0)
    );
    assert_eq!(code(rig.call("exportRound", token, id.clone()).await), RoundOpen);
    assert_eq!(code(rig.call("operatorExport", "acme", id.clone()).await), RoundOpen);
    assert_eq!(code(rig.call("rotateSeed", token, json!({})).await), RoundOpen);
    let seen = json!([
        round,
        details,
        rig.get("session", token).await,
        rig.get("history", token).await,
        rig.get("fairness", token).await,
        rig.ok("operatorRound", "acme", id.clone()).await,
        rig.network.sent(crate::wallet::Call::Bet),
    ]);
    let last = rig.finish(token, round).await;
    assert_eq!(int(&last["events"][0]["credits"]) % secret, 0);
    let seed = text(&rig.ok("round", token, id).await["seed"]);
    for hidden in [seed, secret.to_string(), (2 * secret).to_string(), (3 * secret).to_string()] {
        assert!(!seen.to_string().contains(&hidden), "{hidden} was told too early");
    }
}

async fn bad_requests_are_refused_and_cost_nothing(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    for (call, params, expected) in [
        ("spin", json!({}), InvalidStake),
        ("spin", json!({ "stake": UNIT + 1 }), InvalidStake),
        ("spin", json!({ "stake": -UNIT }), InvalidStake),
        ("spin", json!({ "stake": i64::MAX }), InvalidStake),
        ("spin", json!({ "stake": u64::MAX }), BadRequest),
        ("spin", json!({ "stake": 0.5 }), BadRequest),
        ("spin", json!([UNIT]), BadRequest),
        ("spin", json!({ "stake": UNIT, "freeRound": "typo" }), BadRequest),
        ("spin", json!({ "stake": UNIT, "mode": "free" }), InvalidMode),
        ("spin", json!({ "stake": UNIT, "freeRounds": "none" }), NoFreeRounds),
        ("spin", json!({ "stake": UNIT, "freeRounds": "\0" }), BadRequest),
        ("spin", json!({ "stake": UNIT, "seed": "xyz" }), BadRequest),
        ("act", json!({ "choice": 0 }), NoOpenRound),
        ("round", json!({ "roundId": "' OR 1=1 --\0" }), NotFound),
        ("history", json!({ "limit": 101 }), BadRequest),
        ("rotateSeed", json!({ "clientSeed": "" }), BadRequest),
        ("openSession", json!({ "game": "\0" }), UnknownGame),
        ("openSession", json!({ "game": "boxes", "jurisdiction": "ZZ" }), BadRequest),
        ("openSession", json!({ "game": "boxes", "limits": { "timeLimitMs": i64::MAX } }), BadRequest),
    ] {
        assert_eq!(code(rig.call(call, token, params.clone()).await), expected, "{call} {params}");
    }
    assert_eq!(code(rig.keyed("spin", token, &"k".repeat(256), stake()).await), BadRequest);
    assert_eq!(code(rig.call("spin", "stranger", stake()).await), Unauthorized);
    assert_eq!(int(&rig.get("fairness", token).await["nonce"]), 0);

    let round = rig.ok("spin", token, buy()).await;
    for choice in [json!(3), json!("0"), Value::Null] {
        assert_eq!(code(rig.call("act", token, json!({ "choice": choice })).await), IllegalChoice);
    }
    assert_eq!(code(rig.call("act", token, json!({ "choice": 0, "roundId": "earlier" })).await), NoOpenRound);
    assert_eq!(rig.get("session", token).await["openRound"]["choices"], round["choices"]);
    rig.assert_square(1).await;
}

async fn a_player_reaches_only_their_own_rounds(place: Place) {
    let rig = Rig::new(place).await;
    let (ann, bob) = (&rig.launch(json!({})).await, &rig.launch(json!({ "player": "bob" })).await);
    let round = rig.keyed("spin", ann, "key", buy()).await.unwrap();
    let id = json!({ "roundId": round["roundId"], "choice": 0 });
    assert_eq!(code(rig.call("act", bob, id.clone()).await), NoOpenRound);
    rig.finish(ann, round.clone()).await;
    for (call, who) in [
        ("round", bob.as_str()),
        ("exportRound", bob),
        ("operatorRound", "home"),
        ("operatorExport", "home"),
        ("retry", "home"),
    ] {
        assert_eq!(code(rig.call(call, who, id.clone()).await), NotFound, "{call}");
    }
    assert_eq!(rig.get("history", bob).await["rounds"], json!([]));
    assert_ne!(rig.keyed("spin", bob, "key", buy()).await.unwrap()["roundId"], round["roundId"]);
}

async fn history_is_paged_and_a_reload_resumes_where_it_was_shown(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    let mut played = Vec::new();
    for _ in 0..5 {
        played.insert(0, rig.play(token, buy()).await["roundId"].take());
    }
    let (mut listed, mut query) = (Vec::new(), json!({ "limit": 2 }));
    for _ in 0..3 {
        let page = rig.ok("history", token, query.clone()).await;
        listed.extend(page["rounds"].as_array().unwrap().iter().map(|round| round["roundId"].clone()));
        query["before"] = page["next"].clone();
    }
    assert_eq!((&listed, &query["before"]), (&played, &Value::Null));

    for (round, shown, expected) in [(0, 2, 2), (0, 1, 2), (1, 3, 2), (0, 99, 3)] {
        rig.ok("shown", token, json!({ "roundId": played[round], "shown": shown })).await;
        assert_eq!(rig.get("session", token).await["lastRound"]["shown"], expected);
    }
    rig.play(token, stake()).await;
    assert_eq!(rig.get("session", token).await["lastRound"]["shown"], 0);
}

async fn a_meter_belongs_to_the_stake_that_filled_it(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    for stake in [UNIT, UNIT, 2 * UNIT, UNIT] {
        rig.play(token, json!({ "stake": stake })).await;
    }
    assert_eq!(
        rig.restart().await.get("session", token).await["carry"],
        json!({ "1000000": 3, "2000000": 1 })
    );
}

async fn only_play_money_may_name_a_seed(place: Place) {
    let rig = Rig::new(place).await;
    let seeded = json!({ "stake": UNIT, "seed": "5eed" });
    let (one, other) = (&rig.guest("boxes").await, &rig.guest("boxes").await);
    let round = rig.play(one, seeded.clone()).await;
    assert_eq!(rig.play(other, seeded.clone()).await["events"], round["events"]);
    let details = rig.ok("round", one, json!({ "roundId": round["roundId"] })).await;
    assert_eq!((text(&details["seed"]), &details["proof"]), (format!("{:0>64}", "5eed"), &Value::Null));
    for operator in ["acme", "home"] {
        let token = &text(&rig.try_launch(operator, json!({ "currency": "FUN" })).await.unwrap()["token"]);
        assert_eq!(code(rig.call("spin", token, seeded.clone()).await), Forbidden);
        assert_eq!(code(rig.call("refill", token, json!({})).await), Forbidden);
    }
}

async fn play_money_runs_out_is_refilled_and_can_be_switched_off(place: Place) {
    let rig = Rig::with(place, json!({ "playMoney": { "startingBalance": 10 } })).await;
    let token = &rig.guest("boxes").await;
    assert_eq!(code(rig.call("spin", token, json!({ "stake": 20 * UNIT })).await), InsufficientFunds);
    assert_eq!(rig.ok("spin", token, buy()).await["balance"], 0);
    for _ in 0..2 {
        assert_eq!(rig.get("refill", token).await["balance"], 10 * UNIT);
    }
    rig.assert_square(1).await;

    let off = rig.another(json!({ "playMoney": { "enabled": false } }), super::games::standard()).await;
    assert_eq!(code(off.call("openSession", "", json!({ "game": "boxes" })).await), PlayMoneyDisabled);
    assert_eq!(code(off.call("session", token, json!({})).await), PlayMoneyDisabled);
    assert_eq!(off.play(&off.launch(json!({})).await, stake()).await["status"], "settled");
}

async fn tokens_are_stored_hashed_and_limited_in_number(place: Place) {
    let rig = Rig::with(place, json!({ "limits": { "sessionsPerPlayer": 2 } })).await;
    let mut tokens = Vec::new();
    for _ in 0..4 {
        tokens.push(rig.launch(json!({})).await);
    }
    assert_eq!(code(rig.call("session", &tokens[1], json!({})).await), Unauthorized);
    assert_eq!(rig.count("SELECT COUNT(*) FROM sessions").await, 2);
    assert_eq!(code(rig.call("session", &crate::world::hash_of(&tokens[2]), json!({})).await), Unauthorized);
    rig.ok("spin", &tokens[2], buy()).await;

    let backup = rig.place.folder.path().join("backup");
    if !rig.place.is_postgres() {
        crate::Database::backup(&rig.place.location, &backup).unwrap();
        let stored = String::from_utf8_lossy(&std::fs::read(backup).unwrap()).into_owned();
        assert!(!stored.contains(&tokens[2]) && stored.contains(&crate::world::hash_of(&tokens[2])));
    }
    // The open round outlives the tokens of its session.
    for _ in 0..3 {
        rig.launch(json!({})).await;
    }
    rig.later(25 * HOUR).await;
    assert_eq!(rig.count("SELECT COUNT(*) FROM rounds WHERE status = 'settled'").await, 1);
}

async fn a_round_against_a_clock_catches_up_before_each_choice(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("taps").await;
    assert_eq!(rig.ok("spin", token, stake()).await["choices"], json!(["tap"]));
    rig.world.pass(350);
    assert_eq!(rig.ok("act", token, json!({ "choice": "tap" })).await["events"], json!([3]));
    rig.world.pass(700);
    assert_eq!(rig.ok("act", token, json!({ "choice": null })).await["nextState"], "IDLE");
    rig.assert_square(1).await;
}

async fn a_round_is_finished_in_its_own_currency(place: Place) {
    let rig = Rig::new(place).await;
    let round = rig.ok("spin", &rig.launch(json!({})).await, buy()).await;
    let yen = &rig.launch(json!({ "currency": "JPY" })).await;
    let session = rig.get("session", yen).await;
    assert_eq!(
        (int(&session["decimals"]), int(&session["stakes"][0]), &session["openRound"]),
        (0, 10 * UNIT, &Value::Null)
    );
    assert_eq!(code(rig.call("act", yen, json!({ "choice": 0 })).await), RoundOpen);

    rig.finish(&rig.launch(json!({ "walletToken": "newer" })).await, round).await;
    let sent = |call| serde_json::from_str::<Value>(&rig.network.sent(call)[0]).unwrap();
    let (bet, win) = (sent(crate::wallet::Call::Bet), sent(crate::wallet::Call::Win));
    assert_eq!(
        (&win["token"], &win["reference_transaction_uuid"]),
        (&json!("ticket"), &bet["transaction_uuid"])
    );
    assert_eq!(
        (&bet["amount"], &bet["round_closed"], &win["round_closed"]),
        (&json!(1_000_000), &json!(false), &json!(true))
    );
    rig.assert_square(1).await;
}
