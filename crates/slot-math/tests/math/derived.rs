//! Games small enough to solve on paper, each aimed at a fault that slot engines are known for.

use serde_json::{Value, json};

use crate::{analyze, assert_close};

/// One cell. `A` pays 2 and `S` gives 2 free spins at x3; each comes up once in four.
fn one_cell() -> Value {
    json!({
        "grid": { "reels": 1, "rows": [1] }, "symbols": ["A", "S", "blank"],
        "reels": { "strips": [["A", "S", "blank", "blank"]] }, "mechanics": { "type": "lines", "lines": 1 },
        "paytable": { "A": { "1": 2 } },
        "features": [{ "id": "freeGames", "symbol": "S", "spins": { "1": 2 }, "multiplier": 3 }],
    })
}

#[test]
fn retriggers_are_solved_and_free_spins_cost_nothing() {
    // A free spin is worth T = 6/4 + 2T/4, so T = 3, and a round 2/4 + 2T/4 = 2.
    let analysis = analyze(&one_cell()).unwrap();
    assert_eq!(analysis.returns.fraction.as_deref(), Some("2/1"));
    assert_eq!(analysis.returns.triggers[0].mean_spins, Some(4.0));
    // It wins nothing with q = 1/2 + q^2/4.
    assert_close("the hit rate", analysis.hit_rate, 1.0 - (2.0 - 2f64.sqrt()));
    assert!(analysis.top_prize.round_is_unbounded);
}

#[test]
fn the_deviation_includes_whether_the_feature_triggers() {
    // E[T^2] = 36/4 + (2 E[T^2] + 2 * 9)/4 = 27, so a round's mean square is 4/4 + (54 + 18)/4 = 19.
    assert_close("the deviation", analyze(&one_cell()).unwrap().std_dev, 15f64.sqrt());
}

#[test]
fn free_games_that_only_the_cap_ends_have_figures() {
    let mut game = one_cell();
    game["features"][0]["spins"] = json!({ "1": 4 });
    assert_eq!(analyze(&game).unwrap_err(), oddsmith_slot_math::AnalysisError::EndlessFreeGames(1.0));

    // Any win in free games reaches the cap. They win nothing with q = 1/2 + q^4/4.
    game["maxWin"] = 5.into();
    let q = (0..200).fold(0.0, |q: f64, _| 0.5 + q.powi(4) / 4.0);
    let analysis = analyze(&game).unwrap();
    assert_close("the cap's chance", analysis.max_win_probability.unwrap(), (1.0 - q.powi(4)) / 4.0);
    assert_close("the RTP", analysis.returns.rtp, 0.5 + 5.0 * (1.0 - q.powi(4)) / 4.0);
}

#[test]
fn lines_are_not_all_alike_when_weighted_wilds_expand() {
    // Reel 1 shows (A, B) 3 times in 6, (B, W) twice and (W, A) once. The top line has A or a wild every time, the
    // bottom line 3 times in 6. Reel 2 is all A. One line's RTP times two would give 2 or 1.
    let game = json!({
        "grid": { "reels": 2, "rows": 2 }, "symbols": ["A", "B", "W"],
        "reels": { "strips": [["A", "B", "W"], ["A"]], "weights": [[3, 2, 1], [1]] },
        "mechanics": { "type": "lines", "lines": [[0, 0], [1, 1]] }, "cost": 1,
        "paytable": { "A": { "2": 1 } }, "wilds": [{ "symbol": "W", "expands": true }],
    });
    assert_eq!(analyze(&game).unwrap().returns.fraction.as_deref(), Some("3/2"));
}

#[test]
fn hold_and_spin_is_a_chain_of_respins() {
    // One coin starts it half the time. The other cell lands within two respins with 3/4, for a second coin and 10.
    let game = json!({
        "grid": { "reels": 2, "rows": 1 }, "symbols": ["C", "blank"], "reels": { "strips": [["C", "blank"], ["blank"]] },
        "mechanics": { "type": "count" }, "cost": 1,
        "features": [{ "id": "holdAndSpin", "symbol": "C", "trigger": 1, "respins": 2, "landChance": "1/2", "fullGrid": 10,
                       "values": [{ "value": 1, "weight": 1 }, { "value": 3, "weight": 1 }] }],
    });
    let analysis = analyze(&game).unwrap();
    assert_close("the RTP", analysis.returns.rtp, 0.5 * (2.0 + 0.75 * 12.0));
    assert_eq!(analysis.top_prize.credits, 16);
    assert_close("the top prize's chance", analysis.top_prize.probability, 0.5 * 0.75 * 0.25);
}

#[test]
fn each_profile_has_its_own_cap() {
    let mut game = one_cell();
    (game["maxWin"], game["profiles"]) = (2.into(), json!({ "low": { "maxWin": 1 } }));
    let slot = crate::slot(&game);
    let rtp =
        |profile| oddsmith_slot_math::returns(slot.rules(profile).unwrap(), Default::default()).unwrap().rtp;
    assert_close("the default RTP", rtp(None), 2.0 * (2f64.sqrt() - 1.0));
    assert_close("the low RTP", rtp(Some("low")), 2f64.sqrt() - 1.0);
}

#[test]
fn the_deviation_stays_accurate_when_nearly_every_round_reaches_the_cap() {
    // One round in a million wins nothing. The rest start free games that run to the cap.
    let mut game = one_cell();
    game["reels"] = json!({ "sets": [
        { "setId": "base", "strips": [["S", "blank"]], "weights": [[999_999, 1]] }, { "setId": "free", "strips": [["S"]] },
    ] });
    (game["features"][0]["reelSet"], game["maxWin"]) = ("free".into(), 30.into());
    game["scatters"] = json!([{ "symbol": "S", "pays": { "1": 1 } }]);
    assert_close("the deviation", analyze(&game).unwrap().std_dev, 30.0 * (1e-6f64 * 0.999_999).sqrt());
    game["reels"]["sets"][0]["weights"] = json!([[1, 0]]);
    assert_eq!(analyze(&game).unwrap().std_dev, 0.0);
}
