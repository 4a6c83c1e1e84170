use std::process::Command;

use serde_json::Value;

fn run(words: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_full-screen"));
    let output = command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(words.split(' '))
        .arg("--json")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_feature_is_analysed_exactly() {
    // A stack of n on 20 stops fills a line with n^3 of 8,000 combinations, and the screen with (n - 2)^3.
    let credits: u32 = [(3, 100), (3, 36), (4, 20), (5, 8), (5, 8)]
        .map(|(n, pay): (u32, u32)| pay * (n.pow(3) + (n - 2).pow(3)))
        .iter()
        .sum();
    assert_eq!(credits, 8000 * 24 / 25);
    let analysis = run("analyze game");
    assert_eq!((&analysis["method"], &analysis["rtpFraction"]), (&"exact".into(), &"24/25".into()));
    assert_eq!(analysis["topPrize"]["multiple"], 200.0);
}

#[test]
fn simulation_agrees_and_the_best_round_shows_the_feature() {
    let simulation = run("simulate game --rounds 500000 --seed 1");
    assert!(
        (simulation["rtp"].as_f64().unwrap() - 0.96).abs()
            < 4.0 * simulation["stdDev"].as_f64().unwrap() / 500_000f64.sqrt()
    );
    let round = run(&format!("simulate game --seed 1 --replay {}", simulation["biggestWin"]["round"]));
    assert_eq!(round["events"][1]["data"], serde_json::json!({ "symbol": "SEVEN", "multiplier": 2 }));
    assert_eq!(round["objective"], 1000);
}

#[test]
fn only_this_program_knows_the_feature() {
    assert_eq!(run("check game")["problems"], serde_json::json!([]));
    let problems =
        oddsmith::Registry::default().examine(concat!(env!("CARGO_MANIFEST_DIR"), "/game")).err().unwrap();
    assert!(problems.to_string().contains("the feature \"fullScreen\" is not built in"));
}
