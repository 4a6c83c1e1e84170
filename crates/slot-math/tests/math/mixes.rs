//! The kernels are held to the plain rules on games with the modern features, for every kind of play.

use oddsmith_core::{Batch, Dice, Game, Refusal, Seed, SimulationKey, Tally, play_one_by_one};
use oddsmith_slot_math::{InstructionSet, best_and_worst, kernel, kernel_on};
use oddsmith_slots::{Rules, Slot};
use oddsmith_testkit::repo_path;
use serde_json::{Value, json};

use crate::modern_games::{FEATURES, modern_game, on_games};
use crate::random_game::Size;

fn batch(bot: &str, rounds: u64) -> Batch {
    let mut batch = Batch::new(SimulationKey::new(&Seed::from(7)), 50..50 + rounds);
    (batch.bot, batch.warm_up) = (Some(bot.into()), 3);
    batch
}

fn tally(slot: &Slot, play: impl FnOnce(&mut Tally) -> Result<(), Refusal>) -> Result<Tally, String> {
    let mut tally = Tally::new(slot.info().metrics.len());
    play(&mut tally).map(|()| tally).map_err(|refusal| refusal.message)
}

/// Gives what the plain rules and every kernel agree on: a tally, or a refusal.
fn agreed(rules: &Rules, batch: &Batch) -> Result<Tally, String> {
    let slot = Slot::from_rules("mix", rules.clone());
    let plain = tally(&slot, |tally| play_one_by_one(&slot, batch, tally));
    // A kernel that left even one round to the plain rules would be refused by a game without reels.
    let mut unplayable = rules.clone();
    unplayable.reel_sets.clear();
    let fallback = if plain.is_ok() { &Slot::from_rules("unplayable", unplayable) } else { &slot };
    for set in InstructionSet::available() {
        let kernel = kernel_on(rules, set).expect("no kernel plays the game");
        let played = tally(&slot, |tally| kernel.play(fallback, batch, tally));
        assert!(played == plain, "the {set:?} kernel differs from the plain rules: {:?}", played.err());
    }
    plain
}

/// Puts the features in any order, and varies the settings that exact figures have no need to.
fn shaken(mut game: Value, seed: u64) -> Value {
    let (mut dice, symbols) = (Dice::new(&Seed::from(seed << 32)), game["symbols"].clone());
    let features = game["features"].as_array_mut().unwrap();
    dice.shuffle(features);
    for feature in features.iter_mut() {
        let changes = match feature["id"].as_str().unwrap() {
            _ if dice.chance(1, 2) => json!({}),
            "randomWilds" => json!({ "reels": [2], "chance": "1/2", "count": { "1": 5000, "4": 5000 } }),
            "respins" => json!({ "again": dice.chance(1, 2), "reelSet": "free" }),
            "tower" => json!({ "step": 2 }),
            "symbolSwap" => json!({ "from": ["P0", "P1"], "to": { "P0": 1, "P1": 2 } }),
            "pick" => {
                json!({ "tiles": [{ "value": 1, "count": 3 }, { "value": 4, "count": 2 }], "matches": 2, "picks": null, "collect": false })
            }
            _ => json!({}),
        };
        feature.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    }
    if dice.chance(1, 4) {
        // From bags of which one word fills a reel, to those for which words are often thrown away.
        let heaviest = [3, 40, 400][dice.below(3) as usize];
        let weigh = |name: &Value| (name.as_str().unwrap().to_owned(), json!(1 + dice.below(heaviest)));
        let bag: Value = symbols.as_array().unwrap().iter().map(weigh).collect();
        game["reels"]["sets"][0] = json!({ "setId": "base", "bags": bag });
    }
    game
}

fn kernels_equal_the_plain_rules(size: Size, cases: u64) {
    let game = |seed| shaken(modern_game(seed, size, &FEATURES), seed);
    on_games(cases, &FEATURES, game, |slot, setup| {
        let rules = slot.rules_in(setup).unwrap();
        let bot = if rules.symbols.len() % 2 == 0 { "random" } else { "default" };
        agreed(rules, &batch(bot, if size == Size::Huge { 12 } else { 40 })).is_ok()
    });
}

#[test]
fn kernels_equal_the_plain_rules_in_any_small_mix() {
    kernels_equal_the_plain_rules(Size::Small, 900);
}

#[test]
fn kernels_equal_the_plain_rules_in_any_large_mix() {
    kernels_equal_the_plain_rules(Size::Large, 300);
}

#[test]
fn kernels_equal_the_plain_rules_in_any_huge_mix() {
    kernels_equal_the_plain_rules(Size::Huge, 200);
}

#[test]
fn kernels_equal_the_plain_rules_on_the_benchmarks_and_the_shipped_slots() {
    let paths = |folder| std::fs::read_dir(repo_path(folder)).unwrap().map(|file| file.unwrap().path());
    let shipped = paths("games").map(|folder| folder.join("game.json"));
    for path in paths("crates/slot-math/benches/games").chain(shipped) {
        let game: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        if game.get("kind").is_some_and(|kind| kind != Slot::KIND) {
            continue;
        }
        for (_, rules, _) in crate::slot(&game).setups().filter(|(setup, ..)| setup.profile.is_none()) {
            let rounds = if rules.bought.is_some() { 30 } else { 1000 };
            assert!(agreed(rules, &batch("default", rounds)).is_ok(), "{}", path.display());
        }
    }
}

/// One cell a reel, on which `A A` pays 1.
fn tiny(strip: &[&str], features: Value) -> Value {
    json!({
        "grid": { "reels": 2, "rows": 1 }, "symbols": ["A", "B", "SCATTER"], "reels": { "strips": [strip, strip] },
        "mechanics": { "type": "ways" }, "cost": 1, "paytable": { "A": { "2": 1 } }, "features": features,
    })
}

#[test]
fn a_limit_is_worded_by_the_plain_rules_from_the_level_that_the_meter_had() {
    let features = json!([{ "id": "meter", "symbol": "B", "size": 30, "prize": { "spins": 1 } },
        { "id": "freeGames", "spins": { "2": 1 }, "reelSet": "endless" }, "cascades"]);
    let mut game = tiny(&["B"], features);
    game["reels"] = json!({ "sets": [
        { "setId": "base", "strips": [["B", "SCATTER"], ["B"]] }, { "setId": "endless", "bags": { "A": 1 } },
    ] });
    let mut batch = batch("default", 100);
    batch.warm_up = 0;
    let refusal = agreed(&crate::rules(&game), &batch).unwrap_err();
    assert!(refusal.contains("reel set \"endless\" pass 1000 screens"), "{refusal}");
}

#[test]
fn the_best_and_the_worst_play_are_simulated_on_a_kernel_as_their_bots_play() {
    let options = json!([{ "spinsTimes": 2 }, { "multiplier": 9 }, { "multiplier": 1 }]);
    let free = json!([{ "id": "freeGames", "spins": { "2": 2 }, "retrigger": false, "options": options }]);
    let slot =
        crate::slot(&tiny(&["A", "B", "SCATTER"], free)).with_kernels(kernel).with_ranker(best_and_worst);
    let [worst, default, best] = ["worst", "default", "best"].map(|bot| {
        let batch = batch(bot, 2000);
        let played = tally(&slot, |tally| slot.play_batch(&batch, tally));
        let plain = tally(&slot, |tally| play_one_by_one(&slot, &batch, tally));
        assert!(played == plain, "the bot {bot} plays otherwise on a kernel");
        played.unwrap().objective.sum()
    });
    assert!(worst < default && default < best, "{worst}, {default}, {best}");
}
