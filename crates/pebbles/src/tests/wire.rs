use oddsmith_core::Game;
use serde_json::json;

use super::{Bench, shipped};
use crate::file::{Jar, Stone, Tier};
use crate::wire::*;

#[test]
fn the_browser_has_the_current_types() {
    oddsmith_testkit::TypeScript::generated_from("oddsmith-pebbles")
        .with::<Stone>()
        .with::<Tier>()
        .with::<Jar>()
        .with::<Sheet>()
        .with::<Placed>()
        .with::<Record>()
        .with::<Collection>()
        .with::<View>()
        .with::<Frame>()
        .with::<Event>()
        .with::<Action>()
        .assert_committed("web/src/generated/pebbles.ts");
}

/// The browser's tests read the same text.
#[test]
fn a_frame_has_eleven_digits_a_pebble() {
    let game = shipped();
    let mut bench = Bench::holding(&game, &[(0, 24, 24), (10, 394, 9000)]);
    let far = &mut bench.state.pile.pebbles[1];
    (far.id, far.angle, far.radius) = ((1 << 14) + 5, 3 << 30, far.radius / 2);
    assert_eq!(game.frame(&bench.state), json!({ "pile": "AAAGAAAwAA/ABRigr//+Af", "overdue": 0 }));
}
