//! Damaged game files and replays of every shipped game: a quick, seeded cousin of `fuzz/run`.

use oddsmith::Registry;
use oddsmith::core::{AnyGame, Dice, GameLoader, Opening, Seed};
use oddsmith::gamefile::Source;
use oddsmith_server::{ExportedRound, ExportedRun};
use oddsmith_testkit::{Mutator, seeded};
use serde_json::{Value, json};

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

#[test]
fn a_round_of_endless_choices_is_refused_once_its_events_outgrow_any_file() {
    // Each spin wins 100 lines, more free games and a pick.
    let strips = [vec![["A"; 12]; 10], vec![["SCATTER"; 12], ["STAR"; 12]]].concat();
    let lines: Vec<_> = (0..100).map(|line| [line % 12, line / 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]).collect();
    let file = json!({
        "format": 1, "id": "endless", "grid": { "reels": 12, "rows": 12 }, "symbols": ["A", "SCATTER", "STAR"],
        "reels": { "strips": strips }, "mechanics": { "type": "lines", "lines": lines },
        "paytable": { "A": { "10": 1 } }, "cost": 100, "maxWin": 1_000_000,
        "features": [
            { "id": "freeGames", "spins": { "3+": 2 } },
            { "id": "pick", "symbol": "STAR", "tiles": [{ "value": 1, "count": 2 }] },
        ],
    });
    let (game, problems) = Registry::default().read(&Source::new("endless.json", &file.to_string()));
    let game = game.unwrap_or_else(|| panic!("{problems}"));
    let (run, _) = game.start(Opening::new(Seed::default())).unwrap();

    let refusal = |picks: usize| {
        let mut export: Value = include_str!("../fixtures/0.1/replays/neon-sevens.json").parse().unwrap();
        export["transcript"] = json!(run.transcript());
        export["transcript"]["inputs"] =
            json!(vec![json!({ "tick": 0, "action": { "type": "pick", "index": 0 } }); picks]);
        let round = ExportedRound::parse(&Source::new("round.json", &export.to_string())).unwrap();
        round.replay(game.as_ref()).unwrap_err().to_string()
    };
    assert!(refusal(100).contains("fingerprint"), "{}", refusal(100));
    assert!(refusal(20_000).contains("over 16777216 bytes of events"), "{}", refusal(20_000));
}
