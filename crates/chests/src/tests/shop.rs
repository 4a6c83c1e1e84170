use super::*;
use crate::names::{Skill, Upgrade, Upgrades};

const DAMAGE: Action = Action::Buy { upgrade: Upgrade::Damage };

#[test]
fn prices_grow_geometrically_and_each_is_taken_exactly() {
    let mut play = Play::new(json!({ "upgrades.damage.price": { "first": 10, "growthPercent": 150 } }));
    for (level, price) in (1..).zip([10, 15, 22, 33, 50, 75, 113]) {
        play.set(|world| world.coins = amount(price - 1));
        assert_eq!(play.refused(DAMAGE), format!("it costs {price}, and the player has {}", price - 1));
        let events = play.set(|world| world.coins = amount(price)).act(DAMAGE);
        assert_eq!(events[0], Event::Bought { upgrade: Upgrade::Damage, level, price: amount(price) });
        assert_eq!(play.world().coins, amount(0));
    }
}

#[test]
fn each_of_the_six_upgrades_raises_its_own_value_up_to_its_top_level() {
    for upgrade in Upgrade::ALL {
        let mut play = Play::new(json!({ format!("upgrades.{}.levels", upgrade.key()): 1 }));
        let before = play.set(|world| world.coins = amount(1_000_000)).state.shop.upgrades;
        play.act(Action::Buy { upgrade });
        let step = |name| if name == upgrade { play.game.file.upgrades[name].step.first } else { 0 };
        let after = play.state.shop.upgrades;
        assert_eq!(
            Upgrades::from_fn(|name| after[name].value),
            Upgrades::from_fn(|name| before[name].value + step(name).into())
        );
        assert_eq!(before[upgrade].next.unwrap().value, after[upgrade].value);
        assert_eq!(play.refused(Action::Buy { upgrade }), "it is at its top level");
    }
}

#[test]
fn enough_damage_reaches_the_next_tier() {
    let mut play = Play::new(json!({ "upgrades.damage.step": { "first": 11, "growthPercent": 100 } }));
    assert_eq!(play.set(|world| world.coins = amount(1000)).act(DAMAGE).len(), 1);
    assert_eq!(play.act(DAMAGE)[1], Event::TierReached { tier: 1 });
}

#[test]
fn a_price_far_past_two_to_the_53rd_is_exact_to_the_coin() {
    let mut play = Play::new(json!({ "upgrades.damage.price": { "first": 7, "growthPercent": 300 } }));
    let price = 7 * 3u128.pow(60);
    play.set(|world| (world.upgrades.damage, world.coins) = (60, amount(price - 1))).refused(DAMAGE);
    play.smash();
    play.act(DAMAGE);
    let view = json!(play.game.view(&play.state));
    assert_eq!(view["world"]["coins"], "99");
    assert_eq!(view["shop"]["upgrades"]["damage"]["next"]["price"], "890214323779540273800183097221");
}

#[test]
fn stars_grow_as_the_square_root_of_lifetime_earnings() {
    let mut play = Play::new(json!({}));
    let huge = 10u128.pow(15) + 1;
    for (lifetime, stars) in
        [(999, 0), (1000, 1), (3999, 1), (4000, 2), (100_000, 10), (huge * huge * 1000 - 1, huge - 1)]
    {
        let prestige = play.set(|world| world.lifetime = amount(lifetime)).state.prestige;
        assert_eq!((prestige.stars.get(), prestige.next_at.get()), (stars, (stars + 1).pow(2) * 1000));
    }
}

#[test]
fn a_rebirth_needs_a_new_star_and_never_pays_one_twice() {
    let mut play = Play::new(json!({}));
    play.set(|world| world.lifetime = amount(900)).refused(Action::Rebirth);
    play.smash();
    assert_eq!(play.act(Action::Rebirth), [Event::Reborn { stars: amount(1) }]);
    assert_eq!(play.refused(Action::Rebirth), "a rebirth would bring no star yet");
    assert_eq!(
        play.set(|world| world.lifetime = amount(25_000)).act(Action::Rebirth),
        [Event::Reborn { stars: amount(4) }]
    );
    assert_eq!((play.world().stars, play.world().rebirths), (amount(5), 2));
}

#[test]
fn a_rebirth_is_advised_once_it_pays_enough_beside_those_before() {
    let mut play = Play::new(json!({}));
    for (paid, worth, is_advised) in [(0, 9, false), (0, 10, true), (10, 29, false), (10, 30, true)] {
        play.set(|world| (world.stars_paid, world.lifetime) = (amount(paid), amount(worth * worth * 1000)));
        assert_eq!(play.state.prestige.is_advised(), is_advised, "{worth} after {paid}");
    }
}

#[test]
fn a_rebirth_clears_coins_upgrades_chests_and_drops_and_keeps_gems_and_skills() {
    let mut play = Play::new(json!({}));
    play.set(|world| {
        (world.lifetime, world.gems, world.stars, world.stars_paid) =
            (amount(9000), amount(7), amount(1), amount(1));
        (world.upgrades, world.skills.fury) = (Upgrades::from_fn(|_| 3), 2);
    });
    play.wait(1000);
    play.take(Effector::Damage);
    play.wait(750);
    play.smash();
    let chest = play.chest(50, 50);
    assert!(play.world().offer.is_some() && play.world().frenzy_chests == 1 && play.world().drops.len() == 1);
    play.act(Action::Rebirth);
    let mut kept = World { now: 1750, next_offer_at: 3500, rebirths: 1, ..World::default() };
    (kept.lifetime, kept.gems, kept.stars, kept.stars_paid) = (amount(9100), amount(7), amount(3), amount(3));
    kept.skills.fury = 2;
    assert_eq!(play.world(), &kept);
    assert_eq!(play.state.shop.upgrades.damage.value, amount(10));
    play.act(Action::Press);
    play.refused(Action::Hit { chest });
}

#[test]
fn a_skill_needs_the_one_before_it_and_its_own_currency() {
    let mut play = Play::new(
        json!({ "skills.fortune.price.first": 3, "skills.might.price.first": 4, "skills.magnet.price.first": 5 }),
    );
    let learn = |skill| Action::Learn { skill };
    play.set(|world| (world.stars, world.gems, world.coins) = (amount(7), amount(4), amount(1000)));
    assert_eq!(play.refused(learn(Skill::Might)), "the skill before it must be learned first");
    assert_eq!(play.refused(learn(Skill::Magnet)), "it costs 5, and the player has 4");
    assert_eq!(
        play.act(learn(Skill::Fortune)),
        [Event::Learned { skill: Skill::Fortune, level: 1, price: amount(3) }]
    );
    play.act(learn(Skill::Might));
    play.set(|world| world.gems = amount(6)).act(learn(Skill::Magnet));
    assert_eq!([play.world().stars, play.world().gems, play.world().coins], [0, 1, 1000].map(amount));
}

#[test]
fn purchases_and_rebirths_must_be_stored_before_they_are_acknowledged() {
    let game = Play::new(json!({})).game;
    assert!(
        [DAMAGE, Action::Learn { skill: Skill::Luck }, Action::Rebirth]
            .iter()
            .all(|action| game.must_store(action))
    );
    assert!(![Action::Press, Action::Hit { chest: 0 }].iter().any(|action| game.must_store(action)));
}
