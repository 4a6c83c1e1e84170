//! Random small games with the modern features mixed in.

use std::collections::BTreeSet;

use oddsmith_core::{Batch, Dice, Game, Seed, Setup, SimulationKey, Tally, play_one_by_one};
use oddsmith_slot_math::{AnalysisError, Effort};
use oddsmith_slots::Slot;
use serde_json::{Value, json};

use crate::assert_close;
use crate::random_game::{Size, random_game};

pub const FEATURES: [&str; 15] = [
    "expandingReels",
    "mystery",
    "symbolSwap",
    "wheel",
    "bonusBalls",
    "pick",
    "meter",
    "trail",
    "tower",
    "randomWilds",
    "stickyWilds",
    "walkingWilds",
    "respins",
    "symbolUpgrade",
    "growingMultiplier",
];
/// The first so many have exact figures.
const EXACT: usize = 8;

struct Mixer {
    dice: Dice,
    game: Value,
}

impl Mixer {
    fn pick(&mut self, options: Value) -> Value {
        options[self.dice.below(options.as_array().unwrap().len() as u64) as usize].clone()
    }

    fn symbol(&mut self) -> Value {
        self.pick(self.game["symbols"].clone())
    }

    fn number(&mut self, most: u64) -> u64 {
        1 + self.dice.below(most)
    }

    fn has(&self, id: &str) -> bool {
        self.game["features"].as_array().unwrap().iter().any(|feature| feature["id"] == id)
    }

    fn prize(&mut self) -> Value {
        let (value, gives_spins) = (self.number(6) - 1, self.has("freeGames") && self.dice.chance(1, 4));
        json!({ "value": value, "spins": u64::from(gives_spins), "bonus": (self.has("pick") && self.dice.chance(1, 4)).then_some("pick") })
    }

    fn settings(&mut self, id: &str) -> Value {
        let (symbol, during) = (self.symbol(), self.pick(json!(["paid", "paid", "free", "always"])));
        let (maybe_symbol, trigger) = (self.pick(json!([symbol, symbol, null])), self.number(3));
        match id {
            "mystery" => {
                json!({ "symbol": "P0", "becomes": { "P1": 2, self.symbol().as_str().unwrap().replace("P0", "P1"): 1 } })
            }
            "symbolSwap" => json!({ "from": [symbol], "to": "P1", "chance": "1/3", "during": during }),
            "wheel" => {
                json!({ "symbol": symbol, "trigger": trigger, "segments": [self.prize(), { "value": 1, "weight": 3 }] })
            }
            "bonusBalls" => {
                json!({ "symbol": symbol, "trigger": trigger, "balls": 2, "pockets": [self.prize(), 0, 2] })
            }
            "pick" => {
                let tiles = json!([{ "value": 1, "count": 2 }, { "value": self.number(5), "count": 2 }, { "busts": true }]);
                json!({ "symbol": symbol, "trigger": trigger, "tiles": tiles, "picks": self.number(4), "collect": self.dice.chance(1, 2) })
            }
            "meter" => {
                json!({ "symbol": maybe_symbol, "size": self.number(9), "prize": self.prize(), "during": during })
            }
            "trail" => {
                json!({ "symbol": symbol, "steps": [{ "at": 2, "prize": 1 }, { "at": 2 + self.number(6), "prize": self.prize() }] })
            }
            "tower" => json!({ "rows": 1, "symbol": maybe_symbol, "keep": self.dice.chance(1, 2) }),
            "randomWilds" => json!({ "symbol": "W0", "chance": "1/5", "during": during }),
            "stickyWilds" => json!({ "symbol": "W0" }),
            "walkingWilds" => {
                json!({ "symbol": "W0", "reelSet": "calm", "direction": self.pick(json!(["left", "right"])) })
            }
            "respins" => json!({ "symbol": symbol, "trigger": trigger }),
            "symbolUpgrade" => json!({ "symbol": symbol, "every": trigger, "ladder": ["P0", "P1"] }),
            "growingMultiplier" => {
                self.pick(json!([{ "on": "spin" }, { "on": "win", "max": 4 }, { "symbol": symbol }]))
            }
            _ => json!({}),
        }
    }

    fn reels(&mut self) {
        let reels = self.game["grid"]["reels"].as_u64().unwrap() as usize;
        let sets = self.game["reels"]["sets"].as_array_mut().unwrap();
        sets.push(json!({ "setId": "calm", "strips": vec![["P0", "P1", "P1"]; reels] }));
        match self.dice.below(6) {
            0 => sets[0]["switch"] = json!({ "base": 2, "free": 1 }),
            1 => sets[0]["stacks"] = json!({ "P1": 2 }),
            2 => {
                let bag = self.game["symbols"].as_array().unwrap().iter().zip([2, 1, 1, 1]);
                let bag: Value =
                    bag.map(|(name, weight)| (name.as_str().unwrap().to_owned(), json!(weight))).collect();
                self.game["reels"]["sets"][0] = json!({ "setId": "base", "bags": bag });
            }
            _ => {}
        }
    }
}

/// A game with the mode `other`. Free games here do not retrigger, so that rounds stay short.
pub fn modern_game(seed: u64, size: Size, features: &[&str]) -> Value {
    let mut mixer = Mixer { dice: Dice::new(&Seed::from(!seed)), game: random_game(seed, size) };
    mixer.reels();
    let mut wanted: BTreeSet<&str> = BTreeSet::from([features[seed as usize % features.len()]]);
    let more = mixer.dice.below(if size == Size::Large { 7 } else { 3 });
    wanted.extend((0..more).map(|_| features[mixer.dice.below(features.len() as u64) as usize]));
    for id in wanted {
        let mut feature = mixer.settings(id);
        feature["id"] = id.into();
        mixer.game["features"].as_array_mut().unwrap().push(feature);
    }
    let bonuses_give_spins = mixer.game["features"].to_string().contains("\"spins\":1");
    let (prize, has_options) = (mixer.prize(), mixer.dice.chance(1, 3));
    for free in
        mixer.game["features"].as_array_mut().unwrap().iter_mut().filter(|free| free["id"] == "freeGames")
    {
        free["retrigger"] = false.into();
        if has_options {
            free["options"] = json!([{ "spinsTimes": 2 }, { "multiplier": 3 }]);
        }
    }
    if bonuses_give_spins {
        mixer.game["maxWin"] = 20.into();
    }
    mixer.game["modes"] = json!({ "other": { "cost": 3, "reelSet": "free", "prize": prize, "maxWin": 30 } });
    mixer.game
}

/// Runs `check` on the games that are sound, and makes sure that it really covered each of `features` several times.
pub fn on_games(
    cases: u64,
    features: &[&str],
    game: impl Fn(u64) -> Value,
    check: impl Fn(&Slot, &Setup) -> bool,
) {
    let mut covered = Vec::new();
    for seed in 0..cases {
        let game = game(seed);
        let Ok(slot) = oddsmith_slots::read_text(&game.to_string()) else { continue };
        let setup = Setup::new(None, (seed % 7 == 0).then(|| "other".into()));
        let rules = slot.rules_in(&setup).unwrap();
        let run = std::panic::AssertUnwindSafe(|| check(&slot, &setup));
        if std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("in {setup:?} of the game {game}")) {
            covered.extend(rules.features.iter().map(|feature| feature.id()));
        }
    }
    for id in features {
        let games = covered.iter().filter(|other| *other == id).count();
        assert!(games >= 4, "only {games} games with {id} could be checked");
    }
}

fn batch(setup: &Setup, rounds: u64) -> Batch {
    let mut batch = Batch::new(SimulationKey::new(&Seed::from(7)), 0..rounds);
    (batch.setup, batch.warm_up) = (setup.clone(), 0);
    batch
}

fn played(slot: &Slot, batch: &Batch) -> Result<Tally, String> {
    let mut tally = Tally::new(slot.info().metrics.len());
    play_one_by_one(slot, batch, &mut tally).map(|()| tally).map_err(|refusal| refusal.message)
}

#[test]
fn played_rounds_average_out_to_the_exact_figures_in_any_mix() {
    const ROUNDS: u64 = 3000;
    let game = |seed| modern_game(seed, Size::Small, &FEATURES[..EXACT]);
    on_games(400, &FEATURES[..EXACT], game, |slot, setup| {
        let (rules, effort) = (slot.rules_in(setup).unwrap(), Effort::up_to(0.05));
        let analysis = match oddsmith_slot_math::analyze(rules, effort) {
            Ok(analysis) => analysis,
            Err(AnalysisError::Overflow) => panic!("small pays cannot overflow"),
            Err(_) => return false,
        };
        let (returns, rounds) = (&analysis.returns, ROUNDS as f64);
        assert_close(
            "the sum by feature",
            returns.by_feature.iter().map(|share| share.rtp).sum(),
            returns.rtp,
        );
        assert_close("the sum by symbol", returns.by_symbol.iter().map(|share| share.rtp).sum(), returns.rtp);
        assert_close(
            "the shortest route",
            oddsmith_slot_math::returns(rules, effort).unwrap().rtp,
            returns.rtp,
        );
        let wins = played(slot, &batch(setup, ROUNDS)).unwrap().objective;
        // A meter that starts at 0 is short of its long-run level by a prize at most.
        let slack = if slot.has_carry() { 20.0 / rounds } else { 1e-9 };
        let rtp = wins.sum() as f64 / rounds / rules.cost as f64;
        let allowed = 5.0 * analysis.std_dev / rounds.sqrt() + slack;
        assert!((rtp - returns.rtp).abs() <= allowed, "rounds average {rtp}, not {}", returns.rtp);
        let hits =
            wins.buckets().filter(|bucket| bucket.least > 0).map(|bucket| bucket.count).sum::<u64>() as f64;
        let allowed = 5.0 * (analysis.hit_rate * (1.0 - analysis.hit_rate) * rounds).sqrt() + 5.0;
        assert!(
            (hits - analysis.hit_rate * rounds).abs() <= allowed,
            "{hits} hits at a rate of {}",
            analysis.hit_rate
        );
        true
    });
}
