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
fn reels_that_share_a_bag_still_share_one_of_the_same_weight() {
    let desk = Desk::with_example("bags");
    let mut game = desk.read_json("game.json");
    game["reels"]["bags"] =
        json!({ "CROWN": 30, "BELL": 40, "A": 50, "K": 60, "Q": 70, "J": 80, "WILD": 20 });
    desk.write("game.json", game.to_string());
    assert_has(&desk.run("tune game.json --rtp 92 --out tuned.json"), &["base reels 1 to 5: "]);
    assert!((desk.rtp("tuned.json") - 0.92).abs() <= 0.000_05);
    let bag = desk.read_json("tuned.json")["reels"]["bags"].clone();
    assert_eq!(bag.as_object().unwrap().values().map(|weight| weight.as_u64().unwrap()).sum::<u64>(), 350);
}

#[test]
fn weights_move_between_stops_and_the_symbols_stay() {
    let desk = Desk::with_case("bench-lines");
    assert_has(&desk.refusal("tune game.json --rtp 92 --weights --out tuned.json"), &["no strip has"]);
    let mut game = desk.read_json("game.json");
    game["reels"]["weights"] = json!(vec![[7, 9].repeat(20); 5]);
    desk.write("game.json", game.to_string());
    desk.run("tune game.json --rtp 92 --weights --lock-reel 2 --out tuned.json");
    assert!((desk.rtp("tuned.json") - 0.92).abs() <= 0.000_05);
    let reels = desk.read_json("tuned.json")["reels"].clone();
    assert_eq!(
        (&reels["strips"], &reels["weights"][1]),
        (&game["reels"]["strips"], &game["reels"]["weights"][1])
    );
    for weights in serde_json::from_value::<Vec<Vec<u32>>>(reels["weights"].clone()).unwrap() {
        assert!(weights.iter().sum::<u32>() == 320 && !weights.contains(&0), "{weights:?}");
    }
}

#[test]
fn all_modes_reach_the_rtp_and_one_that_is_left_out_is_named() {
    let desk = Desk::with_example("modes");
    let mut game = desk.read_json("game.json");
    let mut free = game["reels"]["sets"][0].clone();
    free["setId"] = json!("free");
    game["reels"]["sets"].as_array_mut().unwrap().push(free);
    game["features"][0]["reelSet"] = json!("free");
    (game["maxWin"], game["modes"]["buy"]["maxWin"]) = (json!(null), json!(null));
    desk.write("game.json", game.to_string());

    let report = desk.json("tune game.json --rtp 93 --all-modes --out all.json");
    assert!((report["before"]["rtp"].as_f64().unwrap() - desk.rtp("game.json")).abs() < 1e-9);
    for mode in ["", "--mode ante", "--mode buy"] {
        assert!((desk.rtp(&format!("all.json {mode}")) - 0.93).abs() <= 0.000_05, "{mode}");
    }
    let moved = &desk.json("tune game.json --rtp 93 --mode buy --out buy.json")["movedModes"][1];
    assert_eq!(
        (&moved["mode"], moved["rtp"].as_f64()),
        (&json!("ante"), Some(desk.rtp("buy.json --mode ante")))
    );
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
