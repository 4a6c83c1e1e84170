use oddsmith_slots::Cell;
use serde_json::{Value, json};

use crate::{pictured, screens, wins, wins_in, with};

const NOTHING: [&str; 0] = [];

fn line(symbols: &str) -> Value {
    pictured(&[symbols], "lines")
}

fn set(mut game: Value, key: &str, value: &str) -> Value {
    game["mechanics"][key] = value.into();
    game
}

fn paying_wild(mut game: Value, pays: Value) -> Value {
    game["paytable"]["W"] = pays;
    game
}

#[test]
fn a_run_pays_for_its_full_length_only() {
    assert_eq!(wins(&line("AWA.A")), ["A 3 30"]);
    assert_eq!(wins(&line("BBBB.")), NOTHING);
    assert_eq!(wins(&line(".AAAA")), NOTHING);
}

#[test]
fn a_line_pays_its_larger_reading_and_the_wilds_on_a_tie() {
    assert_eq!(wins(&paying_wild(line("WWA.."), json!({ "2": 29 }))), ["A 3 30"]);
    assert_eq!(wins(&paying_wild(line("WWA.."), json!({ "2": 30 }))), ["W 2 30"]);
    assert_eq!(wins(&paying_wild(line("WXA.."), json!({ "2": 59 }))), ["A 3 60"]);
}

#[test]
fn wilds_alone_pay_as_the_first_of_them_and_are_not_multiplied() {
    assert_eq!(wins(&paying_wild(line("WXY.."), json!({ "3": 9 }))), ["W 3 9"]);
    assert_eq!(wins(&paying_wild(line("XWWWW"), json!({ "5": 9 }))), NOTHING);
}

#[test]
fn a_run_must_reach_its_symbol() {
    assert_eq!(
        wins(&with(
            &line("WWXA."),
            json!({ "wilds": [{ "symbol": "W" }, { "symbol": "X", "except": ["A"] }] })
        )),
        NOTHING
    );
}

#[test]
fn wild_multipliers_combine_three_ways() {
    for (rule, credits) in [("highest", 1200), ("product", 2400), ("sum", 2000)] {
        assert_eq!(wins(&set(line("AXYW."), "wildMultipliers", rule)), [format!("A 4 {credits}")]);
    }
}

#[test]
fn both_ways_pays_both_ends_unless_the_left_win_covers_the_line() {
    assert_eq!(wins(&set(line("AAWBB"), "direction", "both")), ["A 3 30", "B 3 7"]);
    assert_eq!(wins(&set(line("AAWAA"), "direction", "both")), ["A 5 5000"]);
    assert_eq!(
        wins(&paying_wild(set(line("WWWBB"), "direction", "both"), json!({ "3": 800 }))),
        ["W 3 800", "B 5 700"]
    );
}

#[test]
fn any_start_pays_the_best_run_and_the_leftmost_on_a_tie() {
    assert_eq!(wins(&set(line("AABBB"), "direction", "any")), ["B 3 7"]);
    assert_eq!(wins_in(&screens(&set(line("AA.AA"), "direction", "any")))[0].cells, [Cell(0, 0), Cell(1, 0)]);
}

#[test]
fn combos_compete_with_runs() {
    let combo = |symbols, combo: Value| wins(&with(&line(symbols), json!({ "combos": [combo] })));
    assert_eq!(combo("BCX", json!({ "match": [["A", "B"], "C", "*"], "pay": 5 })), ["combo 3 10"]);
    assert_eq!(
        combo("BCX", json!({ "match": [["A", "B"], "C", "*"], "pay": 5, "multiplied": false })),
        ["combo 3 5"]
    );
    assert_eq!(combo("BW.", json!({ "match": [["A", "B"], "C", "*"], "pay": 5 })), NOTHING);
    assert_eq!(
        combo("C.B", json!({ "match": [["B", "C"], "C", "*"], "pay": 5, "anyOrder": true })),
        ["combo 3 5"]
    );
    assert_eq!(combo("AA.", json!({ "match": ["A", "*", "*"], "pay": 2 })), ["A 2 2"]);
}

#[test]
fn a_scatter_counts_anywhere_and_is_never_part_of_a_line() {
    let game = with(
        &pictured(&["WSS", "S.."], "lines"),
        json!({ "scatters": [{ "symbol": "S", "pays": { "3": 2, "4": 9 } }] }),
    );
    assert_eq!(wins(&game), ["S 3 20"]);
}

#[test]
fn an_expanding_wild_pays_lines_after_scatters_are_counted() {
    let changes = json!({
        "wilds": [{ "symbol": "X", "multiplier": 2, "expands": true }, { "symbol": "Y", "multiplier": 3, "expands": true }],
        "scatters": [{ "symbol": "S", "pays": { "2": 1 } }],
    });
    assert_eq!(wins(&with(&pictured(&["ASA", "SY.", ".X."], "lines"), changes)), ["A 3 90", "S 2 10"]);
}

#[test]
fn each_way_takes_its_own_wilds_once() {
    // The paths through reels 2 and 3 are A-A, A-Y, X-A and X-Y.
    for (rule, credits) in [("highest", 1 + 3 + 2 + 3), ("product", 1 + 3 + 2 + 6), ("sum", 1 + 3 + 2 + 5)] {
        let paid = wins_in(&screens(&set(pictured(&["AAA.", ".XY."], "ways"), "wildMultipliers", rule)));
        assert_eq!((paid.len(), paid[0].ways, paid[0].credits), (1, Some(4), 30 * credits));
    }
}

#[test]
fn a_way_of_wilds_alone_counts_only_for_its_first_wild() {
    let game = paying_wild(pictured(&["WX.", "A.."], "ways"), json!({ "2": 11 }));
    assert_eq!(wins(&game), ["A 2 4", "W 2 11"]);
    assert_eq!(wins_in(&screens(&game))[0].cells, [Cell(0, 1), Cell(1, 0)]);
    assert_eq!(wins(&paying_wild(pictured(&["WWA"], "ways"), json!({ "2": 11 }))), ["A 3 30", "W 2 11"]);
}

#[test]
fn clusters_touch_by_sides_and_need_a_copy() {
    assert_eq!(wins(&pictured(&["A.AA", ".A.A", "WW.."], "clusters")), ["A 3 30", "A 3 30"]);
    assert_eq!(wins(&pictured(&["WWW", "..."], "clusters")), NOTHING);
    assert_eq!(wins(&pictured(&["A..", " .A", " AA"], "clusters")), ["A 3 30"]);
}

#[test]
fn count_pays_add_wilds_even_to_no_copy() {
    assert_eq!(
        wins(&paying_wild(pictured(&["A.W", "X.."], "count"), json!({ "1": 1 }))),
        ["A 3 60", "W 1 1"]
    );
    assert_eq!(wins(&pictured(&["W.W", "X.."], "count")), ["A 3 30", "B 3 7"]);
}
