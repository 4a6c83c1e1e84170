use oddsmith_core::{Game, Money, Opening, Seed, Step, erase};
use oddsmith_slots::{Cell, SlotEvent, SlotSummary, WinKind};
use serde_json::{Value, json};

use crate::{pictured, screens, slot, wins, wins_in, with};

fn round(game: &Value, seed: u64, stake: Money) -> (Vec<SlotEvent>, SlotSummary, Money) {
    let mut opening = Opening::new(Seed::from(seed));
    opening.stake = stake;
    let (run, Step { events, summary, .. }) = erase(slot(game)).start(opening).unwrap();
    let events = events.iter().map(|event| serde_json::from_str(event.get()).unwrap()).collect();
    (events, serde_json::from_value(summary.into()).unwrap(), run.payout().unwrap())
}

fn types(events: &[SlotEvent]) -> String {
    events.iter().map(|event| json!(event)["type"].as_str().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
}

/// The first `rows` of the picture are in view. The rest wait above them, the last to fall first.
fn cascading(picture: &[&str], mechanic: &str, rows: usize) -> Value {
    let features = json!([{ "id": "cascades", "multipliers": [1, 10] }]);
    with(
        &pictured(picture, mechanic),
        json!({ "grid": { "reels": picture[0].len(), "rows": rows }, "features": features }),
    )
}

#[test]
fn cascades_refill_from_the_strip_and_the_last_multiplier_repeats() {
    let game = cascading(&["AA.", "C.C", "...", "AA.", "AA."], "lines", 2);
    assert_eq!(wins(&game), ["A 2 2", "A 2 20", "A 2 20"]);
    assert_eq!(types(&screens(&game)), "spin wins cascade wins cascade wins cascade");
}

#[test]
fn a_wild_that_serves_two_clusters_leaves_once() {
    let events = screens(&cascading(&["...", "AWB", ".CB", "C.C", "SCS", ".S."], "clusters", 3));
    assert_eq!(wins_in(&events).len(), 2);
    let SlotEvent::Cascade { removed, screen, .. } = &events[2] else { panic!("{events:?}") };
    assert_eq!(removed, &[Cell(0, 1), Cell(1, 1), Cell(2, 1), Cell(2, 2)]);
    assert_eq!(screen, &[[".", ".", "."], ["S", ".", "C"], ["S", ".", "."]]);
}

#[test]
fn scatters_leave_only_if_they_paid_or_gave_spins() {
    let mut game = cascading(&["SS.", "...", "SS."], "lines", 1);
    assert_eq!(types(&screens(&game)), "spin");
    game["features"] = json!(["cascades", { "id": "freeGames", "symbol": "S", "spins": { "2": 1 } }]);
    assert_eq!(types(&screens(&game)), "spin freeGamesAwarded cascade freeGamesAwarded cascade");
}

/// Every spin shows a line win, a scatter and a coin.
fn everything_every_spin() -> Value {
    let hold = json!({ "id": "holdAndSpin", "symbol": "C", "trigger": 1, "respins": 1, "landChance": 1, "values": [{ "value": 1, "weight": 1 }], "fullGrid": 50 });
    let free =
        json!({ "id": "freeGames", "symbol": "S", "spins": { "1": 2 }, "multiplier": 3, "retrigger": false });
    with(
        &pictured(&["AASC"], "lines"),
        json!({ "scatters": [{ "symbol": "S", "pays": { "1": 1 } }], "features": [free, hold] }),
    )
}

#[test]
fn the_free_games_multiplier_applies_to_every_kind_of_win() {
    let (events, summary, payout) = round(&everything_every_spin(), 1, Money::from_units(10));
    let paid: Vec<_> = wins_in(&events).iter().map(|win| (win.kind, win.credits)).collect();
    let spin = |times: u64| {
        [(WinKind::Line, 2 * times), (WinKind::Scatter, 10 * times), (WinKind::Feature, 540 * times)]
    };
    assert_eq!(paid, [spin(1), spin(3), spin(3)].concat());
    assert_eq!(payout, Money::from_units(552 * 7));
    assert_eq!(
        summary.features.iter().map(|feature| feature.id.as_str()).collect::<Vec<_>>(),
        ["holdAndSpin", "freeGames", "holdAndSpin", "holdAndSpin"]
    );
}

#[test]
fn hold_and_spin_never_takes_a_cascade_multiplier() {
    let mut game = with(
        &everything_every_spin(),
        json!({ "reels": { "strips": [["A", "."], ["A"], ["."], ["C"]], "weights": [[1, 0], [1], [1], [1]] } }),
    );
    game["features"][0] = json!({ "id": "cascades", "multipliers": [5] });
    let (events, ..) = round(&game, 1, Money::ZERO);
    assert_eq!(wins_in(&events).iter().map(|win| win.credits).collect::<Vec<_>>(), [10, 540]);
}

#[test]
fn the_cap_ends_the_round_and_is_paid_exactly() {
    let (events, _, payout) =
        round(&with(&everything_every_spin(), json!({ "maxWin": 56 })), 1, Money::from_units(1));
    assert!(types(&events).ends_with("freeGamesStarted freeSpin spin wins maxWin freeGamesEnded roundEnded"));
    assert_eq!(wins_in(&events).iter().map(|win| win.credits).collect::<Vec<_>>(), [2, 10, 540, 6, 2]);
    assert_eq!(payout, Money::from_units(56));
}

fn reference(name: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(oddsmith_testkit::repo_path(&format!("tests/cases/{name}.json"))).unwrap(),
    )
    .unwrap()
}

const REFERENCES: [&str; 6] = [
    "capped-free-games",
    "cascade-scatters",
    "clusters-cascade",
    "expanding-weighted",
    "hold-and-spin",
    "ways-uneven",
];

#[test]
fn the_wins_of_a_reply_add_up_to_its_payout_on_any_stake() {
    for game in REFERENCES.map(reference) {
        for seed in 0..150 {
            let (events, summary, payout) = round(&game, seed, "0.070001".parse().unwrap());
            assert_eq!(summary.wins.iter().map(|win| win.amount).sum::<i64>(), payout.micros());
            assert_eq!(
                events.last(),
                Some(&SlotEvent::RoundEnded {
                    credits: wins_in(&events).iter().map(|win| win.credits).sum()
                })
            );
        }
    }
}

#[test]
fn slots_conform_and_load_again_from_their_definition() {
    for game in REFERENCES.map(reference) {
        let first = slot(&game);
        assert_eq!(
            oddsmith_slots::read_text(first.definition()).ok().unwrap().definition(),
            first.definition()
        );
        oddsmith_testkit::assert_conforms(erase(first).as_ref(), 50);
    }
}

/// A change here alters stored rounds, and so needs a new rules version beside the old one.
#[test]
fn version_1_of_the_rules_is_pinned() {
    let signature = |name: &str| {
        let game = erase(slot(&reference(name)));
        let fingerprints = (0..3000)
            .map(|seed| game.start(Opening::new(Seed::from(seed))).unwrap().0.transcript().fingerprint);
        format!("{name} {}\n", fingerprints.fold(game.rules().definition_hash, |all, one| all.then(&one.0)))
    };
    oddsmith_testkit::assert_committed(
        "crates/slots/tests/fixtures/rules-1.txt",
        &REFERENCES.map(signature).concat(),
    );
}
