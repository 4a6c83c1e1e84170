//! Random play of the duel on one thread, with the view and the list of legal actions made for each action. The
//! fights are those of campaigns that the expert has played, so every hero meets every enemy with a real deck.

use std::time::Instant;

use oddsmith_core::{Dice, Game, NoEvents, Seed, Setup, SimulationKey};
use oddsmith_equalizer::{Equalizer, Phase};

const FIGHTS: u64 = 1_000_000;

/// The time that this thread has run, where the system tells it.
fn cpu_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// The map before each fight of some campaigns.
fn openings(game: &Equalizer) -> Vec<<Equalizer as Game>::State> {
    let (mut dice, mut expert, mut found) =
        (Dice::new(&Seed::from(1)), game.bot("expert").unwrap(), Vec::new());
    for hero in game.info().profiles.iter().cycle().take(40) {
        let setup = Setup::new(Some(hero.clone()), None);
        let mut state = game.start(&setup, Default::default(), &mut dice, &mut NoEvents).unwrap();
        while !game.is_over(&state) {
            let view = game.view(&state);
            found.extend((view.phase == Phase::Map).then(|| state.clone()));
            let action = expert.choose(game, &view, 0, &mut dice).unwrap();
            game.apply(&mut state, &action, &mut dice, &mut NoEvents).unwrap();
        }
    }
    found
}

fn main() {
    let path = oddsmith_testkit::repo_path("games/equalizer/game.json");
    let game: Equalizer = oddsmith_arcade::Kind::load(&std::fs::read_to_string(path).unwrap()).unwrap();
    let (openings, key) = (openings(&game), SimulationKey::new(&Seed::from(1)));
    let (mut legal, mut actions, mut points) = (Vec::new(), 0u64, 0);

    let (wall, cpu) = (Instant::now(), cpu_seconds());
    for (index, opening) in (0..FIGHTS).zip(openings.iter().cycle()) {
        let (mut state, mut dice) = (opening.clone(), Dice::simulated(key.round(index)));
        loop {
            let view = game.view(&state);
            std::hint::black_box(&view);
            if matches!(view.phase, Phase::Reward | Phase::Defeat | Phase::Won) {
                break;
            }
            legal.clear();
            game.legal_actions(&view, &mut legal);
            let action = legal[dice.below(legal.len() as u64) as usize];
            game.apply(&mut state, &action, &mut dice, &mut NoEvents).unwrap();
            actions += 1;
        }
        points += game.objective(&state);
    }
    let (seconds, unit) = match cpu_seconds().zip(cpu) {
        Some((end, start)) => (end - start, "CPU-second"),
        None => (wall.elapsed().as_secs_f64(), "second"),
    };
    println!("{FIGHTS} fights, {actions} actions, {points} points");
    println!("{:.2} M actions a {unit}", actions as f64 / seconds / 1e6);
}
