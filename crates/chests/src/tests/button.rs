use super::*;
use crate::names::Effect;

#[test]
fn a_tap_brings_as_many_chests_as_the_upgrade_says() {
    let mut play = Play::new(json!({}));
    assert_eq!(play.sample(1).len(), 1);
    play.set(|world| (world.upgrades.chests_per_tap, world.button_until) = (3, None));
    let events = play.act(Action::Press);
    assert_eq!((&events[0], events.len(), play.world().chests.len()), (&Event::Pressed { chests: 4 }, 5, 4));
}

#[test]
fn taps_are_ignored_until_the_button_has_gone_down_and_returned() {
    let mut play = Play::new(json!({}));
    play.act(Action::Press);
    assert_eq!(play.game.next_tick(&play.state), Some(105));
    assert_eq!(play.wait(104), []);
    assert_eq!(play.refused(Action::Press), "the button has not returned yet");
    assert_eq!(play.wait(1), [Event::Returned]);
    play.act(Action::Press);
}

#[test]
fn return_speed_shortens_the_way_up_but_not_the_way_down() {
    let mut play = Play::new(json!({ "upgrades.returnSpeed.step": { "first": 100, "growthPercent": 100 } }));
    play.set(|world| world.upgrades.return_speed = 3).act(Action::Press);
    assert_eq!(play.world().button_until, Some(5 + 25));
}

#[test]
fn the_spawn_count_rounds_down_to_at_least_one() {
    for (percent, level, chests) in [(250, 0, 2), (250, 2, 7), (199, 0, 1), (50, 0, 1), (50, 4, 2)] {
        let mut play = Play::new(json!({ "effectors.chests.percent": percent }));
        play.set(|world| world.upgrades.chests_per_tap = level).take(Effector::Chests);
        assert_eq!(play.sample(1).len(), chests, "{percent} % of {}", level + 1);
    }
}

#[test]
fn live_chests_have_a_cap_that_the_storeroom_raises() {
    let mut play = Play::new(json!({ "caps.chests": 5, "upgrades.chestsPerTap.base": 4 }));
    let press = |play: &mut Play| {
        play.wait(105);
        play.act(Action::Press).remove(0)
    };
    assert_eq!([(); 3].map(|()| press(&mut play)), [4, 1, 0].map(|chests| Event::Pressed { chests }));
    play.set(|world| world.skills.storeroom = 1);
    assert_eq!(press(&mut play), Event::Pressed { chests: 2 });
}

#[test]
fn chests_land_all_over_the_field_and_never_on_each_other() {
    let mut play = Play::new(json!({ "upgrades.chestsPerTap.base": 12 }));
    let chests = play.sample(500);
    for press in chests.chunks(12) {
        assert_eq!(press.iter().fold(0u32, |spots, chest| spots | 1 << chest.place.spot).count_ones(), 12);
    }
    for spot in 0..20 {
        assert_share(chests.iter().filter(|chest| chest.place.spot == spot).count(), 500, 600);
    }
    assert_share(chests.iter().filter(|chest| chest.place.x < 50 && chest.place.y >= 50).count(), 6000, 250);
}

#[test]
fn tiers_are_rolled_around_the_one_that_the_damage_reaches() {
    // Five hits of 512 break tier 3, which has 2,560 health.
    let mut play = Play::new(json!({ "upgrades.damage.base": 512, "tiers.weights": [1, 4, 3, 2] }));
    let chests = play.sample(4000);
    for (tier, share) in [(5, 0), (4, 100), (3, 400), (2, 300), (1, 200), (0, 0)] {
        assert_share(chests.iter().filter(|chest| chest.tier == tier).count(), 4000, share);
    }
    let plain = chests.iter().find(|chest| chest.tier == 3 && chest.effects == Effects::default()).unwrap();
    assert_eq!((plain.health, plain.full_health, plain.value), (amount(2560), amount(2560), amount(864)));
    let shop = Play::new(json!({ "upgrades.damage.base": 511 })).state.shop;
    assert_eq!((shop.tier, shop.next_tier_damage), (2, Some(amount(512))));
}

#[test]
fn the_roll_stays_on_the_ladder_at_both_ends() {
    let first = Play::new(json!({ "tiers.weights": [1, 4, 3, 2] })).sample(2000);
    assert_share(first.iter().filter(|chest| chest.tier == 0).count(), 2000, 800);
    let last = Play::new(json!({ "tiers.count": 2, "upgrades.damage.base": 1_000_000 })).sample(200);
    assert_eq!(last.iter().map(|chest| chest.tier).max(), Some(1));
}

#[test]
fn effects_are_rolled_apart_and_their_percents_multiply() {
    let rule = |chance, health, value| json!({ "chance": chance, "healthPercent": health, "valuePercent": value, "blastPercent": 0 });
    let mut play = Play::new(json!({
        "tiers.weights": [0, 1],
        "effects": {
            "gilded": rule(200, 150, 300), "armored": rule(500, 250, 400),
            "powder": rule(100, 100, 100), "jeweled": rule(0, 100, 100),
        },
        "skills.luck.step.first": 50,
    }));
    let chests = play.sample(4000);
    for (effect, share) in Effect::ALL.into_iter().zip([200, 500, 100, 0]) {
        assert_share(chests.iter().filter(|chest| chest.effects[effect]).count(), 4000, share);
    }
    let both: Vec<_> = chests.iter().filter(|chest| chest.effects.gilded && chest.effects.armored).collect();
    assert_share(both.len(), 4000, 100);
    assert_eq!((both[0].full_health, both[0].value), (amount(150), amount(48)));
    let lucky = play.set(|world| world.skills.luck = 1).sample(4000);
    assert_share(lucky.iter().filter(|chest| chest.effects.gilded).count(), 4000, 300);
}

#[test]
fn the_button_and_chests_share_a_cap_on_taps_in_any_second() {
    let mut play = Play::new(json!({ "caps.tapsPerSecond": 3, "button.returnMs": 20 }));
    play.smash();
    play.wait(20);
    let chest = play.chest(1000, 1000);
    play.act(Action::Press);
    play.act(Action::Hit { chest });
    play.wait(29);
    assert_eq!(play.refused(Action::Hit { chest }), "only 3 taps count in a second");
    play.refused(Action::Press);
    assert_eq!(play.game.next_tick(&play.state), Some(50));
    play.act(Action::Collect { drop: 0 });
    play.wait(1);
    play.act(Action::Hit { chest });
    play.refused(Action::Hit { chest });
}

#[test]
fn an_autoclicker_lands_no_more_than_the_cap() {
    let mut play = Play::new(json!({}));
    let chest = play.chest(1_000_000, 1_000_000);
    for _ in 0..10 * 50 {
        for _ in 0..20 {
            let _ = play.game.apply(&mut play.state, &Action::Hit { chest }, &mut play.dice, &mut Vec::new());
        }
        play.wait(1);
    }
    assert_eq!(play.world().chests[0].health, amount(1_000_000 - 10 * 7 * 10));
}
