//! Simulated rounds a CPU-second on one thread, for the shipped slots and for feature mixes such as real games have.
//!
//! `cargo bench -p oddsmith-slot-math --bench features`. It exits with 1 if a game is too slow. A bought round is many
//! spins, so there it is the spins that must be fast enough.

mod support;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use oddsmith_core::{Batch, Game, Seed, Setup, SimulationKey, Tally};
use oddsmith_slots::Slot;
use oddsmith_testkit::repo_path;

use self::support::seconds;

const ROUNDS: u64 = 1_000_000;
const BOUGHT_ROUNDS: u64 = 80_000;
const LEAST_A_SECOND: f64 = 2e6;

/// Rounds and spins a second, in the middle run of three.
fn speeds(slot: &Slot, setup: &Setup, rounds: u64) -> (f64, f64) {
    let (mut batch, start) = (Batch::new(SimulationKey::new(&Seed::from(1)), 0..rounds), Instant::now());
    batch.setup = setup.clone();
    let mut runs = [(); 3].map(|()| {
        let (mut tally, before) = (Tally::new(slot.info().metrics.len()), seconds(start));
        slot.play_batch(&batch, &mut tally).unwrap();
        let taken = seconds(start) - before;
        let extra =
            slot.info().metrics.iter().zip(tally.metrics).filter(|(name, _)| name.ends_with(".spins"));
        (rounds as f64 / taken, extra.fold(rounds as f64, |spins, (_, more)| spins + more as f64) / taken)
    });
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs[1]
}

fn paths_in(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(repo_path(folder)).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    println!("{:28} {:>8} {:>8}", "Millions a CPU-second", "rounds", "spins");
    for path in [paths_in("games"), paths_in("crates/slot-math/benches/games")].concat() {
        let file = if path.is_dir() { path.join("game.json") } else { path.clone() };
        let text = std::fs::read_to_string(file).unwrap();
        if serde_json::from_str::<serde_json::Value>(&text)
            .unwrap()
            .get("kind")
            .is_some_and(|kind| kind != Slot::KIND)
        {
            continue;
        }
        let slot = oddsmith_slots::read_text(&text).unwrap_or_else(|problems| panic!("{problems}"));
        let slot = slot.with_kernels(oddsmith_slot_math::kernel);
        for (setup, rules, _) in slot.setups().filter(|(setup, ..)| setup.profile.is_none()) {
            let is_bought = rules.bought.is_some();
            let (rounds, spins) = speeds(&slot, setup, if is_bought { BOUGHT_ROUNDS } else { ROUNDS });
            let name = format!(
                "{} {}",
                path.file_stem().unwrap().display(),
                setup.mode.as_deref().unwrap_or_default()
            );
            println!("{name:28} {:8.2} {:8.2}", rounds / 1e6, spins / 1e6);
            if (if is_bought { spins } else { rounds }) < LEAST_A_SECOND {
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}
