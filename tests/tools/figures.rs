//! `analyze` and `simulate`.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn sum(list: &Value, key: &str) -> f64 {
    list.as_array().unwrap().iter().map(|item| number(&item[key])).sum()
}

#[test]
fn the_parts_of_an_analysis_add_up() {
    for case in ["capped-free-games", "cascade-scatters", "hold-and-spin", "wild-readings"] {
        let analysis = Desk::with_case(case).json("analyze game.json");
        assert_eq!(analysis["method"], "exact");
        for parts in [&analysis["byFeature"], &analysis["bySymbol"], &analysis["distribution"]["bands"]] {
            assert!((sum(parts, "rtp") - number(&analysis["rtp"])).abs() < 1e-8, "{case}: {parts}");
        }
        let bands = &analysis["distribution"]["bands"];
        assert!((sum(bands, "probability") - 1.0).abs() < 1e-10);
        assert!((number(&bands[0]["probability"]) + number(&analysis["hitRate"]) - 1.0).abs() < 1e-9);
    }
}

#[test]
fn bands_and_percentiles_are_those_worked_out_on_paper() {
    let desk = Desk::new();
    let game = json!({
        "grid": { "reels": 1, "rows": 1 }, "symbols": ["A", "B", "C", "blank"], "mechanics": { "type": "count" }, "cost": 2,
        "reels": { "strips": [["A", "B", "C", "blank"]], "weights": [[1, 9, 40, 50]] },
        "paytable": { "A": { "1": 40 }, "B": { "1": 4 }, "C": { "1": 1 } },
    });
    desk.write("game.json", game.to_string());
    let analysis = desk.json("analyze game.json");
    let levels: Vec<f64> = analysis["distribution"]["percentiles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|at| number(&at["multiple"]))
        .collect();
    assert_eq!(levels, [0.0, 0.5, 0.5, 2.0, 2.0, 20.0, 20.0, 20.0, 20.0]);
    assert_has(
        &desk.run("analyze game.json --prizes"),
        &["exactly 29/50", "20x or more", "2x to 5x", "1 in 100", "A x 1"],
    );
}

#[test]
fn figures_out_of_reach_are_simulated_and_say_so() {
    let desk = Desk::with_case("bench-clusters");
    let output = desk.command("analyze game.json --rounds 200000").output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["out of exact reach", "3.6 x 10^14"]);
    assert_has(&String::from_utf8_lossy(&output.stdout), &["SIMULATED"]);
    let analysis = desk.json("analyze game.json --rounds 200000");
    assert_eq!(
        (&analysis["method"], &analysis["exactFigures"], &analysis["rtpFraction"]),
        (&json!("simulated"), &json!([]), &Value::Null)
    );
    for key in ["rtp", "stdDev", "hitRate"] {
        let interval = &analysis[format!("{key}Interval")];
        assert!(
            number(&interval[0]) < number(&analysis[key]) && number(&analysis[key]) < number(&interval[1])
        );
    }
}

#[test]
fn the_rtp_stays_exact_when_only_the_rest_is_out_of_reach() {
    let analysis =
        Desk::with_case("bench-ways").json("analyze game.json --max-seconds 0.0000001 --rounds 1000");
    assert_eq!((&analysis["method"], &analysis["exactFigures"][0]), (&json!("simulated"), &json!("rtp")));
    assert_eq!(analysis["rtpFraction"], "3286138476987/3425965184000");
}

#[test]
fn a_seed_gives_the_same_report_on_any_threads_and_instructions() {
    let desk = Desk::with_case("cascade-scatters");
    let simulate = |options: &str, instructions| {
        desk.command(&format!("simulate game.json --rounds 100001 --json {options}"))
            .env("ODDSMITH_SIMD", instructions)
            .output()
            .unwrap()
            .stdout
    };
    let report = simulate("--seed 5eed --threads 1", "");
    assert!(
        report == simulate("--seed 005EED --threads 3", "portable") && report != simulate("--seed 5eee", "")
    );
}

#[test]
fn the_biggest_win_replays_on_the_plain_rules() {
    let desk = Desk::with_case("bench-lines");
    let simulation = desk.json("simulate game.json --rounds 2M --precision 0.5");
    assert_eq!(simulation["rounds"], 2_000_000);
    let needed = (1.959964 * number(&simulation["stdDev"]) / 0.005).powi(2);
    assert!((number(&simulation["roundsNeeded"][0]["rounds"]) / needed - 1.0).abs() < 1e-5);
    let command = simulation["replay"].as_str().unwrap().strip_prefix("oddsmith ").unwrap();
    assert_eq!(desk.json(command)["objective"], simulation["biggestWin"]["credits"]);
    assert_has(&desk.run(command), &["Spin on base", "The round pays"]);
}

#[test]
fn endless_games_are_refused_with_the_reason() {
    let desk = Desk::with_case("bench-lines");
    let mut game = desk.read_json("game.json");
    game["features"][0]["spins"] = json!({ "1+": 5 });
    desk.write("free.json", game.to_string());
    game["features"] = json!(["cascades"]);
    game["reels"]["strips"] = json!(vec![["H1", "WILD"]; 5]);
    desk.write("cascades.json", game.to_string());
    for command in ["check", "analyze", "simulate", "serve"] {
        assert_has(
            &desk.refusal(&format!("{command} free.json")),
            &["free.json:1:", "free games would never end", "fix: "],
        );
        assert_has(
            &desk.refusal(&format!("{command} cascades.json")),
            &["cascades.json", "the cascades", "fix: "],
        );
    }
}

#[test]
fn bad_options_name_the_fix() {
    let desk = Desk::with_case("bench-lines");
    for (options, words) in [
        ("--rounds 0", "a whole number from 1"),
        ("--rounds 1,5", "a whole number from 1"),
        ("--rounds 500.000", "a whole number from 1"),
        ("--seed xyz", "1 to 64 hex digits"),
        ("--threads 0", "1..=1024"),
        ("--profile 94", "leave out --profile"),
        ("--bot expert", "its bots are default, random"),
        ("--find cascade --rounds 100", "did occur: "),
    ] {
        assert_has(&desk.refusal(&format!("simulate game.json {options}")), &[words]);
    }
}
