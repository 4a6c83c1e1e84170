//! Simulated rounds a second on one thread, for feature mixes such as real games have.
//!
//! `cargo bench -p oddsmith-slot-math --bench features`, on a quiet machine. It exits with 1 if a game is too slow.

use std::process::ExitCode;
use std::time::Instant;

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally};

const ROUNDS: u64 = 2_000_000;
const LEAST_ROUNDS_A_SECOND: f64 = 2e6;

fn main() -> ExitCode {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/games")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut code = ExitCode::SUCCESS;
    for path in paths {
        let slot = oddsmith_slots::read_text(&std::fs::read_to_string(&path).unwrap());
        let slot =
            slot.unwrap_or_else(|problems| panic!("{problems}")).with_kernels(oddsmith_slot_math::kernel);
        let (batch, mut tally) = (
            Batch::new(SimulationKey::new(&Seed::from(1)), 0..ROUNDS),
            Tally::new(slot.info().metrics.len()),
        );
        let mut seconds = [(); 3].map(|()| {
            let start = Instant::now();
            slot.play_batch(&batch, &mut tally).unwrap();
            start.elapsed().as_secs_f64()
        });
        seconds.sort_by(f64::total_cmp);
        let speed = ROUNDS as f64 / seconds[1];
        println!(
            "{:20} {:6.2} M rounds a second",
            path.file_stem().unwrap().display().to_string(),
            speed / 1e6
        );
        if speed < LEAST_ROUNDS_A_SECOND {
            code = ExitCode::FAILURE;
        }
    }
    code
}
