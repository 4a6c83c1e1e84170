//! Hold-and-spin, solved. Only the number of held cells matters, and it never falls.

use num_integer::Integer;
use oddsmith_slots::Rules;
use oddsmith_slots::features::HoldAndSpin;

use super::moments::Moments;

/// What hold-and-spin pays from each start. For a game without it, nothing.
pub struct HoldPrizes {
    /// `(credits, chance)` of a coin's values that can be drawn.
    values: Vec<(u64, f64)>,
    full_grid: u64,
    /// `endings[start][end]`: the chance of ending with `end` coins.
    endings: Vec<Vec<f64>>,
    /// By the coins at the start; 0 stands for no start.
    moments: Vec<Moments>,
}

fn endings(hold: &HoldAndSpin, cells: usize) -> Vec<Vec<f64>> {
    let (lands, of) = hold.land_chance;
    let (lands, misses) = (lands as f64 / of as f64, (of - lands) as f64 / of as f64);
    let mut endings = vec![vec![0.0; cells + 1]; cells + 1];
    endings[cells][cells] = 1.0;
    for held in (0..cells).rev() {
        let free = cells - held;
        let none = misses.powi(free as i32);
        let respins_before_landing: f64 = (0..hold.respins).map(|misses| none.powi(misses as i32)).sum();
        let mut row = vec![0.0; cells + 1];
        row[held] = none.powi(hold.respins as i32);
        let mut arrangements = 1.0;
        for landed in 1..=free {
            arrangements *= (free - landed + 1) as f64 / landed as f64;
            let chance = respins_before_landing
                * arrangements
                * lands.powi(landed as i32)
                * misses.powi((free - landed) as i32);
            row.iter_mut().zip(&endings[held + landed]).for_each(|(ending, later)| *ending += chance * later);
        }
        endings[held] = row;
    }
    endings
}

impl HoldPrizes {
    pub fn new(rules: &Rules) -> Self {
        let Some(hold) = rules.feature::<HoldAndSpin>() else {
            return Self { values: Vec::new(), full_grid: 0, endings: Vec::new(), moments: Vec::new() };
        };
        let total: f64 = hold.weights.iter().copied().map(f64::from).sum();
        let drawn = hold.values.iter().zip(&hold.weights).filter(|&(_, &weight)| weight > 0);
        let mut prizes = Self {
            values: drawn.map(|(&value, &weight)| (value, f64::from(weight) / total)).collect(),
            full_grid: hold.full_grid,
            endings: endings(hold, rules.cell_count() as usize),
            moments: Vec::new(),
        };
        let coin = Moments::of(prizes.values.iter().copied());
        let from = |start: usize| {
            prizes.endings_from(start as u8).fold(Moments::default(), |sum, (coins, bonus, chance)| {
                let mean = coins as f64 * coin.mean + bonus as f64;
                let variance = coins as f64 * (coin.square - coin.mean * coin.mean);
                Moments {
                    mean: sum.mean + chance * mean,
                    square: sum.square + chance * (variance + mean * mean),
                }
            })
        };
        prizes.moments = (0..prizes.endings.len()).map(from).collect();
        prizes
    }

    /// `(coins at the end, full-grid prize, chance)` from `held` coins. With none held, one ending of nothing.
    fn endings_from(&self, held: u8) -> impl Iterator<Item = (usize, u64, f64)> + '_ {
        let row = self.endings.get(usize::from(held)).filter(|_| held > 0).map_or(&[1.0][..], Vec::as_slice);
        let bonus = move |coins: usize| if held > 0 && coins + 1 == row.len() { self.full_grid } else { 0 };
        row.iter()
            .enumerate()
            .filter(|&(_, &chance)| chance > 0.0)
            .map(move |(coins, &chance)| (coins, bonus(coins), chance))
    }

    pub fn moments(&self, held: u8) -> Moments {
        self.moments.get(usize::from(held)).copied().unwrap_or_default()
    }

    /// The mean number of coins at the end, and the chance that they fill the grid.
    pub fn coins_and_full_grid(&self, held: u8) -> (f64, f64) {
        let coins = self.endings_from(held).map(|(coins, _, chance)| coins as f64 * chance).sum();
        let full = self.endings_from(held).find(|&(coins, ..)| coins + 1 == self.endings.len());
        (coins, full.map_or(0.0, |(_, _, chance)| chance))
    }

    fn chance_of_value(&self, credits: u64) -> f64 {
        self.values.iter().filter(|&&(value, _)| value == credits).map(|&(_, chance)| chance).sum()
    }

    /// The chance that it pays nothing.
    pub fn blank_chance(&self, held: u8) -> f64 {
        let without_bonus = self.endings_from(held).filter(|&(_, bonus, _)| bonus == 0);
        without_bonus.map(|(coins, _, chance)| chance * self.chance_of_value(0).powi(coins as i32)).sum()
    }

    /// Its largest prize, and the logarithm to base 10 of that prize's chance.
    pub fn top(&self, held: u8) -> (u64, f64) {
        let best = self.values.iter().map(|&(value, _)| value).max().unwrap_or(0);
        let prize = |coins: usize, bonus: u64| coins as u64 * best + bonus;
        let top = self.endings_from(held).map(|(coins, bonus, _)| prize(coins, bonus)).max().unwrap_or(0);
        let log_chance = |(coins, _, chance): (usize, u64, f64)| match coins {
            0 => chance.log10(),
            _ => chance.log10() + coins as f64 * self.chance_of_value(best).log10(),
        };
        let reaching = self.endings_from(held).filter(|&(coins, bonus, _)| prize(coins, bonus) == top);
        (top, reaching.map(log_chance).fold(f64::NEG_INFINITY, super::top_prize::add_logs))
    }

    /// Every prize is a multiple of this; 0 if there are none.
    pub fn unit(&self) -> u64 {
        self.values.iter().fold(self.full_grid, |unit, (value, _)| unit.gcd(value))
    }

    /// At most how many products [`distribution`](Self::distribution) takes.
    pub fn products(&self, held: u8, horizon: u64) -> f64 {
        let sums = self.top(held).0.min(horizon) / self.unit().max(1);
        sums as f64 * (self.endings.len() * self.values.len()) as f64
    }

    /// The chance of each prize from `held` coins, as `(credits, chance)`. Prizes past `horizon` are counted at the
    /// first multiple of the unit that reaches it.
    pub fn distribution(&self, held: u8, horizon: u64) -> Vec<(u64, f64)> {
        let unit = self.unit().max(1);
        let last = self.top(held).0.min(horizon).div_ceil(unit) as usize;
        let (mut sums, mut drawn) = (vec![1.0], 0);
        let mut prizes = vec![0.0; last + 1];
        for (coins, bonus, chance) in self.endings_from(held) {
            while drawn < coins {
                let mut next = vec![0.0; last + 1];
                for (at, &so_far) in sums.iter().enumerate().filter(|&(_, &so_far)| so_far > 0.0) {
                    self.values.iter().for_each(|&(value, chance)| {
                        next[last.min(at + (value / unit) as usize)] += so_far * chance
                    });
                }
                (sums, drawn) = (next, drawn + 1);
            }
            sums.iter()
                .enumerate()
                .for_each(|(at, so_far)| prizes[last.min(at + (bonus / unit) as usize)] += chance * so_far);
        }
        (0..)
            .zip(prizes)
            .filter(|&(_, chance)| chance > 0.0)
            .map(|(at, chance)| (at * unit, chance))
            .collect()
    }
}
