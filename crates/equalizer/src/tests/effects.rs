//! Cards that do more than arithmetic.

use crate::{Action, Event, Phase, Side};
use serde_json::{Value, json};

use super::support::{Table, fixed, with};

/// The card "it" adds 2. The goal is 2, so a turn with or without it is a tie with no chip damage.
fn with_effect(effect: &str, amount: Value, hand: &[&str]) -> Value {
    let mut card = json!({ "id": "it", "operation": "add", "value": 2 });
    card[effect] = amount;
    with(fixed(2, hand, &["+1"]), &[("cards", json!([card]))])
}

#[test]
fn a_burn_lasts_three_turns_and_burns_add_up() {
    let mut table = Table::fighting(&with_effect("burn", json!(4), &["it"]));
    let tolls = ["it end", "it end", "end", "end", "end"].map(|moves| {
        let before = table.health().1;
        table.play(moves);
        before - table.health().1
    });
    assert_eq!(tolls, [4, 8, 8, 4, 0]);
}

#[test]
fn a_shield_softens_the_hit_of_its_own_turn_only() {
    let mut table = Table::fighting(&with_effect("shield", json!(12), &["it"]));
    let hit = Event::Hit { side: Side::Hero, amount: 8, blocked: 12, health: 92 };
    assert!(table.play("it pass end").contains(&hit));
    table.play("pass end");
    assert_eq!(table.health().0, 72);
}

#[test]
fn power_adds_to_every_later_hit() {
    let mut table = Table::fighting(&with_effect("power", json!(3), &["it", "+1"]));
    table.play("it end it end +1 end");
    assert_eq!(table.health().1, 200 - 26);
}

#[test]
fn again_allows_a_second_card_in_the_round() {
    let mut table = Table::fighting(&with_effect("again", json!(true), &["it", "x5"]));
    table.play("it x5");
    assert_eq!((table.numbers(), table.view().round, table.view().phase), ((15, 1), 1, Phase::Reply));
}

#[test]
fn a_stalled_enemy_misses_one_reply() {
    let mut table = Table::fighting(&with_effect("stall", json!(true), &["it"]));
    assert_eq!(table.play("it pass")[0], Event::Rested { stalled: true });
    table.play("pass");
    assert_eq!(table.numbers().1, 2);
}

#[test]
fn overtime_adds_a_round_to_its_own_turn() {
    let mut table = Table::fighting(&with_effect("overtime", json!(true), &["it"]));
    table.play("it pass pass pass");
    assert_eq!((table.view().turn, table.view().round), (1, 4));
    table.play("pass");
    assert_eq!((table.view().turn, table.view().rounds), (2, 3));
}

#[test]
fn cards_that_draw_each_other_cannot_make_a_round_endless() {
    let file = with_effect("draw", json!(1), &["it", "it", "it"]);
    let file = with(file, &[("cards.0.again", json!(true)), ("duel.hand", json!(2))]);
    let mut table = Table::fighting(&file);
    let card = table.card("it");
    for _ in 0..9 {
        assert!(table.play("it").contains(&Event::Drew { card }));
    }
    assert!(!table.allows(Action::Play { card }));
}
