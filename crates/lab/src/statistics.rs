//! Estimates with 95 % intervals.

use serde::Serialize;

use crate::Simulation;
use crate::simulate::BlockSums;

/// Standard errors on each side of a 95 % interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
/// With fewer blocks than this, their spread says too little.
const MIN_BLOCKS: u64 = 20;

/// A simulated figure.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its 95 % interval.
    pub interval: [f64; 2],
}

impl Estimate {
    fn around(value: f64, standard_error: f64) -> Self {
        Self { value, interval: [value - Z * standard_error, value + Z * standard_error] }
    }

    pub(crate) fn exact(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    /// A mean of `count` values, with Student's interval.
    pub(crate) fn of_mean(value: f64, standard_error: f64, count: u64) -> Self {
        Self::around(value, standard_error * student(count.saturating_sub(1)) / Z)
    }

    /// The mean of `values`.
    pub(crate) fn mean_of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count().max(1) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        Self::of_mean(mean, (variance / count).sqrt(), count as u64)
    }

    /// The share of `hits` in `trials`, with Wilson's interval, which also holds for rare events.
    pub fn proportion(hits: u64, trials: u64) -> Self {
        let (share, trials) = (hits as f64 / trials as f64, trials as f64);
        let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let bound = |sign: f64| (share + Z * Z / (2.0 * trials) + sign * spread) / (1.0 + Z * Z / trials);
        Self { value: share, interval: [bound(-1.0).clamp(0.0, share), bound(1.0).clamp(share, 1.0)] }
    }

    /// The same figure in units of `unit`.
    pub fn per(self, unit: f64) -> Self {
        Self { value: self.value / unit, interval: self.interval.map(|bound| bound / unit) }
    }

    /// This figure divided by another. If that may lie on either side of 0, the ratio may be anything.
    pub(crate) fn over(self, base: Self) -> Self {
        let corners = self.interval.map(|own| base.interval.map(|base| own / base)).concat();
        let interval = if base.interval[0] < 0.0 && 0.0 < base.interval[1] {
            [f64::NEG_INFINITY, f64::INFINITY]
        } else {
            [f64::min, f64::max].map(|pick| corners.iter().copied().fold(f64::NAN, pick))
        };
        Self { value: self.value / base.value, interval }
    }

    /// Half the interval's width.
    pub fn margin(&self) -> f64 {
        (self.interval[1] - self.interval[0]) / 2.0
    }
}

/// The rounds after which a mean is known to within `precision`, 95 times in 100.
pub fn rounds_for_precision(std_dev: f64, precision: f64) -> u64 {
    (Z * std_dev / precision).powi(2).ceil().max(1.0) as u64
}

/// The standard errors on each side of a 95 % interval, with so many degrees of freedom.
fn student(freedom: u64) -> f64 {
    const FEW: [f64; 6] = [12.706, 12.706, 4.303, 3.182, 2.776, 2.571];
    let n = freedom as f64;
    FEW.get(freedom as usize).copied().unwrap_or(Z + 2.3723 / n + 2.8225 / (n * n) + 2.556 / (n * n * n))
}

/// The ranks, from 0, of a quantile among `count` sorted values and of the ends of its interval.
pub(crate) fn quantile_ranks(count: u64, share: f64) -> [u64; 3] {
    let middle = count as f64 * share;
    let spread = Z * (middle * (1.0 - share)).sqrt();
    let rank = |at: f64| (at.ceil() as u64).clamp(1, count.max(1)) - 1;
    [rank(middle), rank(middle - spread), rank(middle + spread + 1.0)]
}

pub(crate) fn sample_variance(count: u64, sum: i128, squares: u128) -> f64 {
    let (count, sum) = (count as f64, sum as f64);
    ((squares as f64 - sum * sum / count) / (count - 1.0).max(1.0)).max(0.0)
}

impl Simulation {
    fn rounds(&self) -> f64 {
        self.plan.rounds as f64
    }

    fn variance(&self) -> f64 {
        sample_variance(self.plan.rounds, self.tally.objective.sum(), self.squares)
    }

    /// The mean objective. If rounds depend on each other through a carry, the interval comes from the means of blocks.
    pub fn mean(&self) -> Estimate {
        let (variance, samples) = match self.blocks.filter(|blocks| blocks.count >= MIN_BLOCKS) {
            Some(BlockSums { count, sum, squares }) => {
                (sample_variance(count, sum, squares) / BlockSums::ROUNDS as f64, count)
            }
            None => (self.variance(), self.plan.rounds),
        };
        let mean = self.tally.objective.sum() as f64 / self.rounds();
        Estimate::of_mean(mean, (variance / self.rounds()).sqrt(), samples)
    }

    /// The standard deviation of the objective.
    pub fn std_dev(&self) -> Estimate {
        let (mean, variance) = (self.mean().value, self.variance());
        let of_variance =
            Estimate::around(variance, self.tally.objective.error_of_variance(1.0, mean, variance));
        Estimate { value: variance.sqrt(), interval: of_variance.interval.map(|bound| bound.max(0.0).sqrt()) }
    }

    /// The share of rounds whose objective is above 0.
    pub fn hit_rate(&self) -> Estimate {
        let hits =
            self.tally.objective.buckets().filter(|bucket| bucket.least > 0).map(|bucket| bucket.count).sum();
        Estimate::proportion(hits, self.plan.rounds)
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn a_ratio_has_no_bounds_if_its_base_may_be_zero() {
        let own = Estimate { value: 6.0, interval: [4.0, 8.0] };
        assert_eq!(own.over(Estimate { value: 3.0, interval: [2.0, 4.0] }).interval, [1.0, 4.0]);
        let ratio = own.over(Estimate { value: 1.0, interval: [-2.0, 4.0] });
        assert_eq!((ratio.value, ratio.interval), (6.0, [f64::NEG_INFINITY, f64::INFINITY]));
    }
}
