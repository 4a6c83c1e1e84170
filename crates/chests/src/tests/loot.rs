use super::*;
use crate::names::Loot;

fn loot_of(play: &mut Play, chests: usize) -> Vec<Loot> {
    let broken = (0..chests).flat_map(|_| play.smash());
    broken.filter_map(|event| if let Event::Broke { loot, .. } = event { Some(loot) } else { None }).collect()
}

#[test]
fn a_broken_chest_pays_its_value_and_drops_an_item_that_pays_once_picked_up() {
    let mut play = Play::new(json!({}));
    assert_eq!(play.smash()[1], Event::Broke { chest: 0, coins: amount(100), loot: Loot::Pouch });
    assert_eq!(play.world().coins, amount(100));
    let collected = Event::Collected { drop: 0, loot: Loot::Pouch, coins: amount(50), by_magnet: false };
    assert_eq!(play.act(Action::Collect { drop: 0 }), [collected]);
    assert_eq!((play.world().coins, play.world().lifetime), (amount(150), amount(150)));
    assert_eq!(play.refused(Action::Collect { drop: 0 }), "there is no drop 0");
}

#[test]
fn a_jeweled_chest_always_drops_a_gem() {
    let mut play = Play::new(json!({}));
    let chest = play.chest(1, 1);
    play.state.save.world.chests[0].effects.jeweled = true;
    play.hit(chest);
    assert_eq!(play.world().gems, amount(0));
    play.act(Action::Collect { drop: chest });
    assert_eq!((play.world().gems, play.world().coins), (amount(1), amount(100)));
}

#[test]
fn loot_comes_by_its_weights_and_the_prospector_favours_gems() {
    let mut play = Play::new(json!({
        "loot.gem.weight": 100, "loot.pouch.weight": 400, "loot.ring.weight": 250, "loot.goblet.weight": 200,
        "loot.crown.weight": 50, "skills.prospector.step.first": 200,
    }));
    let all = loot_of(&mut play, 4000);
    for (loot, share) in Loot::ALL.into_iter().zip([100, 400, 250, 200, 50]) {
        assert_share(all.iter().filter(|&&found| found == loot).count(), 4000, share);
    }
    let all = loot_of(play.set(|world| world.skills.prospector = 1), 4000);
    assert_share(all.iter().filter(|&&found| found == Loot::Gem).count(), 4000, 250);
}

#[test]
fn a_drop_is_lost_when_its_time_is_up_or_newer_ones_push_it_out() {
    let mut play = Play::new(json!({ "caps.drops": 2 }));
    play.smash();
    play.smash();
    play.wait(100);
    assert!(play.smash().contains(&Event::DropLost { drop: 0 }));
    assert_eq!(play.wait(499), []);
    assert_eq!(play.wait(1), [Event::DropLost { drop: 1 }]);
    play.refused(Action::Collect { drop: 1 });
    play.act(Action::Collect { drop: 2 });
}

#[test]
fn the_magnet_picks_up_its_share_of_the_drops() {
    let mut play = Play::new(json!({ "skills.magnet.step.first": 25 }));
    play.set(|world| world.skills.magnet = 1);
    let events: Vec<_> = (0..2000).flat_map(|_| play.smash()).collect();
    let drawn =
        events.iter().filter(|event| matches!(event, Event::Collected { by_magnet: true, .. })).count();
    assert_share(drawn, 2000, 250);
    assert_eq!(play.world().coins, amount(2000 * 100 + drawn as u128 * 50));
}

#[test]
fn fortune_raises_all_coins_and_the_appraiser_those_of_items() {
    let mut play = Play::new(json!({ "skills.fortune.step.first": 50, "skills.appraiser.step.first": 20 }));
    play.set(|world| (world.skills.fortune, world.skills.appraiser) = (1, 1)).smash();
    assert_eq!(play.world().coins, amount(150));
    play.act(Action::Collect { drop: 0 });
    assert_eq!(play.world().coins, amount(150 + 90));
}

#[test]
fn nothing_is_earned_without_a_tap() {
    let mut play = Play::new(json!({}));
    play.set(|world| (world.skills.magnet, world.skills.shockwave) = (4, 10)).act(Action::Press);
    play.wait(crate::rules::HOUR);
    assert_eq!((play.world().lifetime, play.world().chests.len()), (amount(0), 1));
}
