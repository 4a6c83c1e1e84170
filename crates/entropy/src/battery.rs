//! Tests of the draws that games see, after scaling. Batteries such as dieharder see only raw bytes.

use oddsmith_core::{Dice, Seed};
use serde::Serialize;

use crate::chi_square;

/// How often fair dice pass the whole battery.
pub const CONFIDENCE: f64 = 0.99;
/// The fewest samples a test at which the rarest cell is still expected 20 times.
pub const MIN_SAMPLES: u64 = 50_000;

/// The draws under test. Each means what it does on [`Dice`].
pub trait Draws {
    /// Moves on to the dice of the next round.
    fn next_round(&mut self);
    /// A number in `0..range`.
    fn below(&mut self, range: u64) -> u64;
    /// Replaces each range with a draw below it.
    fn below_each(&mut self, ranges: &mut [u32]);
    /// An index, in proportion to its weight.
    fn weighted(&mut self, weights: &[u32]) -> Option<usize>;
    /// A random order.
    fn shuffle(&mut self, items: &mut [usize]);
}

/// The dice of live play: each round's seed comes from a server seed and a nonce.
#[derive(Debug)]
pub struct LiveDraws {
    server_seed: Seed,
    nonce: u64,
    dice: Dice,
}

impl LiveDraws {
    /// Starts at the first round of `server_seed`.
    pub fn new(server_seed: Seed) -> Self {
        Self { server_seed, nonce: 0, dice: Dice::new(&server_seed.for_round("", 0)) }
    }
}

impl Draws for LiveDraws {
    fn next_round(&mut self) {
        self.nonce += 1;
        self.dice = Dice::new(&self.server_seed.for_round("", self.nonce));
    }
    fn below(&mut self, range: u64) -> u64 {
        self.dice.below(range)
    }
    fn below_each(&mut self, ranges: &mut [u32]) {
        self.dice.below_each(ranges);
    }
    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        self.dice.weighted(weights)
    }
    fn shuffle(&mut self, items: &mut [usize]) {
        self.dice.shuffle(items);
    }
}

/// One test's result.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outcome {
    /// The kind of draw, a colon, and what was counted.
    pub name: &'static str,
    /// Pearson's statistic. It is infinite (`null` in JSON) if an impossible value was drawn.
    pub chi_square: f64,
    /// Its degrees of freedom.
    pub degrees_of_freedom: usize,
    /// The chance that fair dice do this badly on this test.
    pub p_value: f64,
    /// The same after Holm's correction for the number of tests.
    pub adjusted_p_value: f64,
    /// Whether the adjusted value is at least 1 - [`CONFIDENCE`].
    pub passed: bool,
}

type Sampler = Box<dyn Fn(&mut dyn Draws) -> u64>;

/// `sample` names a cell, and cells should come up in proportion to `weights`.
struct Test {
    name: &'static str,
    weights: Vec<f64>,
    sample: Sampler,
}

fn even(name: &'static str, cells: usize, sample: impl Fn(&mut dyn Draws) -> u64 + 'static) -> Test {
    Test { name, weights: vec![1.0; cells], sample: Box::new(sample) }
}

fn weighted(name: &'static str, weights: &'static [u32]) -> Test {
    let sample = Box::new(|draws: &mut dyn Draws| draws.weighted(weights).map_or(u64::MAX, |at| at as u64));
    Test { name, weights: weights.iter().map(|&weight| weight.into()).collect(), sample }
}

/// Two draws as one cell. A draw out of its range gives an impossible cell.
fn pair(first: u64, second: u64, second_range: u64) -> u64 {
    if second < second_range { first.saturating_mul(second_range).saturating_add(second) } else { u64::MAX }
}

fn stops<const N: usize>(draws: &mut dyn Draws, mut ranges: [u32; N]) -> [u64; N] {
    draws.below_each(&mut ranges);
    ranges.map(u64::from)
}

fn shuffled<const N: usize>(draws: &mut dyn Draws) -> [usize; N] {
    let mut items = std::array::from_fn(|item| item);
    draws.shuffle(&mut items);
    items
}

/// The place of an order among all orders of its items.
fn rank(order: &[usize]) -> u64 {
    order.iter().enumerate().fold(0, |rank, (at, item)| {
        let smaller_later = order[at..].iter().filter(|&later| later < item).count();
        rank * (order.len() - at) as u64 + smaller_later as u64
    })
}

fn tests() -> Vec<Test> {
    // A remainder makes the first third of this range twice as likely; scaling without rejection, every third value.
    const HUGE: u64 = 3 << 62;
    vec![
        even("range: 2", 2, |d| d.below(2)),
        even("range: 37", 37, |d| d.below(37)),
        even("range: 1,000", 1000, |d| d.below(1000)),
        even("range: 3 x 2^62, by thirds", 3, |d| d.below(HUGE) >> 62),
        even("range: 3 x 2^62, by remainder", 12, |d| d.below(HUGE) % 12),
        even("range: two draws in a row", 37 * 37, |d| pair(d.below(37), d.below(37), 37)),
        even("range: first draws of two rounds in a row", 20 * 20, |d| {
            d.next_round();
            let first = d.below(20);
            d.next_round();
            pair(first, d.below(20), 20)
        }),
        weighted("weighted: 55, 28, 14, 3", &[55, 28, 14, 3]),
        weighted("weighted: zeros and a 1 in 1,000", &[0, 1, 0, 499, 500, 0]),
        weighted("weighted: a sum above 2^32", &[u32::MAX, u32::MAX / 3, u32::MAX / 2]),
        even("shuffle: every order of 5", 120, |d| rank(&shuffled::<5>(d))),
        even("shuffle: top card of 52", 52, |d| shuffled::<52>(d)[0] as u64),
        even("shuffle: bottom card of 52", 52, |d| shuffled::<52>(d)[51] as u64),
        even("several at once: every stop of 3 reels", 7 * 11 * 13, |d| {
            let [a, b, c] = stops(d, [7, 11, 13]);
            pair(pair(a, b, 11), c, 13)
        }),
        even("several at once: first and last of 5 reels", 40 * 41, |d| {
            let drawn = stops(d, [40, 47, 53, 60, 41]);
            pair(drawn[0], drawn[4], 41)
        }),
        even("several at once: reels 10 and 11 of 12", 45 * 45, |d| {
            let drawn = stops(d, [45; 12]);
            pair(drawn[9], drawn[10], 45)
        }),
    ]
}

/// Runs every test on `samples` samples, or on [`MIN_SAMPLES`] if that is more.
pub fn run(draws: &mut dyn Draws, samples: u64) -> Vec<Outcome> {
    let measure = |Test { name, mut weights, sample }| {
        let degrees_of_freedom = weights.iter().filter(|&&weight| weight > 0.0).count() - 1;
        let impossible = weights.len();
        weights.push(0.0);
        let mut counts = vec![0; weights.len()];
        for _ in 0..samples.max(MIN_SAMPLES) {
            counts[sample(draws).min(impossible as u64) as usize] += 1;
        }
        let chi_square = chi_square::statistic(&counts, &weights);
        let p_value = chi_square::p_value(chi_square, degrees_of_freedom);
        Outcome { name, chi_square, degrees_of_freedom, p_value, adjusted_p_value: p_value, passed: false }
    };
    let mut outcomes: Vec<Outcome> = tests().into_iter().map(measure).collect();
    let p_values: Vec<f64> = outcomes.iter().map(|outcome| outcome.p_value).collect();
    for (outcome, adjusted) in outcomes.iter_mut().zip(chi_square::holm(&p_values)) {
        outcome.adjusted_p_value = adjusted;
        outcome.passed = adjusted >= 1.0 - CONFIDENCE;
    }
    outcomes
}
