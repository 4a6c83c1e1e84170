//! Each limit of the slot file: a game at it is read, and one just past it is refused at its place.

use oddsmith_core::{Dice, Game, Opening, Seed, Setup, erase};
use oddsmith_slots::{SlotCarry, read_text};
use serde_json::{Value, json};

fn game(changes: Value) -> String {
    let base = json!({
        "grid": { "reels": 3, "rows": 2 }, "symbols": ["A", "S"], "reels": { "bags": { "A": 3, "S": 1 } },
        "mechanics": { "type": "ways" }, "cost": 1, "paytable": { "A": { "3": 5 } },
    });
    crate::with(&base, changes).to_string()
}

fn list(count: u64, item: impl Fn(u64) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn copies(count: u64, item: Value) -> Value {
    list(count, |_| item.clone())
}

fn named(count: u64, prefix: &str, value: Value) -> Value {
    (0..count).map(|index| (format!("{prefix}{index}"), value.clone())).collect()
}

fn feature(id: &str, settings: Value) -> Value {
    json!({ "features": [crate::with(&json!({ "id": id, "symbol": "S" }), settings)] })
}

fn set(index: u64, fields: Value) -> Value {
    crate::with(&fields, json!({ "setId": if index == 0 { "base".into() } else { index.to_string() } }))
}

fn strip(stops: u64, more: Value) -> Value {
    json!({ "reels": crate::with(&json!({ "strips": [copies(stops, json!("A")), ["A"], ["A"]] }), more) })
}

type Changes = fn(u64) -> Value;

#[rustfmt::skip]
const LIMITS: &[(u64, Changes)] = &[
    (64, |n| json!({ "id": "a".repeat(n as usize) })),
    (100, |n| json!({ "title": "é".repeat(n as usize) })),
    (12, |n| json!({ "grid": { "reels": n, "rows": 1 } })),
    (12, |n| json!({ "grid": { "reels": 3, "rows": n } })),
    (64, |n| json!({ "symbols": list(n, |at| ["A", "S"].get(at as usize).map_or(json!(at), |name| json!(name))) })),
    (64, |n| json!({ "symbols": ["A", "S", "é".repeat(n as usize)] })),
    (256, |n| json!({ "aliases": { "symbols": named(n, "a", json!("A")) } })),
    (10_000, |n| strip(n, json!({}))),
    (10_000, |n| json!({ "reels": { "counts": { "A": [n - 1, 1, 1], "S": [1, 1, 1] } } })),
    (10_000, |n| json!({ "reels": { "bags": { "A": n - 1, "S": 1 } } })),
    (24, |n| strip(1, json!({ "stacks": { "A": n } }))),
    (100_000, |n| strip(1, json!({ "virtual": [copies(n, json!(0)), [0], [0]] }))),
    (u32::MAX as u64, |n| strip(2, json!({ "weights": [[n - 1, 1], [1], [1]] }))),
    (32, |n| json!({ "reels": { "sets": list(n, |at| set(at, json!({ "bags": { "A": 1 } }))) } })),
    (64, |n| json!({ "reels": { "sets": [{ "bags": { "A": 1 } }, { "setId": "s".repeat(n as usize), "bags": { "A": 1 } }] } })),
    (32, |n| json!({ "profiles": named(n, "p", json!({})), "modes": named(8, "m", json!({ "cost": 2 })) })),
    (2_000_000, |n| json!({
        "grid": { "reels": 10, "rows": 1 }, "reels": { "bags": { "A": 9_999, "S": 1 } },
        "profiles": named(19 + (n - 2_000_000), "p", json!({})),
    })),
    (4096, |n| json!({ "mechanics": { "type": "lines", "lines": copies(n, json!([0, 0, 0])) } })),
    (256, |n| json!({ "mechanics": { "type": "lines", "lines": 1 }, "combos": copies(n, json!({ "match": ["A", "A", "*"], "pay": 1 })) })),
    (1000, |n| json!({ "paytable": { "A": { format!("3-{n}"): 1 } } })),
    (1_000_000_000, |n| json!({ "cost": n })),
    ((1 << 53) - 1, |n| json!({ "maxWin": n })),
    (1_000_000, |n| json!({ "wilds": [{ "symbol": "S", "multiplier": n }] })),
    (100, |n| json!({ "stakes": { "EUR": list(n, |at| json!(at + 1)) } })),
    (16, |n| json!({ "jackpots": named(n, "j", json!(1)) })),
    (40, |n| json!({ "jackpots": { "j".repeat(n as usize): 1 } })),
    (8, |n| json!({ "modes": named(n, "m", json!({ "cost": 2 })) })),
    (1000, |n| json!({ "features": [{ "id": "cascades", "multipliers": copies(n, json!(1)) }] })),
    (10_000, |n| feature("freeGames", json!({ "spins": { "6": n } }))),
    (8, |n| feature("freeGames", json!({ "options": list(n, |at| json!({ "multiplier": at + 1 })) }))),
    (100, |n| feature("freeGames", json!({ "options": [{ "spinsTimes": n }, { "multiplier": 2 }] }))),
    (100, |n| feature("holdAndSpin", json!({ "respins": n }))),
    (256, |n| feature("holdAndSpin", json!({ "values": copies(n, json!({ "value": 1, "weight": 1 })) }))),
    (64, |n| feature("wheel", json!({ "segments": copies(n, json!(1)) }))),
    (64, |n| feature("pick", json!({ "picks": 1, "tiles": [{ "value": 1, "count": n - 1 }, 2] }))),
    (50, |n| feature("bonusBalls", json!({ "balls": n, "pockets": [1, 2] }))),
    (25, |n| feature("bonusBalls", json!({ "pockets": copies(n, json!(1)) }))),
    (10_000, |n| feature("meter", json!({ "size": n, "prize": 1 }))),
    (64, |n| feature("trail", json!({ "steps": list(n, |at| json!({ "at": at + 1, "prize": 1 })) }))),
];

#[test]
fn each_limit_holds_and_is_named() {
    for (row, &(most, changes)) in LIMITS.iter().enumerate() {
        if let Err(problems) = read_text(&game(changes(most))) {
            panic!("row {row} is refused at {most}:\n{problems}");
        }
        let problems =
            read_text(&game(changes(most + 1))).err().unwrap_or_else(|| panic!("row {row} has no limit"));
        let first = &problems.list()[0];
        let is_named = format!("{} {}", first.message, first.fix).contains(&most.to_string());
        assert!(is_named && first.span.is_some() && !first.fix.is_empty(), "row {row}:\n{problems}");
    }
}

#[test]
fn short_forms_are_refused_before_they_fill_the_memory() {
    let long = "A".repeat(1 << 20);
    let sets =
        json!({ "sets": list(32, |at| set(at, json!({ "counts": { "A": copies(12, json!(10_000)) } }))) });
    let bombs = [
        (
            json!({ "symbols": [&long], "reels": { "counts": { &long: [10_000, 10_000, 10_000] } } }),
            "64 characters",
        ),
        (
            json!({ "grid": { "reels": 12, "rows": 1 }, "reels": sets, "profiles": named(32, "p", json!({ "reels": sets })) }),
            "2000000 stops",
        ),
    ];
    for (changes, cause) in bombs {
        let problems = read_text(&game(changes)).err().unwrap();
        assert!(matches!(problems.list(), [only] if only.message.contains(cause)), "{problems}");
    }
}

#[test]
fn thousands_of_mistakes_give_a_short_report() {
    let strips = copies(3, copies(10_000, json!("Z")));
    let text = game(json!({ "reels": { "strips": strips }, "profiles": named(32, "p", json!({})) }));
    let problems = read_text(&text).err().unwrap();
    assert_eq!((problems.list().len(), problems.to_json().len()), (1000, 100));
    assert!(problems.to_string().ends_with("and 900 more"));
}

#[test]
fn a_stored_definition_is_the_same_game_however_its_numbers_were_spelt() {
    let hold = game(feature("holdAndSpin", json!({ "trigger": 1, "landChance": "CHANCE" })));
    for chance in ["0.1234567890123456789", "10e-2"] {
        let game = erase(read_text(&hold.replace("\"CHANCE\"", chance)).ok().unwrap());
        let stored = erase(read_text(game.definition()).ok().unwrap());
        assert_eq!(game.sheet(&Default::default()), stored.sheet(&Default::default()));
        game.start(Opening::new(1.into())).unwrap().0.transcript().replay(stored.as_ref()).unwrap();
    }
}

#[test]
fn wilds_that_only_a_cascade_brings_in_count_toward_an_overflow() {
    let with_multiplier = |multiplier: u64| {
        read_text(&game(json!({
            "grid": { "reels": 5, "rows": 1 }, "symbols": ["A", "S", "W"], "features": ["cascades"], "maxWin": 1000,
            "mechanics": { "type": "ways", "wildMultipliers": "product" }, "paytable": { "A": { "5": 1 } },
            "wilds": [{ "symbol": "W", "multiplier": multiplier }],
            "reels": { "strips": copies(5, json!(["S", "W", "A"])), "weights": copies(5, json!([1, 0, 1])) },
        })))
    };
    assert!(with_multiplier(2).is_ok());
    assert!(with_multiplier(65_536).err().unwrap().to_string().contains("pays could overflow"));
}

#[test]
fn a_round_is_refused_before_its_events_fill_the_memory() {
    // Each spin wins one stake, in four events of 144 cells and 100 wins of 11: 1,676 cells in all.
    let play = |spins: u64| {
        let lines = list(100, |line| json!([line % 12, line / 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
        let strips = list(12, |reel| copies(12, json!(if reel < 11 { "A" } else { "SCATTER" })));
        let slot = read_text(&game(json!({
            "grid": { "reels": 12, "rows": 12 }, "symbols": ["A", "SCATTER"], "reels": { "strips": strips },
            "mechanics": { "type": "lines", "lines": lines }, "paytable": { "A": { "11": 1 } }, "cost": 100,
            "features": [{ "id": "freeGames", "spins": { "3+": 2 } }], "maxWin": spins,
        })));
        let mut events = Vec::new();
        let mut dice = Dice::new(&Seed::default());
        let slot = slot.unwrap_or_else(|problems| panic!("{problems}"));
        slot.start(&Setup::default(), SlotCarry::default(), &mut dice, &mut events)
            .map(|round| round.credits())
    };
    assert_eq!(play(2950).unwrap(), 295_000);
    let refusal = play(3000).unwrap_err();
    assert!(refusal.message.contains("past 5000000 cells"), "{}", refusal.message);
}
