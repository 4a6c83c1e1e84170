//! The lab's commands: shards, streams, Ctrl-C, comparisons, sweeps, intentions and the page.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Desk, assert_has, in_repo};

fn lines(desk: &Desk, name: &str) -> Vec<Value> {
    std::fs::read_to_string(desk.path(name))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn shards_under_gnu_parallel_merge_to_the_single_result() {
    let slot = "simulate dragon-lanterns --rounds 300000 --seed 5eed --bankroll 5";
    for words in [slot, "simulate numbers --rounds 101 --seed 5eed --set settlement.perfectEntropy=4"] {
        let desk = Desk::new();
        let job = format!("\"$ODDSMITH\" {words} --shard {{}}/3 > {{}}.json");
        let mut parallel = Command::new("parallel");
        parallel.env("ODDSMITH", env!("CARGO_BIN_EXE_oddsmith")).env("PARALLEL_HOME", desk.path(""));
        let status = parallel.current_dir(desk.path("")).args([&job, ":::", "1", "2", "3"]).status();
        assert!(status.expect("GNU parallel is installed").success());
        assert_eq!(desk.run("merge 3.json 1.json 2.json"), desk.run(words));
        assert_eq!(desk.run("merge . --json"), desk.run(&format!("{words} --threads 1 --json")));
    }
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    let desk = Desk::new();
    let shard = |name: &str, flags: &str| desk.write(name, desk.run(&format!("simulate numbers {flags}")));
    shard("1.json", "--rounds 9 --seed 1 --shard 1/2");
    assert_has(&desk.refusal("merge 1.json"), &["1 of 2 shards are missing: 2/2"]);
    assert_has(&desk.refusal("merge 1.json 1.json"), &["shard 1/2 is given twice"]);
    for (flags, cause) in [
        ("--rounds 9 --seed 2 --shard 2/2", "seed"),
        ("--rounds 8 --seed 1 --shard 2/2", "number of rounds"),
        ("--rounds 9 --seed 1 --shard 2/3", "number of shards"),
        ("--rounds 9 --seed 1 --shard 2/2 --bot idle", "bot"),
        ("--rounds 9 --seed 1 --shard 2/2 --set settlement.perfectEntropy=4", "game file"),
    ] {
        shard("2.json", flags);
        assert_has(
            &desk.refusal("merge 1.json 2.json"),
            &["2.json and 1.json", &format!("differ in their {cause}")],
        );
    }
    let text = std::fs::read_to_string(desk.path("1.json")).unwrap();
    desk.write("2.json", text.replace("\"1/2\"", "\"2/2\""));
    assert_has(&desk.refusal("merge 1.json 2.json"), &["2.json", "checksum"]);
    desk.write("2.json", &text[..text.len() / 2]);
    assert_has(&desk.refusal("merge 1.json 2.json"), &["2.json", "not a whole shard"]);
    assert_has(&desk.refusal("simulate numbers --seed 1 --shard 0/2"), &["I from 1 to N"]);
}

#[test]
fn a_shard_of_the_first_format_still_merges() {
    let desk = Desk::with_case("wild-readings");
    std::fs::copy(in_repo("tests/fixtures/shard-1.json"), desk.path("shard.json")).unwrap();
    assert_eq!(desk.json("merge shard.json"), desk.json("simulate game.json --rounds 500 --seed 1 --detail"));
}

#[test]
fn every_round_is_streamed_in_order_and_agrees_with_the_fast_route() {
    let (desk, words) = (Desk::new(), "simulate dragon-lanterns --rounds 20000 --seed 3");
    let report = desk.json(&format!("{words} --jsonl rounds.jsonl --threads 3"));
    assert_eq!(report["rtp"], desk.json(words)["rtp"]);
    let rounds = lines(&desk, "rounds.jsonl");
    assert!(rounds.iter().map(|round| round["round"].as_u64().unwrap()).eq(0..20_000));
    let total: f64 = rounds.iter().map(|round| round["objective"].as_f64().unwrap()).sum();
    assert_eq!(report["objective"]["mean"], total / 20_000.0);

    desk.write("runs.jsonl", desk.run("simulate numbers --rounds 3 --seed 3 --jsonl - --events"));
    assert_eq!(
        lines(&desk, "runs.jsonl")[2]["events"],
        desk.json("simulate numbers --seed 3 --replay 2")["events"]
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_rounds_so_far() {
    let desk = Desk::new();
    let mut command = desk.command("simulate numbers --rounds 1e12 --seed 1 --jsonl runs.jsonl --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("runs.jsonl").metadata().is_ok_and(|file| file.len() > 0) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(130), &json!(true)));
    assert_eq!(report["rounds"], lines(&desk, "runs.jsonl").len());
    let whole = desk.json(&format!("simulate numbers --rounds {} --seed 1", report["rounds"]));
    assert_eq!(report["distributions"], whole["distributions"]);
}

#[test]
fn compare_gives_the_difference_and_the_runs_that_it_would_revalue() {
    let desk = Desk::new();
    desk.run("simulate numbers-classic --bot idle --seed 1 --replay 0 --save perfect.json");
    desk.run("simulate numbers-classic --bot rule:takePlus --seed 1 --replay 0 --save rich.json");
    desk.run("simulate numbers --seed 1 --replay 0 --save other.json");
    let words = "compare numbers-classic --set settlement.perfectEntropy=5 --bot idle --rounds 20";
    let report = desk.json(&format!("{words} --runs perfect.json rich.json other.json"));
    let entropy =
        report["figures"].as_array().unwrap().iter().find(|figure| figure["name"] == "entropy").unwrap();
    assert_eq!(entropy["difference"], json!({ "value": 2.0, "interval": [2.0, 2.0] }));
    let stored = &report["storedRuns"];
    assert_eq!([&stored["replayed"], &stored["unchanged"], &stored["onOtherRules"]], [2, 1, 1]);
    assert_eq!(
        [&stored["affected"][0]["run"], &stored["affected"][0]["effect"]],
        ["perfect.json", "revalued"]
    );
    assert_has(&desk.refusal("compare numbers"), &["nothing to compare"]);
    assert_has(&desk.refusal("compare numbers pebbles"), &["two versions of one game"]);
    assert_has(&desk.refusal(&format!("{words} --database none.sqlite")), &["none.sqlite"]);
}

#[test]
fn a_sweep_has_a_row_for_each_point() {
    let (desk, words) =
        (Desk::new(), "sweep numbers-classic --bot idle --rounds 4 --vary settlement.perfectEntropy=3..5");
    desk.run(&format!("{words} --vary settlement.taxThreshold=50,60 --csv sweep.csv --html sweep.html"));
    let csv = std::fs::read_to_string(desk.path("sweep.csv")).unwrap();
    let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    let entropy = rows[0].iter().position(|heading| *heading == "entropy").unwrap();
    let points: Vec<_> = rows[1..].iter().map(|row| [row[0], row[1], row[entropy]].join(" ")).collect();
    assert_eq!(points, ["3 50 3", "3 60 3", "4 50 4", "4 60 4", "5 50 5", "5 60 5"]);
    assert_has(&std::fs::read_to_string(desk.path("sweep.html")).unwrap(), &["class=\"heat\""]);
    assert_has(&desk.refusal("sweep numbers --vary settlement.perfectEntropy=1,-1"), &["game.json:", "-1"]);
}

#[test]
fn a_missed_intention_fails_and_a_malformed_one_fails_check() {
    let desk = Desk::with_case("wild-readings");
    assert_has(&desk.refusal("intentions game.json"), &["states no intentions"]);
    let (mut game, rtp) = (desk.read_json("game.json"), desk.rtp("game.json"));
    let mut intend = |expect: String| {
        game["intentions"] = json!([{ "says": "<script>x</script>", "expect": expect }]);
        desk.write("game.json", game.to_string());
    };
    intend(format!("rtp = {rtp} ± 0.000001"));
    assert_eq!(desk.json("intentions game.json")["intentions"][0]["rounds"], Value::Null);
    desk.run("lab game.json --rounds 2000 --bankroll 3 --out lab.html");
    let page = std::fs::read_to_string(desk.path("lab.html")).unwrap();
    assert_has(&page, &["&lt;script&gt;", "Convergence of the RTP", "Length of a session"]);
    assert!(!page.contains("<script") && !page.contains("://") && !page.contains("NaN"));

    intend(format!("rtp > {}", rtp + 0.000001));
    assert_has(&desk.refusal("intentions game.json"), &["misses 1 intention"]);
    intend("rtp = 96".into());
    assert_has(&desk.refusal("check game.json"), &["game.json:1:", "add a % sign"]);
}

#[test]
fn every_slot_feature_plays_the_same_on_both_routes() {
    let desk = Desk::new();
    for file in std::fs::read_dir(in_repo("examples/slot-features")).unwrap().map(|file| file.unwrap().path())
    {
        if file.extension().is_some_and(|end| end == "json") {
            std::fs::copy(&file, desk.path("game.json")).unwrap();
            let words = "simulate game.json --rounds 2000 --seed 1 --bot random";
            let (fast, plain) = (desk.json(words), desk.json(&format!("{words} --detail")));
            assert_eq!(
                [&fast["objective"], &fast["metrics"]],
                [&plain["objective"], &plain["metrics"]],
                "{file:?}"
            );
        }
    }
}

#[test]
fn a_reports_heading_names_its_overrides() {
    let desk = Desk::new();
    let heading = |words: &str| desk.run(words).lines().next().unwrap().to_owned();
    desk.run("new slot");
    for words in ["analyze slot", "analyze slot --prizes", "simulate slot --rounds 100 --seed 1"] {
        let marked = format!("{} (game changed by --set cost=50)", heading(words));
        assert_eq!(heading(&format!("{words} --set cost=50")), marked);
    }
    assert_eq!(desk.json("analyze slot --set cost=50")["game"], "slot");

    let edits = "--set settlement.perfectEntropy=4 --set settlement.taxThreshold=95";
    let mark = format!("(game changed by {edits})");
    for words in [
        "simulate numbers-classic --seed 1 --replay 0",
        "ladder numbers-classic --budget 0.1",
        "exploits numbers-classic --budget 0.1",
        "audit numbers-classic --budget 0.1",
    ] {
        assert_has(&heading(&format!("{words} {edits}")), &[&mark]);
    }

    let mut game = desk.read_json("slot/game.json");
    game["intentions"] = serde_json::json!([{ "expect": "rtp > 1%" }]);
    desk.write("slot/game.json", game.to_string());
    for words in ["intentions slot", "sweep slot --vary grid.rows.0=3,4 --rounds 100 --html sweep.html"] {
        assert_has(&heading(&format!("{words} --set cost=50")), &["(game changed by --set cost=50)"]);
    }
    assert_has(&std::fs::read_to_string(desk.path("sweep.html")).unwrap(), &["--set cost=50"]);
}
