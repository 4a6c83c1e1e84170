use oddsmith_core::{Dice, Seed};
use oddsmith_entropy::battery::{self, Draws, LiveDraws, MIN_SAMPLES};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    Remainder,
    FloatScaling,
    SameSeedEachRound,
    WeightOffByOne,
    SwapWithAnyPlace,
    OneDrawForAllReels,
}

struct Faulty(Fault, Dice);

impl Draws for Faulty {
    fn next_round(&mut self) {
        if self.0 == Fault::SameSeedEachRound {
            self.1 = Dice::new(&Seed::from(7));
        }
    }

    fn below(&mut self, range: u64) -> u64 {
        match self.0 {
            Fault::Remainder => self.1.word() % range,
            Fault::FloatScaling => ((self.1.word() >> 11) as f64 / (1u64 << 53) as f64 * range as f64) as u64,
            _ => self.1.below(range),
        }
    }

    fn below_each(&mut self, ranges: &mut [u32]) {
        if self.0 != Fault::OneDrawForAllReels {
            return self.1.below_each(ranges);
        }
        let word = self.1.word();
        ranges.iter_mut().for_each(|range| *range = (word % u64::from(*range)) as u32);
    }

    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let mut weights = weights.to_vec();
        weights[0] = weights[0].saturating_add((self.0 == Fault::WeightOffByOne).into());
        self.1.weighted(&weights)
    }

    fn shuffle(&mut self, items: &mut [usize]) {
        if self.0 != Fault::SwapWithAnyPlace {
            return self.1.shuffle(items);
        }
        (0..items.len()).for_each(|at| items.swap(at, self.1.below(items.len() as u64) as usize));
    }
}

#[test]
fn each_classic_bias_fails_the_tests_of_its_own_draw() {
    for (fault, draw) in [
        (Fault::Remainder, "range: 3 x 2^62, by thirds"),
        (Fault::FloatScaling, "range: 3 x 2^62, by remainder"),
        (Fault::SameSeedEachRound, "range: first draws"),
        (Fault::WeightOffByOne, "weighted"),
        (Fault::SwapWithAnyPlace, "shuffle"),
        (Fault::OneDrawForAllReels, "several at once"),
    ] {
        let outcomes = battery::run(&mut Faulty(fault, Dice::new(&Seed::from(1))), MIN_SAMPLES);
        let failed: Vec<_> = outcomes.iter().filter(|test| !test.passed).map(|test| test.name).collect();
        assert!(
            !failed.is_empty() && failed.iter().all(|name| name.starts_with(draw)),
            "{fault:?}: {failed:?}"
        );
    }
}

#[test]
fn live_dice_pass_with_evenly_spread_p_values() {
    let runs: Vec<_> =
        (0..8).map(|seed| battery::run(&mut LiveDraws::new(seed.into()), MIN_SAMPLES)).collect();
    assert!(runs.iter().flatten().all(|test| test.passed));
    let count = runs.iter().flatten().count() as f64;
    let mean = runs.iter().flatten().map(|test| test.p_value).sum::<f64>() / count;
    assert!((mean - 0.5).abs() < 3.0 / (12.0 * count).sqrt(), "{mean}");
}
