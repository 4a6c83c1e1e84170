use oddsmith_gamefile::Severity;
use oddsmith_slot_math::{quick_problems, slow_problems};
use serde_json::{Value, json};

use crate::cases::read;

#[track_caller]
fn assert_finds(game: &Value, severity: Severity, words: &str) {
    let problems = slow_problems(&crate::slot(game));
    assert!(
        problems.iter().any(|problem| problem.severity == severity && problem.message.contains(words)),
        "{problems:?}"
    );
}

#[test]
fn sound_games_have_no_problems() {
    for name in ["bench-lines", "bench-clusters", "capped-free-games", "clusters-cascade", "hold-and-spin"] {
        let slot = crate::slot(&read(name));
        assert_eq!([quick_problems(&slot), slow_problems(&slot)].concat(), [], "{name}");
    }
}

#[test]
fn one_endless_stop_combination_is_found_by_the_scan() {
    // Only A, A wins on the first screen. It leads to B, B, then C, C, and round again.
    let game = json!({
        "grid": { "reels": 2, "rows": 1 }, "symbols": ["A", "B", "C"], "reels": { "strips": [["A", "B", "C"], ["B", "C", "A"]] },
        "mechanics": { "type": "ways" }, "cost": 1, "features": ["cascades"], "maxWin": 5,
        "paytable": { "A": { "2": 1 }, "B": { "2": 1 }, "C": { "2": 1 } },
    });
    assert_finds(&game, Severity::Error, "go on forever, as they do from the stops [0, 2]");
}

#[test]
fn endless_cascades_are_looked_for_in_a_game_too_large_to_scan() {
    let mut game = read("bench-clusters");
    game["reels"]["strips"][3] = json!(vec!["L1"; 120]);
    assert_finds(&game, Severity::Error, "go on forever");
}

#[test]
fn free_games_that_cascades_make_endless_are_found() {
    let mut game = read("cascade-scatters");
    let awards_at_first = |game: &Value| !quick_problems(&crate::slot(game)).is_empty();
    let endless_at_first = (1..).find(|&spins| {
        game["features"][1]["spins"] = json!({ "3+": spins });
        awards_at_first(&game)
    });
    game["features"][1]["spins"] = json!({ "3+": endless_at_first.unwrap() - 1 });
    assert_finds(&game, Severity::Error, "free games would never end");
}

#[test]
fn capped_free_games_that_never_pay_and_never_end_are_found() {
    let mut game = read("capped-free-games");
    game["reels"]["sets"][1]["strips"] =
        json!([["SCATTER", "H1", "H2"], ["SCATTER", "L1", "L2"], ["SCATTER", "H1", "H2"]]);
    assert_finds(&game, Severity::Error, "free games would never end");
}

#[test]
fn an_odd_rtp_is_a_warning_whether_exact_or_simulated() {
    for (name, cost, words) in [
        ("bench-lines", 40, "the RTP is 49."),
        ("bench-lines", 19, "the RTP is 100."),
        ("bench-clusters", 200, "about 48."),
    ] {
        let mut game = read(name);
        game["cost"] = cost.into();
        assert_finds(&game, Severity::Warning, words);
    }
}

#[test]
fn a_cap_above_the_top_prize_is_a_warning() {
    let mut game = read("expanding-weighted");
    game["maxWin"] = 5000.into();
    assert_finds(&game, Severity::Warning, "the cap can never be reached");
}

#[test]
fn a_stake_that_rounds_wins_reports_the_rtp_that_it_costs() {
    // Half the rounds win 1 credit of 3. At a stake of 0.10 that is 0.0333, paid as 0.03: a sixtieth of the stake is lost.
    let game = json!({
        "grid": { "reels": 1, "rows": 1 }, "symbols": ["A", "blank"], "reels": { "strips": [["A", "blank"]] },
        "mechanics": { "type": "count" }, "cost": 3, "paytable": { "A": { "1": 1 } }, "stakes": { "EUR": [0.10, 0.30] },
    });
    assert_finds(
        &game,
        Severity::Warning,
        "at a stake of 0.10 EUR, rounding wins down to 0.01 costs players 1.6667 points",
    );
}

#[test]
fn a_cap_that_free_games_cannot_reach_within_the_limit_on_spins_does_not_end_them() {
    let mut game = json!({
        "grid": { "reels": 1, "rows": 1 }, "symbols": ["A", "SCATTER"], "reels": { "strips": [["A", "SCATTER"]], "weights": [[1, 99]] },
        "mechanics": { "type": "count" }, "cost": 1, "paytable": { "A": { "1": 1 } },
        "features": [{ "id": "freeGames", "spins": { "1": 2 } }], "maxWin": 20_000,
    });
    assert_finds(&game, Severity::Error, "past 100000 spins");
    game["maxWin"] = 20.into();
    assert!(slow_problems(&crate::slot(&game)).iter().all(|problem| problem.severity == Severity::Warning));
}
