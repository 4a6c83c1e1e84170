use oddsmith_core::Game;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use super::{Bench, game_with, shipped};
use crate::Event;
use crate::physics::{ONE, Pebble, length};

/// Units a second, in the solver's terms.
fn speed(units: i64) -> i64 {
    units * ONE / 60
}

fn deepest_overlap(pebbles: &[Pebble]) -> i64 {
    let pairs = pebbles.iter().enumerate().flat_map(|(at, a)| pebbles[..at].iter().map(move |b| (a, b)));
    let near = pairs.filter(|(a, b)| (a.x - b.x).abs().max((a.y - b.y).abs()) < a.radius + b.radius);
    near.map(|(a, b)| a.radius + b.radius - length(a.x - b.x, a.y - b.y)).max().unwrap_or(0)
}

fn is_in_the_jar(bench: &Bench) -> bool {
    let inside = |p: &Pebble| p.x >= p.radius && p.x + p.radius <= bench.game.laws.width && p.y >= p.radius;
    bench.state.pile.pebbles.iter().all(inside)
}

/// Aims, each with the ticks to wait afterwards.
fn drops(most: usize) -> impl Strategy<Value = Vec<(u32, u64)>> {
    vec((prop_oneof![3 => 0..=540u32, 1 => Just(0), 1 => Just(270)], 30..60u64), most / 2..most)
}

/// Plays the drops, and shows `watch` every tick.
fn play(bench: &mut Bench, drops: &[(u32, u64)], mut watch: impl FnMut(&Bench)) {
    for &(x, wait) in drops {
        if !bench.state.over {
            bench.drop(x);
            for _ in 0..wait {
                bench.pass(1);
                watch(bench);
            }
        }
    }
}

#[test]
fn a_pebble_rolls_off_another_without_sliding_and_comes_to_rest() {
    let game = shipped();
    // Dead centre: the one place where it could balance.
    let mut bench = Bench::holding(&game, &[(7, 270, 84), (0, 270, 192)]);
    bench.settle();
    let small = bench.state.pile.pebbles[1];
    assert_eq!(small.y / ONE, 24);

    for direction in [1, -1] {
        let mut bench = Bench::holding(&game, &[(4, 270, 42)]);
        let pebble = &mut bench.state.pile.pebbles[0];
        (pebble.vx, pebble.spin) = (direction * speed(200), -direction * speed(200));
        bench.settle();
        let pebble = bench.state.pile.pebbles[0];
        let travelled = (pebble.x / ONE - 270) * direction;
        let turned = if direction > 0 { pebble.angle.wrapping_neg() } else { pebble.angle };
        // Its circumference is 264.
        let rolled = (i64::from(turned) * 264) >> 32;
        assert!((60..220).contains(&travelled) && (rolled - travelled).abs() <= 2, "{travelled} {rolled}");
    }
}

#[test]
fn a_pebble_knocks_and_rebounds_a_little() {
    let game = shipped();
    let mut bench = Bench::holding(&game, &[(0, 270, 600)]);
    while bench.events.is_empty() {
        bench.pass(1);
    }
    assert!(
        matches!(bench.events[0], Event::Knocked { tier: 0, speed: 1490..=1500, .. }),
        "{:?}",
        bench.events
    );
    bench.pass(5);
    assert!((30..45).contains(&(bench.state.pile.pebbles[0].y / ONE)));
}

#[test]
fn a_sleeping_jar_passes_any_time_in_one_step() {
    let game = shipped();
    let mut bench = Bench::new(&game, 0);
    play(&mut bench, &[(100, 30), (120, 30), (140, 30)], |_| {});
    bench.settle();
    let pile = bench.state.pile.clone();
    bench.pass(u64::MAX - bench.state.tick);
    assert_eq!((&bench.state.pile, game.next_tick(&bench.state)), (&pile, None));
    bench.drop(100);
    assert_eq!(game.next_tick(&bench.state), None);
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(16))]

    /// To pass through each other, two pebbles would have to overlap by at least 48 units.
    #[test]
    fn no_pebble_leaves_the_jar_or_sinks_into_another(seed: u64, drops in drops(160)) {
        let game = shipped();
        play(&mut Bench::new(&game, seed), &drops, |bench| {
            assert!(is_in_the_jar(bench));
            assert!(deepest_overlap(&bench.state.pile.pebbles) < 20 * ONE, "at tick {}", bench.state.tick);
        });
    }

    #[test]
    fn the_fastest_pebble_does_not_tunnel_through_the_smallest(start in 200..260i64, offset in -8..=8i64) {
        let game = game_with(&[("/physics/maxSpeed", json!(2880))]);
        let mut bench = Bench::holding(&game, &[(0, 270, 24), (1, 270 + offset, start)]);
        bench.state.pile.pebbles[1].vy = -game.laws.max_speed;
        for _ in 0..60 {
            bench.pass(1);
            prop_assert!(deepest_overlap(&bench.state.pile.pebbles) < 8 * ONE);
        }
    }

    /// Sleep hides no jitter and freezes nothing in the air: a pile that is kept awake stays where it is.
    #[test]
    fn every_pile_settles_and_is_then_still(seed: u64, drops in drops(110)) {
        let game = shipped();
        let sleepless = game_with(&[("/physics/sleepSpeed", json!(1)), ("/physics/sleepTicks", json!(120))]);
        let mut bench = Bench::new(&game, seed);
        play(&mut bench, &drops, |_| {});
        bench.settle();
        prop_assume!(!bench.state.over);
        prop_assert!(deepest_overlap(&bench.state.pile.pebbles) < 2 * ONE);
        let mut pile = bench.state.pile.clone();
        pile.add(&sleepless.laws, 0, 0, 0);
        pile.pebbles.pop();
        let mut paths = vec![0; pile.pebbles.len()];
        for _ in 0..30 {
            let before = pile.pebbles.clone();
            pile.tick(&sleepless.laws);
            for ((path, a), b) in paths.iter_mut().zip(&before).zip(&pile.pebbles) {
                *path += length(a.x - b.x, a.y - b.y);
            }
        }
        prop_assert!(paths.iter().all(|&path| path < 2 * ONE), "{paths:?}");
    }

    /// Without a drop, whatever rises was sent up by the merge.
    #[test]
    fn a_merge_in_a_full_jar_throws_nothing(seed: u64, drops in drops(110)) {
        let game = shipped();
        let mut bench = Bench::new(&game, seed);
        play(&mut bench, &drops, |_| {});
        bench.settle();
        prop_assume!(!bench.state.over);
        let top = |bench: &Bench| bench.state.pile.pebbles.iter().map(|p| p.y + p.radius).max().unwrap();
        let (height, merges) = (top(&bench), bench.state.record.merges);
        let largest = *bench.state.pile.pebbles.iter().max_by_key(|pebble| pebble.tier).unwrap();
        bench.state.pile.add(&game.laws, largest.tier, largest.x, largest.y);
        for _ in 0..120 {
            bench.pass(1);
            prop_assert!(bench.state.pile.pebbles.iter().all(|pebble| pebble.vy < speed(300)));
            prop_assert!(top(&bench) < height + largest.radius);
        }
        prop_assert!(bench.state.record.merges > merges);
    }

    #[test]
    fn one_long_step_equals_many_short_ones(seed: u64, drops in drops(30)) {
        let game = shipped();
        let (mut short, mut long) = (Bench::new(&game, seed), Bench::new(&game, seed));
        let drops: Vec<_> = drops.iter().map(|&(x, wait)| (x, wait * wait / 20)).collect();
        play(&mut short, &drops, |_| {});
        for &(x, wait) in &drops {
            long.drop(x);
            long.pass(wait);
        }
        prop_assert_eq!((short.state, short.events), (long.state, long.events));
    }
}

#[test]
fn a_merge_nudges_its_neighbours_away() {
    let speed_after = |nudge: u32| {
        let game = game_with(&[("/merge/nudgeSpeed", json!(nudge))]);
        let mut bench = Bench::holding(&game, &[(5, 200, 54), (5, 200, 162), (0, 274, 108)]);
        bench.pass(1);
        assert_eq!(bench.tiers(), [0, 6]);
        bench.state.pile.pebbles[0].vx
    };
    assert_eq!(speed_after(0), 0);
    assert!((speed(30)..=speed(70)).contains(&speed_after(70)));
}

fn either(low: u32, high: u32) -> impl Strategy<Value = u32> {
    prop_oneof![Just(low), Just(high), low..=high]
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(40))]

    #[test]
    fn no_file_makes_the_rules_or_the_bots_fail(
        (width, line, smallest, count) in (either(100, 2000), either(100, 2000), either(8, 39), either(2, 11)),
        (gravity, friction, bounce, drag) in (either(300, 10_000), either(5, 100), either(0, 60), either(1, 50)),
        (reach, grow, nudge, fast) in (either(1, 20), either(30, 1200), either(0, 1200), any::<bool>()),
        bot in proptest::sample::select(&crate::bots::NAMES[..]),
    ) {
        let radius = |tier: u32| smallest + ((width / 2).min(500) - smallest) * tier / (count - 1);
        let tiers: Vec<_> = (0..count).map(|tier| json!({ "stone": "sand", "radius": radius(tier) })).collect();
        let game = game_with(&[
            ("/jar", json!({ "width": width, "line": line })),
            ("/tiers", json!(tiers)),
            ("/ladder", json!(vec![1_000_000; count as usize])),
            ("/drops", json!({ "weights": vec![1_000_000; count as usize], "waitTicks": 6 })),
            ("/overflow/ticks", json!(3600)),
            ("/merge", json!({ "reach": reach, "growSpeed": grow, "nudgeSpeed": nudge })),
            ("/physics/gravity", json!(gravity)),
            ("/physics/maxSpeed", json!(if fast { 120 * smallest } else { 120 })),
            ("/physics/frictionPercent", json!(friction)),
            ("/physics/bouncePercent", json!(bounce)),
            ("/physics/spinDragPercent", json!(drag)),
        ]);
        let (mut bench, mut bot) = (Bench::new(&game, 0), game.bot(bot).unwrap());
        while bench.state.tick < 600 && !bench.state.over {
            let view = game.view(&bench.state);
            match bot.choose(&game, &view, view.tick, &mut bench.dice) {
                Some(crate::Action::Drop { x }) => bench.drop(x),
                None => bench.pass(1),
            }
            prop_assert!(is_in_the_jar(&bench));
        }
        game.frame(&bench.state);
    }
}
