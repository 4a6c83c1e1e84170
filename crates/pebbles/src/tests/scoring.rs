use oddsmith_arcade::Kind;
use oddsmith_core::{AnyGame, Digest, Game, Opening, ReplayError, Seed, Transcript, erase};
use serde_json::json;

use super::{Bench, game_with, shipped};
use crate::Pebbles;

#[test]
fn the_ladder_is_the_triangular_numbers() {
    assert_eq!(shipped().file.ladder, [1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66]);
}

/// Makes one pebble of the top tier from the lowest, by putting twins side by side in the real jar.
fn perfect_run(game: &Pebbles) -> Bench<'_> {
    let mut bench = Bench::new(game, 0);
    let mut waiting: Vec<u8> = Vec::new();
    for _ in 0..1024 {
        let mut tier = 0;
        while waiting.pop_if(|twin| *twin == tier).is_some() {
            let radius = game.laws.radius(tier);
            bench.state.pile.pebbles.clear();
            for x in [radius, 3 * radius] {
                bench.state.pile.add(&game.laws, tier, x, radius);
            }
            bench.pass(1);
            [tier] = bench.tiers()[..].try_into().unwrap();
        }
        waiting.push(tier);
    }
    assert_eq!(waiting, [10]);
    bench
}

#[test]
fn a_sunstone_from_1024_sand_takes_1023_merges_and_scores_7076() {
    let game = shipped();
    let bench = perfect_run(&game);
    let (record, merges) = (bench.state.record, bench.merges());
    assert_eq!((record.merges, record.score, record.sunstones), (1023, 7076, 1));
    // The last merge is 0.93 % of that, and the first entry is never paid.
    assert_eq!(i64::from(merges[1022].3) * 10_000 / record.score, 93);
    assert!(merges.iter().all(|merge| merge.2 > 0));
}

#[test]
fn the_lab_is_told_the_payments_that_such_a_run_makes() {
    let game = shipped();
    let merges = perfect_run(&game).merges();
    let paid: Vec<i64> =
        (0..11).map(|tier| merges.iter().filter(|merge| merge.2 == tier).count() as i64).collect();
    let table = &game.tables()[0];
    assert_eq!(table.times_paid, paid);
    assert_eq!(table.effort, [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]);
    assert_eq!(game_with(&[("/ladder/3", json!(9))]).tables()[0].values[..5], [1, 3, 6, 9, 15]);
}

fn merge_log_fingerprint(game: &Pebbles) -> String {
    let log: String =
        perfect_run(game).merges().iter().map(|(_, _, tier, points)| format!("{tier} {points}\n")).collect();
    Digest::of(log.as_bytes()).to_string()
}

#[test]
fn the_fixed_merge_log_keeps_its_fingerprint() {
    let pinned = "2977ad0227561551c3588bae2689f427e4213748917da7975608427c96eb1a26";
    assert_eq!(merge_log_fingerprint(&shipped()), pinned);
    assert_ne!(merge_log_fingerprint(&game_with(&[("/ladder/3", json!(9))])), pinned);
}

/// A whole run of fixed drops, and its score.
fn stored_run(game: &dyn AnyGame) -> (Transcript, i64) {
    let (mut run, _) = game.start(Opening::new(Seed::from(7))).unwrap();
    let mut turn = 0;
    while !run.is_over() {
        run.act(&json!({ "type": "drop", "x": turn * 211 % 541 })).unwrap();
        turn += 1;
        run.advance_to(turn * 45).unwrap();
    }
    (run.transcript().clone(), run.objective())
}

/// If this fails, stored runs no longer replay: the change needs a new `rules_version`.
#[test]
fn a_whole_run_keeps_its_events() {
    let (transcript, score) = stored_run(erase(shipped()).as_ref());
    let signature = format!("{} {score} {}", transcript.rules.rules_version, transcript.fingerprint);
    assert_eq!(signature, "1 632 80e1dff0299d93ad37d980f3a57d53ec935a048562398f732628b7c45d3a53e6");
}

#[test]
fn another_ladder_is_other_rules_and_a_stored_run_keeps_its_score() {
    let (old, new) = (erase(shipped()), erase(game_with(&[("/ladder/3", json!(9))])));
    let (transcript, score) = stored_run(old.as_ref());
    assert_ne!(new.rules(), old.rules());
    assert!(stored_run(new.as_ref()).1 < score);
    assert_eq!(transcript.replay(new.as_ref()).unwrap_err(), ReplayError::OtherRules);
    let stored_rules = erase(Kind::load::<Pebbles>(old.definition()).unwrap());
    assert_eq!(transcript.replay(stored_rules.as_ref()).unwrap().objective, score);
}
