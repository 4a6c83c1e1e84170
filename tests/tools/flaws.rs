//! What the lab finds in the shipped games with its default settings, and in copies with a flaw planted.

use oddsmith::Registry;
use serde_json::Value;

use crate::{Desk, assert_has};

/// Each finding as `kind: message`.
fn findings(desk: &Desk, words: &str) -> Vec<String> {
    let line = |finding: &Value| {
        format!("{}: {}", finding["kind"].as_str().unwrap(), finding["message"].as_str().unwrap())
    };
    desk.json(words)["findings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn idling_is_found_in_classic_numbers_with_a_replay_that_verifies() {
    let desk = Desk::new();
    let found = desk.json("exploits numbers-classic");
    let [idle] = &found["findings"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(idle["kind"], "idle");
    let command = idle["replay"]["command"].as_str().unwrap().strip_prefix("oddsmith ").unwrap();
    desk.run(&format!("{command} --save idle.json"));
    assert_eq!(desk.read_json("idle.json"), idle["replay"]["transcript"]);
    assert_eq!(desk.json("verify idle.json")["inputs"], 0);
}

#[test]
fn the_one_card_trick_is_found_in_the_classic_duel() {
    let found = findings(&Desk::new(), "exploits equalizer-classic --profile ada");
    let trick = found.iter().find(|finding| finding.starts_with("stopEarly")).unwrap();
    assert_has(trick, &["after one action, play \"endTurn\""]);
}

#[test]
fn the_mended_games_have_no_exploit() {
    for game in ["numbers", "equalizer"] {
        assert_eq!(findings(&Desk::new(), &format!("exploits {game} --strict")), [""; 0]);
    }
}

#[test]
fn the_tax_cliff_is_found_and_follows_the_file() {
    let desk = Desk::new();
    assert_has(&findings(&desk, "audit numbers-classic").concat(), &["cliff:", "54 to 62 earn less than 53"]);
    let moved = findings(&desk, "audit numbers-classic --set settlement.taxThreshold=95");
    assert_has(&moved.concat(), &["102 to 117 earn less than 101"]);
    assert_has(&desk.refusal("audit numbers-classic --strict"), &["has 1 flaw"]);
    assert_eq!(findings(&desk, "audit numbers --strict"), [""; 0]);
}

#[test]
fn the_pebble_ladder_is_read_and_the_reading_follows_the_file() {
    let desk = Desk::new();
    let said = findings(&desk, "audit pebbles --budget 0.1").join("\n");
    assert_has(&said, &["triangular", "effort doubles", "7,076", "0.93 %", "first entry (0) is never paid"]);
    let linear: String = (0..11).map(|tier| format!(" --set ladder.{tier}={}", 10 * tier)).collect();
    let said = findings(&desk, &format!("audit pebbles --budget 0.1{linear}")).join("\n");
    // The sum of tier * 2^(10 - tier) is 2,036.
    assert_has(&said, &["arithmetic, in steps of 10", "20,360", "0.49 %"]);
    assert!(!said.contains("triangular") && !said.contains("never paid"), "{said}");
}

#[test]
fn a_planted_slip_in_the_ladder_is_found() {
    let found = findings(&Desk::new(), "audit pebbles --set ladder.7=63");
    assert_has(&found[0], &["brokenShape:", "entry 7 is 63 where the rest imply 36"]);
}

#[test]
fn a_planted_upgrade_that_is_all_but_free_is_found() {
    let found = findings(
        &Desk::new(),
        "audit chests --set upgrades.damage.price.first=1 --set upgrades.damage.price.growthPercent=100",
    );
    assert_has(&found[0], &["free:", "upgrades.damage"]);
}

#[test]
fn a_slip_in_one_profile_of_a_slot_is_found() {
    let desk = Desk::with_case("bench-lines");
    let mut game = desk.read_json("game.json");
    let mut pays = game["paytable"].clone();
    pays["H1"]["5"] = 1.into();
    game["profiles"] = serde_json::json!({ "low": { "paytable": pays } });
    desk.write("game.json", game.to_string());
    let mut cliffs = findings(&desk, "audit game.json --budget 0.1");
    cliffs.retain(|finding| finding.starts_with("cliff"));
    assert!(
        !cliffs.is_empty() && cliffs.iter().all(|cliff| cliff.contains("H1") && cliff.contains("low")),
        "{cliffs:?}"
    );
}

#[test]
fn every_shipped_game_states_and_meets_its_intentions() {
    for loaded in Registry::default().shipped().unwrap() {
        let id = &loaded.game.info().id;
        let output = Desk::new().command(&format!("intentions {id}")).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{said}");
    }
}
