//! Tests a game's draws, as the player meets them, for clumps and for bias.

use std::collections::BTreeMap;

use oddsmith_core::Draw;
use serde_json::json;

use crate::words::{figure, grouped, share};
use crate::{Finding, FindingKind};

/// Standard errors that count as a finding. A fair draw passes all the tests 9,999 times in 10,000.
const ALARM: f64 = 4.8;
/// Repeats are counted at each distance up to this.
const MAX_LAG: usize = 4;
/// Where weights change during a run, repeats at this distance stand in for chance.
const FAR_LAG: usize = 12;
/// A test is left out if it expects fewer cases than this.
const FEWEST: f64 = 50.0;

fn pairs(runs: &[Vec<usize>], lag: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    runs.iter().flat_map(move |run| run.iter().copied().zip(run.iter().copied().skip(lag)))
}

/// The share of pairs that are equal, and how many pairs there are.
fn repeats(runs: &[Vec<usize>], lag: usize) -> (f64, f64) {
    let count = pairs(runs, lag).count() as f64;
    (pairs(runs, lag).filter(|(a, b)| a == b).count() as f64 / count, count)
}

fn shares(runs: &[Vec<usize>]) -> (BTreeMap<usize, f64>, f64) {
    let (mut shares, total) = (BTreeMap::new(), runs.iter().map(Vec::len).sum::<usize>() as f64);
    runs.iter().flatten().for_each(|&outcome| *shares.entry(outcome).or_default() += 1.0 / total);
    (shares, total)
}

/// What was seen and what chance gives, if they are too far apart. `chance` is exact unless it comes from `others` pairs.
fn too_many(seen: (f64, f64), chance: f64, others: f64) -> Option<(f64, f64, f64)> {
    let (rate, count) = seen;
    let error = (chance * (1.0 - chance) * (1.0 / count + 1.0 / others)).sqrt();
    let is_enough = count.min(others) * chance.min(1.0 - chance) >= FEWEST;
    (is_enough && rate - chance > ALARM * error).then_some((rate, chance, count))
}

fn chance_of_a_repeat(runs: &[Vec<usize>]) -> f64 {
    shares(runs).0.values().map(|share| share * share).sum()
}

fn clumps(draw: &Draw, runs: &[Vec<usize>]) -> Option<Finding> {
    let (chance, others) = if draw.weights.is_empty() {
        repeats(runs, FAR_LAG)
    } else {
        (chance_of_a_repeat(runs), f64::INFINITY)
    };
    let within = (1..=MAX_LAG).find_map(|lag| {
        let which = if lag == 1 { "the one before".into() } else { format!("the one {lag} draws before") };
        too_many(repeats(runs, lag), chance, others).map(|seen| (format!("An outcome repeats {which}"), seen))
    });
    let across = || {
        let openings = [runs.iter().filter_map(|run| run.first().copied()).collect()];
        let seen = too_many(repeats(&openings, 1), chance_of_a_repeat(&openings), f64::INFINITY)?;
        Some(("A run opens as the one before did".into(), seen))
    };
    let (what, (rate, chance, count)) = within.or_else(across)?;
    let message = format!(
        "{}: the draws clump. {what} in {} of {} cases, where chance gives {}.",
        draw.name,
        share(rate),
        grouped(count as u64),
        share(chance)
    );
    Some(Finding::new(
        FindingKind::Clumping,
        &draw.name,
        message,
        json!({ "repeats": rate, "chance": chance }),
    ))
}

/// Outcomes that lie near the one before, without repeating it.
fn drifts(draw: &Draw, runs: &[Vec<usize>]) -> Option<Finding> {
    let (shares, _) = shares(runs);
    let mean: f64 = shares.iter().map(|(&outcome, share)| outcome as f64 * share).sum();
    let variance: f64 = shares.iter().map(|(&outcome, share)| (outcome as f64 - mean).powi(2) * share).sum();
    let products = pairs(runs, 1).map(|(a, b)| (a as f64 - mean) * (b as f64 - mean));
    let (count, sum) = (products.clone().count() as f64, products.clone().sum::<f64>());
    let correlation = sum / count / variance;
    let message = format!(
        "{}: the draws clump. An outcome lies near the one before: their correlation is {}, where chance gives 0.",
        draw.name,
        figure(correlation)
    );
    let is_clear = count >= 4.0 * FEWEST
        && variance > 1e-9
        && sum > ALARM * products.map(|product| product * product).sum::<f64>().sqrt();
    is_clear.then(|| {
        Finding::new(FindingKind::Clumping, &draw.name, message, json!({ "correlation": correlation }))
    })
}

fn bias(draw: &Draw, runs: &[Vec<usize>]) -> Option<Finding> {
    let ((seen, count), total) =
        (shares(runs), draw.weights.iter().map(|&weight| f64::from(weight)).sum::<f64>());
    let off = |outcome: usize| {
        let due = draw.weights.get(outcome).map_or(0.0, |&weight| f64::from(weight) / total);
        let rate = seen.get(&outcome).copied().unwrap_or(0.0);
        let errors = (rate - due).abs() / (due * (1.0 - due) / count).sqrt();
        let is_enough = due == 0.0 || count * due.min(1.0 - due) >= FEWEST;
        (is_enough && errors > ALARM).then_some((errors, outcome, rate, due))
    };
    let outcomes = (0..draw.weights.len()).chain(seen.keys().copied());
    let (_, outcome, rate, due) = outcomes.filter_map(off).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let message = format!(
        "{}: outcome {outcome} comes up in {} of {} draws, where its weight gives {}.",
        draw.name,
        share(rate),
        grouped(count as u64),
        share(due)
    );
    Some(Finding::new(
        FindingKind::Bias,
        &draw.name,
        message,
        json!({ "outcome": outcome, "seen": rate, "due": due }),
    ))
}

pub(super) fn test(draw: &Draw, runs: &[Vec<usize>]) -> Vec<Finding> {
    if draw.weights.is_empty() {
        return Vec::from_iter(clumps(draw, runs));
    }
    clumps(draw, runs).or_else(|| drifts(draw, runs)).into_iter().chain(bias(draw, runs)).collect()
}
