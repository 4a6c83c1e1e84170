//! A round's wins in bands and percentiles, from an exact distribution or a simulated one.

use std::fmt;

use oddsmith_core::Histogram;
use oddsmith_lab::Estimate;
use oddsmith_slot_math::Mass;
use serde::Serialize;

use crate::text::{Table, bar, odds, percent, times};

/// The bands' lower edges, in multiples of the cost.
const EDGES: [u64; 16] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const LEVELS: [f64; 9] = [0.5, 0.75, 0.9, 0.95, 0.99, 0.999, 0.9999, 0.99999, 0.999999];
/// A simulated percentile is given only if this many rounds lie above it.
const MIN_ROUNDS_ABOVE: f64 = 10.0;

/// The rounds that win at least `from` times the cost, and less than `to`. The first band is the rounds that win nothing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Band {
    /// The band in words.
    pub label: String,
    /// Its lower edge.
    pub from: u64,
    /// Its upper edge; `None` for the last band.
    pub to: Option<u64>,
    /// The chance of such a round.
    pub probability: f64,
    /// Its 95 % interval, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_interval: Option<[f64; 2]>,
    /// What such rounds add to the RTP.
    pub rtp: f64,
}

/// The win that a share of rounds does not exceed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Percentile {
    /// The share of rounds.
    pub level: f64,
    /// The win, in multiples of the cost.
    pub multiple: f64,
}

/// How a round's wins are spread. The bands' chances add up to 1, and their shares to the RTP.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WinSpread {
    /// By the size of the win, up to the last band that is reached.
    pub bands: Vec<Band>,
    /// By ascending level.
    pub percentiles: Vec<Percentile>,
}

/// `(credits, chance, share of the RTP)`, ascending.
type Point = (u64, f64, f64);

fn bands(points: &[Point], cost: u64, open_from: Option<u64>, resolution: f64) -> Vec<Band> {
    let band = |label: String, from, to| Band {
        label,
        from,
        to,
        probability: 0.0,
        probability_interval: None,
        rtp: 0.0,
    };
    let edges: Vec<u64> =
        EDGES.into_iter().filter(|edge| open_from.is_none_or(|open| edge * cost <= open)).collect();
    let mut bands = vec![band("no win".into(), 0, Some(0)), band("under 1x".into(), 0, Some(1))];
    bands.extend(edges.iter().enumerate().map(|(index, &from)| {
        let to = edges.get(index + 1).copied();
        band(
            to.map_or(String::new(), |to| format!("{} to {}", times(from as f64), times(to as f64))),
            from,
            to,
        )
    }));
    for &(credits, chance, rtp) in points {
        let band =
            &mut bands[usize::from(credits > 0) + edges.partition_point(|edge| edge * cost <= credits)];
        (band.probability, band.rtp) = (band.probability + chance, band.rtp + rtp);
    }
    // Bands too rare to be told from rounding join the one below.
    while let [_, .., below, last] = &mut bands[..]
        && last.probability <= 1000.0 * resolution
    {
        (below.probability, below.rtp) = (below.probability + last.probability, below.rtp + last.rtp);
        bands.pop();
    }
    if let Some(last) = bands.last_mut().filter(|last| last.from > 0) {
        (last.label, last.to) = (format!("{} or more", times(last.from as f64)), None);
    }
    bands
}

fn percentiles(points: &[Point], cost: u64, open_from: Option<u64>, highest_level: f64) -> Vec<Percentile> {
    let at = |level: f64| {
        let mut above = 0.0;
        // From the top, where the small chances are, with room for rounding on an exact tie.
        let &(credits, ..) = points.iter().rev().find(|&&(_, chance, _)| {
            above += chance;
            above > (1.0 - level) * (1.0 + 1e-9)
        })?;
        open_from
            .is_none_or(|open| credits < open)
            .then(|| Percentile { level, multiple: credits as f64 / cost as f64 })
    };
    LEVELS.into_iter().filter(|&level| level <= highest_level).filter_map(at).collect()
}

impl WinSpread {
    /// From an exact analysis's distribution and resolution.
    pub fn exact(distribution: &[Mass], resolution: f64, cost: u64) -> Self {
        let points: Vec<Point> =
            distribution.iter().map(|mass| (mass.credits, mass.probability, mass.rtp)).collect();
        let open_from = distribution.last().filter(|mass| mass.or_more).map(|mass| mass.credits);
        Self {
            bands: bands(&points, cost, open_from, resolution),
            percentiles: percentiles(&points, cost, open_from, 1.0),
        }
    }

    /// From simulated wins in credits. Those of 4,096 credits or more are placed to within 0.1 %.
    pub fn simulated(wins: &Histogram, cost: u64) -> Self {
        let rounds = wins.count() as f64;
        let point = |bucket: oddsmith_core::Bucket| {
            (
                (bucket.sum / i128::from(bucket.count)).max(0) as u64,
                bucket.count as f64 / rounds,
                bucket.sum as f64 / rounds / cost as f64,
            )
        };
        let points: Vec<Point> = wins.buckets().map(point).collect();
        let mut bands = bands(&points, cost, None, 0.0);
        for band in &mut bands {
            band.probability_interval =
                Some(Estimate::proportion((band.probability * rounds).round() as u64, wins.count()).interval);
        }
        Self { bands, percentiles: percentiles(&points, cost, None, 1.0 - MIN_ROUNDS_ABOVE / rounds) }
    }
}

impl fmt::Display for WinSpread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = self.bands.iter().map(|band| band.rtp).fold(f64::MIN_POSITIVE, f64::max);
        let mut bands = Table::of_numbers(&["Win", "Chance", "Odds", "RTP", ""]).ending_in_prose();
        for band in &self.bands {
            let odds = if band.probability > 0.0 { odds(band.probability) } else { "-".into() };
            bands.row([
                &band.label,
                &percent(band.probability),
                &odds,
                &percent(band.rtp),
                &bar(band.rtp, widest),
            ]);
        }
        let level = |percentile: &Percentile| {
            format!("{} %: {}", (percentile.level * 1e6).round() / 1e4, times(percentile.multiple))
        };
        write!(f, "Wins of a round{bands}")?;
        if !self.percentiles.is_empty() {
            let levels: Vec<String> = self.percentiles.iter().map(level).collect();
            write!(
                f,
                "\n\nPercentiles\n  {}",
                levels.chunks(5).map(|row| row.join("   ")).collect::<Vec<_>>().join("\n  ")
            )?;
        }
        Ok(())
    }
}
