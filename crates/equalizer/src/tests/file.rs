//! Mistakes in a game file.

use crate::Equalizer;
use oddsmith_arcade::{FileGame, Kind};
use serde_json::json;

use super::support::{fixed, load, shipped_file, with};

#[test]
fn the_template_is_a_game() {
    let game: Equalizer = Kind::load(Equalizer::TEMPLATE).unwrap();
    oddsmith_testkit::assert_conforms(oddsmith_core::erase(game).as_ref(), 5);
}

#[test]
fn a_plain_card_may_be_written_with_either_sign() {
    let game = load(&fixed(20, &["x3", "×3", "*3", "/2", "÷2", "-4", "−4"], &["+1"]));
    assert_eq!(game.file.heroes[0].deck, ["x3", "x3", "x3", "/2", "/2", "-4", "-4"]);
}

#[test]
fn each_mistake_is_named() {
    let mistakes = [
        ("hero.deck.0", json!("/0"), "use a value from 1 to 999"),
        ("hero.deck.0", json!("+99999999999999999999"), "is out of range"),
        ("hero.deck.0", json!("compund"), "did you mean \"compound\"?"),
        ("hero.deck.0", json!(""), "card"),
        ("hero.learns", json!(vec![["+1"; 4]; 8]), "the limit is 39"),
        ("enemy.deck.0", json!("brackets"), "an enemy cannot play \"brackets\""),
        ("enemy.deck", json!(["+1"]), "more than its deck holds"),
        ("enemy.endure", json!(9000), "more than its full health"),
        ("enemy.id", json!("pi"), "used twice"),
        ("cards.0.id", json!("+7"), "reads as a plain card"),
        ("cards.0.value", json!(0), "value"),
        ("duel.ownCards", json!(6), "more than a hand holds"),
        ("fights.0.goals.min", json!(500), "\"min\" is above \"max\""),
        ("tutorial.lessons.1.solution", json!(["+9"]), "does not pass the lesson"),
        ("tutorial.lessons.1.solution", json!(["+11"]), "does not pass the lesson"),
    ];
    for (path, value, expected) in mistakes {
        let file = with(shipped_file("equalizer"), &[(path, value)]);
        let problems = Kind::load::<Equalizer>(&file.to_string()).unwrap_err().to_string();
        assert!(problems.contains(expected), "{path}: {problems}");
    }
}
