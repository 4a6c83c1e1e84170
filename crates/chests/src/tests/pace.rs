use oddsmith_core::{Bot, NoEvents, SimulationKey};

use super::*;
use crate::bots::Human;
use crate::rules::HOUR;
use crate::study::{METRICS, measure};
use crate::wire::View;

const MINUTE: Tick = HOUR / 60;

/// Has `bot` play a new game for some minutes, and shows `watch` each state that an action leads to.
pub(super) fn play(
    game: &Chests,
    bot: &mut dyn Bot<Chests>,
    seed: u64,
    minutes: u64,
    mut watch: impl FnMut(&State),
) -> State {
    let key = SimulationKey::new(&Seed::from(seed));
    let (mut dice, mut own) = (Dice::simulated(key.round(0)), Dice::simulated(key.for_bots().round(0)));
    let mut state = game.resume(Save::default()).unwrap();
    while state.save.world.now < minutes * MINUTE {
        let now = state.save.world.now;
        if let Some(action) = bot.choose(game, &game.view(&state), now, &mut own) {
            game.apply(&mut state, &action, &mut dice, &mut NoEvents).unwrap();
            watch(&state);
        } else {
            state.origin = now;
            let wait =
                game.next_tick(&state).into_iter().chain(bot.wake_at(now).map(|tick| tick - now)).min();
            game.advance_to(&mut state, wait.unwrap(), &mut dice, &mut NoEvents);
        }
    }
    state
}

fn shipped() -> Chests {
    Kind::load(Chests::TEMPLATE).unwrap()
}

/// The sum of a figure over an hour on each of eight seeds.
fn total(game: &Chests, bot: impl Fn() -> Box<dyn Bot<Chests>>, figure: impl Fn(&State) -> i64) -> i64 {
    (0..8).map(|seed| figure(&play(game, bot().as_mut(), seed, 60, |_| {}))).sum()
}

#[test]
fn the_pace_holds_for_the_human_like_bot_on_every_seed() {
    let game = shipped();
    for seed in 0..40 {
        let (mut purchases, mut advised) = (vec![0], None);
        let end = play(&game, &mut Human::default(), seed, 60, |State { save, prestige, .. }| {
            if save.record.purchases as usize == purchases.len() {
                purchases.push(save.world.now);
            }
            advised = advised.or(prestige.is_advised().then_some(save.world.now));
        });
        assert!(purchases[1] <= MINUTE / 3, "seed {seed}: the first upgrade came at tick {}", purchases[1]);
        purchases.push(end.save.world.now);
        let wait = purchases.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(wait <= 3 * MINUTE, "seed {seed}: a wait of {wait} ticks");
        assert!(
            (15 * MINUTE..=30 * MINUTE).contains(&advised.unwrap()),
            "seed {seed}: advised at {advised:?}"
        );
        let (first, again) =
            (end.save.record.first_rebirth_at.unwrap(), end.save.record.caught_up_at.unwrap());
        assert!(
            (again - first) * 100 <= first * 60,
            "seed {seed}: runs of {first} and {} ticks",
            again - first
        );

        let measured =
            |name| measure(&end)[METRICS.iter().position(|&metric| metric == name).unwrap()] as u64;
        assert_eq!(measured("longestWaitSeconds"), wait.div_ceil(50));
        assert_eq!(measured("secondRunPercent"), ((again - first) * 100).div_ceil(first));
    }
}

#[test]
fn a_rebirth_at_the_advised_time_beats_an_early_one_a_late_one_and_none() {
    let game = shipped();
    let [early, advised, late, none] = [8, 22, 52, 60].map(|minute| {
        total(&game, || Box::new(RebornAt(minute * MINUTE, Human::default())), |end| game.objective(end)) / 8
    });
    // The objective is a logarithm: 301 more is twice the coins.
    assert!(advised > early.max(late).max(none) + 301, "{early}, {advised}, {late}, {none}");
}

#[test]
fn the_pace_holds_for_hours_and_leads_far_past_two_to_the_53rd() {
    let end = play(&shipped(), &mut Human::default(), 0, 180, |_| {});
    assert!(end.save.world.lifetime > amount(1 << 63), "{}", end.save.world.lifetime);
    assert!(end.save.record.longest_wait <= 3 * MINUTE);
}

#[test]
fn each_bot_earns_ten_times_the_one_below_it() {
    let game = shipped();
    let means = ["idle", "random", "human", "expert"]
        .map(|name| total(&game, || game.bot(name).unwrap(), |end| game.objective(end)) / 8);
    assert!(means[0] == 0 && means.windows(2).all(|pair| pair[1] > pair[0] + 1000), "{means:?}");
}

#[test]
fn an_autoclicker_gains_little() {
    let game = shipped();
    let [finger, clicker] = ["human", "autoclicker"]
        .map(|name| total(&game, || game.bot(name).unwrap(), |end| end.save.record.chests_broken.into()));
    assert!(finger < clicker && clicker * 100 <= finger * 130, "{finger} chests against {clicker}");
}

/// The human-like bot, but reborn just once, at a set time.
struct RebornAt(Tick, Human);

impl Bot<Chests> for RebornAt {
    fn choose(&mut self, game: &Chests, view: &View, now: Tick, dice: &mut Dice) -> Option<Action> {
        let mut view = view.clone();
        let is_time = now >= self.0 && view.world.rebirths == 0;
        view.prestige.advised_stars = if is_time { amount(1) } else { Amount::MAX };
        self.1.choose(game, &view, now, dice)
    }

    fn wake_at(&self, now: Tick) -> Option<Tick> {
        self.1.wake_at(now)
    }
}
