//! What an operator can do.

use serde_json::{Value, json};

use super::harness::*;
use crate::wallet::Call;
use crate::wire::ProblemCode::*;
use crate::world::{DAY, hash_of};

on_both_stores! {
    a_launch_is_checked_and_finds_the_same_player_again,
    the_ledger_takes_each_transfer_once,
    free_rounds_are_granted_once_cost_nothing_and_run_out,
    turnover_and_rtp_are_reported_by_day_game_and_currency,
    remote_config_reaches_every_server_and_is_recorded_on_each_round,
    toggles_are_stable_for_a_player_and_follow_their_weights,
}

async fn a_launch_is_checked_and_finds_the_same_player_again(place: Place) {
    let operator = |id: &str, games: Value| json!({ "id": id, "apiKeyHashes": [hash_of(id)], "games": games, "jurisdiction": "SE" });
    let rig = Rig::with(
        place,
        json!({ "operators": [operator("acme", json!(["boxes"])), operator("home", Value::Null)] }),
    )
    .await;
    let first =
        rig.try_launch("acme", json!({ "language": "de", "lobbyUrl": "https://example.com" })).await.unwrap();
    let token = &text(&first["token"]);
    assert_eq!(first["url"], format!("/play/boxes#token={token}"));
    let session = rig.get("session", token).await;
    assert_eq!(
        (&session["language"], &session["jurisdiction"], int(&session["balance"])),
        (&json!("de"), &json!("SE"), FUNDS)
    );
    assert_eq!(rig.try_launch("acme", json!({})).await.unwrap()["player"], first["player"]);
    assert_ne!(rig.try_launch("home", json!({})).await.unwrap()["player"], first["player"]);

    assert_eq!(rig.get("operatorGames", "acme").await["games"].as_array().unwrap().len(), 1);
    assert_eq!(code(rig.try_launch("acme", json!({ "game": "crates" })).await), UnknownGame);
    assert_eq!(code(rig.call("openSession", token, json!({ "game": "crates" })).await), UnknownGame);
    for bad in [
        json!({ "walletToken": null }),
        json!({ "currency": "eur" }),
        json!({ "player": "a\0b" }),
        json!({ "lobbyUrl": "javascript:alert(1)" }),
        json!({ "language": "<b>" }),
        json!({ "limits": { "losLimit": 5 } }),
        json!({ "jurisdicton": "GB" }),
    ] {
        assert_eq!(code(rig.try_launch("acme", bad.clone()).await), BadRequest, "{bad}");
    }
    assert_eq!(rig.engine.operator_of("home").unwrap().id, "home");
    assert!(rig.engine.operator_of(&hash_of("home")).is_err());
}

async fn the_ledger_takes_each_transfer_once(place: Place) {
    let rig = Rig::new(place).await;
    let transfer =
        |id: &str, amount: i64| json!({ "id": id, "player": "ann", "currency": "EUR", "amount": amount });
    for _ in 0..2 {
        assert_eq!(rig.ok("transfer", "home", transfer("in", 50 * UNIT)).await["balance"], 50 * UNIT);
    }
    assert_eq!(code(rig.call("transfer", "home", transfer("in", -50 * UNIT)).await), IdempotencyKeyReused);
    assert_eq!(code(rig.call("transfer", "home", transfer("out", -51 * UNIT)).await), InsufficientFunds);
    assert_eq!(code(rig.call("transfer", "home", transfer("huge", (1 << 53) - 1)).await), BadRequest);
    assert_eq!(code(rig.call("transfer", "acme", transfer("in", UNIT)).await), Forbidden);

    let token = &text(&rig.try_launch("home", json!({})).await.unwrap()["token"]);
    let balance = int(&rig.play(token, buy()).await["balance"]);
    for _ in 0..2 {
        assert_eq!(rig.ok("transfer", "home", transfer("out", -balance)).await["balance"], 0);
    }
    assert_eq!(code(rig.call("spin", token, stake()).await), InsufficientFunds);
    let rounds = rig.ok("playerRounds", "home", json!({ "player": "ann", "game": "boxes" })).await;
    assert_eq!(int(&rounds["rounds"][0]["payout"]), balance - 40 * UNIT);
    rig.assert_square(1).await;
}

fn gift(id: &str, rounds: u32) -> Value {
    json!({ "id": id, "player": "ann", "game": "boxes", "currency": "EUR", "stake": UNIT, "rounds": rounds })
}

async fn free_rounds_are_granted_once_cost_nothing_and_run_out(place: Place) {
    let rig = Rig::new(place).await;
    rig.ok("grant", "acme", gift("gift", 5)).await;
    let token = &rig.launch(json!({})).await;
    let free = |id: &str, stake: i64| json!({ "stake": stake, "freeRounds": id });
    assert_eq!(code(rig.call("spin", token, free("gift", 2 * UNIT)).await), NoFreeRounds);
    assert_eq!(
        code(rig.call("spin", token, json!({ "stake": UNIT, "freeRounds": "gift", "mode": "buy" })).await),
        InvalidMode
    );
    rig.network.strike(Call::Bet, Fault::LoseReply);
    assert_eq!(code(rig.call("spin", token, free("gift", UNIT)).await), RoundCancelled);

    let mut won = 0;
    for left in (1..=5).rev() {
        assert_eq!(rig.get("session", token).await["freeRounds"][0]["remaining"], left);
        won += int(&rig.play(token, free("gift", UNIT)).await["payout"]);
    }
    assert!(won > 0 && rig.wallet_balance() == FUNDS + won);
    assert!(rig.network.sent(Call::Bet).iter().all(|bet| bet.contains(r#""amount":0,"is_free":true"#)));
    assert_eq!(rig.ok("grant", "acme", gift("gift", 5)).await["remaining"], 0);
    assert_eq!(code(rig.call("grant", "acme", gift("gift", 6)).await), IdempotencyKeyReused);
    assert_eq!(code(rig.call("spin", token, free("gift", UNIT)).await), NoFreeRounds);

    rig.ok("grant", "acme", gift("revoked", 1)).await;
    rig.ok("grant", "acme", gift("lapsed", 1)).await;
    assert_eq!(code(rig.call("revoke", "home", json!({ "id": "revoked", "player": "ann" })).await), NotFound);
    rig.ok("revoke", "acme", json!({ "id": "revoked", "player": "ann" })).await;
    assert_eq!(code(rig.call("spin", token, free("revoked", UNIT)).await), NoFreeRounds);
    rig.world.pass(30 * DAY);
    assert_eq!(
        code(rig.call("spin", &rig.launch(json!({})).await, free("lapsed", UNIT)).await),
        NoFreeRounds
    );
    rig.assert_square(6).await;
}

async fn turnover_and_rtp_are_reported_by_day_game_and_currency(place: Place) {
    let rig = Rig::new(place).await;
    let mut expected = Vec::new();
    for (wait, day, game, currency) in [
        (0, "2027-01-15", "boxes", "GBP"),
        (DAY * 2 / 3 - 1, "2027-01-15", "crates", "GBP"),
        (1, "2027-01-16", "boxes", "EUR"),
    ] {
        rig.world.pass(wait);
        let token = &rig.launch(json!({ "game": game, "currency": currency })).await;
        let payout =
            int(&rig.play(token, buy()).await["payout"]) + int(&rig.play(token, stake()).await["payout"]);
        expected.push(json!({
            "day": day, "game": game, "currency": currency, "rounds": 2, "turnover": "11000000",
            "payout": payout.to_string(), "rtp": payout as f64 / 11e6, "freeRounds": 0, "freePayout": "0",
        }));
    }
    // Free, void and open rounds, and other operators' rounds, are no part of the turnover.
    let token = &rig.launch(json!({})).await;
    rig.ok("grant", "acme", gift("gift", 1)).await;
    expected[2]["freePayout"] =
        rig.play(token, json!({ "stake": UNIT, "freeRounds": "gift" })).await["payout"].to_string().into();
    expected[2]["freeRounds"] = 1.into();
    rig.network.strike(Call::Bet, Fault::LoseReply);
    rig.call("spin", token, stake()).await.unwrap_err();
    rig.ok("spin", token, buy()).await;
    rig.play(&rig.guest("boxes").await, stake()).await;

    assert_eq!(rig.ok("daily", "acme", json!({ "from": "2027-01-01" })).await["days"], json!(expected));
    assert_eq!(rig.get("daily", "acme").await["days"], json!(expected[2..]));
    assert_eq!(rig.get("daily", "home").await["days"], json!([]));
    assert_eq!(code(rig.call("daily", "acme", json!({ "from": "2026-01-01" })).await), BadRequest);
}

async fn remote_config_reaches_every_server_and_is_recorded_on_each_round(place: Place) {
    let rig = Rig::new(place).await;
    let other = rig.another(json!({}), super::games::standard()).await;
    let earlier = rig.launch(json!({})).await;
    let config = json!({ "profiles": { "boxes": "tight" }, "toggles": { "skin": { "gold": 1, "jade": 0 } } });
    assert_eq!(rig.ok("setRemoteConfig", "acme", config.clone()).await, config);
    for bad in [json!({ "profiles": { "boxes": "loose" } }), json!({ "toggles": { "skin": { "gold": 0 } } })]
    {
        assert_eq!(code(rig.call("setRemoteConfig", "acme", bad).await), BadRequest);
    }
    for (token, profile, toggles) in [
        (other.launch(json!({})).await, json!("tight"), json!({ "skin": "gold" })),
        (earlier, Value::Null, json!({})),
        (other.guest("boxes").await, Value::Null, json!({})),
    ] {
        let id = json!({ "roundId": other.play(&token, stake()).await["roundId"] });
        let file = other.ok("exportRound", &token, id).await;
        assert_eq!(
            (&file["entry"]["toggles"], &file["transcript"]["opening"]["profile"]),
            (&toggles, &profile)
        );
        assert_eq!(other.get("game", &token).await["sheet"]["profile"], profile);
    }
}

async fn toggles_are_stable_for_a_player_and_follow_their_weights(place: Place) {
    let rig = Rig::with(place, json!({ "toggles": { "skin": { "gold": 1, "jade": 3 } } })).await;
    let mut gold = 0;
    for _ in 0..60 {
        let first = rig.ok("openSession", "", json!({ "game": "boxes" })).await;
        rig.world.pass(DAY);
        assert_eq!(
            rig.ok("openSession", &text(&first["token"]), json!({ "game": "crates" })).await["toggles"],
            first["toggles"]
        );
        gold += u32::from(first["toggles"]["skin"] == "gold");
    }
    assert!((7..=23).contains(&gold), "{gold} of 60, where 15 are expected");
}
