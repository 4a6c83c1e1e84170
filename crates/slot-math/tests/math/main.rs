mod agreement;
mod cases;
mod checks;
mod derived;
mod miniatures;
mod mixes;
mod modern_games;
mod oracle;
mod random_game;
mod sequences;
mod shapes;

use oddsmith_slot_math::{Analysis, AnalysisError, Effort};
use oddsmith_slots::{Rules, Slot};
use serde_json::Value;

fn slot(game: &Value) -> Slot {
    oddsmith_slots::read_text(&game.to_string()).unwrap_or_else(|problems| panic!("{problems}\n{game}"))
}

fn rules(game: &Value) -> Rules {
    slot(game).rules(None).unwrap().clone()
}

fn analyze(game: &Value) -> Result<Analysis, AnalysisError> {
    oddsmith_slot_math::analyze(&rules(game), Effort::default())
}

#[track_caller]
fn assert_close(what: &str, found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-10 + 1e-8 * expected.abs(), "{what} is {found}, not {expected}");
}
