use oddsmith_core::{Game, Opening, Seed, Setup, erase};
use serde_json::json;

use super::{Bench, game_with, shipped};
use crate::Event;
use crate::file::{MAX_PEBBLES, Stone};
use crate::physics::ONE;
use crate::wire::Collection;

#[test]
fn eleven_tiers_run_from_sand_to_sunstone_at_sixty_ticks_a_second() {
    let game = shipped();
    let stones: Vec<Stone> = game.file.tiers.iter().map(|tier| tier.stone).collect();
    assert_eq!(stones.len(), 11);
    assert_eq!(
        [stones[0], stones[1], stones[9], stones[10]],
        [Stone::Sand, Stone::Clay, Stone::Garnet, Stone::Sunstone]
    );
    assert_eq!(game.info().ticks_per_second, Some(60));
}

#[test]
fn the_five_lowest_tiers_come_equally_often_and_are_close_in_size() {
    let game = shipped();
    let mut counts = [0; 11];
    for seed in 0..5000 {
        let state = Bench::new(&game, seed).state;
        [state.held, state.next].iter().for_each(|&tier| counts[usize::from(tier)] += 1);
    }
    // Four standard deviations are 160.
    assert!(counts[..5].iter().all(|count| (1840..2160).contains(count)), "{counts:?}");
    assert_eq!(counts[5..], [0; 6]);
    assert!(game.file.tiers[..5].windows(2).all(|pair| pair[1].radius * 5 <= pair[0].radius * 6));
}

#[test]
fn the_preview_is_the_next_pebble_and_nothing_beyond_it_is_drawn() {
    let game = shipped();
    let mut bench = Bench::new(&game, 3);
    for turn in 0..20 {
        let before = game.view(&bench.state);
        assert_eq!(bench.dice.position(), 2 + turn);
        bench.drop(100);
        let after = game.view(&bench.state);
        assert_eq!((after.pebbles.last().unwrap().tier, after.held), (before.held, before.next));
        bench.pass(30);
    }
}

#[test]
fn a_drop_is_kept_inside_the_walls_and_falls_straight() {
    let game = shipped();
    for (aim, rests_at) in [(0, 24), (200, 200), (540, 516)] {
        let mut bench = Bench::new(&game, 0);
        bench.state.held = 0;
        bench.drop(aim);
        bench.settle();
        let pebble = bench.state.pile.pebbles[0];
        assert_eq!((pebble.x, pebble.y), (rests_at * ONE, 24 * ONE));
    }
}

#[test]
fn a_drop_too_soon_or_outside_the_jar_is_refused_without_a_change() {
    let game = shipped();
    let mut bench = Bench::new(&game, 1);
    let refused = |bench: &mut Bench, x: u32| {
        let before = (bench.state.clone(), bench.dice.position(), bench.events.len());
        let refusal = bench.try_drop(x).unwrap_err();
        assert_eq!((bench.state.clone(), bench.dice.position(), bench.events.len()), before);
        refusal.message
    };
    assert!(refused(&mut bench, 541).contains("between 0 and 540"));
    refused(&mut bench, u32::MAX);
    bench.drop(270);
    bench.pass(29);
    assert!(refused(&mut bench, 270).contains("tick 30"));
    let mut actions = Vec::new();
    game.legal_actions(&game.view(&bench.state), &mut actions);
    assert_eq!(actions, []);
    bench.pass(1);
    bench.drop(270);
}

#[test]
fn twins_that_touch_become_the_next_tier_at_their_midpoint() {
    let game = shipped();
    for tier in 0..9 {
        let radius = game.laws.radius(tier) / ONE;
        let mut bench = Bench::holding(&game, &[(tier, 270 - radius, 300), (tier, 270 + radius, 300)]);
        bench.pass(1);
        let [Event::Merged { from: [a, b], made, points, .. }] = &bench.events[..] else {
            panic!("{:?}", bench.events)
        };
        assert_eq!((made.x, made.y, made.tier), (270 * 16, (a.y + b.y) / 2, tier + 1));
        assert_eq!((bench.tiers(), *points), (vec![tier + 1], game.file.ladder[usize::from(tier) + 1]));
    }
}

#[test]
fn twins_apart_strangers_and_sunstones_do_not_merge() {
    let game = game_with(&[("/jar/width", json!(700))]);
    for pair in [[(0, 100, 24), (0, 150, 24)], [(0, 24, 24), (1, 75, 28)], [(10, 200, 146), (10, 492, 146)]] {
        let mut bench = Bench::holding(&game, &pair);
        bench.settle();
        assert_eq!((bench.tiers(), bench.state.record.score), (pair.map(|pebble| pebble.0).to_vec(), 0));
    }
}

#[test]
fn the_lowest_ids_merge_first_and_each_pebble_once_a_tick() {
    let game = shipped();
    // In a row from left to right, the ids are 3, 0, 2, 1: the pairs are 0-2, 0-3 and 1-2.
    let mut bench = Bench::holding(&game, &[(0, 148, 24), (0, 244, 24), (0, 196, 24), (0, 100, 24)]);
    bench.pass(1);
    assert_eq!(bench.merges(), [(1, [0, 2], 1, 3)]);
    assert_eq!(bench.tiers(), [0, 0, 1]);

    let mut bench = Bench::holding(&game, &[(0, 100, 24), (0, 400, 24), (0, 448, 24), (0, 148, 24)]);
    bench.pass(1);
    assert_eq!(bench.merges(), [(1, [0, 3], 1, 3), (1, [1, 2], 1, 3)]);
}

#[test]
fn a_new_pebble_merges_again_in_a_later_tick() {
    let game = shipped();
    let mut bench = Bench::holding(&game, &[(0, 100, 24), (0, 148, 24), (1, 124, 70)]);
    bench.settle();
    let [(first, _, 1, 3), (second, [2, 3], 2, 6)] = bench.merges()[..] else {
        panic!("{:?}", bench.merges())
    };
    assert!(second > first);
}

#[test]
fn two_seconds_at_rest_above_the_line_end_the_run() {
    // The garnet's top is at 244.
    let game = game_with(&[("/jar/line", json!(243))]);
    let mut bench = Bench::holding(&game, &[(9, 270, 122)]);
    bench.pass(119);
    assert_eq!((bench.state.over, game.view(&bench.state).overdue), (false, 119));
    bench.pass(500);
    assert_eq!(bench.events, [Event::Overflowed { tick: 120, score: 0 }]);
    assert_eq!((game.is_over(&bench.state), game.next_tick(&bench.state)), (true, None));
    assert!(bench.try_drop(100).is_err());

    let game = game_with(&[("/jar/line", json!(244))]);
    let mut bench = Bench::holding(&game, &[(9, 270, 122)]);
    bench.pass(500);
    assert!(!bench.state.over);
}

#[test]
fn a_falling_pebble_is_not_at_rest_however_slowly_it_starts() {
    let game = game_with(&[("/overflow/ticks", json!(1)), ("/physics/gravity", json!(300))]);
    let mut bench = Bench::new(&game, 0);
    bench.drop(270);
    bench.settle();
    assert!(!bench.state.over);
}

#[test]
fn a_jostle_stops_the_clock_and_getting_below_the_line_resets_it() {
    let game = game_with(&[("/jar/line", json!(243))]);
    let mut bench = Bench::holding(&game, &[(9, 270, 122)]);
    bench.pass(5);
    bench.state.pile.pebbles[0].vx = 5 * ONE;
    bench.pass(5);
    assert_eq!(bench.state.overdue(), 5);

    let mut bench = Bench::holding(&game, &[(6, 270, 68), (7, 271, 220)]);
    bench.pass(10);
    assert!(bench.state.overdue() > 0);
    bench.settle();
    assert_eq!((bench.state.overdue(), bench.state.over), (0, false));
}

#[test]
fn dropping_without_a_pause_cannot_put_off_the_end() {
    let game = shipped();
    for seed in 0..3 {
        let mut bench = Bench::new(&game, seed);
        while !bench.state.over {
            bench.drop(270);
            bench.pass(30);
            assert!(bench.state.pile.pebbles.iter().all(|pebble| pebble.y < game.laws.line * 3 / 2));
        }
    }
}

#[test]
fn a_jar_is_full_at_the_limit_on_pebbles() {
    let tiers = json!([{ "stone": "sand", "radius": 13 }, { "stone": "clay", "radius": 14 }]);
    let roomy = json!({ "width": 2000, "line": 2000 });
    let game = game_with(&[
        ("/jar", roomy),
        ("/tiers", tiers),
        ("/ladder", json!([0, 1])),
        ("/drops/weights", json!([0, 1])),
    ]);
    let rows: Vec<_> = (0..MAX_PEBBLES as i64).map(|at| (1, 20 + at % 60 * 30, 14 + at / 60 * 30)).collect();
    let mut bench = Bench::holding(&game, &rows);
    bench.pass(1);
    assert!(!bench.state.over);
    bench.drop(1000);
    bench.pass(1);
    assert!(bench.state.over);
}

#[test]
fn the_collection_adds_up_runs_and_cannot_overflow() {
    let game = shipped();
    let mut bench = Bench::holding(&game, &[(9, 148, 122), (9, 392, 122)]);
    bench.state.collection = Collection { merges: u32::MAX, best_tier: 4, sunstones: 2 };
    bench.settle();
    assert_eq!(game.carry(&bench.state), Collection { merges: u32::MAX, best_tier: 10, sunstones: 3 });
}

#[test]
fn a_profile_or_a_mode_is_refused_and_not_ignored() {
    let name = || Some("hard".to_owned());
    for setup in [Setup::new(name(), None), Setup::new(None, name())] {
        let mut opening = Opening::new(Seed::from(1));
        opening.setup = setup;
        assert!(erase(shipped()).start(opening).is_err());
    }
}
