//! The reference games, whose figures come from a brute-force pass by another program.

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally, play_one_by_one};
use oddsmith_slot_math::{AnalysisError, Effort, InstructionSet, kernel_on};
use serde_json::Value;

use crate::assert_close;

pub fn read(name: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(oddsmith_testkit::repo_path(&format!("tests/cases/{name}.json"))).unwrap(),
    )
    .unwrap()
}

fn all() -> Vec<(String, Value, Value)> {
    let files = std::fs::read_dir(oddsmith_testkit::repo_path("tests/cases")).unwrap();
    let names = files.filter_map(|file| {
        Some(file.unwrap().file_name().to_str()?.strip_suffix(".expected.json")?.to_owned())
    });
    let cases: Vec<_> =
        names.map(|name| (name.clone(), read(&name), read(&format!("{name}.expected")))).collect();
    assert!(cases.len() >= 11);
    cases
}

#[test]
fn exact_figures_match_the_reference_games() {
    for (name, game, expected) in
        all().into_iter().filter(|(.., expected)| expected["rtpStandardError"].is_null())
    {
        let analysis = crate::analyze(&game).unwrap();
        let found = [
            Some(analysis.returns.rtp),
            Some(analysis.std_dev),
            Some(analysis.hit_rate),
            analysis.max_win_probability,
        ];
        for (key, found) in ["rtp", "stdDev", "hitRate", "maxWinProbability"].into_iter().zip(found) {
            assert_close(
                &format!("{name}: {key}"),
                found.unwrap_or(0.0),
                expected[key].as_f64().unwrap_or(0.0),
            );
        }
        assert_eq!(analysis.returns.fraction.as_deref(), expected["rtpFraction"].as_str(), "{name}");
    }
}

#[test]
fn every_reference_game_has_a_kernel_equal_to_the_plain_rules() {
    for (name, game, _) in all() {
        let (slot, batch) = (crate::slot(&game), Batch::new(SimulationKey::new(&Seed::from(1)), 0..20_000));
        let mut plain = Tally::new(slot.info().metrics.len());
        play_one_by_one(&slot, &batch, &mut plain).unwrap();
        for set in InstructionSet::available() {
            let mut fast = Tally::new(slot.info().metrics.len());
            kernel_on(slot.rules(None).unwrap(), set).unwrap().play(&slot, &batch, &mut fast).unwrap();
            assert!(fast == plain, "{name} differs on {set:?}");
        }
    }
}

#[test]
fn a_game_out_of_reach_says_why_without_scanning() {
    let Err(AnalysisError::OutOfReach(reason)) = crate::analyze(&read("bench-clusters")) else {
        panic!("it is in reach")
    };
    assert!(reason.contains("3.6 x 10^14 stop combinations"), "{reason}");
}

#[test]
fn the_rtp_of_lines_and_ways_needs_no_scan() {
    for name in ["bench-lines", "bench-ways", "both-ways-edges", "expanding-weighted", "ways-uneven"] {
        let returns = oddsmith_slot_math::returns(&crate::rules(&read(name)), Effort::up_to(0.0)).unwrap();
        assert_eq!(returns.fraction.as_deref(), read(&format!("{name}.expected"))["rtpFraction"].as_str());
    }
}

#[test]
fn threads_do_not_change_an_exact_figure() {
    for name in ["cascade-scatters", "wild-readings"] {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            format!("{:?}", pool.install(|| crate::analyze(&read(name))))
        };
        assert!(on(1) == on(3), "{name}");
    }
}

#[test]
fn a_cap_too_remote_to_matter_leaves_the_figures_as_they_were() {
    let (mut game, expected) = (read("bench-lines"), read("bench-lines.expected"));
    for cap in [50_000, 1_000_000_000] {
        game["maxWin"] = cap.into();
        let analysis = crate::analyze(&game).unwrap();
        assert_close("the RTP", analysis.returns.rtp, expected["rtp"].as_f64().unwrap());
        assert_close("the deviation", analysis.std_dev, expected["stdDev"].as_f64().unwrap());
        assert_eq!((analysis.max_win_probability, analysis.top_prize.log10_probability), (Some(0.0), None));
    }
}

#[test]
fn every_route_keeps_to_its_effort() {
    let mut many_lines = read("bench-lines");
    many_lines["mechanics"]["lines"] =
        (0..4000).map(|line: u32| (0..5).map(|reel| line / 3u32.pow(reel) % 3).collect::<Value>()).collect();
    let mut many_lines_cascading = read("cascade-scatters");
    many_lines_cascading["mechanics"] = many_lines["mechanics"].clone();
    let mut many_coins = read("hold-and-spin");
    many_coins["features"][0]["values"] =
        (1..=256).map(|step| serde_json::json!({ "value": step * step, "weight": 1 })).collect();
    for game in [many_lines, many_lines_cascading, many_coins] {
        let analysis = oddsmith_slot_math::analyze(&crate::rules(&game), Effort::up_to(0.01));
        assert!(matches!(analysis, Err(AnalysisError::OutOfReach(_))), "{}", game["id"]);
    }
}
