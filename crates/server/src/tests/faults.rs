//! What must hold when the wallet, the network, the disk or the server itself fails.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::games::boxes;
use super::harness::*;
use crate::wallet::Call;
use crate::wire::ProblemCode::*;
use crate::wire::RoundStatus;
use crate::world::{DAY, HOUR, MINUTE};

const PRICE: i64 = 10 * UNIT;

on_both_stores! {
    a_debit_that_times_out_or_is_garbled_is_rolled_back_and_never_shown,
    a_refused_debit_says_why_and_costs_nothing,
    a_bet_that_its_rollback_overtook_is_refused,
    a_crash_before_or_after_the_debit_is_settled_from_the_stored_intent,
    a_crash_between_debit_and_credit_pays_the_stored_outcome,
    a_credit_that_times_out_is_retried_with_the_same_bytes,
    a_credit_that_is_refused_stays_listed_as_owed,
    a_retry_gets_the_stored_reply_and_a_reused_key_an_error,
    two_tabs_or_servers_open_only_one_round,
    a_player_who_leaves_resumes_or_is_paid_after_a_time_out,
    a_full_disk_refuses_bets_and_acknowledges_nothing_unsaved,
    a_round_ends_on_the_game_file_that_it_began_with,
    rules_that_fail_cost_the_player_nothing,
    a_refused_rollback_does_not_lock_the_player_out_for_good,
    a_round_whose_rules_cannot_be_loaded_waits_and_holds_no_other_up,
}

async fn latest(rig: &Rig, token: &str) -> Value {
    let id = rig.get("history", token).await["rounds"][0]["roundId"].take();
    rig.ok("round", token, json!({ "roundId": id })).await
}

/// Buys a bonus and opens the first box, so that the next choice ends the round with a win.
async fn one_choice_from_a_win(rig: &Rig) -> String {
    let token = rig.launch(json!({})).await;
    rig.ok("spin", &token, buy()).await;
    rig.ok("act", &token, json!({ "choice": 0 })).await;
    token
}

async fn a_debit_that_times_out_or_is_garbled_is_rolled_back_and_never_shown(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    let faults = [
        Fault::LoseRequest,
        Fault::LoseReply,
        Fault::Reply(r#"{"status":"RS_O"#),
        Fault::Reply(r#"{"status":"RS_OK","request_uuid":"another"}"#),
        Fault::Reply(r#"{"status":"RS_OK"}"#),
        Fault::Refuse("RS_ERROR_UNKNOWN"),
    ];
    for fault in faults {
        let key = &format!("{fault:?}");
        rig.network.strike(Call::Bet, fault);
        rig.network.strike(Call::Rollback, Fault::LoseRequest);
        rig.network.strike(Call::Rollback, Fault::Refuse("RS_ERROR_INVALID_PARTNER"));
        assert_eq!(code(rig.keyed("spin", token, key, stake()).await), RoundCancelled);
        assert_eq!(code(rig.call("spin", token, stake()).await), RoundSettling);
        rig.later(MINUTE).await;
        assert_eq!(latest(&rig, token).await["entry"]["status"], "cancelling");
        rig.later(MINUTE).await;

        let round = latest(&rig, token).await;
        assert_eq!(
            (&round["entry"]["status"], &round["round"], &round["seed"]),
            (&json!("cancelled"), &Value::Null, &Value::Null)
        );
        assert_eq!(code(rig.keyed("spin", token, key, stake()).await), RoundCancelled);
        assert_eq!(rig.wallet_balance(), FUNDS);
    }
    let session = rig.get("session", token).await;
    assert_eq!(
        (&session["lastRound"], &session["carry"], int(&session["activity"]["staked"])),
        (&Value::Null, &json!({}), 0)
    );
    assert_eq!(rig.network.sent(Call::Win), [""; 0]);
    rig.assert_square(6).await;
}

async fn a_refused_debit_says_why_and_costs_nothing(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    for (status, expected) in [
        ("RS_ERROR_NOT_ENOUGH_MONEY", InsufficientFunds),
        ("RS_ERROR_TOKEN_EXPIRED", SessionExpired),
        ("RS_ERROR_USER_DISABLED", WalletRefused),
    ] {
        rig.network.strike(Call::Bet, Fault::Refuse(status));
        assert_eq!(code(rig.call("spin", token, stake()).await), expected);
    }
    let round = rig.play(token, stake()).await;
    assert_eq!(
        (int(&round["balance"]), rig.wallet_balance()),
        (FUNDS - UNIT + int(&round["payout"]), int(&round["balance"]))
    );
    rig.assert_square(4).await;
}

async fn a_bet_that_its_rollback_overtook_is_refused(place: Place) {
    let rig = Rig::new(place).await;
    rig.network.strike(Call::Bet, Fault::LoseRequest);
    assert_eq!(code(rig.call("spin", &rig.launch(json!({})).await, stake()).await), RoundCancelled);
    let late = rig.network.sent(Call::Bet).remove(0);
    let receipt = rig.network.bank.lock().unwrap().handle(Call::Bet, late.as_bytes(), None);
    assert_eq!((receipt.status.as_str(), rig.wallet_balance()), ("RS_ERROR_DUPLICATE_TRANSACTION", FUNDS));
    rig.assert_square(1).await;
}

async fn a_crash_before_or_after_the_debit_is_settled_from_the_stored_intent(place: Place) {
    let mut rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    for fault in [Fault::CrashBefore, Fault::CrashAfter] {
        let (key, before) = (&format!("{fault:?}"), rig.wallet_balance());
        rig.network.strike(Call::Bet, fault);
        rig.crash_during("spin", token, key, buy()).await;
        rig = rig.restart().await;
        assert_eq!(code(rig.keyed("spin", token, key, buy()).await), RoundSettling);
        assert_eq!(latest(&rig, token).await["round"], Value::Null);

        rig.later(MINUTE).await;
        let round = rig.keyed("spin", token, key, buy()).await.unwrap();
        assert_eq!((int(&round["balance"]), rig.wallet_balance()), (before - PRICE, before - PRICE));
        rig.finish(token, round).await;
    }
    // The first copy was booked, so a refusal of the second must not be taken for "nothing happened".
    let before = rig.wallet_balance();
    rig.network.strike(Call::Bet, Fault::CrashAfter);
    rig.network.strike(Call::Bet, Fault::Refuse("RS_ERROR_TOKEN_EXPIRED"));
    rig.crash_during("spin", token, "expired", buy()).await;
    rig.later(MINUTE).await;
    assert_eq!(rig.wallet_balance(), before);
    rig.assert_square(3).await;
}

async fn a_crash_between_debit_and_credit_pays_the_stored_outcome(place: Place) {
    let rig = Rig::new(place).await;
    let token = &one_choice_from_a_win(&rig).await;
    rig.network.strike(Call::Win, Fault::CrashBefore);
    rig.crash_during("act", token, "last", json!({ "choice": 1 })).await;
    let stored = latest(&rig, token).await;
    let payout = int(&stored["entry"]["payout"]);
    assert_eq!((&stored["entry"]["status"], rig.wallet_balance()), (&json!("paying"), FUNDS - PRICE));

    let rig = rig.restart().await;
    rig.later(MINUTE).await;
    assert_eq!(latest(&rig, token).await["round"]["events"], stored["round"]["events"]);
    assert_eq!(
        int(&rig.keyed("act", token, "last", json!({ "choice": 1 })).await.unwrap()["payout"]),
        payout
    );
    assert!(payout > 0 && rig.wallet_balance() == FUNDS - PRICE + payout);
    rig.assert_square(1).await;
}

async fn a_credit_that_times_out_is_retried_with_the_same_bytes(place: Place) {
    let rig = Rig::new(place).await;
    let token = &one_choice_from_a_win(&rig).await;
    for fault in [Fault::LoseRequest, Fault::LoseReply, Fault::Reply("<html>")] {
        rig.network.strike(Call::Win, fault);
    }
    for _ in 0..3 {
        assert_eq!(code(rig.keyed("act", token, "last", json!({ "choice": 1 })).await), RoundSettling);
        // Long enough for the session to expire, which must not stop the win.
        rig.later(if rig.network.sent(Call::Win).len() < 3 { MINUTE } else { DAY }).await;
    }
    let wins = rig.network.sent(Call::Win);
    assert!(wins.len() == 4 && wins.iter().all(|win| *win == wins[0]));
    let round = rig.keyed("act", &rig.launch(json!({})).await, "last", json!({ "choice": 1 })).await.unwrap();
    assert_eq!(rig.wallet_balance(), FUNDS - PRICE + int(&round["payout"]));
    rig.assert_square(1).await;
}

async fn a_credit_that_is_refused_stays_listed_as_owed(place: Place) {
    let rig = Rig::new(place).await;
    let token = &one_choice_from_a_win(&rig).await;
    for _ in 0..2 {
        rig.network.strike(Call::Win, Fault::Refuse("RS_ERROR_USER_DISABLED"));
    }
    let round = rig.ok("act", token, json!({ "choice": 1 })).await;
    assert_eq!(round["status"], "owed");
    rig.later(HOUR).await;
    let owed = rig.reconcile().await.owed;
    let listed: Vec<_> =
        owed.iter().map(|debt| (debt.player.as_str(), debt.status, debt.amount.micros())).collect();
    assert_eq!(listed, [("ann", RoundStatus::Owed, int(&round["payout"]))]);
    assert_eq!(
        rig.get("unsettled", "acme").await["rounds"][0]["reason"],
        "the wallet answered RS_ERROR_USER_DISABLED"
    );
    assert_eq!(rig.get("unsettled", "home").await["rounds"], json!([]));
    assert_eq!(rig.engine.backlog().await.unwrap(), (0, 1));

    let next = rig.play(token, stake()).await;
    assert_eq!(rig.ok("retry", "acme", json!({ "roundId": round["roundId"] })).await["status"], "settled");
    assert_eq!(rig.wallet_balance(), int(&next["balance"]) + int(&round["payout"]));
    rig.assert_square(2).await;
}

async fn a_retry_gets_the_stored_reply_and_a_reused_key_an_error(place: Place) {
    let rig = Rig::new(place).await;
    for token in &[rig.guest("boxes").await, rig.launch(json!({})).await] {
        let first = rig.keyed("spin", token, "one", buy()).await.unwrap();
        let second = rig.keyed("act", token, "two", json!({ "choice": 2 })).await.unwrap();
        let balance = rig.finish(token, second.clone()).await["balance"].take();
        let restarted = rig.another(json!({}), super::games::standard()).await;
        assert_eq!(restarted.keyed("spin", token, "one", buy()).await.unwrap(), first);
        assert_eq!(restarted.keyed("act", token, "two", json!({ "choice": 2 })).await.unwrap(), second);
        assert_eq!(code(rig.keyed("spin", token, "one", stake()).await), IdempotencyKeyReused);
        assert_eq!(code(rig.keyed("act", token, "one", json!({ "choice": 2 })).await), IdempotencyKeyReused);
        assert_eq!(code(rig.keyed("spin", token, "", stake()).await), IdempotencyKeyRequired);
        assert_eq!(rig.get("session", token).await["balance"], balance);
    }
    rig.assert_square(2).await;
}

async fn two_tabs_or_servers_open_only_one_round(place: Place) {
    let rig = Rig::new(place).await;
    let servers = [&rig, &rig.another(json!({}), super::games::standard()).await];
    for token in &[rig.guest("boxes").await, rig.launch(json!({})).await] {
        let spins = join_all((0..12).map(|tab| servers[tab % 2].call("spin", token, buy()))).await;
        assert_eq!(spins.iter().flatten().count(), 1);
        assert!(
            spins
                .iter()
                .filter_map(|spin| spin.as_ref().err())
                .all(|why| matches!(why.code, RoundOpen | RoundSettling))
        );
        let acts =
            join_all((0..12).map(|tab| servers[tab % 2].keyed("act", token, "same", json!({ "choice": 0 }))))
                .await;
        assert!(acts.iter().all(|act| act.as_ref().unwrap() == acts[0].as_ref().unwrap()));
    }
    let copy = |status: &str| {
        format!(
            "INSERT INTO rounds SELECT 'x' || id, player, game, 2, operator, currency, '{status}', price, payout,
             free_rounds, due_at, data FROM rounds"
        )
    };
    rig.assert_square(2).await;
    assert!(rig.sql(&copy("open")).await.is_err(), "the database itself must refuse a second open round");
    assert!(rig.sql(&copy("settled")).await.is_ok());
}

async fn a_player_who_leaves_resumes_or_is_paid_after_a_time_out(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    let first = rig.ok("spin", token, buy()).await;
    let second = rig.ok("act", token, json!({ "choice": 2 })).await;
    let rig = rig.restart().await;
    rig.later(HOUR).await;
    let open = rig.get("session", token).await["openRound"].take();
    assert_eq!(open["events"], json!([first["events"][0], second["events"][0]]));
    assert_eq!(
        (&open["choices"], &open["view"], &open["roundId"]),
        (&json!([0, 1]), &json!([2]), &first["roundId"])
    );

    one_choice_from_a_win(&rig).await;
    rig.later(DAY).await;
    let back = rig.ok("openSession", token, json!({ "game": "boxes" })).await;
    let last = &back["lastRound"];
    assert_eq!(
        (&back["openRound"], &last["events"][2]["box"], &last["status"]),
        (&Value::Null, &json!(0), &json!("settled"))
    );
    let credits: i64 = last["wins"].as_array().unwrap().iter().map(int).sum();
    assert_eq!(int(&back["balance"]), int(&first["balance"]) + credits * UNIT / 10);
    assert!(rig.wallet_balance() > FUNDS - PRICE);
    rig.assert_square(2).await;
}

async fn a_full_disk_refuses_bets_and_acknowledges_nothing_unsaved(place: Place) {
    let (fill, free) = match place.is_postgres() {
        true => (
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
             CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT OR UPDATE ON rounds INITIALLY DEFERRED
             FOR EACH ROW EXECUTE FUNCTION full_disk()",
            "DROP TRIGGER full_disk ON rounds",
        ),
        false => ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000"),
    };
    let rig = Rig::new(place).await;
    let mut tokens = vec![rig.launch(json!({})).await];
    for _ in 0..8 {
        tokens.push(rig.guest("boxes").await);
    }
    rig.sql(fill).await.unwrap();
    let mut acknowledged = Vec::new();
    // Many at once, so that a commit which holds several rounds fails too.
    for turn in 0..4 {
        let key = &format!("turn {turn}");
        for (token, reply) in tokens
            .iter()
            .zip(join_all(tokens.iter().map(|token| rig.keyed("spin", token, key, stake()))).await)
        {
            match reply {
                Ok(round) => acknowledged.push((token, key.clone(), round)),
                Err(why) => assert!(matches!(why.code, Unavailable | RoundOpen | RoundSettling), "{why:?}"),
            }
        }
    }
    let stored = rig.count("SELECT COUNT(*) FROM rounds").await;
    assert!(stored < 18, "the disk never filled");
    assert!(
        rig.network.sent(Call::Bet).len() as i64
            <= rig.count("SELECT COUNT(*) FROM rounds WHERE operator = 'acme'").await
    );

    rig.sql(free).await.unwrap();
    rig.later(MINUTE).await;
    for (token, key, round) in acknowledged {
        assert_eq!(rig.keyed("spin", token, &key, stake()).await.unwrap(), round);
    }
    rig.play(&rig.guest("boxes").await, stake()).await;
    rig.assert_square(stored as u64 + 1).await;
}

async fn a_round_ends_on_the_game_file_that_it_began_with(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    let open = rig.ok("spin", token, buy()).await;
    let rig = rig.another(json!({}), vec![boxes(json!({ "id": "boxes", "prize": 1000 }))]).await;
    let prize = |round: Value| int(&round["events"][0]["credits"]);
    assert!([13, 26, 39].contains(&prize(rig.finish(token, open).await)));
    assert!([1000, 2000, 3000].contains(&prize(rig.play(token, buy()).await)));
    rig.assert_square(2).await;
}

async fn rules_that_fail_cost_the_player_nothing(place: Place) {
    let flawed = |flaw: &str| boxes(json!({ "id": flaw, "prize": 1, "flaw": flaw }));
    let rig = Rig::new(place).await.another(json!({}), vec![flawed("panics"), flawed("jams")]).await;
    for game in ["panics", "jams"] {
        let token = &rig.guest(game).await;
        let before = rig.get("session", token).await["balance"].take();
        assert_eq!(rig.call("spin", token, buy()).await.is_ok(), game == "jams");
        rig.later(DAY).await;
        assert_eq!(rig.ok("openSession", token, json!({ "game": game })).await["balance"], before);
    }
    rig.assert_square(1).await;
}

async fn a_round_whose_rules_cannot_be_loaded_waits_and_holds_no_other_up(place: Place) {
    let rig = Rig::new(place).await;
    let able =
        rig.another(json!({}), vec![boxes(json!({ "id": "rare", "prize": 1, "flaw": "unloadable" }))]).await;
    able.ok("spin", &able.guest("rare").await, buy()).await;
    rig.ok("spin", &rig.guest("boxes").await, buy()).await;
    rig.later(DAY).await;
    assert_eq!(rig.count("SELECT COUNT(*) FROM rounds WHERE status = 'open'").await, 1);
    able.later(MINUTE).await;
    assert_eq!(rig.count("SELECT COUNT(*) FROM rounds WHERE status = 'settled'").await, 2);
}

async fn a_refused_rollback_does_not_lock_the_player_out_for_good(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    let bad_token = Fault::Refuse("RS_ERROR_INVALID_TOKEN");
    for (bet, expected) in [(bad_token, SessionExpired), (Fault::LoseReply, RoundCancelled)] {
        rig.network.strike(Call::Bet, bet);
        rig.network.strike(Call::Rollback, bad_token);
        assert_eq!(code(rig.call("spin", token, stake()).await), expected);
    }
    // The second bet was booked, so only the operator can call that round square.
    assert_eq!(code(rig.call("spin", token, stake()).await), RoundSettling);
    let id = json!({ "roundId": latest(&rig, token).await["entry"]["roundId"] });
    assert_eq!(code(rig.call("resolve", "home", id.clone()).await), NotFound);
    assert_eq!(rig.ok("resolve", "acme", id).await["status"], "cancelled");
    rig.play(token, stake()).await;
    rig.assert_square(3).await;
}
