//! Jurisdictions and limits hold whatever the client does.

use serde_json::{Value, json};

use super::harness::*;
use crate::wire::ProblemCode::*;
use crate::world::{HOUR, MINUTE};

on_both_stores! {
    each_place_has_its_shortest_round_across_tabs_and_games,
    stake_caps_follow_place_age_and_session,
    a_feature_cannot_be_bought_where_that_is_banned,
    a_loss_limit_is_never_passed_even_by_changing_game,
    a_time_limit_stops_new_rounds_but_not_the_open_one,
    a_reality_check_must_be_acknowledged,
    an_old_tab_gets_round_neither_new_limits_nor_an_exclusion,
    an_hour_of_play_is_followed_by_a_break,
}

fn britain(age: impl Into<Value>) -> Value {
    json!({ "jurisdiction": "GB", "currency": "GBP", "age": age.into() })
}

async fn each_place_has_its_shortest_round_across_tabs_and_games(place: Place) {
    let rig = Rig::new(place).await;
    for (place, currency, shortest, autoplay) in [
        ("GB", "GBP", 2500, false),
        ("DE", "EUR", 5000, false),
        ("SE", "SEK", 3000, true),
        ("CA-ON", "CAD", 2500, false),
    ] {
        let terms =
            |game| json!({ "jurisdiction": place, "currency": currency, "player": place, "game": game });
        let (one, other) = (&rig.launch(terms("boxes")).await, &rig.launch(terms("crates")).await);
        assert_eq!(rig.get("session", one).await["rules"]["autoplay"], autoplay);
        assert_eq!(rig.play(one, stake()).await["activity"]["nextRoundInMs"], shortest);
        rig.world.pass(shortest - 1);
        for token in [one, other] {
            let refusal = rig.keyed("spin", token, "next", stake()).await.unwrap_err();
            assert_eq!((refusal.code, refusal.retry_after_ms), (TooSoon, Some(1)));
        }
        rig.world.pass(1);
        rig.keyed("spin", other, "next", stake()).await.unwrap();
    }
}

async fn stake_caps_follow_place_age_and_session(place: Place) {
    let rig = Rig::new(place).await;
    let with_cap = |mut terms: Value, cap: i64| {
        terms["limits"] = json!({ "maxStake": cap * UNIT });
        terms
    };
    for (terms, cap) in [
        (britain(25), 5),
        (britain(24), 2),
        (britain(Value::Null), 2),
        (with_cap(britain(40), 1), 1),
        (with_cap(britain(40), 20), 5),
        (json!({ "jurisdiction": "DE" }), 1),
        (with_cap(json!({ "jurisdiction": "DE" }), 5), 5),
        (with_cap(json!({ "jurisdiction": "GB" }), 2), 2),
    ] {
        rig.world.pass(5000);
        let token = &rig.launch(terms.clone()).await;
        assert_eq!(
            rig.get("session", token).await["stakes"].as_array().unwrap().last().unwrap(),
            cap * UNIT,
            "{terms}"
        );
        assert_eq!(code(rig.call("spin", token, json!({ "stake": 10 * UNIT })).await), StakeLimit);
        assert_eq!(
            code(rig.call("spin", token, json!({ "stake": cap * UNIT, "mode": "ante" })).await),
            StakeLimit
        );
        rig.play(token, json!({ "stake": cap * UNIT })).await;
    }
    assert_eq!(code(rig.try_launch("acme", json!({ "limits": { "maxStake": 5 } })).await), StakeLimit);
    // A cap in pounds says nothing of euros, and guessing would leave the player uncapped.
    assert_eq!(code(rig.try_launch("acme", json!({ "jurisdiction": "GB" })).await), BadRequest);
}

async fn a_feature_cannot_be_bought_where_that_is_banned(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(britain(30)).await;
    assert_eq!(
        code(rig.call("spin", token, json!({ "stake": UNIT / 10, "mode": "buy" })).await),
        BonusBuyBanned
    );
    assert_eq!(
        rig.get("game", token).await["modes"],
        json!([{ "id": "ante", "cost": 15, "buysFeature": false }])
    );
    assert_eq!(
        code(rig.call("openSession", token, json!({ "game": "boxes", "jurisdiction": "SE" })).await),
        Forbidden
    );
}

async fn a_loss_limit_is_never_passed_even_by_changing_game(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({ "limits": { "lossLimit": 25 * UNIT } })).await;
    let refusal = loop {
        match rig.call("spin", token, buy()).await {
            Ok(round) => assert!(int(&rig.finish(token, round).await["balance"]) >= FUNDS - 25 * UNIT),
            Err(refusal) => break refusal,
        }
    };
    assert!(refusal.code == LossLimit && rig.wallet_balance() < FUNDS - 15 * UNIT);
    let other_game = &text(&rig.ok("openSession", token, json!({ "game": "crates" })).await["token"]);
    assert_eq!(code(rig.call("spin", other_game, buy()).await), LossLimit);
}

async fn a_time_limit_stops_new_rounds_but_not_the_open_one(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({ "limits": { "timeLimitMs": HOUR } })).await;
    rig.world.pass(HOUR - 1);
    let round = rig.ok("spin", token, buy()).await;
    rig.world.pass(1);
    rig.finish(token, round).await;
    assert_eq!(code(rig.call("spin", token, stake()).await), TimeLimit);
    rig.world.pass(3 * HOUR);
    assert_eq!(code(rig.call("openSession", token, json!({ "game": "boxes" })).await), SessionExpired);
}

async fn a_reality_check_must_be_acknowledged(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(britain(30)).await;
    rig.world.pass(59 * MINUTE);
    let round = rig.play(token, stake()).await;
    assert_eq!(round["activity"]["realityCheckInMs"], MINUTE);
    rig.world.pass(MINUTE);
    assert_eq!(code(rig.call("spin", token, stake()).await), RealityCheckDue);
    let activity = rig.get("realityCheck", token).await;
    assert_eq!(
        (int(&activity["elapsedMs"]), int(&activity["netPosition"])),
        (HOUR, int(&round["payout"]) - UNIT)
    );
    assert_eq!(rig.play(token, stake()).await["activity"]["realityCheckInMs"], HOUR);
}

async fn an_hour_of_play_is_followed_by_a_break(place: Place) {
    let rig = Rig::new(place).await;
    let germany = json!({ "jurisdiction": "DE" });
    let token = &rig.launch(germany.clone()).await;
    // A rest as long as the break starts the hour afresh.
    rig.play(token, stake()).await;
    rig.world.pass(58 * MINUTE);
    for _ in 0..2 {
        for _ in 0..15 {
            rig.play(token, stake()).await;
            rig.world.pass(4 * MINUTE);
        }
        let refusal = rig.call("spin", &rig.launch(germany.clone()).await, stake()).await.unwrap_err();
        assert_eq!((refusal.code, refusal.retry_after_ms), (OnBreak, Some(5 * MINUTE)));
        rig.world.pass(5 * MINUTE - 1);
        assert_eq!(code(rig.call("spin", token, stake()).await), OnBreak);
        rig.world.pass(1);
    }
}

async fn an_old_tab_gets_round_neither_new_limits_nor_an_exclusion(place: Place) {
    let rig = Rig::new(place).await;
    let old = &rig.launch(json!({})).await;
    let open = rig.ok("spin", old, buy()).await;
    let new = &rig.launch(json!({ "limits": { "lossLimit": 50 * UNIT } })).await;
    assert_eq!(code(rig.call("spin", old, stake()).await), SessionExpired);
    let round = rig.finish(new, open).await;
    assert_eq!(int(&round["activity"]["netPosition"]), int(&round["payout"]) - 10 * UNIT);
    rig.ok("endSessions", "acme", json!({ "player": "ann" })).await;
    assert_eq!(code(rig.call("openSession", new, json!({ "game": "boxes" })).await), SessionExpired);
}
