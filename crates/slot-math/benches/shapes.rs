//! Simulated rounds a CPU-second on one thread, as a game grows in lines, symbols, stops and rules.
//!
//! `cargo bench -p oddsmith-slot-math --bench shapes`. It exits with 1 if a game is too slow.

#[path = "../tests/math/shapes.rs"]
mod shapes;
mod support;

use std::process::ExitCode;
use std::time::Instant;

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally};
use oddsmith_slots::Slot;

use self::support::seconds;

/// As many rounds as a simulation hands to a thread at a time.
const BATCH: u64 = 1 << 14;
const SECONDS_A_RUN: f64 = 0.2;
const LEAST_A_SECOND: f64 = 2e6;

/// Rounds a second, in the middle run of three.
fn speed(slot: &Slot) -> f64 {
    let (key, start) = (SimulationKey::new(&Seed::from(1)), Instant::now());
    let mut runs = [(); 3].map(|()| {
        let (mut tally, mut rounds, before) = (Tally::new(slot.info().metrics.len()), 0, seconds(start));
        while seconds(start) - before < SECONDS_A_RUN {
            slot.play_batch(&Batch::new(key, rounds..rounds + BATCH), &mut tally).unwrap();
            rounds += BATCH;
        }
        rounds as f64 / (seconds(start) - before)
    });
    runs.sort_by(f64::total_cmp);
    runs[1]
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    println!("Millions of rounds a CPU-second");
    for (name, shape) in shapes::shapes() {
        let slot = oddsmith_slots::read_text(&shape.game().to_string())
            .unwrap_or_else(|problems| panic!("{problems}"));
        let speed = speed(&slot.with_kernels(oddsmith_slot_math::kernel));
        println!("{name:40} {:6.1}", speed / 1e6);
        if speed < LEAST_A_SECOND {
            code = ExitCode::FAILURE;
        }
    }
    code
}
