//! Game files. Whatever is accepted must play, replay from its stored definition, and have sound figures.

use std::sync::{Arc, LazyLock};

use oddsmith_core::{
    AnyGame, AnyRun, Batch, Dice, Game, GameLoader, Opening, RulesId, Seed, Setup, SimulationKey, Tally,
    erase, play_one_by_one,
};
use oddsmith_gamefile::{Problems, Source};
use oddsmith_slot_math::{Effort, analyze, kernel, quick_problems, slow_problems};
use oddsmith_slots::{FeatureSet, Slot};
use serde_json::Value;

use crate::{Target, samples};

pub const SLOT: Target = Target { name: "slot", seeds: slot_seeds, words: JSON_WORDS, test };
pub const ARCADE: Target = Target { name: "arcade", seeds: arcade_seeds, words: JSON_WORDS, test };

pub const JSON_WORDS: &str =
    r"// /* */ ' \u0000 \ud800 null 1e9 e-7 .0 .5 .123456789012345678 - + “ 4294967296";
/// Rounds with more spins or screens than this are sound but slow, and would leave no time for other inputs.
const LONG_ROUND: usize = 400;

pub static SHIPPED: LazyLock<Vec<Arc<dyn AnyGame>>> = LazyLock::new(|| {
    let open = |path: &std::path::PathBuf| load(&Source::read(path).unwrap()).unwrap();
    samples::paths(&["games"], "game.json").iter().map(open).collect()
});

pub struct Loader;

impl GameLoader for Loader {
    fn load_definition(&self, _rules: &RulesId, definition: &str) -> Result<Arc<dyn AnyGame>, String> {
        load(&Source::new("stored.json", definition)).map_err(|problems| problems.to_string())
    }
}

fn slot_seeds() -> Vec<Vec<u8>> {
    let folders = ["games", "examples/slot-features", "tests/cases", "crates/slots/tests/fixtures"];
    let mut games = samples::json_files(&folders, ".json");
    for page in ["docs/slot-file.md", "docs/slot-features.md"] {
        let examples = samples::examples(page);
        games.extend(examples.iter().filter_map(Value::as_object).map(|fields| {
            let mut game = examples[0].clone();
            fields.iter().for_each(|(key, value)| game[key] = value.clone());
            game
        }));
    }
    samples::as_bytes(games.into_iter().filter(|game| game.get("grid").is_some()))
}

fn arcade_seeds() -> Vec<Vec<u8>> {
    let games = samples::json_files(&["games"], "game.json");
    samples::as_bytes(games.into_iter().filter(|game| game.get("grid").is_none()))
}

pub fn assert_helpful(problems: &Problems) {
    assert!(problems.has_errors(), "refused with no error");
    assert!(problems.list().iter().all(|problem| !problem.message.is_empty() && !problem.fix.is_empty()));
    assert!(problems.to_string().contains("fix: ") && !problems.to_json().is_empty());
}

fn load(source: &Source) -> Result<Arc<dyn AnyGame>, Problems> {
    let root = source.parse()?;
    let arcade = [
        oddsmith_chests::kind(),
        oddsmith_equalizer::kind(),
        oddsmith_numbers::kind(),
        oddsmith_pebbles::kind(),
    ];
    let named = root.get("kind").and_then(|kind| kind.as_text());
    if let Some(kind) = arcade.iter().find(|kind| named == Some(kind.name())) {
        let (game, problems) = kind.read(source, &root);
        return game.ok_or(problems);
    }
    let mut reading = oddsmith_slots::read(source, root, &FeatureSet::default());
    let endless = reading.slot.as_ref().map(quick_problems).unwrap_or_default();
    let slot = reading.slot.filter(|_| endless.is_empty());
    reading.problems.extend(endless);
    slot.map(|slot| erase(slot.with_kernels(kernel))).ok_or(reading.problems)
}

/// Takes up to `steps` random steps. An action on offer may be refused only for a limit.
pub fn play(run: &mut dyn AnyRun, steps: usize) {
    let mut dice = Dice::new(&Seed::default());
    for _ in 0..steps {
        let choices = run.choices().unwrap();
        let stepped = match run.next_tick() {
            Some(tick) if choices.is_empty() || dice.chance(1, 2) => run.advance_to(tick + dice.below(8)),
            _ if choices.is_empty() => break,
            _ => run.act(&choices[dice.below(choices.len() as u64) as usize]),
        };
        if let Err(refusal) = stepped {
            return assert!(["endless_cascades", "limit_reached"].contains(&refusal.code), "{refusal}");
        }
    }
    let _ = (run.view().unwrap(), run.frame(), run.outcome(), run.carry().unwrap());
}

fn test(input: &[u8]) {
    let game = match Source::from_bytes("game.json", input).and_then(|source| load(&source)) {
        Ok(game) => game,
        Err(problems) => return assert_helpful(&problems),
    };
    let stored = Loader.load_definition(game.rules(), game.definition()).expect("its definition is refused");
    assert_eq!(game.rules(), stored.rules(), "its definition names other rules");
    let _ = (game.tables(), game.curves(), game.study());
    let slot = game.as_any().downcast_ref::<Slot>();
    let of_slot = |slot: &Slot| slot.setups().map(|(setup, ..)| setup.clone()).collect();
    let mut is_brief = true;
    for setup in slot.map_or(vec![Setup::default()], of_slot) {
        assert_eq!(game.sheet(&setup).unwrap(), stored.sheet(&setup).unwrap());
        let mut opening = Opening::new(Seed::from(input.len() as u64));
        opening.setup = setup;
        let Ok((mut run, first)) = game.start(opening) else { return };
        is_brief &= first.events.len() < LONG_ROUND;
        play(run.as_mut(), 40);
        run.transcript().replay(stored.as_ref()).expect("its run does not replay");
    }
    slot.filter(|_| is_brief).into_iter().for_each(test_math);
}

fn test_math(slot: &Slot) {
    let mut is_small = true;
    for (setup, rules, _) in slot.setups() {
        let mut batch = Batch::new(SimulationKey::new(&Seed::default()), 0..24);
        batch.setup = setup.clone();
        let [mut plain, mut fast] = [(); 2].map(|()| Tally::new(slot.info().metrics.len()));
        let played = play_one_by_one(slot, &batch, &mut plain).map(|()| plain);
        let on_kernel = slot.play_batch(&batch, &mut fast).map(|()| fast);
        assert_eq!(played.as_ref().ok(), on_kernel.as_ref().ok(), "the kernel differs from the plain rules");
        let Ok(played) = played else { return };
        // A cap's distribution takes time in proportion to the cap, whatever the effort.
        let is_cheap =
            rules.max_win.is_none_or(|cap| cap < 5000) && played.metrics.iter().all(|&sum| sum < 5000);
        let Some(Ok(analysis)) = is_cheap.then(|| analyze(rules, Effort::up_to(0.0005))) else {
            is_small = false;
            continue;
        };
        let chances: f64 = analysis.distribution.iter().map(|mass| mass.probability).sum();
        assert!(analysis.distribution.is_empty() || (chances - 1.0).abs() < 1e-4, "chances add to {chances}");
        assert!(
            analysis.returns.rtp >= -1e-9 && analysis.returns.rtp.is_finite(),
            "{}",
            analysis.returns.rtp
        );
        assert!((-1e-9..1.0 + 1e-9).contains(&analysis.hit_rate), "a hit rate of {}", analysis.hit_rate);
        assert!(analysis.std_dev >= 0.0, "a deviation of {}", analysis.std_dev);
        is_small &= analysis.returns.triggers.iter().all(|trigger| trigger.mean_spins.is_some());
    }
    if is_small {
        assert!(slow_problems(slot).iter().all(|problem| !problem.fix.is_empty()));
    }
}
