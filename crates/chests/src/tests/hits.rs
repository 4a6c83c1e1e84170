use super::*;
use crate::wire::Blow;

const ALWAYS: u32 = 1000;

fn chances(crit: u32, one_shot: u32) -> Play {
    Play::new(json!({
        "upgrades.critChance.base": crit, "upgrades.critChance.levels": 0,
        "upgrades.oneShot.base": one_shot, "upgrades.oneShot.levels": 0,
    }))
}

/// How a hit on a fresh chest of this health lands, and how many draws it takes.
fn blow(play: &mut Play, health: u128, full_health: u128) -> (Blow, u128, u64) {
    let (chest, drawn) = (play.chest(health, full_health), play.dice.position());
    let Event::Hit { blow, damage, .. } = play.hit(chest)[0] else { panic!("no hit") };
    play.state.save.world.chests.clear();
    (blow, damage.get(), play.dice.position() - drawn)
}

#[test]
fn a_chest_takes_hits_until_it_breaks() {
    let mut play = chances(0, 0);
    let chest = play.chest(25, 25);
    assert_eq!(play.hit(chest), [Event::Hit { chest, blow: Blow::Plain, damage: amount(10) }]);
    play.hit(chest);
    assert_eq!(play.world().chests[0].health, amount(5));
    assert!(matches!(play.hit(chest)[1], Event::Broke { chest: 0, .. }));
    assert_eq!(play.refused(Action::Hit { chest }), "there is no chest 0");
}

#[test]
fn a_crit_adds_its_bonus_and_the_effector_multiplies_the_sum() {
    let mut play = chances(ALWAYS, 0);
    assert_eq!(blow(&mut play, 1000, 1000), (Blow::Crit, 10 + 25, 2));
    play.take(Effector::Damage);
    assert_eq!(blow(&mut play, 1000, 1000), (Blow::Crit, (10 + 25) * 3, 2));
    let mut play = chances(0, 0);
    play.take(Effector::Damage);
    assert_eq!(blow(&mut play, 1000, 1000), (Blow::Plain, 30, 2));
}

#[test]
fn a_one_shot_is_rolled_only_strictly_above_70_percent() {
    let mut play = chances(0, ALWAYS);
    assert_eq!(blow(&mut play, 701, 1000).0, Blow::OneShot);
    assert_eq!(blow(&mut play, 700, 1000), (Blow::Plain, 10, 1));
    let full = Amount::MAX.get();
    assert_eq!(blow(&mut play, full / 10 * 7 + 1, full).0, Blow::OneShot);
    assert_eq!(blow(&mut play, full / 10 * 7, full), (Blow::Plain, 10, 1));
    // 70 % of 33 is 23.1, which rounding either way would get wrong.
    assert_eq!([23, 24].map(|health| blow(&mut play, health, 33).0), [Blow::Plain, Blow::OneShot]);
}

#[test]
fn a_one_shot_comes_first_and_takes_exactly_the_health_that_is_left() {
    let mut play = chances(ALWAYS, ALWAYS);
    play.take(Effector::Damage);
    play.state.save.world.frenzy_until = Some(100);
    let chest = play.chest(900, 1000);
    let events = play.hit(chest);
    assert_eq!(events[0], Event::Hit { chest, blow: Blow::OneShot, damage: amount(900) });
    assert!(matches!(events[1], Event::Broke { .. }));
}

#[test]
fn one_shots_and_crits_come_at_their_own_chances() {
    let mut play = chances(300, 200);
    let blows: Vec<_> = (0..5000).map(|_| blow(&mut play, 1000, 1000).0).collect();
    assert_share(blows.iter().filter(|&&blow| blow == Blow::OneShot).count(), 5000, 200);
    assert_share(blows.iter().filter(|&&blow| blow == Blow::Crit).count(), 5000, 240);
}

#[test]
fn frenzy_forces_the_crit_and_draws_no_crit_roll() {
    let mut play = chances(0, 0);
    assert_eq!(blow(&mut play, 500, 1000), (Blow::Plain, 10, 1));
    play.state.save.world.frenzy_until = Some(100);
    assert_eq!(blow(&mut play, 500, 1000), (Blow::Crit, 35, 0));
    assert_eq!(blow(&mut play, 1000, 1000), (Blow::Crit, 35, 1), "the one-shot is still rolled");
}

#[test]
fn frenzy_starts_after_its_number_of_broken_chests_and_runs_out() {
    let mut play = Play::new(json!({ "frenzy.chests": 3, "skills.fury.step.first": 30 }));
    let starts = |play: &mut Play| play.smash().contains(&Event::FrenzyStarted);
    assert_eq!([(); 6].map(|()| starts(&mut play)), [false, false, true, false, false, false]);
    assert_eq!(play.wait(499), []);
    assert_eq!(play.wait(1), [Event::FrenzyEnded]);
    play.set(|world| world.skills.fury = 1);
    assert_eq!(
        [(); 3].map(|()| starts(&mut play)),
        [false, false, true],
        "those broken during it do not count"
    );
    assert_eq!(play.world().frenzy_until, Some(500 + 650));
}

#[test]
fn a_powder_chest_blasts_all_others_and_may_set_off_the_next() {
    let mut play = Play::new(json!({ "effects.powder.blastPercent": 60 }));
    let [sturdy, second, weak, first] =
        [(500, 500), (60, 200), (180, 180), (1, 100)].map(|(now, full)| play.chest(now, full));
    for keg in [first, second] {
        play.state.save.world.chests[keg as usize].effects.powder = true;
    }
    let told = play.hit(first).into_iter().filter_map(|event| match event {
        Event::Broke { chest, .. } => Some((chest, 0)),
        Event::Blast { chest, damage } => Some((chest, damage.get())),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), [(first, 0), (first, 60), (second, 0), (second, 120), (weak, 0)]);
    let [left] = play.world().chests[..] else { panic!("one chest should be left") };
    assert_eq!((left.id, left.health), (sturdy, amount(320)));
}

#[test]
fn might_raises_damage_and_crit_bonus_and_a_shockwave_reaches_the_other_chests() {
    let mut play = Play::new(json!({ "skills.might.step.first": 100, "skills.shockwave.step.first": 10 }));
    let [target, other] = [(); 2].map(|()| play.chest(1000, 1000));
    play.set(|world| (world.skills.might, world.skills.shockwave, world.frenzy_until) = (1, 1, Some(9)));
    assert_eq!(play.hit(target)[1], Event::Shockwave { chest: target, damage: amount(7) });
    assert_eq!([target, other].map(|id| play.world().chests[id as usize].health.get()), [930, 993]);
}
