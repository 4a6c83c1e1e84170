//! The commands on games with modern features.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

#[test]
fn simulate_agrees_with_analyze() {
    for (name, flags) in
        [("wheel", ""), ("trail", ""), ("mystery", ""), ("modes", "--mode ante"), ("modes", "--mode buy")]
    {
        let desk = Desk::with_example(name);
        let exact = desk.json(&format!("analyze game.json --rtp-only {flags}"));
        let played = desk.json(&format!("simulate game.json --rounds 100k --seed 1 {flags}"));
        let [exact_rtp, rtp, high] =
            [&exact["rtp"], &played["rtp"], &played["rtpInterval"][1]].map(|figure| figure.as_f64().unwrap());
        assert_eq!(exact["method"], "exact");
        assert!((rtp - exact_rtp).abs() < 2.0 * (high - rtp), "{name} {flags}: {rtp} is not {exact_rtp}");
    }
    assert_has(
        &Desk::with_example("modes").refusal("analyze game.json --mode bonus"),
        &["no bet mode", "ante, buy"],
    );
}

#[test]
fn jackpot_tiers_have_their_odds_in_the_figures_and_the_par_sheet() {
    let desk = Desk::with_example("link");
    let figures = desk.json("analyze game.json --rtp-only");
    let grand = &figures["jackpots"][2];
    assert_eq!((&grand["name"], &grand["pay"]), (&json!("GRAND"), &json!(50_000)));
    let [hits, rtp] = ["hits", "rtp"].map(|key| grand[key].as_f64().unwrap());
    let mut game = desk.read_json("game.json");
    game["jackpots"]["GRAND"] = json!(1000);
    desk.write("doubled.json", game.to_string());
    assert!((desk.rtp("doubled.json") - desk.rtp("game.json") - rtp).abs() < 1e-9);
    assert!(hits > 0.0 && (hits * 500.0 - rtp).abs() < 1e-9);
    assert_has(&desk.run("analyze game.json --rtp-only"), &["Jackpots, before any cap", "MAJOR"]);
    desk.run("par game.json --out par.html");
    assert_has(&std::fs::read_to_string(desk.path("par.html")).unwrap(), &["Jackpots", "GRAND"]);
}

/// Three cells, each an `A` one time in ten.
fn with_meters(fields: Value) -> Desk {
    let mut game = json!({
        "grid": { "reels": 3, "rows": 1 }, "symbols": ["A", "K"], "reels": { "bags": { "A": 1, "K": 9 } },
        "mechanics": { "type": "lines", "lines": 1 }, "paytable": { "A": { "3": 100 } },
    });
    game.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let desk = Desk::new();
    desk.write("game.json", game.to_string());
    desk
}

#[test]
fn a_profiles_own_meter_is_played_alike_on_the_kernel_and_on_the_plain_rules() {
    let meter = |size: u32| json!([{ "id": "meter", "symbol": "A", "size": size, "prize": size }]);
    let desk =
        with_meters(json!({ "features": meter(5), "profiles": { "long": { "features": meter(10_000) } } }));
    let words = "simulate game.json --profile long --rounds 100k --seed 1";
    let [fast, plain] = ["", "--detail"].map(|flag| desk.json(&format!("{words} {flag}"))["rtp"].clone());
    assert_eq!(fast, plain);
    // The line pays 0.1, and each filled meter adds as much.
    assert!(fast.as_f64().unwrap() > 0.15, "{fast}");
}

#[test]
fn an_intention_takes_an_exact_rtp_where_the_spread_is_out_of_reach() {
    // The line pays 100 / 1000. A round has 0.3 symbols, each worth 1 to the meter and 1 to the trail.
    let desk = with_meters(json!({
        "features": [
            { "id": "meter", "symbol": "A", "size": 5, "prize": 5 },
            { "id": "trail", "symbol": "A", "steps": [{ "at": 3, "prize": 2 }, { "at": 7, "prize": 5 }] },
        ],
        "intentions": [{ "expect": "rtp = 70% ± 0.0001%" }],
    }));
    let verdict = &desk.json("intentions game.json")["intentions"][0];
    assert_eq!((&verdict["met"], &verdict["rounds"]), (&json!(true), &Value::Null));
}

#[test]
fn analyze_gives_the_best_and_the_worst_play_and_labels_what_is_simulated() {
    let report = Desk::with_example("free-options").json("analyze game.json --rtp-only");
    assert_eq!(
        (&report["play"]["best"]["option"], &report["play"]["worst"]["option"]),
        (&json!(0), &json!(2))
    );
    assert_has(
        &Desk::with_example("pick-or-collect").run("analyze game.json --rtp-only"),
        &["Best play", "Worst play"],
    );
    assert_has(&Desk::with_example("sticky-wilds").run("analyze game.json --rounds 10k"), &["SIMULATED"]);
}

#[test]
fn a_par_sheet_adds_up_to_the_rtp_and_imports_back() {
    for (name, flags, words) in [
        ("wheel", "", "One spin of the wheel"),
        ("bags", "", "each cell is drawn on its own"),
        ("reel-sets", "", "asks for the reel set base"),
        ("modes", "--mode ante", "mode ante"),
        ("random-wilds", "--rounds 10k --seed 1", "Random wilds at a time"),
    ] {
        let desk = Desk::with_example(name);
        let sheet = desk.json(&format!("par game.json --out par {flags}"));
        assert_has(&std::fs::read_to_string(desk.path("par.html")).unwrap(), &[words]);
        desk.run("import par.xlsx --out copy.json");
        for game in ["game.json", "copy.json"] {
            assert!(
                (sheet["rtp"].as_f64().unwrap() - desk.rtp(&format!("{game} {flags}"))).abs() < 1e-9,
                "{name}"
            );
        }
    }
}

#[test]
fn tune_moves_a_bags_weights_and_keeps_the_intentions() {
    let (desk, intentions) = (Desk::new(), json!([{ "says": "It is fair", "expect": "rtp > 90%" }]));
    let game = json!({
        "grid": { "reels": 3, "rows": 1 }, "symbols": ["A", "K", "Q"], "reels": { "bags": { "A": 20, "K": 30, "Q": 35 } },
        "mechanics": { "type": "lines", "lines": 1 }, "paytable": { "A": { "3": 30 }, "K": { "3": 8 }, "Q": { "3": 3 } },
        "intentions": intentions,
    });
    desk.write("game.json", game.to_string());
    desk.run("tune game.json --rtp 96 --out tuned.json");
    let tuned = desk.read_json("tuned.json");
    assert!((desk.rtp("tuned.json") - 0.96).abs() < 5e-5);
    assert!(tuned["reels"]["bags"].is_array() && tuned["intentions"] == intentions, "{tuned}");
}

#[test]
fn tuning_an_ante_bet_leaves_the_game_alone() {
    let desk = Desk::with_example("modes");
    let mut game = desk.read_json("game.json");
    game["maxWin"] = json!(null);
    desk.write("game.json", game.to_string());
    desk.run("tune game.json --mode ante --rtp 95 --out tuned.json");
    assert!((desk.rtp("tuned.json --mode ante") - 0.95).abs() < 5e-5);
    assert_eq!(desk.rtp("tuned.json"), desk.rtp("game.json"));
}

#[test]
fn migrate_writes_the_same_game_under_its_real_names() {
    let desk = Desk::with_example("bags");
    let mut game = desk.read_json("game.json");
    game["aliases"] = json!({ "symbols": { "H1": "CROWN" } });
    game["reels"]["bags"] = json!({ "H1": 1, "BELL": 3, "A": 9 });
    desk.write("game.json", game.to_string());
    desk.run("migrate game.json --out new.json");
    assert!(!desk.read_json("new.json").to_string().contains("H1"));
    assert_eq!(
        (desk.read_json("new.json")["format"].clone(), desk.rtp("new.json")),
        (json!(1), desk.rtp("game.json"))
    );
    assert_has(&desk.refusal("migrate game.json --out new.json"), &["exists", "--force"]);
}
