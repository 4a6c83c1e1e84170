//! The rules of a turn, one test each.

use std::collections::BTreeSet;

use crate::{Action, Event, Phase, Side};
use serde_json::json;

use super::support::{Table, fixed, shipped_file, types, with};

#[test]
fn a_card_works_on_the_number_of_the_side_that_plays_it() {
    let mut table = Table::fighting(&fixed(50, &["+9", "x5", "-8"], &["+3"]));
    table.play("+9");
    assert_eq!(table.numbers(), (10, 1));
    table.play("pass x5");
    assert_eq!(table.numbers(), (50, 4));
    table.play("pass -8");
    assert_eq!(table.numbers(), (42, 4));
}

#[test]
fn in_a_round_the_hero_plays_one_card_and_then_the_enemy_one() {
    let mut table = Table::fighting(&fixed(50, &["+9", "x5"], &["+3", "+2"]));
    assert_eq!(table.view().phase, Phase::Card);
    table.play("+9");
    assert_eq!(table.view().phase, Phase::Reply);
    assert!(!table.allows(Action::Play { card: table.card("x5") }));
    assert_eq!(types(&table.play("pass")), ["played", "roundBegan"]);
    assert_eq!((table.view().phase, table.view().round), (Phase::Card, 2));
    assert!(!table.allows(Action::Play { card: table.card("+9") }), "it has been played");
}

#[test]
fn the_hero_may_play_no_card_in_a_round() {
    let mut table = Table::fighting(&fixed(50, &["+9"], &["+3"]));
    table.play("pass");
    assert_eq!((table.numbers(), table.view().round), ((1, 4), 2));
}

#[test]
fn a_turn_ends_after_three_rounds_and_the_numbers_are_reset() {
    let mut table = Table::fighting(&fixed(20, &["+9"], &["+3", "+2", "+1"]));
    table.play("+9 pass pass");
    assert_eq!((table.view().turn, table.view().round), (1, 3));
    let ended = Event::TurnEnded { hero_distance: 10, enemy_distance: 13, enemy_number: 7, denied: false };
    assert!(table.play("pass").contains(&ended));
    assert_eq!((table.view().turn, table.view().round, table.numbers()), (2, 1, (1, 1)));
}

#[test]
fn ending_the_turn_denies_the_enemy_its_reply() {
    let ended = Event::TurnEnded { hero_distance: 10, enemy_distance: 19, enemy_number: 1, denied: true };
    assert_eq!(Table::fighting(&fixed(20, &["+9"], &["+19"])).play("+9 end")[0], ended);
}

#[test]
fn division_truncates_towards_zero() {
    for (first, quotient) in [("+6", 3), ("-8", -3)] {
        let mut table = Table::fighting(&fixed(20, &[first, "/2"], &["+1"]));
        table.play(&format!("{first} pass /2"));
        assert_eq!(table.numbers().0, quotient);
    }
}

#[test]
fn overshoot_and_negatives_are_allowed_and_distance_is_absolute() {
    for (card, distance) in [("+29", 10), ("+9", 10), ("-11", 30)] {
        let events = Table::fighting(&fixed(20, &[card], &["+1"])).play(&format!("{card} end"));
        assert!(matches!(events[0], Event::TurnEnded { hero_distance, .. } if hero_distance == distance));
    }
}

#[test]
fn the_farther_side_takes_the_hit_and_each_takes_half_its_distance_rounded_down() {
    let mut table = Table::fighting(&fixed(20, &["+12", "-2"], &["+1"]));
    assert_eq!(
        table.play("+12 end")[1..4],
        [
            Event::Hit { side: Side::Enemy, amount: 20, blocked: 0, health: 180 },
            Event::Chipped { side: Side::Hero, distance: 7, amount: 3, health: 97 },
            Event::Chipped { side: Side::Enemy, distance: 19, amount: 9, health: 171 },
        ]
    );
    table.play("-2 end");
    assert_eq!(table.health(), (97 - 20 - 10, 171 - 9));
}

#[test]
fn nobody_is_hit_on_a_tie() {
    let mut table = Table::fighting(&fixed(20, &["+23"], &["+15"]));
    assert_eq!(table.play("+23 pass end")[1], Event::Tied);
    assert_eq!(table.health(), (98, 198));
}

#[test]
fn each_side_on_the_goal_heals_but_not_above_full_health() {
    let mut table = Table::fighting(&fixed(31, &["+30"], &["+30"]));
    table.play("end");
    assert_eq!(table.health(), (85, 185));
    table.play("+30 pass end");
    assert_eq!(table.health(), (95, 195));
    assert!(table.play("+30 pass end").contains(&Event::Healed {
        side: Side::Enemy,
        amount: 5,
        health: 200
    }));
    assert_eq!(table.health(), (100, 200));
}

#[test]
fn the_hit_comes_first_then_chip_damage_then_the_heal() {
    let events = Table::fighting(&fixed(20, &["+19"], &["+1"])).play("+19 end");
    assert_eq!(types(&events)[..4], ["turnEnded", "hit", "chipped", "healed"]);
}

#[test]
fn a_fight_is_won_at_no_health_and_lost_if_both_fall() {
    let file = with(fixed(20, &["+9"], &["+1"]), &[("enemy.health", json!(29))]);
    let mut table = Table::fighting(&file);
    table.play("+9 end");
    assert_eq!((table.health(), table.view().phase), ((95, 0), Phase::Won));

    let mut table = Table::fighting(&with(file, &[("hero.health", json!(5))]));
    assert!(table.play("+9 end").contains(&Event::FightLost { out_of_turns: false }));
}

#[test]
fn a_fight_is_lost_after_sixty_turns() {
    let mut table = Table::fighting(&fixed(1, &["+9"], &["+1"]));
    (0..59).for_each(|_| drop(table.play("end")));
    assert_eq!((table.view().turn, table.view().phase), (60, Phase::Card));
    assert!(table.play("end").contains(&Event::FightLost { out_of_turns: true }));
}

#[test]
fn the_preview_is_what_the_card_gives() {
    let mut table = Table::fighting(&fixed(20, &["+9", "x5", "-8", "/3"], &["+1"]));
    table.play("+9 pass");
    let view = table.view();
    let preview = |id| view.previews[view.hand.iter().position(|&card| card == table.card(id)).unwrap()];
    assert_eq!(["x5", "-8", "/3"].map(preview), [50, 2, 3]);
}

#[test]
fn five_cards_are_drawn_and_discarded_until_the_pile_is_reshuffled() {
    let deck = ["+1", "+2", "+3", "+4", "+5", "+6", "+7", "+8", "+9", "+10"];
    let mut table = Table::fighting(&fixed(1, &deck, &["+1"]));
    let sizes = |table: &Table| {
        let view = table.view();
        (view.draw_pile.len(), view.hand.len(), view.discard_pile.len())
    };
    let first = table.view().hand;
    assert_eq!(sizes(&table), (5, 5, 0));
    table.act(Action::Play { card: first[0] });
    assert_eq!(sizes(&table), (5, 4, 1));
    assert!(!table.play("end").contains(&Event::Reshuffled));
    assert_eq!(sizes(&table), (0, 5, 5));
    assert!(table.view().hand.iter().all(|card| !first.contains(card)));
    assert!(table.play("end").contains(&Event::Reshuffled));
    assert_eq!(sizes(&table), (5, 5, 0));
}

#[test]
fn every_hand_holds_two_cards_of_the_heros_own_operation() {
    let deck = ["+1", "+2", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "-1", "-2"];
    let mut table = Table::fighting(&fixed(1, &deck, &["+1"]));
    for _ in 0..50 {
        let hand = table.view().hand;
        assert!(hand.len() == 5 && hand.contains(&table.card("+1")) && hand.contains(&table.card("+2")));
        table.play("end");
    }
}

#[test]
fn classic_has_goals_of_20_to_100_and_neither_chip_damage_nor_a_heal() {
    let mut table = Table::fighting(&with(shipped_file("equalizer-classic"), &[("duel.turns", json!(500))]));
    assert_eq!((table.health(), table.numbers(), table.view().hand.len()), ((100, 200), (1, 1), 5));
    let mut goals = BTreeSet::new();
    for _ in 0..499 {
        goals.insert(table.view().goal);
        table.play("end");
    }
    assert_eq!((goals.first(), goals.last(), table.health()), (Some(&20), Some(&100), (100, 200)));

    let duel = shipped_file("equalizer-classic")["duel"].clone();
    let mut table = Table::fighting(&with(fixed(20, &["+19", "-1"], &["+1"]), &[("duel", duel)]));
    table.play("-1 end +19 end");
    assert_eq!(table.health(), (80, 180));
}
