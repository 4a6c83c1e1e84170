//! Heroes, rewards, restarts and the score.

use std::collections::BTreeSet;

use crate::file::fights::Family;
use crate::{Action, Carry, Event, Phase};
use oddsmith_core::{Dice, Game, Seed, Setup};
use serde_json::{Value, json};

use super::support::{Table, fixed, load, shipped_file, with};

/// Two fights, each won by "+1 end" and lost by "-999 end".
fn two_fights() -> Value {
    let file = with(fixed(2, &["+1", "-999"], &["+1"]), &[("enemy.health", json!(20))]);
    let second = with(file.clone(), &[("enemy.id", json!("boss"))])["fights"][0].clone();
    let file = with(file.clone(), &[("fights", json!([file["fights"][0], second]))]);
    with(file, &[("hero.learns", json!([["x2"]])), ("hero.rewards", json!(["+5", "x3", "/2"]))])
}

#[test]
fn a_win_teaches_cards_and_offers_only_operations_that_the_hero_knows() {
    let mut table = Table::fighting(&two_fights());
    table.play("pass end +1 end");
    let (taught, taken) = (table.card("x2"), table.card("x3"));
    let offer: BTreeSet<u8> = table.view().offer.iter().copied().collect();
    assert_eq!(offer, [table.card("+5"), taken].into());
    assert!(!table.allows(Action::Take { card: table.card("/2") }));
    table.act(Action::Take { card: taken });
    assert_eq!((table.view().phase, table.view().score), (Phase::Map, 1090));

    table.act(Action::Fight);
    let hand = table.view().hand;
    assert!(hand.len() == 4 && hand.contains(&taught) && hand.contains(&taken));
    assert_eq!(table.health(), (100, 20));
    assert_eq!(table.play("+1 end").last(), Some(&Event::CampaignEnded { won: true }));
    assert_eq!(
        (table.game.objective(&table.state), table.game.carry(&table.state).best),
        (2190, [2, 0, 0, 0])
    );
}

#[test]
fn a_fight_can_be_restarted_for_an_eraser() {
    let mut table = Table::fighting(&two_fights());
    table.play("+1 end");
    table.act(Action::Skip);
    table.act(Action::Fight);
    table.play("pass end");
    assert_eq!(table.health().0, 80);
    table.act(Action::Restart);
    assert_eq!((table.health(), table.view().turn, table.view().fight), ((100, 20), 1, 1));
    assert_eq!(table.view().score, 1100 - 100);
}

#[test]
fn without_erasers_the_story_goes_on_but_the_score_stands_still() {
    let mut table = Table::fighting(&with(two_fights(), &[("campaign.erasers", json!(0))]));
    table.play("+1 end");
    table.act(Action::Skip);
    table.act(Action::Fight);
    table.play("pass end");
    assert!(!table.allows(Action::Restart));
    table.play("-999 end");
    assert!(table.view().phase == Phase::Defeat && table.allows(Action::Retire));
    table.act(Action::Restart);
    assert!(table.play("+1 end").contains(&Event::FightWon { points: 0 }));
    let mut metrics = [0; 2];
    table.game.measure(&table.state, &mut metrics);
    assert_eq!((table.view().phase, table.game.objective(&table.state), metrics), (Phase::Won, 1100, [0, 1]));
}

#[test]
fn the_shipped_heroes_begin_with_one_operation_each_and_learn_the_others_before_the_boss() {
    let game = load(&shipped_file("equalizer"));
    let file = game.file;
    let operation = |id: &String| file.cards.iter().find(|card| card.id == *id).unwrap().operation as u8;
    assert_eq!(file.heroes.iter().map(|hero| hero.operation as u8).collect::<Vec<_>>(), [0, 1, 2, 3]);
    for hero in &file.heroes {
        assert!(hero.deck.iter().all(|id| operation(id) == hero.operation as u8));
        let known: BTreeSet<u8> =
            hero.deck.iter().chain(hero.learns.iter().flatten()).map(operation).collect();
        assert_eq!(known.len(), 4);
    }
    assert!(file.fights.len() >= 8 && file.fights.last().unwrap().enemy.family == Family::Quadratic);
}

#[test]
fn a_profile_chooses_the_hero_and_a_mode_one_fight() {
    let game = load(&shipped_file("equalizer"));
    let start = |hero: &str, enemy: &str| {
        let setup = Setup::new(Some(hero.into()), Some(enemy.into()));
        game.start(&setup, Carry::default(), &mut Dice::new(&Seed::from(1)), &mut Vec::new())
    };
    let view = game.view(&start("max", "iota").unwrap());
    assert_eq!((view.hero_index, view.fight, view.phase, view.single), (2, 2, Phase::Card, true));
    assert!(start("nobody", "iota").unwrap_err().message.contains("no hero named \"nobody\""));
    assert!(start("max", "nobody").unwrap_err().message.contains("no enemy named \"nobody\""));
}
