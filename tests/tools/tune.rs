use serde_json::json;

use crate::{Desk, assert_has};

#[test]
fn a_family_is_written_as_profiles_that_differ_in_few_stops() {
    let desk = Desk::with_case("bench-lines");
    let report = desk.json("tune game.json --rtp 96,88,92,94 --out family.json");
    assert!((desk.rtp("family.json") - 0.96).abs() <= 0.000_05);
    let file = desk.read_json("family.json");
    let stops = |reels: &serde_json::Value| {
        serde_json::from_value::<Vec<Vec<String>>>(reels["strips"].clone()).unwrap().concat()
    };
    for member in report["profiles"].as_array().unwrap() {
        let name = member["profile"].as_str().unwrap();
        assert!(
            (desk.rtp(&format!("family.json --profile {name}")) - name.parse::<f64>().unwrap() / 100.0).abs()
                <= 0.000_05
        );
        let differing = stops(&file["reels"])
            .iter()
            .zip(stops(&file["profiles"][name]["reels"]))
            .filter(|(a, b)| *a != b)
            .count();
        let listed = member["changes"]["reels"]
            .as_array()
            .unwrap()
            .iter()
            .map(|reel| reel["stops"].as_array().unwrap().len());
        assert!(differing == listed.sum::<usize>() && differing <= 20, "{name}: {differing} of 200 stops");
    }
    assert_eq!(file["profiles"].as_object().unwrap().len(), 3);
}

#[test]
fn profiles_that_are_not_tuned_keep_their_rtp() {
    let desk = Desk::with_case("bench-lines");
    let mut game = desk.read_json("game.json");
    game["profiles"] = json!({ "plain": { "features": null } });
    desk.write("game.json", game.to_string());
    let plain = desk.rtp("game.json --profile plain");
    desk.run("tune game.json --rtp 90 --pays --out game.json");
    assert_eq!(desk.rtp("game.json --profile plain"), plain);
    let default = desk.rtp("game.json");
    desk.run("tune game.json --profile plain --rtp 85 --out game.json");
    assert!(
        (default - 0.9).abs() <= 0.000_05 && (desk.rtp("game.json --profile plain") - 0.85).abs() <= 0.000_05
    );
    assert_eq!(desk.rtp("game.json"), default);
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let desk = Desk::with_case("bench-lines");
    for (flags, says) in [
        ("--rtp 0.96", "write 96"),
        ("--rtp 96,5", "decimal comma"),
        ("--rtp NaN", "above 0"),
        ("--rtp 96 --hit-rate 130", "cannot pass 100"),
        ("--rtp 96 --lock-reel 6", "no reel 6"),
        ("--rtp 96 --stack Wild=3", "did you mean \"WILD\"?"),
        ("--rtp 90 --lock-reel 1,2,3,4,5", "the constraint in the way: the lock on reel"),
    ] {
        assert_has(&desk.refusal(&format!("tune game.json {flags} --out tuned.json")), &[says]);
    }
    assert!(!desk.path("tuned.json").exists());
    desk.write("notes.json", "[1]");
    assert_has(&desk.refusal("tune game.json --rtp 94 --out notes.json"), &["is not this game", "--force"]);
}
