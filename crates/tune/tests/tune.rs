use oddsmith_slot_math::{Analysis, Effort, analyze};
use oddsmith_slots::{Rules, SymbolId};
use oddsmith_tune::{Changes, Constraints, Figure, Request, Targets, TuneError, Tuned, tune};
use proptest::prelude::*;
use serde_json::{Value, json};

fn edited_case(name: &str, edit: impl FnOnce(&mut Value)) -> Rules {
    let text = std::fs::read(oddsmith_testkit::repo_path(&format!("tests/cases/{name}.json"))).unwrap();
    let mut file = serde_json::from_slice(&text).unwrap();
    edit(&mut file);
    oddsmith_slots::read_text(&file.to_string()).unwrap().rules(None).unwrap().clone()
}

fn case(name: &str) -> Rules {
    edited_case(name, |_| {})
}

fn id(rules: &Rules, name: &str) -> SymbolId {
    rules.symbol_ids().find(|(_, symbol)| symbol.name == name).unwrap().0
}

fn strips(rules: &Rules) -> Vec<&[SymbolId]> {
    rules.reel_sets.iter().flat_map(|set| &set.strips).map(|strip| strip.symbols()).collect()
}

fn stops_of(strip: &[SymbolId], symbol: SymbolId) -> Vec<usize> {
    (0..strip.len()).filter(|&stop| strip[stop] == symbol).collect()
}

fn attempt(
    rules: &Rules,
    targets: Targets,
    constrain: impl FnOnce(&mut Constraints),
) -> Result<Tuned, TuneError> {
    let mut request = Request::new(targets);
    constrain(&mut request.constraints);
    tune(rules, &request, &|_| {})
}

/// Tunes, and holds the result to an analysis of its own.
#[track_caller]
fn tuned(rules: &Rules, targets: Targets, constrain: impl FnOnce(&mut Constraints)) -> (Rules, Analysis) {
    let new = attempt(rules, targets, constrain).unwrap_or_else(|error| panic!("{error}")).rules;
    let analysis = analyze(&new, Effort::default()).unwrap();
    assert!(
        (analysis.returns.rtp - targets.get(Figure::Rtp).unwrap()).abs() <= 0.000_05,
        "{}",
        analysis.returns.rtp
    );
    assert!(targets.get(Figure::HitRate).is_none_or(|target| (analysis.hit_rate - target).abs() <= 0.005));
    assert!(strips(&new).iter().map(|strip| strip.len()).eq(strips(rules).iter().map(|strip| strip.len())));
    (new, analysis)
}

#[test]
fn lines_reach_an_rtp_and_a_hit_rate_from_near_and_from_far() {
    for factor in [1, 2] {
        let mut rules = case("bench-lines");
        rules.cost *= factor;
        let (new, _) = tuned(&rules, Targets::rtp(0.94).with(Figure::HitRate, 0.3), |_| {});
        assert_eq!(new.symbols, rules.symbols, "the pays stay");
        for (old, new) in strips(&rules).into_iter().zip(strips(&new)) {
            assert!(
                old.iter().all(|symbol| new.contains(symbol))
                    && new.iter().all(|symbol| old.contains(symbol))
            );
        }
    }
}

#[test]
fn every_kind_of_exact_game_tunes() {
    for name in ["ways-uneven", "hold-and-spin", "expanding-weighted", "capped-free-games", "both-ways-edges"]
    {
        tuned(&case(name), Targets::rtp(0.92), |_| {});
    }
}

#[test]
fn cascades_tune() {
    for name in ["clusters-cascade", "cascade-scatters"] {
        // Each measurement is a full scan, so the strips are cut short.
        let mut rules = edited_case(name, |file| {
            let strips = file["reels"]["strips"].as_array_mut().unwrap();
            strips.iter_mut().for_each(|strip| strip.as_array_mut().unwrap().truncate(11));
        });
        let rtp = analyze(&rules, Effort::default()).unwrap().returns.rtp;
        rules.cost = (rules.cost as f64 * rtp / 0.96) as u64;
        tuned(&rules, Targets::rtp(0.92), |_| {});
    }
}

#[test]
fn volatility_and_the_feature_can_be_aimed_at_too() {
    let targets = Targets::rtp(0.95)
        .with(Figure::StdDev, 5.5)
        .with(Figure::FeatureRate, 1.0 / 120.0)
        .with(Figure::FeatureShare, 0.2);
    let (_, analysis) = tuned(&case("bench-lines"), targets, |_| {});
    let free = analysis.returns.by_feature.iter().find(|share| share.name == "freeGames").unwrap();
    assert!((analysis.std_dev / 5.5 - 1.0).abs() <= 0.02);
    assert!((analysis.returns.triggers[0].probability * 120.0 - 1.0).abs() <= 0.05);
    assert!((free.rtp / 0.95 - 0.2).abs() <= 0.01);
}

#[test]
fn a_simulated_rtp_is_confirmed_within_its_interval() {
    // A low cap keeps the variance down, and with it the rounds needed.
    let rules = edited_case("capped-free-games", |file| {
        (file["features"], file["maxWin"], file["cost"]) = (json!([]), json!(4), json!(3));
    });
    let mut request = Request::new(Targets::rtp(0.94));
    request.simulate = true;
    let tuned = tune(&rules, &request, &|_| {}).unwrap();
    let exact = analyze(&tuned.rules, Effort::default()).unwrap();
    let (truth, margin) = (exact.returns.rtp, tuned.after.std_dev_margin.unwrap());
    assert!((tuned.after.figures[Figure::StdDev] - exact.std_dev).abs() <= 2.0 * margin && margin < 0.001);
    assert!(
        (tuned.after.figures[Figure::Rtp] - 0.94).abs() <= 0.001 && tuned.after.rtp_margin.unwrap() <= 0.0005
    );
    assert!((truth - 0.94).abs() <= 0.001, "{truth}");

    request.max_rounds = 1000;
    let error = tune(&rules, &request, &|_| {}).unwrap_err().to_string();
    assert!(error.contains("the limit on simulated rounds"), "{error}");
}

#[test]
fn stacks_counts_and_spacing_are_made_and_kept() {
    let rules = case("bench-lines");
    let [wild, scatter, top] = ["WILD", "SCATTER", "H1"].map(|name| id(&rules, name));
    let (new, _) = tuned(&rules, Targets::rtp(0.96), |keep| {
        keep.stacks.insert(wild, 2..=2);
        keep.counts.extend([(scatter, 2..=2), (top, 1..=2)]);
        keep.spacing.insert(scatter, 15);
    });
    for strip in strips(&new) {
        let wild_neighbours =
            |stop: usize| [1, 39].iter().filter(|&on| strip[(stop + on) % 40] == wild).count();
        assert!(stops_of(strip, wild).into_iter().all(|stop| wild_neighbours(stop) == 1));
        assert!(matches!(stops_of(strip, scatter)[..], [a, b] if (15..=25).contains(&(b - a))));
        assert!((1..=2).contains(&stops_of(strip, top).len()));
    }
}

#[test]
fn with_every_reel_locked_the_pays_move_if_allowed_and_keep_their_order() {
    let rules = case("bench-lines");
    let (new, _) = tuned(&rules, Targets::rtp(0.9), |keep| {
        (keep.locked_reels, keep.change_pays) = ((0..5).collect(), true)
    });
    assert_eq!(new.reel_sets, rules.reel_sets);
    assert!(new.symbols.iter().all(|symbol| symbol.pays.rows().is_sorted_by(|a, b| a.value < b.value)));
    assert!(new.symbols[2..].is_sorted_by(|a, b| a.pays.get(5) > b.pays.get(5)));
}

#[test]
fn the_sets_of_other_modes_stay_although_they_lack_the_stacks_asked_for() {
    let rules = case("bench-lines");
    let (new, _) = tuned(&rules, Targets::rtp(0.9), |keep| {
        (keep.others_sets, keep.change_pays) = ((0..rules.reel_sets.len()).collect(), true);
        keep.stacks.insert(id(&rules, "H1"), 7..=7);
    });
    assert_eq!(new.reel_sets, rules.reel_sets);
}

#[test]
fn reels_still_share_a_bag_that_broke_a_count() {
    let text = std::fs::read(oddsmith_testkit::repo_path("examples/slot-features/bags.json")).unwrap();
    let mut file: Value = serde_json::from_slice(&text).unwrap();
    file["reels"]["bags"] =
        json!({ "CROWN": 30, "BELL": 40, "A": 50, "K": 60, "Q": 70, "J": 80, "WILD": 20 });
    let rules = oddsmith_slots::read_text(&file.to_string()).unwrap().rules(None).unwrap().clone();
    let wild = id(&rules, "WILD");
    let new =
        attempt(&rules, Targets::rtp(0.92), |keep| keep.counts.extend([(wild, 16..=18)])).unwrap().rules;
    let bags = strips(&new);
    assert!(bags.iter().all(|bag| *bag == bags[0]));
    assert!((16..=18).contains(&stops_of(bags[0], wild).len()));
}

#[test]
fn an_impossible_target_names_what_is_in_the_way_and_the_nearest_game() {
    let rules = case("bench-lines");
    let Err(error) = attempt(&rules, Targets::rtp(0.9), |keep| keep.keep_counts = true) else {
        panic!("counts decide a line's RTP")
    };
    assert!(
        error.to_string().contains("keeping every count") && error.to_string().contains("nearest: RTP 9"),
        "{error}"
    );

    let targets = Targets::rtp(0.96).with(Figure::HitRate, 0.99);
    let Err(TuneError::OutOfReach { missed, nearest, .. }) =
        attempt(&case("capped-free-games"), targets, |_| {})
    else {
        panic!()
    };
    assert!(missed.contains(&Figure::HitRate) && nearest.figures[Figure::HitRate] > 0.4);

    let crowded = attempt(&rules, Targets::rtp(0.96), |keep| {
        keep.counts.insert(1, 3..=3);
        keep.spacing.insert(1, 20);
    });
    assert!(matches!(crowded, Err(TuneError::Conflict { .. })));
    let no_feature =
        attempt(&case("both-ways-edges"), Targets::rtp(0.96).with(Figure::FeatureRate, 0.01), |_| {});
    assert!(matches!(no_feature, Err(TuneError::Unsuitable(_))));
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads_and_a_tuned_game_stays_as_it_is() {
    let targets = Targets::rtp(0.9).with(Figure::HitRate, 0.25);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tuned(&case("hold-and-spin"), targets, |_| {}).0)
    });
    assert_eq!(one.reel_sets, three.reel_sets);
    assert_eq!(Changes::between(&one, &tuned(&one, targets, |_| {}).0).stops(), 0);
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(12))]

    #[test]
    fn locks_hold_at_any_rtp(rtp in 0.8..1.0, reel in 0..5usize, symbol in 0..10u8) {
        let rules = case("bench-lines");
        let (new, _) = tuned(&rules, Targets::rtp(rtp), |keep| (keep.locked_reels, keep.locked_symbols) = ([reel].into(), [symbol].into()));
        prop_assert_eq!(strips(&new)[reel], strips(&rules)[reel]);
        for (old, new) in strips(&rules).into_iter().zip(strips(&new)) {
            prop_assert_eq!(stops_of(old, symbol), stops_of(new, symbol));
        }
    }
}
