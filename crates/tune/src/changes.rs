//! What tuning changed, for people and for the game file.

use oddsmith_slots::{Rules, Strip};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::edit::{Prize, Reel};

/// A stop that shows another symbol.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StopChange {
    /// Counted from 0.
    pub stop: usize,
    /// The old symbol.
    pub from: String,
    /// The new symbol.
    pub to: String,
}

/// A symbol with more or fewer copies on a reel.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CountChange {
    /// The symbol.
    pub symbol: String,
    /// The old count.
    pub from: usize,
    /// The new count.
    pub to: usize,
}

/// A stop that comes up more or less often.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WeightChange {
    /// Counted from 0.
    pub stop: usize,
    /// The old weight.
    pub from: u32,
    /// The new weight.
    pub to: u32,
}

/// The changes to one strip or bag.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReelChanges {
    /// The reel set's id.
    pub set: String,
    /// Counted from 0.
    pub reel: usize,
    /// Stop by stop. A bag has no order, and so none of these.
    pub stops: Vec<StopChange>,
    /// What they come to.
    pub counts: Vec<CountChange>,
    /// The stops with another weight.
    pub weights: Vec<WeightChange>,
}

/// A prize that pays more or less.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PayChange {
    /// Such as `KOI x4` or `combo 2`.
    pub prize: String,
    /// The old pay, in credits.
    pub from: u64,
    /// The new pay.
    pub to: u64,
}

/// The differences between a game and a tuned version of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The strips that differ.
    pub reels: Vec<ReelChanges>,
    /// The pays that differ.
    pub pays: Vec<PayChange>,
}

impl Changes {
    /// Compares `old` with `new`, which was tuned from it.
    pub fn between(old: &Rules, new: &Rules) -> Self {
        let name = |id| old.symbol(id).name.clone();
        let of_reel = |reel: Reel| {
            let (before, after) = (reel.of(old), reel.of(new));
            let is_bag = old.reel_sets[reel.set].is_bag;
            let stops = before.iter().zip(after).enumerate().filter(|(_, (from, to))| from != to && !is_bag);
            let weights =
                reel.weights(old).zip(reel.weights(new)).enumerate().filter(|(_, (from, to))| from != to);
            let count = |strip: &[u8], id| strip.iter().filter(|&&symbol| symbol == id).count();
            let counts = old.symbol_ids().map(|(id, _)| CountChange {
                symbol: name(id),
                from: count(before, id),
                to: count(after, id),
            });
            ReelChanges {
                set: old.reel_sets[reel.set].id.clone(),
                reel: reel.reel,
                stops: stops
                    .map(|(stop, (&from, &to))| StopChange { stop, from: name(from), to: name(to) })
                    .collect(),
                counts: counts.filter(|change| change.from != change.to).collect(),
                weights: weights.map(|(stop, (from, to))| WeightChange { stop, from, to }).collect(),
            }
        };
        let of_prize = |((prize, from), (_, to))| {
            let prize = match prize {
                Prize::Symbol(id, row) => format!("{} x{}", name(id), old.symbol(id).pays.rows()[row].key()),
                Prize::Combo(at) => format!("combo {}", at + 1),
            };
            (from != to).then_some(PayChange { prize, from, to })
        };
        Self {
            reels: Reel::all(old)
                .map(of_reel)
                .filter(|reel| reel.stops.len() + reel.counts.len() + reel.weights.len() > 0)
                .collect(),
            pays: Prize::all(old).into_iter().zip(Prize::all(new)).filter_map(of_prize).collect(),
        }
    }

    /// How many stops differ.
    pub fn stops(&self) -> usize {
        self.reels.iter().map(|reel| reel.stops.len()).sum()
    }
}

/// Puts the strips, weights and pays of `new` into `file`, the self-contained JSON of the game `old`.
pub fn write_back(file: &mut Map<String, Value>, old: &Rules, new: &Rules) {
    let sets = match file.get_mut("reels") {
        Some(Value::Object(reels)) if reels.get("sets").is_some_and(Value::is_array) => {
            reels["sets"].as_array_mut().into_iter().flatten().collect()
        }
        Some(only) => vec![only],
        None => Vec::new(),
    };
    for written in sets {
        if let Some(set) =
            new.reel_sets.iter().find(|set| set.id == written["setId"].as_str().unwrap_or("base"))
        {
            let names = |strip: &Strip| {
                strip.symbols().iter().map(|&id| json!(new.symbol(id).name)).collect::<Value>()
            };
            let weights = |strip: &Strip| {
                let copies = |id| strip.symbols().iter().filter(|&&symbol| symbol == id).count();
                let present = new.symbol_ids().filter(|&(id, _)| copies(id) > 0);
                present.map(|(id, symbol)| (symbol.name.clone(), json!(copies(id)))).collect::<Value>()
            };
            if set.is_bag {
                let mut bags: Vec<Value> = set.strips.iter().map(weights).collect();
                written["bags"] =
                    if bags.iter().all(|bag| *bag == bags[0]) { bags.swap_remove(0) } else { bags.into() };
                continue;
            }
            written["strips"] = set.strips.iter().map(names).collect();
            if set.strips.iter().any(Strip::is_weighted) {
                let of_stops = |strip: &Strip| {
                    (0..strip.symbols().len()).map(|stop| strip.weight(stop)).collect::<Value>()
                };
                written["weights"] = set.strips.iter().map(of_stops).collect();
            }
        }
    }
    for ((prize, pay), _) in Prize::all(new).into_iter().zip(Prize::all(old)).filter(|(new, old)| new != old)
    {
        match prize {
            Prize::Symbol(id, _) => {
                let (symbol, rows) = (new.symbol(id), new.symbol(id).pays.rows().iter());
                file["paytable"][&symbol.name] = rows.map(|row| (row.key(), json!(row.value))).collect();
            }
            Prize::Combo(at) => file["combos"][at]["pay"] = pay.into(),
        }
    }
}
