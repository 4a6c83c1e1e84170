//! Games of one kind at any size, with pays and chances like those of real ones.

use oddsmith_core::{Dice, Seed};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy)]
pub struct Shape {
    pub mechanic: &'static str,
    pub reels: u64,
    pub rows: u64,
    pub lines: u64,
    pub symbols: u64,
    pub stops: u64,
    pub direction: &'static str,
    pub wild_multiplier: u64,
    pub wild_multipliers: &'static str,
    /// Whether the first reel has wilds too, and they pay.
    pub wilds_pay: bool,
    pub is_weighted: bool,
    pub has_cascades: bool,
}

pub const LINES: Shape = Shape {
    mechanic: "lines",
    reels: 5,
    rows: 3,
    lines: 20,
    symbols: 10,
    stops: 40,
    direction: "left",
    wild_multiplier: 1,
    wild_multipliers: "product",
    wilds_pay: false,
    is_weighted: false,
    has_cascades: false,
};
pub const WAYS: Shape = Shape { mechanic: "ways", ..LINES };
pub const CLUSTERS: Shape =
    Shape { mechanic: "clusters", reels: 7, rows: 7, symbols: 8, stops: 120, has_cascades: true, ..LINES };
pub const COUNT: Shape = Shape { mechanic: "count", reels: 6, rows: 5, symbols: 11, ..CLUSTERS };

impl Shape {
    fn reads_reels(self) -> bool {
        matches!(self.mechanic, "lines" | "ways")
    }

    /// One stop in 20 is wild and one in 40 a scatter. Clusters and count pays have few of either, and stacks.
    fn strip(self, reel: u64, dice: &mut Dice) -> Vec<String> {
        let (rarity, stack) = if self.reads_reels() { (20, 1) } else { (120, 2) };
        let wilds = if reel > 0 || self.wilds_pay { self.stops / rarity } else { 0 };
        let mut stacks = vec![vec!["WILD".to_owned()]; wilds as usize];
        stacks.extend(vec![vec!["SCATTER".to_owned()]; (self.stops / rarity / 2).max(1) as usize]);
        let plain = (self.stops - stacks.len() as u64) / stack;
        stacks
            .extend((0..plain).map(|index| vec![format!("P{}", index % (self.symbols - 2)); stack as usize]));
        dice.shuffle(&mut stacks);
        stacks.concat()
    }

    fn pays(self, rank: u64) -> Value {
        let counts = match self.mechanic {
            "clusters" => 5..=20,
            "count" => 8..=20,
            _ => 3..=self.reels,
        };
        let pay = |(step, count): (u64, u64)| (count.to_string(), json!((2 + rank) * step * step));
        (1..).zip(counts).map(pay).collect::<Map<_, _>>().into()
    }

    pub fn game(self) -> Value {
        let dice = &mut Dice::new(&Seed::from(1));
        let plain: Vec<String> = (0..self.symbols - 2).map(|index| format!("P{index}")).collect();
        let mut paytable: Map<_, _> =
            plain.iter().zip(0..).map(|(name, rank)| (name.clone(), self.pays(rank))).collect();
        paytable.extend(self.wilds_pay.then(|| ("WILD".to_owned(), self.pays(self.symbols))));
        let strips: Vec<_> = (0..self.reels).map(|reel| self.strip(reel, dice)).collect();
        let trigger = format!("{}+", if self.reels * self.rows > 20 { 4 } else { 3 });
        let mut features = vec![json!({ "id": "freeGames", "symbol": "SCATTER", "spins": { trigger: 10 } })];
        features.extend(self.has_cascades.then(|| json!({ "id": "cascades" })));
        let symbols = [plain, vec!["WILD".to_owned(), "SCATTER".to_owned()]].concat();
        let mut game = json!({
            "grid": { "reels": self.reels, "rows": self.rows }, "symbols": symbols, "reels": { "strips": strips },
            "mechanics": { "type": self.mechanic, "wildMultipliers": self.wild_multipliers }, "cost": self.lines,
            "paytable": paytable, "wilds": [{ "symbol": "WILD", "multiplier": self.wild_multiplier }], "features": features,
        });
        if self.is_weighted {
            let weights = |strip: &Vec<String>| strip.iter().map(|_| 1 + dice.below(1000)).collect::<Value>();
            game["reels"]["weights"] = strips.iter().map(weights).collect();
        }
        if self.mechanic == "lines" {
            let mut all: Vec<u64> = (0..self.rows.pow(self.reels as u32)).collect();
            dice.shuffle(&mut all);
            let rows = |line: &u64| {
                (0..self.reels as u32).map(|reel| line / self.rows.pow(reel) % self.rows).collect::<Value>()
            };
            game["mechanics"]["lines"] = all[..self.lines as usize].iter().map(rows).collect();
            game["mechanics"]["direction"] = self.direction.into();
        }
        game
    }
}

/// Each way to grow a game alone, and then all together.
pub fn shapes() -> Vec<(&'static str, Shape)> {
    let large = |base| Shape {
        reels: 6,
        rows: 5,
        symbols: 24,
        stops: 300,
        wild_multiplier: 2,
        wilds_pay: true,
        ..base
    };
    vec![
        ("20 lines, 5x3, 10 symbols, 40 stops", LINES),
        ("  50 lines, 4 rows", Shape { lines: 50, rows: 4, ..LINES }),
        ("  100 lines, 5 rows", Shape { lines: 100, rows: 5, ..LINES }),
        ("  16 symbols", Shape { symbols: 16, ..LINES }),
        ("  24 symbols", Shape { symbols: 24, ..LINES }),
        ("  300 stops", Shape { stops: 300, ..LINES }),
        ("  weighted stops", Shape { is_weighted: true, ..LINES }),
        ("  6 reels", Shape { reels: 6, ..LINES }),
        ("  both ways", Shape { direction: "both", ..LINES }),
        ("  from any reel", Shape { direction: "any", ..LINES }),
        ("  paying wilds", Shape { wilds_pay: true, ..LINES }),
        ("  multiplying wilds", Shape { wild_multiplier: 2, ..LINES }),
        ("  cascades", Shape { has_cascades: true, ..LINES }),
        ("  all large, 16 symbols", Shape { lines: 100, direction: "both", symbols: 16, ..large(LINES) }),
        ("  all large, 24 symbols", Shape { lines: 100, direction: "both", ..large(LINES) }),
        ("Ways, 5x3, 10 symbols, 40 stops", WAYS),
        ("  24 symbols", Shape { symbols: 24, ..WAYS }),
        ("  300 stops", Shape { stops: 300, ..WAYS }),
        ("  6x5", Shape { reels: 6, rows: 5, ..WAYS }),
        ("  multiplying wilds", Shape { wild_multiplier: 2, ..WAYS }),
        ("  multipliers that add", Shape { wild_multiplier: 2, wild_multipliers: "sum", ..WAYS }),
        ("  cascades", Shape { has_cascades: true, ..WAYS }),
        ("  all large", large(WAYS)),
        ("Clusters, 7x7, 8 symbols, cascades", CLUSTERS),
        ("  16 symbols", Shape { symbols: 16, ..CLUSTERS }),
        ("  all large, 8x8", Shape { reels: 8, rows: 8, ..large(CLUSTERS) }),
        ("Count pays, 6x5, cascades", COUNT),
    ]
}
