//! How enemies plan, hide and endure.

use std::collections::BTreeSet;

use crate::file::fights::Family;
use crate::{Event, Intent, Phase};
use oddsmith_core::{Dice, Game, Seed};
use serde_json::json;

use super::support::{Table, fixed, load, shipped_file, with};

#[test]
fn an_enemy_plans_as_far_as_its_foresight_and_does_what_it_showed() {
    for (foresight, first, result) in [(1, "+20", 21), (2, "+5", 6)] {
        let file = with(fixed(30, &["+1"], &["+5", "x5", "+20"]), &[("enemy.foresight", json!(foresight))]);
        let mut table = Table::fighting(&file);
        assert_eq!(table.view().intent, Intent::Play { card: table.card(first), result });
        table.play("pass");
        assert_eq!(table.numbers().1, result);
    }
}

#[test]
fn an_enemy_rests_when_no_card_helps() {
    let mut table = Table::fighting(&fixed(30, &["+1"], &["-5"]));
    assert_eq!(table.view().intent, Intent::Rest);
    assert_eq!(table.play("pass")[0], Event::Rested { stalled: false });
}

#[test]
fn in_stealth_neither_view_nor_events_depend_on_the_enemys_cards() {
    let file = fixed(60, &["+1"], &["+11", "+23", "+37", "+41"]);
    let file = with(file, &[("enemy.stealth", json!(2)), ("enemy.hand", json!(1))]);
    let (mut told, mut revealed) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..20 {
        let mut table = Table::fighting(&file);
        assert!(!table.view().veiled);
        table.play("end");
        table.game.redraw_hidden(&mut table.state, &mut Dice::new(&Seed::from(seed)));
        assert_eq!(table.view().intent, Intent::Hidden);
        told.insert(json!([table.play("pass"), table.view()]).to_string());
        let Event::TurnEnded { enemy_number, .. } = table.play("end")[0] else { panic!() };
        revealed.insert(enemy_number);
    }
    assert_eq!((told.len(), revealed), (1, [12, 24, 38, 42].into()));
}

#[test]
fn a_wild_enemy_sometimes_drops_its_intent_and_says_so() {
    let file =
        with(fixed(1, &["+1"], &["+1"]), &[("enemy.wildPercent", json!(25)), ("duel.turns", json!(500))]);
    let mut table = Table::fighting(&with(file, &[("enemy.health", json!(9000))]));
    let swerves = (0..400).filter(|_| {
        assert_eq!(table.view().intent, Intent::Rest);
        let swerved = matches!(table.play("pass")[0], Event::Played { swerved: true, .. });
        table.play("end");
        swerved
    });
    assert!((70..130).contains(&swerves.count()));
}

#[test]
fn an_enduring_enemy_gets_up_once() {
    let file = with(fixed(2, &["+1"], &["+1"]), &[("enemy.health", json!(20)), ("enemy.endure", json!(15))]);
    let mut table = Table::fighting(&file);
    assert!(table.play("+1 end").contains(&Event::Endured { health: 15 }));
    table.play("+1 end");
    assert_eq!(table.view().phase, Phase::Won);
}

#[test]
fn fury_holds_while_an_enemy_has_half_its_health_or_less() {
    let file = with(fixed(2, &["+1"], &["+1"]), &[("enemy.health", json!(40)), ("enemy.fury", json!(7))]);
    let mut table = Table::fighting(&file);
    table.play("+1 end pass end");
    assert_eq!(table.health(), (73, 30));
    table.play("pass end");
    assert_eq!(table.health(), (53, 40));
}

#[test]
fn the_shipped_enemies_fight_as_their_families_do() {
    let game = load(&shipped_file("equalizer"));
    let of = |family| {
        game.file.fights.iter().map(|fight| &fight.enemy).filter(move |enemy| enemy.family == family)
    };
    let is_buff = |id: &String| game.file.cards.iter().any(|card| card.id == *id && card.power > 0);
    assert_eq!([Family::Imaginary, Family::Irrational].map(|family| of(family).count()), [2, 3]);
    assert!(of(Family::Imaginary).all(|enemy| enemy.stealth > 0 && enemy.deck.iter().any(is_buff)));
    assert!(of(Family::Irrational).all(|enemy| enemy.endure > 0 && enemy.wild_percent > 0));
}
