//! `list`, `new` and `check`.

use oddsmith::Registry;
use serde_json::json;

use crate::{Desk, assert_has};

#[test]
fn a_new_game_is_sound_and_named_after_its_folder() {
    let desk = Desk::new();
    assert_eq!(desk.json("new games/my-slot")["game"], "my-slot");
    assert_eq!(desk.json("check games/my-slot")["problems"], json!([]));
    assert_eq!(desk.json("analyze games/my-slot")["game"], "my-slot");
    assert!((desk.rtp("games/my-slot") - 0.96).abs() < 1e-4);

    desk.write("games/my-slot/game.json", "mine");
    assert_has(&desk.refusal("new games/my-slot"), &["is not empty"]);
    assert_eq!(std::fs::read(desk.path("games/my-slot/game.json")).unwrap(), b"mine");
    assert_has(&desk.refusal("new other --kind poker"), &["use one of: slot"]);
    assert!(!desk.path("other").exists());
}

#[test]
fn check_passes_with_warnings_and_fails_with_errors() {
    let desk = Desk::with_case("both-ways-edges");
    let report = desk.json("check game.json");
    assert_eq!((&report["ok"], &report["problems"][0]["severity"]), (&json!(true), &json!("warning")));
    desk.write("game.json", "{\n  \"gird\": {},\n  \"symbols\": 5\n}");
    assert_has(
        &desk.refusal("check game.json"),
        &["game.json:2:3", "did you mean \"grid\"?", "game.json:3:14", "has no \"reels\""],
    );
}

#[test]
fn a_game_that_cannot_be_found_gets_a_suggestion() {
    let desk = Desk::new();
    assert_has(&desk.refusal("analyze dragon-lantern"), &["did you mean \"dragon-lanterns\"?"]);
    assert_has(&desk.refusal("analyze ."), &["this folder has no game.json"]);
}

#[test]
fn every_shipped_game_is_sound() {
    let (desk, shipped) = (Desk::new(), Registry::default().shipped().unwrap());
    assert_eq!(desk.json("list")["games"].as_array().unwrap().len(), shipped.len());
    assert_eq!(desk.json("list")["games"][0]["kind"], shipped[0].game.info().kind);
    for loaded in shipped {
        let id = &loaded.game.info().id;
        assert_eq!(desk.json(&format!("check {id}"))["problems"], json!([]));
    }
}

#[test]
fn stored_figures_are_those_of_analyze_and_every_shipped_one_is_current() {
    let desk = Desk::new();
    desk.run("new mine");
    let (printed, stored) = (desk.json("figures mine"), desk.read_json("mine/figures.json"));
    assert_eq!(printed["default"], stored["default"]);
    assert_eq!(stored["default"]["rtp"].as_f64(), Some(desk.rtp("mine")));
    assert_has(&desk.refusal("figures dragon-lanterns"), &["is built in"]);

    for loaded in
        Registry::default().shipped().unwrap().iter().filter(|loaded| loaded.game.info().kind == "slot")
    {
        let id = &loaded.game.info().id;
        let stored = oddsmith::embedded::game_file(id, "figures.json").expect(id);
        let stored: serde_json::Value = serde_json::from_slice(stored).unwrap();
        assert_eq!(stored["rules"], json!(loaded.game.rules()), "run `oddsmith figures games/{id}`");
        let profiles = [
            (&stored["default"], 0.96),
            (&stored["profiles"]["94"], 0.94),
            (&stored["profiles"]["92"], 0.92),
        ];
        for (profile, target) in profiles {
            for figures in
                profile["modes"].as_object().into_iter().flat_map(|modes| modes.values()).chain([profile])
            {
                let (rtp, margin) = (figures["rtp"].as_f64().unwrap(), figures["rtpMargin"].as_f64());
                assert!((rtp - target).abs() + margin.unwrap_or(0.0) <= 0.001, "{id}: {figures}");
                let worst = figures["play"]["worst"].as_f64().unwrap_or(rtp);
                assert!(rtp - worst <= 0.005, "a player of {id} can choose badly: {figures}");
            }
        }
    }
}

#[test]
fn a_control_character_in_any_name_is_refused_and_never_printed() {
    let desk = Desk::with_case("capped-free-games");
    let slot = desk.read_json("game.json");
    let duel = Registry::default().examine("equalizer").unwrap().game.definition().parse().unwrap();
    for (game, field, value) in [
        (&slot, "title", json!("a\u{1b}[2Jb")),
        (&slot, "symbols", json!(["A\u{202e}"])),
        (&slot, "aliases", json!({ "reelSets": { "a\nb": "base" } })),
        (&slot, "jackpots", json!({ "MINI\u{2066}": 5 })),
        (&slot, "intentions", json!([{ "says": "\u{9b}2J", "expect": "rtp > 1%" }])),
        (&duel, "title", json!("a\u{2028}b")),
    ] {
        let mut game: serde_json::Value = game.clone();
        game[field] = value;
        desk.write("game.json", game.to_string());
        let said = desk.refusal("check game.json");
        assert_has(&said, &["has the control character U+", "game.json:1:"]);
        assert!(!said.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2028}', '\u{2066}']), "{said:?}");
    }
    let mut game = slot;
    game["title"] = json!("می\u{200c}خواهم 7\u{200f} 👩\u{200d}🚀");
    desk.write("game.json", game.to_string());
    desk.run("check game.json");
    assert_has(&desk.refusal("check \u{1b}c"), &["\\u001bc"]);
}
