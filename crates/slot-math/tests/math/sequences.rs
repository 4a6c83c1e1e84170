//! The exact means of rounds whose spins depend on each other, against played rounds of random small games.

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally};
use oddsmith_slot_math::{AnalysisError, Effort, kernel, returns};
use serde_json::{Value, json};

use crate::assert_close;
use crate::modern_games::{modern_game, on_games};
use crate::random_game::Size;

const ROUNDS: u64 = 40_000;
const SOLVED: [&str; 5] = ["randomWilds", "stickyWilds", "walkingWilds", "respins", "growingMultiplier"];

/// A game with no cap and no cascades, either of which would put it out of reach.
fn game(seed: u64) -> Value {
    let features = [&SOLVED[..], &["wheel", "trail", "mystery", "expandingReels"]].concat();
    let mut game = modern_game(seed, Size::Small, &features);
    (game["maxWin"], game["modes"]["other"]["maxWin"]) = (Value::Null, Value::Null);
    let features = game["features"].as_array_mut().unwrap();
    features.retain(|feature| feature["id"] != "cascades");
    features.iter_mut().filter(|feature| feature["id"] == "respins").for_each(|respins| {
        (respins["again"], respins["reelSet"]) = (json!(seed.is_multiple_of(2)), json!("free"));
    });
    if features.iter().any(|feature| feature["id"] == "randomWilds") {
        (game["mechanics"]["type"], game["combos"]) = (json!("ways"), Value::Null);
        game["mechanics"].as_object_mut().unwrap().retain(|key, _| key == "type" || key == "wildMultipliers");
    }
    game
}

#[test]
fn played_rounds_average_out_to_the_exact_means() {
    on_games(500, &SOLVED, game, |slot, setup| {
        let rules = slot.rules_in(setup).unwrap();
        if !rules.features.iter().any(|feature| SOLVED.contains(&feature.id())) {
            return false;
        }
        let exact = match returns(rules, Effort::up_to(0.05)) {
            Ok(exact) => exact,
            Err(AnalysisError::Overflow) => panic!("small pays cannot overflow"),
            Err(_) => return false,
        };
        assert_close("the sum by feature", exact.by_feature.iter().map(|share| share.rtp).sum(), exact.rtp);
        assert_close("the sum by symbol", exact.by_symbol.iter().map(|share| share.rtp).sum(), exact.rtp);
        let mut batch = Batch::new(SimulationKey::new(&Seed::from(7)), 0..ROUNDS);
        batch.setup = setup.clone();
        let (mut tally, rounds) = (Tally::new(slot.info().metrics.len()), ROUNDS as f64);
        kernel(rules).unwrap().play(slot, &batch, &mut tally).unwrap();
        let mean = tally.objective.sum() as f64 / rounds;
        let variance = (tally.objective.sum_of_squares().unwrap() as f64 / rounds - mean * mean).max(0.0);
        // The last part allows for a win too rare to have come up.
        let (expected, allowed) = (exact.rtp * rules.cost as f64, 5.0 * (variance / rounds).sqrt() + 0.005);
        assert!((mean - expected).abs() <= allowed, "rounds average {mean} credits, not {expected}");
        true
    });
}
