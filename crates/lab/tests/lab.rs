use oddsmith_core::{AnyGame, Seed, erase};
use oddsmith_lab::{Estimate, Plan, Simulation, find_seed, rounds_for_precision, simulate, watch};
use oddsmith_testkit::games::catch::{BALLS, Catch};
use oddsmith_testkit::games::duel::Duel;

fn plan(rounds: u64, seed: u64, bot: Option<&str>) -> Plan {
    let mut plan = Plan::new(rounds, Seed::from(seed));
    plan.bot = bot.map(str::to_owned);
    plan
}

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
    for game in [erase(Duel::default()), erase(Catch::default())] {
        let plan = plan(20_000, 2, Some("random"));
        let (round, best) = run(game.as_ref(), &plan, 2).tally.best().unwrap();
        assert_eq!(watch(game.as_ref(), &plan, round).unwrap().1, best);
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
