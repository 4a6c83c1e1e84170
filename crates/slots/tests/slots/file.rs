use oddsmith_core::Game;
use oddsmith_gamefile::{Problems, Severity, Source};
use oddsmith_slots::{FeatureSet, FeatureSheet, MechanicSheet, SlotSheet};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{slot, with};

/// Every short form at once, and nothing wrong.
fn short() -> Value {
    let strip = json!(["A", "K", "WILD", "A", "K", "SCATTER", "K", "A", "K", "A", "K", "K"]);
    json!({
        "grid": { "reels": 5, "rows": [3, 3, 3, 3, 3] }, "symbols": ["A", "K", "WILD", "SCATTER"],
        "reels": { "setId": "base", "strips": vec![strip; 5] }, "mechanics": { "type": "lines", "lines": 20 },
        "paytable": { "A": { "3": 5, "4+": 20 }, "K": { "3-5": 1 } }, "features": ["freeGames", "bigWinCelebration"],
    })
}

fn problems(game: &Value) -> Problems {
    let source = Source::new("my game.json", &serde_json::to_string_pretty(game).unwrap());
    oddsmith_slots::read(&source, source.parse().unwrap(), &FeatureSet::default()).problems
}

fn sheet(game: &Value) -> SlotSheet {
    slot(game).rules(None).unwrap().sheet()
}

/// Setting `pointer` to `value` gives just one problem, on a line that holds `on_line`.
#[track_caller]
fn assert_one(severity: Severity, pointer: &str, value: Value, on_line: &str, words: &str) {
    let mut game = short();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match game.pointer_mut(parent).unwrap() {
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        object => object[key] = value,
    }
    let problems = problems(&game);
    let [problem] = problems.list() else { panic!("not one problem:\n{problems}") };
    let (line, _) = problems.file().position(problem.span.unwrap().start);
    let is_placed = problems.file().text.lines().nth(line - 1).unwrap().contains(on_line);
    assert!(problem.severity == severity && is_placed && problems.to_string().contains(words), "{problems}");
}

#[test]
fn short_forms_take_their_defaults() {
    assert_eq!(problems(&short()).list(), []);
    let sheet = sheet(&short());
    assert_eq!(sheet.cost, 20);
    assert_eq!(sheet.symbols[2].wild.as_ref().unwrap().except, ["SCATTER"]);
    let FeatureSheet::FreeGames { spins, multiplier: 1, retrigger: true, .. } = &sheet.features[0] else {
        panic!()
    };
    assert_eq!((spins[0].key().as_str(), spins[0].value), ("3+", 10));
    assert!(self::sheet(&with(&short(), json!({ "wilds": [] }))).symbols[2].wild.is_none());
}

#[test]
fn the_id_is_the_files_stem() {
    let source = Source::new("games/my game (2).json", &short().to_string());
    let slot = oddsmith_slots::read(&source, source.parse().unwrap(), &FeatureSet::default()).slot.unwrap();
    assert_eq!((slot.info().id.as_str(), slot.info().title.as_str()), ("my-game-2", "My Game 2"));
}

#[test]
fn the_built_in_lines_are_pinned() {
    let lines = |rows: Value, count: u32| {
        let reels = rows.as_array().unwrap().len();
        let changes = json!({
            "grid": { "reels": reels, "rows": rows }, "reels": { "strips": vec![["A"]; reels] },
            "mechanics": { "type": "lines", "lines": count },
        });
        let MechanicSheet::Lines { lines, .. } = sheet(&with(&short(), changes)).mechanic else { panic!() };
        lines
            .iter()
            .map(|line| line.iter().map(u8::to_string).collect::<String>())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(lines(json!([3, 3, 3]), 5), "111 000 222 012 210");
    assert_eq!(
        lines(json!([3, 3, 3, 3, 3]), 20),
        "11111 00000 22222 01210 21012 00122 01112 21110 22100 10121 12101 00100 01110 10001 11011 11211 12221 21112 22122 01010"
    );
    assert_eq!(lines(json!([2, 3, 2]), 3), "111 000 010");
}

#[test]
fn all_faults_are_named_at_once() {
    let mut game = short();
    game.as_object_mut().unwrap().remove("paytable");
    game["features"] = json!(["freeGames", "luckyDragon", "bigWinCelebration"]);
    for reel in [0, 2, 4] {
        game["reels"]["strips"][reel][5] = "A".into();
    }
    let problems = problems(&game);
    let messages: Vec<&str> = problems.list().iter().map(|problem| problem.message.as_str()).collect();
    assert_eq!(
        messages,
        [
            "the game has no paytable, so nothing can ever be won",
            "the feature \"luckyDragon\" is not built in",
            "free games can never start: they need 3 scatters, but \"SCATTER\" sits on reels 2 and 4, so a screen shows at most 2",
        ]
    );
}

#[test]
fn each_mistake_gets_one_error_at_its_line() {
    let error = |pointer, value, on_line, words| assert_one(Severity::Error, pointer, value, on_line, words);
    error("/maxwin", json!(5), "maxwin", "did you mean \"maxWin\"?");
    error("/format", json!(2), "format", "use a newer release");
    error("/id", json!("my game"), "my game", "write \"my-game\"");
    error("/cost", json!("20"), "cost", "with no quotes");
    error("/cost", json!(0), "cost", "from 1 to");
    error("/grid/rows", json!([3, 3]), "rows", "has 2 entries, and must have 5");
    error("/reels/strips/1/3", json!("wild"), "wild", "did you mean \"WILD\"?");
    error("/reels/strips/4", json!([]), "[]", "the strip of reel 5 has 0 entries");
    error("/reels/setId", json!("main"), "main", "no reel set is named \"base\"");
    error(
        "/reels/weights",
        json!([vec![1; 12], vec![1; 12], vec![1; 12], vec![1; 12], vec![0; 12]]),
        "[",
        "reel 5 must add up",
    );
    error("/mechanics/type", json!("line"), "\"line\"", "did you mean \"lines\"?");
    error("/mechanics/lines", json!(100), "100", "only 99 built-in lines");
    error("/mechanics/lines", json!([[0, 2, 3, 2, 1]]), "3", "from 0 to 2");
    error("/mechanics/lines", json!([[1, 2, 3, 2, 1], [3, 3, 3, 3, 3]]), "lines", "count rows from 1");
    error("/features/0", json!("freeSpins"), "freeSpins", "did you mean \"freeGames\"?");
    error("/paytable/A/5", json!(9), "\"5\"", "\"4+\" and \"5\" overlap");
    error("/paytable/A/three", json!(9), "three", "\"3\" for exactly three");
    error("/paytable/A/3", json!(-5), "-5", "a whole number from 0");
    error("/paytable/SCATTER", json!({ "3": 5 }), "SCATTER", "move its pays");
    error("/paytable/A/4+", json!(1u64 << 52), "4+", "could overflow");
    error("/features/1", json!("freeGames"), "freeGames", "listed twice");
    error("/features/1", json!("holdAndSpin"), "holdAndSpin", "no symbol \"COIN\"");
    error("/features/0", json!({ "id": "freeGames", "reelSet": "free" }), "reelSet", "use one of: base");
    error(
        "/features/0",
        json!({ "id": "holdAndSpin", "symbol": "K", "landChance": "3/2" }),
        "3/2",
        "a chance from 0 to 1",
    );
    error("/profiles", json!({ "94": { "cost": 21 } }), "cost", "unknown field \"cost\"");
    error("/stakes", json!({ "EUR": ["0,20"] }), "0,20", "with a point");
}

#[test]
fn a_misspelt_field_is_not_also_reported_as_missing() {
    let text =
        short().to_string().replace("\"mechanics\"", "\"mechanic\"").replace("\"paytable\"", "\"payTable\"");
    assert_eq!(problems(&serde_json::from_str(&text).unwrap()).list().len(), 2);
}

#[test]
fn likely_slips_are_warnings() {
    let warning =
        |pointer, value, on_line, words| assert_one(Severity::Warning, pointer, value, on_line, words);
    warning("/paytable/A/4+", json!(4), "4+", "4 of \"A\" pay less (4 credits) than 3 do (5)");
    warning("/paytable/K", json!({ "3": 1, "5": 2 }), "\"3\"", "add \"4\"");
    warning("/paytable/K/6", json!(9), "\"6\"", "can never be won");
    warning("/paytable/K", json!({}), "\"K\"", "does nothing");
    warning(
        "/mechanics/lines",
        json!([[0, 0, 0, 0, 0], [1, 1, 1, 1, 1], [0, 0, 0, 0, 0]]),
        "[",
        "line 3 is a duplicate of line 1",
    );
    warning("/symbols", json!(["A", "K", "WILD", "SCATTER", "Q"]), "Q", "on no strip");
    let spare = json!({ "sets": [{ "setId": "spare", "strips": vec![["A"]; 5] }, short()["reels"]] });
    warning("/reels", spare, "spare", "never used");
}

#[test]
fn a_feature_that_cannot_start_leaves_the_figures_defined() {
    let hold = json!({ "id": "holdAndSpin", "symbol": "SCATTER", "trigger": 6 });
    assert_one(Severity::Unfit, "/features/0", hold.clone(), "holdAndSpin", "it needs 6 coins");
    assert!(slot(&with(&short(), json!({ "features": [hold] }))).rules(None).is_ok());
}

#[test]
fn a_profile_replaces_fields_of_the_game() {
    let slot = slot(&with(&short(), json!({ "profiles": { "low": { "paytable": { "A": { "3+": 1 } } } } })));
    assert_eq!(slot.info().profiles, ["low"]);
    assert_eq!([None, Some("low")].map(|name| slot.rules(name).unwrap().symbols[0].pays.get(5)), [20, 1]);
    assert!(slot.rules(Some("high")).is_err());
}

pub fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .take(2)
            .enumerate()
            .for_each(|(index, item)| pointers(item, format!("{here}/{index}"), found)),
        Value::Object(members) => {
            members.iter().for_each(|(key, item)| pointers(item, format!("{here}/{key}"), found))
        }
        _ => {}
    }
    found.push(here);
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(1500))]

    #[test]
    fn any_damage_gives_a_game_that_plays_or_an_error(damage in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..3)) {
        let values = [json!(null), json!(0), json!(1), json!(-1), json!(0.5), json!(13), json!(u64::MAX), json!(1e300), json!(""), json!("A"), json!("WILD"), json!([]), json!([[]]), json!({}), json!(true)];
        let mut game = crate::schema::every_field();
        for (place, value) in damage {
            let mut places = Vec::new();
            pointers(&game, String::new(), &mut places);
            *game.pointer_mut(place.get(&places).as_str()).unwrap() = value.get(&values).clone();
        }
        match oddsmith_slots::read_text(&game.to_string()) {
            Ok(slot) => {
                let played = oddsmith_core::erase(slot).start(oddsmith_core::Opening::new(1.into()));
                prop_assert!(played.err().is_none_or(|refusal| ["endless_cascades", "limit_reached"].contains(&refusal.code)));
            }
            Err(problems) => prop_assert!(problems.has_errors() && problems.to_string().contains("fix: "), "{}", game),
        }
    }
}

#[test]
fn a_profile_can_lift_the_cap() {
    let slot = slot(&with(&short(), json!({ "maxWin": 5, "profiles": { "open": { "maxWin": null } } })));
    assert_eq!([None, Some("open")].map(|name| slot.rules(name).unwrap().max_win), [Some(100), None]);
}

#[test]
fn tiny_and_huge_numbers_survive_the_stored_definition() {
    let text =
        short().to_string().replacen('{', r#"{"stakes": {"BTC": [0.000005, 1e9]}, "maxWin": 1e12,"#, 1);
    let first = oddsmith_slots::read_text(&text).ok().unwrap();
    let again = oddsmith_slots::read_text(first.definition()).ok().unwrap();
    assert_eq!(first.info().wager.as_ref().unwrap().stakes["BTC"][0].micros(), 5);
    assert_eq!((again.info(), again.definition()), (first.info(), first.definition()));
}

#[test]
fn a_role_name_in_another_case_is_pointed_out() {
    let game = serde_json::from_str(&short().to_string().replace("WILD", "Wild")).unwrap();
    assert!(problems(&game).to_string().contains("\"Wild\" is not a wild"));
}
