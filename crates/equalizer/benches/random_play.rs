//! Random play of the duel on one thread: every hero against every enemy, with the view and the list of legal
//! actions made for each action. Run `cargo bench -p oddsmith-equalizer`.

use std::time::Instant;

use oddsmith_core::{Dice, Game, NoEvents, Seed, Setup, SimulationKey};
use oddsmith_equalizer::{Carry, Equalizer};

const FIGHTS: u64 = 2_000_000;

/// The time that this thread has run, where the system tells it.
fn cpu_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

fn main() {
    let path = oddsmith_testkit::repo_path("games/equalizer/game.json");
    let game: Equalizer = oddsmith_arcade::Kind::load(&std::fs::read_to_string(path).unwrap()).unwrap();
    let fights = game.file().fights.iter();
    let setups: Vec<Setup> = fights.map(|fight| Setup::new(None, Some(fight.enemy.id.clone()))).collect();
    let key = SimulationKey::new(&Seed::from(1));
    let (mut legal, mut actions, mut points) = (Vec::new(), 0u64, 0);

    let (wall, cpu) = (Instant::now(), cpu_seconds());
    for (index, setup) in (0..FIGHTS).zip(setups.iter().cycle()) {
        let mut dice = Dice::simulated(key.round(index));
        let mut state = game.start(setup, Carry::default(), &mut dice, &mut NoEvents).unwrap();
        while !game.is_over(&state) {
            legal.clear();
            game.legal_actions(&game.view(&state), &mut legal);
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
