//! The plain rules, the kernels and the exact figures are held to one another on random games.

use std::cell::Cell;

use oddsmith_core::{Batch, Dice, Game, Seed, SimulationKey, Tally, play_one_by_one};
use oddsmith_slot_math::{Analysis, AnalysisError, Effort, InstructionSet, kernel_on};
use oddsmith_slots::features::FreeGames;
use oddsmith_slots::{Round, Rules, Slot};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::assert_close;
use crate::oracle::Oracle;
use crate::random_game::{Size, random_game};
use crate::shapes::{LINES, Shape, shapes};

/// Runs `check` on random games, and makes sure that most of them really were checked.
fn on_random_games(size: Size, cases: u32, check: impl Fn(&Slot) -> bool) {
    let mut runner =
        TestRunner::new(ProptestConfig { max_shrink_iters: 0, ..oddsmith_testkit::seeded(cases) });
    let checked = Cell::new(0);
    let result = runner.run(&any::<u64>(), |seed| {
        let game = random_game(seed, size);
        if let Ok(slot) = oddsmith_slots::read_text(&game.to_string()) {
            checked.set(checked.get() + u32::from(check(&slot)));
        }
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(reason, seed)) = result {
        panic!("{reason}\nin the game {}", random_game(seed, size));
    }
    assert!(checked.get() > cases / 2, "only {} of {cases} games could be checked", checked.get());
}

fn tally(
    slot: &Slot,
    play: impl FnOnce(&mut Tally) -> Result<(), oddsmith_core::Refusal>,
) -> Result<Tally, String> {
    let mut tally = Tally::new(slot.info().metrics.len());
    play(&mut tally).map(|()| tally).map_err(|refusal| refusal.message)
}

fn batch(rounds: u64) -> Batch {
    Batch::new(SimulationKey::new(&Seed::from(7)), 100..100 + rounds)
}

/// Whether rounds would run to hundreds of spins, which would only make the test slow.
fn drags_on(rules: &Rules) -> bool {
    let Some(free) = rules.feature::<FreeGames>() else { return false };
    let (mut uncapped, mut dice) = (rules.clone(), Dice::new(&Seed::default()));
    uncapped.max_win = None;
    let awards = |_| {
        let strips = rules.reel_sets[free.reel_set].strips.iter();
        let stops: Vec<u32> =
            strips.map(|strip| strip.stop_of(dice.below(strip.total_weight().into()) as u32)).collect();
        let mut round = Round::new(&uncapped, &mut dice, None);
        round
            .play_screens(0, free.plan(), &stops, &mut |_, _, _| {})
            .ok()
            .map(|()| round.outcome().recall(FreeGames::AWARDED))
    };
    (0..60).map(awards).sum::<Option<u64>>().is_none_or(|spins| spins > 35)
}

fn kernels_equal_the_plain_rules(slot: &Slot) -> bool {
    let mut rules = slot.rules(None).unwrap().clone();
    if drags_on(&rules) {
        rules.features.retain(|feature| feature.id() != FreeGames::ID);
    }
    kernels_agree_on(&rules, &batch(300))
}

/// Whether there were kernels to compare, and rounds that were not refused.
fn kernels_agree_on(rules: &Rules, batch: &Batch) -> bool {
    let slot = &Slot::from_rules("compared", rules.clone());
    let kernels: Vec<_> = InstructionSet::available()
        .into_iter()
        .filter_map(|set| Some((set, kernel_on(rules, set)?)))
        .collect();
    if kernels.is_empty() {
        return false;
    }
    let plain = tally(slot, |tally| play_one_by_one(slot, batch, tally));
    for (set, kernel) in kernels {
        assert!(
            tally(slot, |tally| kernel.play(slot, batch, tally)) == plain,
            "the {set:?} kernel differs from the plain rules"
        );
    }
    plain.is_ok()
}

#[test]
fn kernels_equal_the_plain_rules_on_small_games() {
    on_random_games(Size::Small, 1000, kernels_equal_the_plain_rules);
}

#[test]
fn kernels_equal_the_plain_rules_on_large_games() {
    on_random_games(Size::Large, 300, kernels_equal_the_plain_rules);
}

#[test]
fn kernels_equal_the_plain_rules_at_every_size() {
    for (name, shape) in shapes() {
        assert!(kernels_agree_on(&crate::rules(&shape.game()), &batch(700)), "{name} was not compared");
    }
}

/// Enough rounds for those in free games to fill whole sweeps, and for a kernel to start afresh in mid-batch.
#[test]
fn kernels_equal_the_plain_rules_over_a_long_batch() {
    let shape = Shape { lines: 3, rows: 4, ..LINES };
    assert!(kernels_agree_on(&crate::rules(&shape.game()), &batch(70_000)));
}

fn assert_parts_add_up(rules: &Rules, analysis: &Analysis) {
    let returns = &analysis.returns;
    assert_close("the sum by feature", returns.by_feature.iter().map(|share| share.rtp).sum(), returns.rtp);
    assert_close("the sum by symbol", returns.by_symbol.iter().map(|share| share.rtp).sum(), returns.rtp);
    let of_wins: f64 = analysis.distribution.iter().map(|mass| mass.rtp).sum();
    assert!(
        (of_wins - returns.rtp).abs() <= 1e-6 * returns.rtp,
        "the wins add up to {of_wins}, not {}",
        returns.rtp
    );
    assert_close("the sum of chances", analysis.distribution.iter().map(|mass| mass.probability).sum(), 1.0);
    let shortest = oddsmith_slot_math::returns(rules, Effort::default()).unwrap();
    assert_eq!(shortest.fraction, returns.fraction);
    assert_close("the RTP by the shortest route", shortest.rtp, returns.rtp);
}

fn exact_figures_equal_the_plain_rules(slot: &Slot) -> bool {
    let rules = slot.rules(None).unwrap();
    let analysis = oddsmith_slot_math::analyze(rules, Effort::default());
    let Some(oracle) = Oracle::new(rules) else {
        assert!(
            matches!(analysis, Err(AnalysisError::EndlessCascades { .. })),
            "endless cascades were missed"
        );
        return true;
    };
    let awards = oracle.awards_per_free_spin();
    if awards > 1.0 + 1e-9 && (rules.max_win.is_none() || !oracle.free_spins_can_pay()) {
        assert!(
            matches!(analysis, Err(AnalysisError::EndlessFreeGames(_))),
            "endless free games were missed"
        );
        return true;
    }
    let cap = rules.max_win.unwrap_or(40);
    let Some(wins) = oracle.capped(cap).filter(|_| (awards - 1.0).abs() > 1e-9) else { return false };
    let of_capped = || {
        (0..).zip(&wins).fold((0.0, 0.0), |(mean, square), (win, chance)| {
            (mean + chance * f64::from(win), square + chance * f64::from(win * win))
        })
    };
    let Some((mean, square)) = rules.max_win.map_or_else(|| oracle.moments(), |_| Some(of_capped())) else {
        return false;
    };

    let (analysis, cost) = (analysis.unwrap(), rules.cost as f64);
    assert_close("the RTP", analysis.returns.rtp, mean / cost);
    assert_close("the mean square", (analysis.std_dev * cost).powi(2) + mean * mean, square);
    assert_close("the hit rate", analysis.hit_rate, 1.0 - wins[0]);
    for (win, &chance) in (0..cap).zip(&wins) {
        let found = analysis
            .distribution
            .iter()
            .find(|mass| mass.credits == win)
            .map_or(0.0, |mass| mass.probability);
        assert!((found - chance).abs() < 1e-9, "the chance of {win} credits is {found}, not {chance}");
    }
    if let Some(trigger) = analysis.returns.triggers.iter().find(|trigger| trigger.feature == "freeGames") {
        assert_close("the chance of free games", trigger.probability, oracle.trigger_chance());
    }
    assert_parts_add_up(rules, &analysis);
    if let Some(chance) = analysis.max_win_probability {
        assert_close("the chance of the cap", chance, wins[cap as usize]);
        return true;
    }
    for (id, symbol) in rules.symbol_ids() {
        let share = analysis.returns.by_symbol.iter().find(|share| share.name == symbol.name);
        assert_close(&symbol.name, share.map_or(0.0, |share| share.rtp), oracle.credits_of(Some(id)) / cost);
    }
    assert_eq!(analysis.top_prize.round_is_unbounded, awards > 0.0 && oracle.free_spins_can_pay());
    if awards == 0.0 {
        let (credits, chance) = oracle.top();
        assert_eq!(analysis.top_prize.credits, credits);
        assert_close(
            "the top prize's chance, over the oracle's,",
            analysis.top_prize.probability / chance,
            1.0,
        );
    }
    true
}

#[test]
fn exact_figures_equal_the_plain_rules_on_small_games() {
    on_random_games(Size::Small, 1000, exact_figures_equal_the_plain_rules);
}

/// The oracle cannot see the dice. This ties the plain rules' draws, weights and respins included, to the exact figures.
#[test]
fn played_rounds_average_out_to_the_exact_figures() {
    const ROUNDS: u64 = 4000;
    on_random_games(Size::Small, 200, |slot| {
        let rules = slot.rules(None).unwrap();
        let Ok(analysis) = oddsmith_slot_math::analyze(rules, Effort::default()) else { return false };
        let played = tally(slot, |tally| play_one_by_one(slot, &batch(ROUNDS), tally)).unwrap();
        let rtp = played.objective.sum() as f64 / (ROUNDS * rules.cost) as f64;
        let allowed = 5.0 * analysis.std_dev / (ROUNDS as f64).sqrt() + 1e-9;
        assert!(
            (rtp - analysis.returns.rtp).abs() <= allowed,
            "rounds average {rtp}, not {}",
            analysis.returns.rtp
        );
        true
    });
}
