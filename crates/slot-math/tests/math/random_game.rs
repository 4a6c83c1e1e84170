//! Random games that mix every mechanic and feature.

use oddsmith_core::{Dice, Seed};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// Few enough stops to play them all on the plain rules.
    Small,
    /// Up to the 8x8 cells that one word holds, and a little past them.
    Large,
    /// Up to the largest grid.
    Huge,
}

struct Maker {
    dice: Dice,
    size: Size,
    rows: Vec<u64>,
    symbols: Vec<String>,
}

impl Maker {
    fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.dice.below(most - least + 1)
    }

    fn sized(&mut self, least: u64, small: u64, large: u64) -> u64 {
        self.between(least, if self.size == Size::Small { small } else { large })
    }

    fn one_in(&mut self, times: u64) -> bool {
        self.dice.chance(1, times)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.dice.below(options.len() as u64) as usize].clone()
    }

    fn symbol(&mut self) -> String {
        self.pick(&self.symbols.clone())
    }

    fn list<T>(&mut self, length: u64, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..length).map(|_| item(self)).collect()
    }

    /// A table from about `from`, with gaps, ranges, open ends and values in no order.
    fn table(&mut self, from: u64, top_value: u64) -> Value {
        let mut table = Map::new();
        let mut count = from.max(1) + self.between(0, 1);
        for _ in 0..self.between(1, 3) {
            let (width, value) = (self.between(0, 4), self.between(1, top_value));
            match width {
                0 => {
                    table.insert(format!("{count}+"), value.into());
                    break;
                }
                1 => table.insert(format!("{count}-{}", count + 1), value.into()),
                _ => table.insert(count.to_string(), value.into()),
            };
            count += 1 + u64::from(width == 1) + u64::from(self.one_in(6));
        }
        table.into()
    }

    fn reel_set(&mut self, id: &str) -> Value {
        let most_stops = if self.rows.len() > 4 { 5 } else { 7 };
        let strips = self.list(self.rows.len() as u64, |maker| {
            let stops = if maker.one_in(12) { 2 } else { maker.sized(4, most_stops, 300) };
            maker.list(stops, Self::symbol)
        });
        let mut set = json!({ "setId": id, "strips": strips });
        if self.one_in(4) {
            let heaviest = if self.size == Size::Large && self.one_in(2) { 1_000_000 } else { 3 };
            let weights = |strip: &Vec<String>| {
                [self.list(strip.len() as u64 - 1, |maker| maker.between(0, heaviest)), vec![1]].concat()
            };
            set["weights"] = strips.iter().map(weights).collect();
        }
        set
    }

    fn wild(&mut self, name: &String) -> Value {
        let (multiplier, excepted) = (self.pick(&[1, 1, 2, 3]), self.pick(&[0, 0, 1, 2]));
        json!({ "symbol": name, "multiplier": multiplier, "expands": self.one_in(6), "except": self.list(excepted, Self::symbol) })
    }

    fn combo(&mut self) -> Value {
        let entry =
            |maker: &mut Self| if maker.one_in(3) { json!("*") } else { json!(maker.list(2, Self::symbol)) };
        let pattern = self.list(self.rows.len() as u64, entry);
        json!({ "match": pattern, "pay": self.between(1, 12), "anyOrder": self.one_in(2), "multiplied": self.one_in(2) })
    }

    fn features(&mut self, game: &mut Value, cells: u64) {
        let mut features = Vec::new();
        if self.one_in(3) {
            let screens = self.between(1, 3);
            features.push(
                json!({ "id": "cascades", "multipliers": self.list(screens, |maker| maker.between(1, 3)) }),
            );
        }
        let usual = cells / self.symbols.len() as u64;
        if self.symbols.iter().any(|name| name == "S") {
            game["scatters"] = if self.one_in(2) {
                json!([{ "symbol": "S", "pays": self.table(usual + 2, 3) }])
            } else {
                json!([{ "symbol": "S" }])
            };
            if !self.one_in(5) {
                features.push(json!({
                    "id": "freeGames", "symbol": "S", "spins": self.table(usual + 1, 3), "multiplier": self.between(1, 3),
                    "reelSet": self.pick(&["base", "free"]), "retrigger": !self.one_in(3),
                }));
            }
        }
        if self.symbols.iter().any(|name| name == "C") {
            let values =
                self.list(2, |maker| json!({ "value": maker.between(0, 3), "weight": maker.between(1, 4) }));
            features.push(json!({
                "id": "holdAndSpin", "symbol": "C", "trigger": usual + self.between(1, 3), "respins": self.between(0, 2),
                "landChance": self.pick(&["1/5", "1/12", "0/1", "1/1"]), "values": values, "fullGrid": self.pick(&[0, 7]),
            }));
        }
        self.dice.shuffle(&mut features);
        game["features"] = features.into();
    }
}

pub fn random_game(seed: u64, size: Size) -> Value {
    let mut maker = Maker { dice: Dice::new(&Seed::from(seed)), size, rows: Vec::new(), symbols: Vec::new() };
    let (most_reels, lowest, highest) = if size == Size::Huge { (12, 7, 12) } else { (9, 1, 8) };
    let (reels, height) = (maker.sized(2, 5, most_reels), maker.sized(lowest, 3, highest));
    let is_uneven = maker.one_in(3);
    maker.rows = maker.list(reels, |maker| if is_uneven { maker.sized(1, 3, highest) } else { height });
    let cells: u64 = maker.rows.iter().sum();
    let plain: Vec<String> = (0..maker.sized(2, 5, 20)).map(|index| format!("P{index}")).collect();
    let wilds: Vec<String> =
        (0..maker.between((size == Size::Huge).into(), 2)).map(|index| format!("W{index}")).collect();
    let special = ["S", "C"]
        .into_iter()
        .zip([if size == Size::Huge { 1 } else { 2 }, 4])
        .filter(|&(_, times)| maker.one_in(times))
        .map(|(name, _)| name.to_owned());
    maker.symbols = [plain, wilds.clone(), special.collect()].concat();

    let mechanic = maker.pick(&["lines", "lines", "ways", "clusters", "count"]);
    let shortest = match mechanic {
        "lines" | "ways" => reels.min(3) - u64::from(maker.one_in(3)),
        "clusters" => maker.between(2, 5).min(cells - 1),
        _ => cells * (2 + wilds.len() as u64) / maker.symbols.len() as u64,
    };
    let mut paytable = Map::new();
    for (index, name) in maker.symbols.clone().into_iter().enumerate() {
        if index == 0 || (name != "S" && !maker.one_in(4)) {
            let top_pay = if size == Size::Large && maker.one_in(30) { 1_000_000 } else { 9 };
            paytable.insert(name, maker.table(shortest, top_pay));
        }
    }
    let mut game = json!({
        "grid": { "reels": reels, "rows": maker.rows }, "symbols": maker.symbols,
        "reels": { "sets": [maker.reel_set("base"), maker.reel_set("free")] },
        "mechanics": { "type": mechanic, "wildMultipliers": maker.pick(&["highest", "product", "sum"]) },
        "cost": maker.between(1, 4), "paytable": paytable, "wilds": wilds.iter().map(|name| maker.wild(name)).collect::<Vec<_>>(),
    });
    if mechanic == "lines" {
        let (lines, combos) = (maker.sized(1, 5, 70), maker.pick(&[0, 0, 0, 1, 3]));
        game["mechanics"]["lines"] = maker
            .list(lines, |maker| {
                maker.rows.clone().into_iter().map(|rows| maker.dice.below(rows)).collect::<Value>()
            })
            .into();
        game["mechanics"]["direction"] = maker.pick(&["left", "left", "both", "any"]).into();
        game["combos"] = maker.list(combos, Maker::combo).into();
        if reels > 5 && (maker.symbols.len() as u64).pow(reels as u32) > 100_000 {
            // Their automata would take most of a test's time to build.
            (game["combos"], game["mechanics"]["direction"]) = (json!([]), json!("left"));
        }
    }
    maker.features(&mut game, cells);
    if maker.one_in(3) {
        game["maxWin"] = maker.between(1, 25).into();
    }
    game
}
