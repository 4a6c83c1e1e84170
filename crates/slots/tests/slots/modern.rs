//! Choices, carries, bet modes, aliases and the pairs that are refused.

use oddsmith_core::{Dice, Game, NoEvents, Seed, Setup};
use oddsmith_slots::{Outcome, Slot, SlotAction, SlotCarry, SlotEvent};
use serde_json::{Value, json};

use crate::{slot, with};

/// Every spin shows three `S`.
fn game(changes: Value) -> Value {
    let base = json!({
        "grid": { "reels": 3, "rows": 2 }, "symbols": ["A", "K", "S", "M", "WILD", "SCATTER", "COIN"],
        "reels": { "strips": [["S", "A"], ["S", "K"], ["S", "A"]] }, "mechanics": { "type": "ways" },
        "cost": 10, "paytable": { "A": { "3": 5 } },
    });
    with(&base, changes)
}

fn pick() -> Slot {
    slot(&game(json!({ "features": [{ "id": "pick", "symbol": "S", "picks": 2, "tiles": [1, 2, 4, 8] }] })))
}

fn start(slot: &Slot, seed: u64, carry: SlotCarry) -> (Outcome, Dice, Vec<SlotEvent>) {
    let (mut dice, mut events) = (Dice::new(&Seed::from(seed)), Vec::new());
    (slot.start(&Setup::default(), carry, &mut dice, &mut events).unwrap(), dice, events)
}

fn refusal(game: &Value) -> String {
    oddsmith_slots::read_text(&game.to_string())
        .err()
        .unwrap_or_else(|| panic!("{game} is accepted"))
        .to_string()
}

#[test]
fn a_board_is_dealt_before_the_choice() {
    let slot = pick();
    let (state, mut dice, _) = start(&slot, 1, SlotCarry::default());
    let drawn = dice.position();
    let mut play = |picks: [u32; 2]| {
        let (mut state, mut events) = (state.clone(), Vec::new());
        for index in picks {
            slot.apply(&mut state, &SlotAction::Pick { index }, &mut dice, &mut events).unwrap();
        }
        assert!(slot.is_over(&state));
        let board = events.into_iter().find_map(|event| match event {
            SlotEvent::BonusEnded { board, .. } => board,
            _ => None,
        });
        let board = board.unwrap();
        assert_eq!(state.credits(), picks.iter().map(|&index| 10 << board[index as usize]).sum::<u64>());
        (state.credits(), board)
    };
    let (left, right) = (play([0, 1]), play([2, 3]));
    assert_eq!((left.0 + right.0, left.1), (150, right.1));
    assert_eq!(dice.position(), drawn);
}

#[test]
fn nothing_tells_of_a_closed_tile() {
    let slot = pick();
    let told = |seed| {
        let (state, _, mut events) = start(&slot, seed, SlotCarry::default());
        events.retain(|event| !matches!(event, SlotEvent::Spin { .. }));
        events.retain(|event| !matches!(event, SlotEvent::BonusStarted { .. }));
        (json!([slot.view(&state), events]), json!(state)["lists"].clone())
    };
    let rounds: Vec<_> = (0..10).map(told).collect();
    assert!(rounds.iter().all(|round| round.0 == rounds[0].0));
    assert!(rounds.iter().any(|round| round.1 != rounds[0].1), "the boards do not differ");
}

#[test]
fn a_choice_that_is_not_on_offer_changes_nothing() {
    let slot = pick();
    let (mut state, mut dice, _) = start(&slot, 1, SlotCarry::default());
    slot.apply(&mut state, &SlotAction::Pick { index: 2 }, &mut dice, &mut NoEvents).unwrap();
    let (before, mut events) = (state.clone(), Vec::new());
    for action in [SlotAction::Pick { index: 2 }, SlotAction::Pick { index: 258 }, SlotAction::Collect] {
        let refusal = slot.apply(&mut state, &action, &mut dice, &mut events).unwrap_err();
        assert_eq!((refusal.code, &*refusal.message), ("illegal_action", "pick an index from [0, 1, 3]"));
    }
    assert_eq!((state, events), (before, Vec::new()));
}

#[test]
fn a_meter_is_the_carry_and_nothing_else_is() {
    let meter = slot(&game(
        json!({ "features": [{ "id": "meter", "symbol": "S", "size": 7, "prize": 2 }, "freeGames"] }),
    ));
    let after = |carry: Value| {
        let (state, ..) = start(&meter, 1, serde_json::from_value(carry).unwrap());
        (json!(meter.carry(&state)), state.credits(), state.recall("freeGames.spins"))
    };
    assert_eq!(after(Value::Null), (json!({ "meter": 3 }), 0, 0));
    assert_eq!(after(json!({ "meter": 5 })), (json!({ "meter": 1 }), 20, 0));
    assert_eq!(after(json!({ "meter": u64::MAX, "freeGames.awarded": 5 })), (json!({ "meter": 2 }), 20, 0));
    let plain = slot(&game(json!({})));
    assert_eq!(json!(plain.carry(&start(&plain, 1, SlotCarry::default()).0)), Value::Null);
    assert!(meter.has_carry() && !plain.has_carry());
}

#[test]
fn bet_modes_are_priced_in_credits_and_alike_in_every_profile() {
    let modes = json!({ "ante": { "cost": 1.25 }, "buy": { "cost": 80, "prize": 70 } });
    let slot = slot(&game(json!({ "modes": modes })));
    let wager = slot.info().wager.clone().unwrap();
    let terms: Vec<_> = wager.modes.iter().map(|mode| (&*mode.id, mode.cost, mode.buys_feature)).collect();
    assert_eq!((wager.cost, terms), (20, vec![("ante", 25, false), ("buy", 1600, true)]));
    assert_eq!(slot.sheet(&Setup::new(None, Some("buy".into()))).unwrap()["cost"], 20);
    assert!(slot.rules_in(&Setup::new(None, Some("other".into()))).is_err());
    let cheaper = json!({ "low": { "modes": { "ante": { "cost": 1 } } } });
    assert!(refusal(&game(json!({ "modes": modes, "profiles": cheaper }))).contains("has other bet modes"));
}

#[test]
fn aliases_and_intentions_change_nothing() {
    let free = |set, scatter| json!([{ "id": "freeGames", "reelSet": set, "symbol": scatter }]);
    let plain = slot(&game(json!({ "features": free("base", "S") })));
    let aliases = json!({ "symbols": { "ACE": "A", "7": "S" }, "reelSets": { "main": "base" } });
    let aliased = game(json!({
        "aliases": aliases, "reels": { "strips": [[7, "ACE"], ["7", "K"], ["S", "A"]] },
        "paytable": { "ACE": { "3": 5 } }, "features": free("main", "7"), "intentions": [{ "says": "ACE" }],
    }));
    let mut definition: Value = serde_json::from_str(slot(&aliased).definition()).unwrap();
    definition.as_object_mut().unwrap().shift_remove("aliases");
    assert_eq!(definition.to_string(), plain.definition());
    let twice = with(&aliased, json!({ "paytable": { "ACE": { "3": 5 }, "A": { "3": 6 } } }));
    assert!(refusal(&twice).contains("once under an alias"));
    assert!(refusal(&game(json!({ "aliases": { "symbols": { "A": "ACE" } } }))).contains("already the name"));
}

#[test]
fn pairs_that_cannot_work_together_are_refused_by_name() {
    let holders = ["stickyWilds", "walkingWilds", "respins"];
    let pairs =
        holders.into_iter().flat_map(|holder| [[holder, "cascades"], [holder, "expandingReels"]]).chain([
            ["walkingWilds", "stickyWilds"],
            ["walkingWilds", "respins"],
            ["tower", "expandingReels"],
            ["holdAndSpin", "tower"],
            ["holdAndSpin", "expandingReels"],
        ]);
    for [first, second] in pairs {
        let message = refusal(&game(json!({ "features": [first, second, "freeGames"] })));
        assert!(message.contains(&format!("{first:?} cannot work together with {second:?}")), "{message}");
        for alone in [first, second] {
            slot(&game(json!({ "features": [alone, "freeGames"] })));
        }
    }
}

#[test]
fn a_prize_written_as_a_name_is_shown_its_forms() {
    let wheel = json!({ "id": "wheel", "symbol": "S", "segments": [1, "MINI"] });
    let problems =
        oddsmith_slots::read_text(&game(json!({ "features": [wheel] })).to_string()).err().unwrap();
    assert!(
        problems.list().iter().any(|problem| problem.fix.contains("{ \"jackpot\": NAME }")),
        "{problems}"
    );
}

#[test]
fn features_that_lack_what_they_need_say_so() {
    let wheel = |prize: Value| json!({ "id": "wheel", "symbol": "S", "segments": [1, prize] });
    let pick = |mut settings: Value| {
        settings["id"] = json!("pick");
        json!({ "features": [settings] })
    };
    for (changes, words) in [
        (json!({ "features": ["stickyWilds"] }), "has no \"freeGames\""),
        (json!({ "features": ["tower"] }), "has only one"),
        (
            json!({ "features": ["expandingReels"], "mechanics": { "type": "lines", "lines": 1 } }),
            "with \"lines\"",
        ),
        (json!({ "features": [{ "id": "expandingReels", "heights": { "3": 1 } }] }), "from 1 to 2"),
        (json!({ "features": [{ "id": "randomWilds", "symbol": "A" }] }), "needs a wild"),
        (json!({ "features": [{ "id": "respins", "symbol": "S" }, wheel(json!(2))] }), "with \"wheel\""),
        (json!({ "features": [{ "id": "mystery", "symbol": "M", "becomes": "M" }] }), "become itself"),
        (json!({ "features": [wheel(json!({ "spins": 3 }))] }), "gives free spins"),
        (json!({ "features": [wheel(json!({ "bonus": "wheel" }))] }), "start itself again"),
        (json!({ "features": [wheel(json!({ "bonus": "cascades" })), "cascades"] }), "not a bonus"),
        (json!({ "features": [wheel(json!({ "jackpot": "MINI" }))] }), "has no jackpots"),
        (pick(json!({ "tiles": [1, 2], "picks": 3 })), "more \"picks\""),
        (pick(json!({ "tiles": [1, 2], "matches": 2 })), "copies that a match needs"),
        (
            pick(json!({ "tiles": (1..=40).collect::<Value>(), "picks": 9, "collect": true })),
            "too many positions",
        ),
        (json!({ "reels": { "bags": { "A": 1 }, "stacks": { "A": 2 } } }), "a bag has no order"),
        (json!({ "reels": { "bags": { "A": 10_001 } } }), "at most 10000"),
        (json!({ "modes": { "free": { "cost": 0 } } }), "must cost from 1"),
    ] {
        let message = refusal(&game(changes));
        assert!(message.contains(words), "{message}");
    }
}

fn examples() -> impl Iterator<Item = Value> {
    let files = std::fs::read_dir(oddsmith_testkit::repo_path("examples/slot-features")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap())
}

#[test]
fn every_example_conforms_and_fits_the_schema() {
    let is_valid = crate::schema::validator();
    for game in examples() {
        assert!(is_valid(&game), "{game}");
        oddsmith_testkit::assert_conforms(oddsmith_core::erase(slot(&game)).as_ref(), 40);
    }
    oddsmith_testkit::assert_conforms(oddsmith_core::erase(pick()).as_ref(), 10);
}

#[test]
fn any_damage_to_an_example_gives_a_game_that_plays_or_an_error() {
    let values = json!([null, 0, 1, 0.5, 13, 255, u64::MAX, "", "A", "WILD", [], [[]], {}, true]);
    let (values, mut dice) = (values.as_array().unwrap(), Dice::new(&Seed::from(1)));
    for example in examples() {
        let mut places = Vec::new();
        crate::file::pointers(&example, String::new(), &mut places);
        places.retain(|place| !place.starts_with("/paytable/") && !place.contains("/counts/"));
        for _ in 0..40 {
            let mut game = example.clone();
            let place = &places[dice.below(places.len() as u64) as usize];
            *game.pointer_mut(place).unwrap() = values[dice.below(values.len() as u64) as usize].clone();
            match oddsmith_slots::read_text(&game.to_string()) {
                Ok(slot) => {
                    drop(slot.start(&Setup::default(), SlotCarry::default(), &mut dice, &mut NoEvents))
                }
                Err(problems) => {
                    assert!(problems.has_errors() && problems.to_string().contains("fix: "), "{game}")
                }
            }
        }
    }
}

/// A change here alters stored rounds, and so needs a new rules version beside the old one.
#[test]
fn the_rounds_of_every_feature_are_pinned() {
    let games: serde_json::Map<String, Value> =
        serde_json::from_str(include_str!("../fixtures/features-1.json")).unwrap();
    let signature = |(name, game): (&String, &Value)| {
        let (game, mut carry) = (oddsmith_core::erase(slot(game)), Value::Null);
        let mut play = |seed| {
            let mut opening = oddsmith_core::Opening::new(Seed::from(seed));
            opening.carry = carry.take();
            let (mut run, _) = game.start(opening).unwrap();
            run.finish().unwrap();
            carry = run.carry().unwrap();
            run.transcript().fingerprint
        };
        format!(
            "{name} {}\n",
            (0..300).fold(game.rules().definition_hash, |all, seed| all.then(&play(seed).0))
        )
    };
    let signatures: String = games.iter().map(signature).collect();
    oddsmith_testkit::assert_committed("crates/slots/tests/fixtures/features-1.txt", &signatures);
}
