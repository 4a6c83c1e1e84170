//! The spread of a number over many runs.

use oddsmith_core::{AnyGame, Bucket, Histogram};
use serde::Serialize;

use crate::statistics::{quantile_ranks, sample_variance};
use crate::{Estimate, Simulation};

const MAX_BINS: i128 = 24;

/// A bar of a histogram.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// Its lowest value.
    pub from: f64,
    /// Its highest value.
    pub to: f64,
    /// The share of runs in it.
    pub share: f64,
}

/// The spread of one number. Its percentiles and extremes are exact up to 2,048, and within 0.1 % beyond.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Distribution {
    /// What was counted.
    pub name: String,
    /// Its mean.
    pub mean: Estimate,
    /// Its standard deviation.
    pub std_dev: f64,
    /// The lowest value.
    pub min: f64,
    /// One run in ten is at or below this.
    pub p10: Estimate,
    /// Half the runs are at or below this.
    pub median: Estimate,
    /// Nine runs in ten are at or below this.
    pub p90: Estimate,
    /// The highest value.
    pub max: f64,
    /// Its histogram. Bins are of one width, or under a long tail each twice as wide as the last.
    pub bins: Vec<Bin>,
}

fn at_rank(buckets: &[Bucket], rank: u64) -> i64 {
    let mut seen = 0;
    let reaches = |bucket: &&Bucket| {
        seen += bucket.count;
        seen > rank
    };
    buckets.iter().find(reaches).map_or(0, |bucket| bucket.least)
}

/// Where each bin starts, and where the one after the last would.
pub(crate) fn bin_edges(min: i64, p90: i64, max: i64) -> Vec<i128> {
    let (min, p90, max) = (i128::from(min), i128::from(p90), i128::from(max));
    let mut edges = vec![min];
    if min >= 0 && max - min > MAX_BINS && max - min > 10 * (p90 - min) {
        let first = ((max >> 20).max(min) + 1).unsigned_abs().next_power_of_two() as i128;
        edges.extend(std::iter::successors(Some(first), |&edge| (edge <= max).then_some(edge * 2)));
        return edges;
    }
    let mut widths = (0..20).flat_map(|power| [1, 2, 5].map(|step| step * 10i128.pow(power)));
    let width = widths.find(|width| width * MAX_BINS > max - min).unwrap_or(1);
    (min.div_euclid(width)..=max.div_euclid(width) + 1).map(|step| step * width).collect()
}

impl Distribution {
    /// `None` for an empty histogram. Values are divided by `unit`.
    pub(crate) fn of(name: &str, histogram: &Histogram, unit: f64) -> Option<Self> {
        let (buckets, count): (Vec<_>, _) = (histogram.buckets().collect(), histogram.count());
        let (min, max) = (buckets.first()?.least, buckets.last()?.least);
        let mean = histogram.sum() as f64 / count as f64;
        let deviation =
            |bucket: &Bucket| bucket.count as f64 * (bucket.sum as f64 / bucket.count as f64 - mean).powi(2);
        let variance = match histogram.sum_of_squares() {
            Ok(squares) => sample_variance(count, histogram.sum(), squares),
            Err(_) => buckets.iter().map(deviation).sum::<f64>() / count as f64,
        };
        let quantile = |share: f64| {
            let [value, low, high] =
                quantile_ranks(count, share).map(|rank| at_rank(&buckets, rank) as f64 / unit);
            Estimate { value, interval: [low, high] }
        };
        let bin = |edges: &[i128]| {
            let inside = buckets.iter().filter(|bucket| (edges[0]..edges[1]).contains(&bucket.least.into()));
            let share = inside.map(|bucket| bucket.count).sum::<u64>() as f64 / count as f64;
            Bin { from: edges[0] as f64 / unit, to: (edges[1] - 1) as f64 / unit, share }
        };
        Some(Self {
            name: name.into(),
            mean: Estimate::of_mean(mean, (variance / count as f64).sqrt(), count).per(unit),
            std_dev: variance.sqrt() / unit,
            min: min as f64 / unit,
            p10: quantile(0.1),
            median: quantile(0.5),
            p90: quantile(0.9),
            max: max as f64 / unit,
            bins: bin_edges(min, at_rank(&buckets, count / 10 * 9), max).windows(2).map(bin).collect(),
        })
    }
}

/// How often and how soon a milestone is reached.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MilestoneTimes {
    /// The milestone.
    pub name: String,
    /// The share of runs that reach it.
    pub reached: Estimate,
    /// Its time in the runs that reach it.
    pub time: Option<Distribution>,
}

impl MilestoneTimes {
    pub(crate) fn of(name: &str, times: &Histogram, runs: u64, unit: f64) -> Self {
        let reached = Estimate::proportion(times.count().min(runs), runs);
        Self { name: name.into(), reached, time: Distribution::of(name, times, unit) }
    }
}

/// The spread of all that a game measures.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Distributions {
    /// The objective, then each metric.
    pub distributions: Vec<Distribution>,
    /// `seconds`, or `actions` in a turn-based game.
    pub time_unit: &'static str,
    /// How long a run takes.
    pub length: Distribution,
    /// The runs that were cut at the game's horizon, or stalled.
    pub unfinished: u64,
    /// The game's milestones.
    pub milestones: Vec<MilestoneTimes>,
}

pub(crate) fn time_unit(game: &dyn AnyGame) -> (&'static str, f64) {
    game.info().ticks_per_second.map_or(("actions", 1.0), |ticks| ("seconds", ticks.into()))
}

impl Simulation {
    /// The spread of every metric, if the rounds were played on the plain rules: see [`Plan::detail`](crate::Plan).
    pub fn distributions(&self, game: &dyn AnyGame) -> Option<Distributions> {
        let (detail, (time_unit, unit)) = (self.detail.as_ref()?, time_unit(game));
        let objective = Distribution::of("objective", &self.tally.objective, 1.0);
        let objective = objective.map(|objective| Distribution { mean: self.mean(), ..objective });
        let metrics = game.info().metrics.iter().zip(&detail.metrics);
        let milestones = game.study().milestones.into_iter().zip(&detail.milestones);
        Some(Distributions {
            distributions: objective
                .into_iter()
                .chain(metrics.filter_map(|(name, values)| Distribution::of(name, values, 1.0)))
                .collect(),
            time_unit,
            length: Distribution::of("length", &detail.length, unit)?,
            unfinished: detail.unfinished,
            milestones: milestones
                .map(|(milestone, times)| MilestoneTimes::of(&milestone.name, times, self.plan.rounds, unit))
                .collect(),
        })
    }
}
