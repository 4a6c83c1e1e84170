use oddsmith_arcade::{FileGame, Kind};
use oddsmith_core::Game;
use serde_json::json;

use super::{shipped, text_with};
use crate::Pebbles;

#[test]
fn the_template_is_the_shipped_game() {
    assert_eq!(
        Kind::load::<Pebbles>(Pebbles::TEMPLATE).unwrap().sheet(&Default::default()),
        shipped().sheet(&Default::default())
    );
}

#[test]
fn each_mistake_is_named_with_its_fix() {
    for (pointer, value, expected) in [
        ("/ladder", json!([1, 3]), "2 entries for 11 tiers"),
        ("/drops/weights", json!([0, 0]), "at least one tier a weight above 0"),
        ("/tiers/2/radius", json!(28), "larger than 28"),
        ("/jar/width", json!(290), "145 or less, or widen the jar"),
        ("/physics/maxSpeed", json!(2881), "2880 or less"),
        (
            "/tiers",
            json!([{ "stone": "sand", "radius": 24 }, { "stone": "clay", "radius": 28 }]),
            "5 weights for 2 tiers",
        ),
        ("/tiers/0/stone", json!("snad"), "sand"),
        ("/physics/gravity", json!(0), "300"),
    ] {
        let problems = Kind::load::<Pebbles>(&text_with(&[(pointer, value)])).unwrap_err().to_string();
        assert!(problems.contains(expected), "{pointer}: {problems}");
    }
}

#[test]
fn a_jar_that_takes_hours_to_fill_is_warned_of_and_cut_short_in_the_lab() {
    let problems = |changes: &[_]| {
        let source = oddsmith_gamefile::Source::new("game.json", &text_with(changes));
        crate::kind().read(&source, &source.parse().unwrap()).1.to_string()
    };
    assert!(!problems(&[]).contains("minutes"));
    // It holds 46 sunstones, each of 1,024 drops half a second apart.
    let roomy = [("/jar", json!({ "width": 2000, "line": 2000 })), ("/drops/weights", json!([1]))];
    assert!(problems(&roomy).contains("some 392 minutes"), "{}", problems(&roomy));
    assert_eq!(super::game_with(&roomy).study().horizon, Some(30 * 60 * 60));
}
