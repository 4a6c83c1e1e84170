use oddsmith_core::{AnyGame, Refusal, erase};
use oddsmith_lab::{
    Estimate, Monitor, Plan, ShardFile, Simulation, Simulator, find_seed, merge, rounds_for_precision,
    sessions, simulate, watch,
};
use oddsmith_testkit::games::catch::{BALLS, Catch};
use oddsmith_testkit::games::duel::Duel;

use crate::plan;
use crate::toy::Toy;

fn run(game: &dyn AnyGame, plan: &Plan, threads: usize) -> Simulation {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| simulate(game, plan, &|_| {})).unwrap()
}

#[test]
fn threads_do_not_change_the_result_even_with_a_carry() {
    let (game, plan) = (erase(Duel::default()), plan(70_001, 1, Some("random")));
    let alone = run(game.as_ref(), &plan, 1);
    assert_eq!(alone.tally.objective.count(), 70_001);
    assert_eq!(run(game.as_ref(), &plan, 3).tally, alone.tally);
}

#[test]
fn the_best_round_can_be_watched_again() {
    for (game, bot) in [(erase(Duel::default()), "random"), (erase(Catch::default()), "idle")] {
        let plan = plan(20_000, 2, Some(bot));
        let (round, best) = run(game.as_ref(), &plan, 2).tally.best().unwrap();
        assert_eq!(watch(game.as_ref(), &plan, round).unwrap().objective, best);
    }
}

#[test]
fn bots_play_any_game() {
    let game = erase(Catch::default());
    assert_eq!(run(game.as_ref(), &plan(200, 3, Some("keeper")), 1).mean().value, f64::from(BALLS));
    let idle = run(game.as_ref(), &plan(20_000, 3, None), 1).mean();
    assert!((idle.value - f64::from(BALLS) / 3.0).abs() < 2.0 * idle.margin());
    let refusal = simulate(game.as_ref(), &plan(1, 3, Some("expert")), &|_| {}).unwrap_err();
    assert!(refusal.message.contains("keeper, default, random"), "{refusal}");
}

#[test]
fn rounds_that_depend_on_each_other_get_a_wider_interval() {
    // Half of all duels are won, so the streak averages 1, and the tricks 1.5.
    let simulation = run(erase(Duel::default()).as_ref(), &plan(700_000, 4, Some("bold")), 2);
    let if_independent = 1.96 * simulation.std_dev().value / 700_000f64.sqrt();
    assert!(simulation.mean().margin() > 1.3 * if_independent);
    assert!((simulation.mean().value - 2.5).abs() < 2.0 * simulation.mean().margin());
}

#[test]
fn intervals_cover_the_truth_nineteen_times_in_twenty() {
    let game = erase(Catch::default());
    let (mean, std_dev, hit_rate) = (5.0 / 3.0, (5.0f64 * 2.0 / 9.0).sqrt(), 1.0 - (2.0f64 / 3.0).powi(5));
    let covers = |estimate: Estimate, truth: f64| {
        usize::from(estimate.interval[0] <= truth && truth <= estimate.interval[1])
    };
    let mut covered = [0; 3];
    for seed in 0..400 {
        let sample = simulate(game.as_ref(), &plan(400, seed, None), &|_| {}).unwrap();
        covered[0] += covers(sample.mean(), mean);
        covered[1] += covers(sample.std_dev(), std_dev);
        covered[2] += covers(sample.hit_rate(), hit_rate);
    }
    assert!(covered.iter().all(|count| (365..=393).contains(count)), "{covered:?} of 400");
}

#[test]
fn an_event_that_was_never_seen_still_has_an_interval() {
    let [low, high] = Estimate::proportion(0, 1_000_000).interval;
    assert!(low == 0.0 && (3.8e-6..3.9e-6).contains(&high));
}

#[test]
fn precision_costs_rounds_by_the_square() {
    assert_eq!(rounds_for_precision(5.0, 0.01), 960_365);
}

#[test]
fn a_seed_is_found_only_for_what_can_happen() {
    let game = erase(Duel::default());
    let search = |text: &'static str| {
        find_seed(game.as_ref(), &plan(500, 0, None), |step| {
            step.events.iter().any(|event| event.get() == text)
        })
        .unwrap()
    };
    assert!(search(r#"{"mine":8,"theirs":1}"#).is_some());
    assert_eq!(search(r#"{"mine":8,"theirs":8}"#), None);
}

#[test]
fn the_plain_route_counts_what_the_batch_route_does() {
    let (game, mut plan) = (erase(Duel::default()), plan(40_000, 5, Some("random")));
    let batched = run(game.as_ref(), &plan, 2);
    plan.detail = true;
    let plain = run(game.as_ref(), &plan, 2);
    assert_eq!(plain.tally, batched.tally);
    assert!(batched.distributions(game.as_ref()).is_none());
    let streak = &plain.distributions(game.as_ref()).unwrap().distributions[1];
    assert_eq!(streak.mean.value, plain.tally.metrics[0] as f64 / 40_000.0);
    assert!((streak.bins.iter().map(|bin| bin.share).sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn shards_join_to_the_whole_even_with_a_carry() {
    for (game, rounds) in [(erase(Duel::default()), 350_000), (erase(Toy::default()), 5)] {
        let (game, plan) = (game.as_ref(), plan(rounds, 6, Some("random")));
        let shard = |number: u32| {
            let simulator = Simulator::new(game, &plan, Monitor::default());
            let file = simulator.run_shard(format!("{number}/7").parse().unwrap(), 0.into()).unwrap();
            (number.to_string(), ShardFile::read(&serde_json::to_vec(&file).unwrap()).unwrap())
        };
        let joined = merge::<Refusal>(game, shard(7), (1..7).map(shard).map(Ok)).unwrap();
        let whole = run(game, &plan, 2);
        assert_eq!((&joined.tally, joined.mean()), (&whole.tally, whole.mean()));
        assert_eq!(joined.distributions(game), whole.distributions(game));
    }
}

#[test]
fn a_milestone_is_timed_where_it_is_first_reached() {
    let game = erase(Toy { doors: 1, ..Toy::default() });
    let all = run(game.as_ref(), &plan(10, 1, Some("random")), 1).distributions(game.as_ref()).unwrap();
    let third = &all.milestones[0];
    assert_eq!((third.reached.value, third.time.as_ref().unwrap().max, all.length.max), (1.0, 3.0, 10.0));
}

#[test]
fn a_fair_coin_game_doubles_half_its_bankrolls() {
    // One guess in two wins 2 credits for a price of 1: a simple random walk.
    let game = erase(Toy { turns: 1, doors: 2, prize: 2, ..Toy::default() });
    let fair = sessions(&run(game.as_ref(), &plan(40_000, 1, None), 2), 1, 3).unwrap();
    assert!((fair.doubled.value - 0.5).abs() < 0.04 && fair.length.min == 3.0, "{fair:?}");
    let hopeless = erase(Toy { prize: 0, ..Toy::default() });
    let length = sessions(&run(hopeless.as_ref(), &plan(10, 1, None), 1), 5, 70).unwrap().length;
    assert_eq!((length.min, length.max), (70.0, 70.0));
}
