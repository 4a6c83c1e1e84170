use super::*;

#[test]
fn an_offer_comes_on_time_and_goes_if_it_is_not_taken() {
    let mut play = Play::new(json!({ "effectors.money.weight": 0, "effectors.chests.weight": 0 }));
    assert_eq!(play.wait(1749), []);
    assert_eq!(play.refused(Action::Claim), "nothing is on offer");
    assert_eq!(play.wait(1), [Event::Offered { effector: Effector::Damage }]);
    assert_eq!(play.wait(599), []);
    assert_eq!(play.wait(1), [Event::OfferLost]);
    play.refused(Action::Claim);
    assert_eq!(play.wait(1150).len(), 1);
    assert_eq!(play.act(Action::Claim), [Event::EffectorStarted { effector: Effector::Damage }]);
    play.refused(Action::Claim);
}

#[test]
fn all_three_effectors_are_offered_by_their_weights() {
    let mut play =
        Play::new(json!({ "offers": { "everyMs": 1000, "openMs": 1000 }, "effectors.chests.weight": 2 }));
    let events = play.wait(3000 * 50);
    for (effector, share) in Effector::ALL.into_iter().zip([250, 250, 500]) {
        assert_share(
            events.iter().filter(|&event| *event == Event::Offered { effector }).count(),
            3000,
            share,
        );
    }
}

#[test]
fn the_money_effector_applies_to_chests_and_items_at_the_moment_they_pay() {
    let mut play = Play::new(json!({}));
    let gain = |play: &mut Play, step: &dyn Fn(&mut Play) -> Vec<Event>| {
        let before = play.world().coins;
        step(play);
        (play.world().coins - before).get()
    };
    assert_eq!(gain(&mut play, &Play::smash), 100);
    play.take(Effector::Money);
    assert_eq!(gain(&mut play, &|play| play.act(Action::Collect { drop: 0 })), 100, "dropped before it");
    play.wait(1499);
    assert_eq!(gain(&mut play, &Play::smash), 200);
    assert_eq!(play.wait(1), [Event::EffectorEnded { effector: Effector::Money }]);
    assert_eq!(gain(&mut play, &|play| play.act(Action::Collect { drop: 1 })), 50, "picked up after it");
}

#[test]
fn a_repeated_offer_refreshes_the_timer_and_does_not_stack() {
    let mut play = Play::new(json!({}));
    play.take(Effector::Money);
    play.wait(1000);
    play.take(Effector::Money);
    assert_eq!(play.world().effectors.money, Some(1000 + 1500));
    play.smash();
    assert_eq!(play.world().coins, amount(200));
}

#[test]
fn each_effector_multiplies_its_own_number_alone() {
    for (effector, expected) in Effector::ALL.into_iter().zip([(200, 10, 1), (100, 30, 1), (100, 10, 2)]) {
        let mut play = Play::new(json!({}));
        play.take(effector);
        let Event::Hit { damage, .. } = play.smash()[0] else { panic!("no hit") };
        assert_eq!((play.world().coins.get(), damage.get(), play.sample(1).len()), expected);
    }
}

#[test]
fn the_hourglass_lengthens_an_effector() {
    let mut play = Play::new(json!({ "skills.hourglass.step.first": 25 }));
    play.set(|world| world.skills.hourglass = 2).take(Effector::Chests);
    assert_eq!(play.world().effectors.chests, Some(2250));
}
