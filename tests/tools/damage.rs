//! Damaged game files and replays of every shipped game: a quick, seeded cousin of `fuzz/run`.

use oddsmith::Registry;
use oddsmith::core::{AnyGame, Dice, GameLoader, Opening, Seed};
use oddsmith::gamefile::Source;
use oddsmith_server::{ExportedRound, ExportedRun};
use oddsmith_testkit::{Mutator, seeded};
use serde_json::Value;

/// Hands `check` each example with some mutations of it.
fn for_each_mutation(examples: &[Value], cases: u32, mut check: impl FnMut(usize, &Source)) {
    let (mutator, mut dice) = (Mutator::new(examples), Dice::new(&Seed::default()));
    for (index, example) in examples.iter().enumerate() {
        for _ in 0..seeded(cases).cases {
            check(index, &Source::new("file.json", &mutator.mutated(example, &mut dice).to_string()));
        }
    }
}

#[test]
fn a_damaged_game_file_starts_or_is_refused_with_a_fix() {
    let (registry, mut accepted) = (Registry::default(), 0);
    let shipped = registry.shipped().unwrap();
    let files: Vec<Value> = shipped.iter().map(|loaded| loaded.game.definition().parse().unwrap()).collect();
    for_each_mutation(&files, 40, |_, source| match registry.read(source) {
        (Some(game), _) => {
            accepted += 1;
            let stored = registry.load_definition(game.rules(), game.definition()).unwrap();
            if let Ok((run, _)) = game.start(Opening::new(Seed::default())) {
                run.transcript().replay(stored.as_ref()).expect(&source.text);
            }
        }
        (None, problems) => {
            let has_fixes = problems.list().iter().all(|problem| !problem.fix.is_empty());
            assert!(problems.has_errors() && has_fixes, "{}", source.text);
        }
    });
    assert!(accepted > 20, "only {accepted} files reached the rules");
}

/// What a round paid or a run scored, if its file replays.
fn verdict(source: &Source, game: &dyn AnyGame) -> Option<i64> {
    match ExportedRun::parse(source).ok()? {
        Some(run) => run.replay(game, None).ok().map(|replay| replay.objective),
        None => ExportedRound::parse(source).ok()?.replay(game).ok().map(|replay| replay.objective),
    }
}

#[test]
fn a_damaged_replay_is_rejected_or_gives_the_same_result() {
    let (mut files, mut games) = (Vec::new(), Vec::new());
    for name in ["neon-sevens", "midnight-fair", "numbers", "equalizer", "pebbles", "chests"] {
        let source =
            Source::read(&crate::in_repo(&format!("tests/fixtures/0.1/replays/{name}.json"))).unwrap();
        let mut file: Value = source.text.parse().unwrap();
        let game = Registry::default()
            .read(&Source::new(name, file["definition"].take().as_str().unwrap()))
            .0
            .unwrap();
        games.push((verdict(&source, game.as_ref()).unwrap(), game));
        files.push(file);
    }
    let mut rejected = 0;
    for_each_mutation(&files, 60, |index, source| match verdict(source, games[index].1.as_ref()) {
        Some(result) => assert_eq!(result, games[index].0, "{}", source.text),
        None => rejected += 1,
    });
    assert!(rejected > 100, "only {rejected} were rejected");
}

#[test]
fn a_file_too_large_for_a_shard_is_refused_by_its_size() {
    let desk = crate::Desk::new();
    std::fs::File::create(desk.path("1.json")).unwrap().set_len(256 << 20).unwrap();
    crate::assert_has(&desk.refusal("merge 1.json"), &["1.json", "256 MB"]);
}
