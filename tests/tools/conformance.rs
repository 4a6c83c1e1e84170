//! What every shipped game must do, whatever its kind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use oddsmith::Registry;
use oddsmith::core::{AnyGame, Opening, Seed};
use oddsmith_testkit::{assert_committed, assert_conforms, playthrough};

/// Checks every game, and names all that fail.
fn for_each_shipped_game(check: impl Fn(&dyn AnyGame)) {
    let mut failed = Vec::new();
    for loaded in Registry::default().shipped().unwrap() {
        let id = loaded.game.info().id.clone();
        println!("Checking {id}");
        if catch_unwind(AssertUnwindSafe(|| check(loaded.game.as_ref()))).is_err() {
            failed.push(id);
        }
    }
    assert!(failed.is_empty(), "these games fail: {failed:?}");
}

/// The first eight rounds, and the longest of five hundred.
fn rounds(game: &dyn AnyGame) -> String {
    let play = |seed: u64| {
        let (mut run, mut step) = game.start(Opening::new(Seed::from(seed))).unwrap();
        step.events.extend(run.finish().unwrap().events);
        let (fingerprint, events) = (run.transcript().fingerprint, oddsmith_report::describe_round(&step));
        format!("Seed {seed:x}, fingerprint {fingerprint}\n{events}\n\n")
    };
    let rounds: Vec<String> = (0..500).map(play).collect();
    let longest = rounds.iter().max_by_key(|round| round.lines().count()).unwrap();
    rounds[..8].concat() + longest.trim_end() + "\n"
}

#[test]
fn every_shipped_game_conforms() {
    for_each_shipped_game(|game| {
        let options: usize = game.info().options.values().map(Vec::len).sum();
        assert_conforms(game, if game.info().wager.is_some() { 200 } else { 4 + options as u64 });
    });
}

#[test]
fn every_shipped_game_has_its_golden_playthrough() {
    for_each_shipped_game(|game| {
        let text = if game.info().wager.is_some() { rounds(game) } else { playthrough(game) };
        assert_committed(&format!("games/{}/playthrough.txt", game.info().id), &text);
    });
}
