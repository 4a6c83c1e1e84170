//! A miniature game for each modern feature, with its RTP derived by hand. The plain rules, the kernels and the exact
//! figures must all come to it.

use oddsmith_core::{Batch, Game, Seed, Setup, SimulationKey, Tally, play_one_by_one};
use oddsmith_slot_math::{AnalysisError, Effort, Returns, analyze, best_and_worst, kernel, returns};
use oddsmith_slots::Slot;
use oddsmith_slots::features::FreeGames;
use serde_json::{Value, json};

use crate::assert_close;

const ROUNDS: u64 = 30_000;

/// Two reels of one row show `A` or `X`. A pair of `A` pays 4 for a cost of 1, so a spin is worth 1/4 x 4 = 1.
fn game(changes: Value) -> Value {
    let mut game = json!({
        "grid": { "reels": 2, "rows": 1 }, "symbols": ["A", "B", "X", "M", "U", "S", "WILD", "SCATTER"],
        "reels": { "strips": [["A", "X"], ["A", "X"]] }, "mechanics": { "type": "lines", "lines": 1 },
        "cost": 1, "paytable": { "A": { "2+": 4 } },
    });
    changes.as_object().unwrap().iter().for_each(|(key, value)| game[key] = value.clone());
    game
}

fn on_strips(strips: Value, features: Value) -> Value {
    let reels = strips.as_array().unwrap().len();
    game(
        json!({ "grid": { "reels": reels, "rows": 1 }, "reels": { "strips": strips }, "features": features }),
    )
}

/// Free games that every paid spin gives, by the scatter that fills a reel.
fn free(spins: u32) -> Value {
    json!({ "id": "freeGames", "spins": { "1+": spins }, "retrigger": false })
}

fn with_scatter_reel(features: Value) -> Value {
    on_strips(json!([["A", "X"], ["A", "X"], ["SCATTER"]]), features)
}

/// Half of all spins start the bonus, so the RTP is 1 plus half of what it is worth.
fn with_bonus(mut bonus: Value, others: &[Value]) -> Value {
    (bonus["symbol"], bonus["trigger"]) = (json!("S"), json!(1));
    on_strips(json!([["A", "X"], ["A", "X"], ["S", "X"]]), [&[bonus], others].concat().into())
}

#[track_caller]
fn assert_played(slot: &Slot, setup: &Setup, bot: Option<&str>, rtp: f64) {
    let mut batch = Batch::new(SimulationKey::new(&Seed::from(3)), 0..ROUNDS);
    (batch.setup, batch.bot) = (setup.clone(), bot.map(Into::into));
    let rules = slot.rules_in(setup).unwrap();
    let [mut plain, mut fast] = [(); 2].map(|()| Tally::new(slot.info().metrics.len()));
    play_one_by_one(slot, &batch, &mut plain).unwrap();
    kernel(rules).unwrap().play(slot, &batch, &mut fast).unwrap();
    assert!(plain == fast, "the kernel differs from the plain rules");
    let (rounds, cost) = (ROUNDS as f64, rules.cost as f64);
    let mean = plain.objective.sum() as f64 / rounds;
    let error = ((plain.objective.sum_of_squares().unwrap() as f64 / rounds - mean * mean) / rounds).sqrt();
    assert!((mean - rtp * cost).abs() <= 4.0 * error, "rounds average {}, not {rtp}", mean / cost);
    assert!(error < 0.02 * mean, "the rounds are too few to tell");
}

#[track_caller]
fn assert_exact_in(game: &Value, mode: Option<&str>, rtp: f64) {
    let (slot, setup) = (crate::slot(game), Setup::new(None, mode.map(Into::into)));
    let rules = slot.rules_in(&setup).unwrap();
    assert_close("the RTP by the shortest route", returns(rules, Effort::default()).unwrap().rtp, rtp);
    let analysis = analyze(rules, Effort::default()).unwrap();
    let mean = analysis.distribution.iter().map(|mass| mass.probability * mass.credits as f64).sum::<f64>();
    assert!((mean / rules.cost as f64 - rtp).abs() < 1e-6, "the distribution's mean is {mean}");
    assert_close("the sum by feature", analysis.returns.by_feature.iter().map(|part| part.rtp).sum(), rtp);
    assert_played(&slot, &setup, None, rtp);
}

#[track_caller]
fn assert_exact(game: &Value, rtp: f64) {
    assert_exact_in(game, None, rtp);
}

/// The RTP is exact, and the distribution is not.
#[track_caller]
fn assert_exact_mean(game: &Value, rtp: f64) -> Returns {
    assert!(matches!(crate::analyze(game), Err(AnalysisError::OutOfReach(_))), "it claims a distribution");
    let found = returns(&crate::rules(game), Effort::default()).unwrap();
    assert_close("the RTP", found.rtp, rtp);
    assert_close("the sum by feature", found.by_feature.iter().map(|part| part.rtp).sum(), rtp);
    assert_played(&crate::slot(game), &Setup::default(), None, rtp);
    found
}

#[track_caller]
fn assert_shares(returns: &Returns, shares: [(&str, f64); 2]) {
    for (name, rtp) in shares {
        assert_close(name, returns.by_feature.iter().find(|share| share.name == name).unwrap().rtp, rtp);
    }
}

#[track_caller]
fn assert_simulated(game: &Value, rtp: f64) {
    let found = returns(&crate::rules(game), Effort::default());
    assert!(matches!(found, Err(AnalysisError::OutOfReach(_))), "it claims to be exact");
    assert_played(&crate::slot(game), &Setup::default(), None, rtp);
}

#[track_caller]
fn assert_plays(game: &Value, best: f64, worst: f64) {
    let slot = crate::slot(game).with_ranker(best_and_worst);
    let plays = best_and_worst(slot.rules(None).unwrap()).unwrap();
    for ((bot, rules), rtp) in ["best", "worst"].into_iter().zip(plays).zip([best, worst]) {
        assert_close(bot, returns(&rules, Effort::default()).unwrap().rtp, rtp);
        assert_played(&slot, &Setup::default(), Some(bot), rtp);
    }
}

#[test]
fn bags() {
    let bags = json!({ "bags": { "A": 1, "X": 2 } });
    assert_exact(&game(json!({ "reels": bags })), 4.0 / 9.0);
    // Two rows show 2/3 of an A a reel on average, and the ways are their product.
    let two_rows = |mechanic| json!({ "reels": bags, "grid": { "reels": 2, "rows": 2 }, "mechanics": { "type": mechanic } });
    assert_exact(&game(two_rows("ways")), 4.0 * 4.0 / 9.0);
    // A cluster needs two neighbours: 4 of the 6 pairs (4/81 each), any three (2/81 each) or all four.
    assert_exact(&game(two_rows("clusters")), 4.0 * (4.0 * 4.0 + 4.0 * 2.0 + 1.0) / 81.0);
    // Each win is drawn afresh, so there are 1/9 + 1/81 + … = 1/8 of them.
    assert_simulated(&game(json!({ "reels": bags, "features": ["cascades"] })), 4.0 / 8.0);
}

#[test]
fn bags_too_large_to_count_screens_still_have_an_exact_rtp() {
    let large = game(json!({
        "grid": { "reels": 6, "rows": 5 }, "reels": { "bags": { "A": 101, "X": 899 } },
        "mechanics": { "type": "ways" }, "paytable": { "A": { "6": 1 } },
    }));
    assert_close("the RTP", returns(&crate::rules(&large), Effort::default()).unwrap().rtp, 0.505f64.powi(6));
}

#[test]
fn virtual_reels() {
    let reels = json!({ "strips": [["A", "X"], ["A", "X"]], "virtual": [[0, 1, 1, 1], [0, 0, 1]] });
    assert_exact(&game(json!({ "reels": reels })), 4.0 * (1.0 / 4.0) * (2.0 / 3.0));
}

#[test]
fn stacked_symbols() {
    // A strip is A A A X, and 2 of its 4 windows are full.
    let stacked = game(json!({
        "grid": { "reels": 2, "rows": 2 }, "reels": { "strips": [["A", "X"], ["A", "X"]], "stacks": { "A": 3 } },
        "mechanics": { "type": "count" }, "paytable": { "A": { "4": 6 } },
    }));
    assert_exact(&stacked, 6.0 / 4.0);
}

fn two_sets(switch: Value) -> Value {
    let base = json!({ "setId": "base", "strips": [["A", "X"], ["A", "X"]], "switch": switch });
    json!({ "sets": [base, { "setId": "rich", "strips": [["A"], ["A"]] }] })
}

#[test]
fn reel_sets_switched_by_weight() {
    assert_exact(&game(json!({ "reels": two_sets(json!({ "base": 3, "rich": 1 })) })), 0.75 + 0.25 * 4.0);
}

#[test]
fn expanding_reels() {
    // A reel shows half an A at the height 1, and one A at the height 2: 1/4 x 1/2 + 3/4 = 7/8.
    let drawn = game(json!({
        "grid": { "reels": 2, "rows": 2 }, "mechanics": { "type": "ways" },
        "features": [{ "id": "expandingReels", "heights": { "1": 1, "2": 3 } }],
    }));
    assert_exact(&drawn, 4.0 * 49.0 / 64.0);
    // Heights from 2 to 7 average 4.5, and only six 7s give every way.
    let full = game(json!({
        "grid": { "reels": 6, "rows": 7 }, "reels": { "strips": vec![["A"]; 6] }, "mechanics": { "type": "ways" },
        "paytable": { "A": { "6": 1 } }, "features": ["expandingReels"],
    }));
    assert_exact(&full, 4.5f64.powi(6));
    let top = crate::analyze(&full).unwrap().top_prize;
    assert_eq!(top.credits, 117_649);
    assert_close("the chance of every way", top.probability, 6f64.powi(-6));
}

#[test]
fn tower_reels() {
    let tower = |settings: Value| {
        let mut game = with_scatter_reel(json!([settings, free(1)]));
        (game["grid"]["rows"], game["mechanics"]) = (json!(2), json!({ "type": "ways" }));
        game
    };
    // One open row is worth 1. With both open, each reel shows one A, and the free spin pays 4.
    assert_simulated(&tower(json!({ "id": "tower", "rows": 1 })), 1.0 + 0.25 * 4.0 + 0.75);
    assert_simulated(&tower(json!({ "id": "tower", "rows": 1, "symbol": "SCATTER" })), 1.0 + 4.0);
    assert_simulated(&tower(json!({ "id": "tower", "rows": 1, "keep": false })), 2.0);
}

#[test]
fn random_wilds() {
    // With one wild, the other cell is an A half of the time.
    let wilds = json!({ "id": "randomWilds", "chance": "1/2", "count": 1 });
    assert_simulated(&game(json!({ "features": [wilds] })), 0.5 + 0.5 * 2.0);
    let on_second = json!([{ "id": "randomWilds", "chance": "1/4", "count": 2, "reels": [2] }]);
    assert_simulated(&on_strips(json!([["A"], ["X"]]), on_second), 4.0 / 4.0);
}

#[test]
fn random_wilds_in_ways_of_drawn_heights() {
    // The first reel is one A, and the others show 1 or 2 cells of X each. The wilds cover two of these: both of 2 cells,
    // one on each reel in 2 of the 3 choices of 3, and in 4 of the 6 choices of 4. Else the second reel has both, in 1 of
    // 3 choices if it is the only tall one and in 1 of 6 if both are, and pays two short ways.
    let (long, short) = ((1.0 + 2.0 / 3.0 + 2.0 / 3.0 + 4.0 / 6.0) / 4.0, (1.0 / 3.0 + 1.0 / 6.0) / 4.0);
    let heights = json!([1, { "1": 1, "2": 1 }, { "1": 1, "2": 1 }]);
    let drawn = game(json!({
        "grid": { "reels": 3, "rows": 2 }, "reels": { "strips": [["A"], ["X"], ["X"]] },
        "mechanics": { "type": "ways" }, "paytable": { "A": { "2": 4, "3": 10 } },
        "features": [
            { "id": "expandingReels", "heights": heights },
            { "id": "randomWilds", "chance": "1/2", "count": 2, "reels": [2, 3] },
        ],
    }));
    let prizes = assert_exact_mean(&drawn, 0.5 * (long * 10.0 + short * 2.0 * 4.0)).prizes;
    assert_close("the short wins", prizes[0].base_hits, 0.5 * short);
    assert_close("the long wins", prizes[1].base_hits, 0.5 * long);
}

#[test]
fn sticky_wilds() {
    // The paid spin's wild does not stay. The second free spin has one unless both missed.
    let sticky = on_strips(json!([["A"], ["WILD", "X"], ["SCATTER"]]), json!([free(2), "stickyWilds"]));
    assert_exact_mean(&sticky, 4.0 * (0.5 + 0.5 + 0.75));
    let mut growing = sticky;
    growing["features"] = json!([free(2), "stickyWilds", "growingMultiplier"]);
    let prizes = assert_exact_mean(&growing, 4.0 * (0.5 + 0.5 + 2.0 * 0.75)).prizes;
    assert_close("the wins in free spins", prizes[0].free_hits, 0.5 + 0.75);
}

#[test]
fn walking_wilds() {
    // A wild on the last reel pays once on its way, beside the A.
    let mut walking =
        on_strips(json!([["A"], ["X"], ["WILD", "X"]]), json!([{ "id": "walkingWilds", "reelSet": "calm" }]));
    walking["reels"] =
        json!({ "sets": [walking["reels"], { "setId": "calm", "strips": [["A"], ["X"], ["X"]] }] });
    assert_exact_mean(&walking, 0.5 * 4.0);
    // With two reels a wild pays beside the A as it lands, and then covers it for one respin. That lands the next half of
    // the time, so a round has 1/2 + 1/4 + … = 1 wild, and all but the first make a pair of wilds.
    let mut endless = on_strips(json!([["A"], ["WILD", "X"]]), json!(["walkingWilds"]));
    endless["paytable"]["WILD"] = json!({ "2": 6 });
    let returns = assert_exact_mean(&endless, 0.5 * 4.0 + 0.5 * 6.0);
    assert_shares(&returns, [("base", 0.5 * 4.0), ("walkingWilds", 0.5 * 6.0)]);
}

#[test]
fn respins() {
    // Half of all spins have the wild, and so two tries at the A.
    assert_exact_mean(&on_strips(json!([["WILD", "X"], ["A", "X"]]), json!(["respins"])), 0.5 * 2.0 * 2.0);
    // With `again`, a pair that lands on the respin pays twice. Of 4 first screens, one is a pair and two are half.
    let of_a = |again| game(json!({ "features": [{ "id": "respins", "symbol": "A", "again": again }] }));
    assert_exact_mean(&of_a(false), 0.25 * 8.0 + 0.5 * 0.5 * 4.0);
    let returns = assert_exact_mean(&of_a(true), 0.25 * 8.0 + 0.5 * 0.5 * 8.0);
    assert_shares(&returns, [("base", 0.25 * 4.0), ("respins", 0.25 * 4.0 + 0.5 * 0.5 * 8.0)]);
}

#[test]
fn mystery_symbols() {
    // Only as an A can it win: the first reel is then sure, and the second shows it half of the time.
    let mystery = json!([{ "id": "mystery", "symbol": "M", "becomes": { "A": 1, "X": 3 } }]);
    assert_exact(&on_strips(json!([["M", "A"], ["M", "X"]]), mystery), 0.25 * 0.5 * 4.0);
}

#[test]
fn symbol_swaps() {
    let swap =
        |during| json!({ "id": "symbolSwap", "from": ["X"], "to": "A", "chance": "1/4", "during": during });
    assert_exact(&game(json!({ "features": [swap("always")] })), 0.25 * 4.0 + 0.75);
    assert_exact(&with_scatter_reel(json!([swap("free"), free(2)])), 1.0 + 2.0 * 1.75);
}

#[test]
fn symbol_upgrades() {
    // A pair of B pays 1, and 4 once a free spin has shown a U: 1/2 on the first, and 3/4 on the second.
    let upgrade = json!({ "id": "symbolUpgrade", "symbol": "U", "every": 1, "ladder": ["B", "A"] });
    let mut game = on_strips(json!([["B"], ["B"], ["SCATTER"], ["U", "X"]]), json!([free(2), upgrade]));
    game["paytable"]["B"] = json!({ "2": 1 });
    assert_simulated(&game, 1.0 + 2.5 + 3.25);
}

#[test]
fn growing_multipliers() {
    let growing = |spins, mut settings: Value| {
        settings["id"] = json!("growingMultiplier");
        with_scatter_reel(json!([free(spins), settings]))
    };
    assert_exact_mean(&growing(3, json!({})), 1.0 + 1.0 + 2.0 + 3.0);
    assert_exact_mean(&growing(3, json!({ "max": 2 })), 1.0 + 1.0 + 2.0 + 2.0);
    // The wheel adds two spins to the one half of the time, and an option doubles them: 1 + 2, or 1 + … + 6.
    let mut doubled = free(1);
    doubled["options"] = json!([{ "spinsTimes": 2 }, {}]);
    let mut longer = with_scatter_reel(
        json!([doubled, "growingMultiplier", { "id": "wheel", "segments": [0, { "spins": 2 }] }]),
    );
    longer["modes"] = json!({ "wheel": { "cost": 1, "prize": { "bonus": "wheel" } } });
    let (slot, setup) = (crate::slot(&longer), Setup::new(None, Some("wheel".into())));
    let rtp = 1.0 + (3.0 + 21.0) / 2.0;
    assert_close("the RTP", returns(slot.rules_in(&setup).unwrap(), Effort::default()).unwrap().rtp, rtp);
    assert_played(&slot, &setup, None, rtp);
    assert_simulated(&growing(2, json!({ "on": "win", "step": 4 })), 1.0 + 1.0 + (1.0 + 4.0 / 4.0));
    assert_simulated(&growing(2, json!({ "symbol": "SCATTER" })), 1.0 + 2.0 + 3.0);
}

#[test]
fn link_with_jackpot_tiers() {
    // A coin is worth (3 + 5) / 4 = 2. The one respin fills the grid half of the time.
    let link = json!([{
        "id": "holdAndSpin", "symbol": "S", "trigger": 1, "respins": 1, "landChance": "1/2", "fullGrid": "GRAND",
        "values": [{ "value": 1, "weight": 3 }, { "jackpot": "MINI", "weight": 1 }],
    }]);
    let mut game = on_strips(json!([["S", "X"], ["X"]]), link);
    game["jackpots"] = json!({ "MINI": 5, "GRAND": 10 });
    assert_exact(&game, 0.5 * (2.0 + 0.5 * (2.0 + 10.0)));
    // Half of all rounds start it, and end with 1.5 coins on average.
    assert_jackpots(&game, &[(0.5 * 1.5 / 4.0, 0.5 * 1.5 / 4.0 * 5.0), (0.25, 2.5)]);
}

#[track_caller]
fn assert_jackpots(game: &Value, hits_and_rtps: &[(f64, f64)]) {
    let found = returns(&crate::rules(game), Effort::default()).unwrap().jackpots;
    assert_eq!(found.len(), hits_and_rtps.len());
    for (tier, &(hits, rtp)) in found.iter().zip(hits_and_rtps) {
        assert_close(&format!("the hits of {}", tier.name), tier.hits, hits);
        assert_close(&format!("the RTP of {}", tier.name), tier.rtp, rtp);
    }
}

#[test]
fn a_jackpot_in_free_games_takes_their_multiplier() {
    let wheel = json!({ "id": "wheel", "symbol": "S", "trigger": 1, "segments": [1, { "jackpot": "MINI" }] });
    let strips = json!([["A", "X"], ["A", "X"], ["S", "X"], ["SCATTER"]]);
    let mut game = on_strips(strips, json!([wheel, free(2), "growingMultiplier"]));
    game["jackpots"] = json!({ "MINI": 8 });
    // Each of three spins wins it one time in four, with the multipliers 1, 1 and 2.
    assert_jackpots(&game, &[(3.0 / 4.0, 4.0 / 4.0 * 8.0)]);
}

#[test]
fn wheels() {
    let wheel = |segments| json!({ "id": "wheel", "segments": segments });
    assert_exact(&with_bonus(wheel(json!([{ "value": 2, "weight": 3 }, 10])), &[]), 1.0 + 0.5 * 4.0);
    // A spin gives 1/2 x 1/2 x 2 more. A free spin at x3 is worth T = 3 + T / 2, so 6.
    let at_three = json!({ "id": "freeGames", "multiplier": 3 });
    assert_exact(&with_bonus(wheel(json!([0, { "spins": 2 }])), &[at_three]), 1.0 + 0.5 * 6.0);
    let pick = json!({ "id": "pick", "tiles": [4, 12] });
    assert_exact(&with_bonus(wheel(json!([2, { "bonus": "pick" }])), &[pick]), 1.0 + 0.5 * (2.0 + 8.0) / 2.0);
}

#[test]
fn bonus_balls() {
    // A ball is worth 8/4 + 0/2 + 4/4 = 3.
    assert_exact(
        &with_bonus(json!({ "id": "bonusBalls", "balls": 3, "pockets": [8, 0, 4] }), &[]),
        1.0 + 0.5 * 9.0,
    );
}

#[test]
fn picks() {
    let two = json!({ "id": "pick", "picks": 2, "tiles": [{ "value": 1, "count": 3 }, 9] });
    assert_exact(&with_bonus(two, &[]), 1.0 + 0.5 * 2.0 * 3.0);
    // Each of the three prizes comes before the end half of the time.
    let until = json!({ "id": "pick", "tiles": [{ "value": 2, "count": 3 }, { "ends": true }] });
    assert_exact(&with_bonus(until, &[]), 1.0 + 0.5 * 3.0);
    // The pair of 9s is the first pair in 3 of the 10 orders of five tiles.
    let pair = json!({ "id": "pick", "matches": 2, "tiles": [{ "value": 1, "count": 3 }, { "value": 9, "count": 2 }] });
    assert_exact(&with_bonus(pair, &[]), 1.0 + 0.5 * (0.7 + 0.3 * 9.0));
}

#[test]
fn a_pick_that_may_be_collected() {
    // A second tile is worth 12 / 2 = 6, which beats a 2 in hand but not a 10. Never collecting always busts.
    let game = with_bonus(json!({ "id": "pick", "collect": true, "tiles": [2, 10, { "busts": true }] }), &[]);
    let best = 1.0 + 0.5 * (6.0 + 10.0) / 3.0;
    assert_exact(&game, best);
    assert_plays(&game, best, 1.0);
}

#[test]
fn options_of_free_games() {
    let mut options = free(1);
    options["options"] = json!([{ "spinsTimes": 3 }, { "multiplier": 5 }, { "multiplier": 2 }]);
    let game = with_scatter_reel(json!([options]));
    assert_exact(&game, 1.0 + 3.0);
    assert_plays(&game, 1.0 + 5.0, 1.0 + 2.0);
}

#[test]
fn options_are_ranked_on_free_games_of_every_length() {
    // One spin is worth 1 + 2 doubled and 4 multiplied, but eight are worth 1 + … + 16 = 136 and 4 + … + 11 = 60.
    let mut options = free(1);
    options["spins"] = json!({ "1": 1, "2": 8 });
    options["options"] = json!([{ "spinsTimes": 2 }, { "multiplier": 4 }]);
    let strips = json!([["A", "X"], ["A", "X"], ["SCATTER"], ["SCATTER", "X"]]);
    let mut game = on_strips(strips, json!([options, "growingMultiplier"]));
    game["maxWin"] = json!(10_000);
    let plays = best_and_worst(&crate::rules(&game)).unwrap();
    assert_eq!(plays.map(|rules| rules.feature::<FreeGames>().unwrap().default_option), [0, 1]);
}

#[test]
fn meters_and_trails() {
    // A round shows one A on average.
    let with = |feature: Value| game(json!({ "features": [feature] }));
    assert_exact(&with(json!({ "id": "meter", "symbol": "A", "size": 5, "prize": 10 })), 1.0 + 10.0 / 5.0);
    let steps = json!([{ "at": 1, "prize": 1 }, { "at": 4, "prize": 7 }]);
    assert_exact(&with(json!({ "id": "trail", "symbol": "A", "steps": steps })), 1.0 + 8.0 / 4.0);
    // A round has 2/4 of a winning cell.
    assert_simulated(&with(json!({ "id": "meter", "size": 3, "prize": 6 })), 1.0 + 0.5 / 3.0 * 6.0);
}

#[test]
fn a_meter_that_moves_in_twos_stands_only_on_even_levels() {
    // From 0 it goes to 2, past both prizes, and then to the end: rounds win 4 and 1 in turn, and never 3 or 2.
    let steps = json!([{ "at": 1, "prize": 2 }, { "at": 2, "prize": 2 }, { "at": 4, "prize": 1 }]);
    let game = on_strips(json!([["U"], ["U"]]), json!([{ "id": "trail", "symbol": "U", "steps": steps }]));
    assert_exact(&game, 2.5);
    assert_close("the deviation", crate::analyze(&game).unwrap().std_dev, 1.5);
}

#[test]
fn each_bet_mode_has_its_own_cost_and_cap() {
    let modes = game(json!({
        "reels": two_sets(Value::Null), "features": ["freeGames"], "maxWin": 3,
        "modes": {
            "ante": { "cost": 2, "reelSet": "rich" },
            "low": { "cost": 1, "maxWin": 2 },
            "buy": { "cost": 5, "prize": { "spins": 10 }, "maxWin": null },
        },
    }));
    assert_exact_in(&modes, None, 3.0 / 4.0);
    assert_exact_in(&modes, Some("ante"), 3.0 / 2.0);
    assert_exact_in(&modes, Some("low"), 2.0 / 4.0);
    assert_exact_in(&modes, Some("buy"), (1.0 + 10.0) / 5.0);
}

#[test]
fn a_game_in_the_shortest_forms_checks_simulates_and_plays() {
    let strips = [
        "A K Q J 10 9 A Q WILD",
        "K Q J 10 9 K SCATTER Q A",
        "Q J 10 9 Q A WILD K SCATTER",
        "J 10 9 A K Q J SCATTER",
        "10 9 A K Q WILD A K",
    ];
    let slot = crate::slot(&json!({
        "grid": { "reels": 5, "rows": [3, 3, 3, 3, 3] }, "symbols": ["A", "K", "Q", "J", "10", "9", "WILD", "SCATTER"],
        "reels": { "setId": "base", "strips": strips.map(|strip| strip.split(' ').collect::<Vec<_>>()) },
        "mechanics": { "type": "lines", "lines": 20 }, "features": ["freeGames", "randomWilds", "bigWinCelebration"],
        "paytable": { "A": { "3": 10, "4": 30, "5": 100 }, "K": { "3+": 8 }, "Q": { "3+": 5 }, "J": { "3+": 4 }, "10": { "3+": 3 }, "9": { "3+": 2 } },
    }));
    let problems = oddsmith_slot_math::slow_problems(&slot);
    assert!(
        problems.iter().all(|problem| problem.severity == oddsmith_gamefile::Severity::Warning),
        "{problems:?}"
    );
    // Random wilds on lines have no exact figures, so `analyze` simulates them.
    let rules = slot.rules(None).unwrap();
    assert!(matches!(analyze(rules, Effort::default()), Err(AnalysisError::OutOfReach(_))));
    let batch = Batch::new(SimulationKey::new(&Seed::from(3)), 0..1000);
    let [mut plain, mut fast] = [(); 2].map(|()| Tally::new(slot.info().metrics.len()));
    play_one_by_one(&slot, &batch, &mut plain).unwrap();
    kernel(rules).unwrap().play(&slot, &batch, &mut fast).unwrap();
    assert!(plain == fast && plain.objective.sum() > 0);
    oddsmith_testkit::assert_conforms(oddsmith_core::erase(slot).as_ref(), 30);
}
