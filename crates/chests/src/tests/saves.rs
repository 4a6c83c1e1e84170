use oddsmith_core::NoEvents;
use proptest::prelude::*;

use super::*;
use crate::names::{Skill, Skills, Upgrade, Upgrades};

const FIXTURE: &str = include_str!("save.v1.json");

/// Plays at random, and gives the events. With `cut`, the game passes through its save's text after every step.
fn wander(play: &mut Play, seed: u64, steps: usize, cut: bool) -> Vec<Event> {
    let mut choices = Dice::new(&Seed::from(seed));
    let mut events = Vec::new();
    for _ in 0..steps {
        let legal = play.legal();
        events.extend(match legal.get(choices.below(legal.len() as u64 + 2) as usize) {
            Some(&action) => play.act(action),
            None => play.wait(choices.below(120)),
        });
        if cut {
            let text = serde_json::to_string(&play.game.carry(&play.state)).unwrap();
            play.state = play.game.resume(serde_json::from_str(&text).unwrap()).unwrap();
        }
    }
    events
}

fn lively() -> Play {
    Play::new(
        json!({ "frenzy.chests": 5, "loot.gem.weight": 300, "rebirth.firstStar": 20, "offers.everyMs": 12_000 }),
    )
}

#[test]
fn a_save_of_format_1_still_loads_and_is_written_alike() {
    let mut play = Play::new(json!({}));
    play.state = play.game.resume(serde_json::from_str(FIXTURE).unwrap()).unwrap();
    assert_eq!(json!(play.game.carry(&play.state)), serde_json::from_str::<Value>(FIXTURE).unwrap());
    assert_eq!(play.world().coins, amount(123_456_789_012_345_678_901_234_567));
    assert_eq!(play.game.next_tick(&play.state), Some(40));
    play.hit(41);
}

#[test]
fn a_save_made_under_other_numbers_is_cut_down_to_these() {
    let mut play =
        Play::new(json!({ "upgrades.damage.levels": 5, "skills.luck.levels": 2, "caps.chests": 1 }));
    for _ in 0..3 {
        play.chest(10, 10);
    }
    play.set(|world| {
        (world.upgrades.damage, world.skills.luck) = (90, 8);
        world.chests[2].place.spot = 999;
    });
    assert_eq!(
        (play.world().upgrades.damage, play.world().skills.luck, play.world().chests.len()),
        (5, 2, 2)
    );
    assert_eq!(play.act(Action::Press), [Event::Pressed { chests: 0 }]);
}

#[test]
fn a_save_from_a_newer_release_or_beyond_the_clock_is_refused() {
    let game = Play::new(json!({})).game;
    let refusal = |save| game.resume(serde_json::from_value(save).unwrap()).unwrap_err().message;
    assert!(refusal(json!({ "format": 2 })).contains("format 2"));
    assert!(refusal(json!({ "world": { "now": u64::MAX } })).contains("clock"));
}

#[test]
fn play_goes_on_at_the_largest_amounts() {
    let mut play = lively();
    play.set(|world| {
        (world.coins, world.gems, world.stars, world.lifetime) =
            (Amount::MAX, Amount::MAX, Amount::MAX, Amount::MAX);
        (world.upgrades, world.skills) = (Upgrades::from_fn(|_| u32::MAX), Skills::from_fn(|_| u32::MAX));
    });
    let events = wander(&mut play, 1, 500, false);
    assert!(events.iter().any(|event| matches!(event, Event::Broke { .. })));
    assert_eq!((play.world().lifetime, play.game.objective(&play.state)), (Amount::MAX, 36_000));
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(24))]

    #[test]
    fn cutting_a_segment_anywhere_changes_nothing(seed: u64) {
        let (mut whole, mut cut) = (lively(), lively());
        prop_assert_eq!(wander(&mut whole, seed, 400, false), wander(&mut cut, seed, 400, true));
        prop_assert_eq!((whole.state.save, whole.state.prestige), (cut.state.save, cut.state.prestige));
    }

    #[test]
    fn one_long_wait_equals_many_short_ones(seed: u64, ticks in 1u64..3000) {
        let (mut long, mut short) = (lively(), lively());
        wander(&mut long, seed, 300, false);
        wander(&mut short, seed, 300, false);
        prop_assert_eq!(long.wait(ticks), (0..ticks).flat_map(|_| short.wait(1)).collect::<Vec<_>>());
        prop_assert_eq!(long.state, short.state);
    }

    #[test]
    fn coins_are_what_the_events_paid_less_what_they_spent(seed: u64) {
        let (mut play, mut coins, mut lifetime) = (lively(), 0, 0);
        for event in wander(&mut play, seed, 3000, false) {
            match event {
                Event::Broke { coins: paid, .. } | Event::Collected { coins: paid, .. } => {
                    (coins, lifetime) = (coins + paid.get(), lifetime + paid.get());
                }
                Event::Bought { price, .. } => coins -= price.get(),
                Event::Reborn { .. } => coins = 0,
                _ => {}
            }
        }
        prop_assert_eq!((play.world().coins.get(), play.world().lifetime.get()), (coins, lifetime));
    }

    #[test]
    fn exactly_the_listed_actions_are_accepted(seed: u64, steps in 0usize..1500) {
        let mut play = lively();
        wander(&mut play, seed, steps, false);
        let mut all = vec![Action::Press, Action::Claim, Action::Rebirth];
        all.extend((0..=play.state.save.next_id).flat_map(|id| [Action::Hit { chest: id }, Action::Collect { drop: id }]));
        all.extend(Upgrade::ALL.map(|upgrade| Action::Buy { upgrade }));
        all.extend(Skill::ALL.map(|skill| Action::Learn { skill }));
        for action in all {
            if play.legal().contains(&action) {
                prop_assert!(play.game.apply(&mut play.state.clone(), &action, &mut play.dice, &mut NoEvents).is_ok());
            } else {
                play.refused(action);
            }
        }
    }
}
