//! Replays whole expert runs on one core, as `oddsmith verify` does: every tick, and every event written and hashed.
//!
//! `cargo bench -p oddsmith-pebbles`

use std::time::{Duration, Instant};

use oddsmith_arcade::Kind;
use oddsmith_core::{AnyGame, Dice, Game, NoEvents, Opening, Seed, Setup, Transcript, erase};
use oddsmith_pebbles::Pebbles;

const RUNS: u64 = 10;
/// Each run counts with its quickest replay.
const REPEATS: u32 = 5;

/// The expert's run on this seed, and the ticks of it in which anything moved.
fn expert_run(game: &Pebbles, erased: &dyn AnyGame, seed: Seed) -> (Transcript, u64) {
    let mut dice = Dice::new(&seed);
    let mut state = game.start(&Setup::default(), Default::default(), &mut dice, &mut NoEvents).unwrap();
    let (mut expert, mut own_dice) = (game.bot("expert").unwrap(), Dice::new(&Seed::from(0)));
    let (mut run, _) = erased.start(Opening::new(seed)).unwrap();
    let mut moving = 0;
    while !game.is_over(&state) {
        let view = game.view(&state);
        if let Some(action) = expert.choose(game, &view, view.tick, &mut own_dice) {
            game.apply(&mut state, &action, &mut dice, &mut NoEvents).unwrap();
            run.act(&serde_json::json!(action)).unwrap();
        } else {
            moving += u64::from(!view.settled);
            game.advance_to(&mut state, view.tick + 1, &mut dice, &mut NoEvents);
            run.advance_to(view.tick + 1).unwrap();
        }
    }
    (run.transcript().clone(), moving)
}

fn main() {
    let file = std::fs::read_to_string(oddsmith_testkit::repo_path("games/pebbles/game.json")).unwrap();
    let game: Pebbles = Kind::load(&file).unwrap();
    let erased = erase(game.clone());
    let (mut ticks, mut moving, mut spent) = (0, 0, Duration::ZERO);
    for seed in 0..RUNS {
        let (transcript, in_motion) = expert_run(&game, erased.as_ref(), Seed::from(seed));
        let replays = (0..REPEATS).map(|_| {
            let began = Instant::now();
            assert!(transcript.replay(erased.as_ref()).unwrap().is_over);
            began.elapsed()
        });
        spent += replays.min().unwrap();
        ticks += transcript.tick;
        moving += in_motion;
    }
    let (played, spent) = (ticks as f64 / 60.0, spent.as_secs_f64());
    println!(
        "{RUNS} expert runs: {played:.0} s of play, {:.0} % of it in motion",
        100.0 * moving as f64 / ticks as f64
    );
    println!(
        "replayed in {spent:.3} s: {:.0} times real time, {:.2} µs a tick",
        played / spent,
        1e6 * spent / ticks as f64
    );
}
