//! The figures that are best seen as pictures.

use oddsmith_core::{AnyGame, Refusal};
use serde::Serialize;

use crate::compare::{Sampler, in_groups, pooled};
use crate::distribution::bin_edges;
use crate::heatmap::starts;
use crate::play::Keep;
use crate::{Estimate, Heatmap, Monitor, Plan};

/// The most rounds that are played on the plain rules, for the heatmap.
const MAX_PLAIN_ROUNDS: u64 = 200_000;

/// How a simulation's mean settles, and what goes with a high result.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Portrait {
    /// The RTP, or the mean objective, after so many rounds.
    pub convergence: Vec<(u64, Estimate)>,
    /// For each metric and milestone, the share of the rounds in each band of the objective that hit it: the metric is
    /// not 0, or the milestone is reached. Columns are named by where they start, with a wager in multiples of the price.
    pub feature_hits: Option<Heatmap>,
}

/// Plays `plan` for its pictures.
pub fn portrait(game: &dyn AnyGame, plan: &Plan, monitor: Monitor<'_>) -> Result<Portrait, Refusal> {
    let (arena, player) = plan.stage(game, monitor)?;
    let mut runs = arena.outcomes(&player, 0..plan.rounds.min(MAX_PLAIN_ROUNDS))?;
    let sums: Vec<(u64, f64)> = if arena.is_chained {
        let sampler = Sampler::new(game, plan, monitor)?;
        in_groups(plan.rounds, monitor, |rounds| {
            sampler.group(rounds).map(|group| (group.rounds, group.sums[0]))
        })?
    } else {
        arena
            .map(&player, runs.len() as u64..plan.rounds.min(10 * MAX_PLAIN_ROUNDS), Keep::Nothing, |run| {
                run.trial.objective()
            })
            .map(|more| {
                runs.iter()
                    .map(|run| run.objective)
                    .chain(more)
                    .map(|objective| (1, objective as f64))
                    .collect()
            })?
    };
    let counts = std::iter::successors(Some(sums.len().min(5)), |&count| {
        (count < sums.len()).then(|| (count + count.div_ceil(8)).min(sums.len()))
    });
    let point = |count: usize| {
        (sums[..count].iter().map(|&(rounds, _)| rounds).sum(), pooled(sums[..count].iter().copied()))
    };
    let convergence = counts.map(point).collect();

    runs.sort_by_key(|run| run.objective);
    let [min, p90, max] = [0, runs.len() / 10 * 9, runs.len() - 1].map(|rank| runs[rank].objective);
    let mut edges = bin_edges(min, p90, max);
    let start_of = |edge: i128| runs.partition_point(|run| i128::from(run.objective) < edge);
    // An empty band has no shares, so it joins the one before.
    edges.reverse();
    edges.dedup_by_key(|edge| start_of(*edge));
    edges.reverse();
    let metrics = &game.info().metrics;
    let share = |row: usize, column: usize| {
        let band = &runs[start_of(edges[column])..start_of(edges[column + 1])];
        let hits = band.iter().filter(|run| {
            run.metrics
                .get(row)
                .map_or_else(|| run.milestones[row - metrics.len()].is_some(), |&value| value != 0)
        });
        hits.count() as f64 / band.len() as f64
    };
    let rows =
        metrics.iter().cloned().chain(arena.study.milestones.iter().map(|milestone| milestone.name.clone()));
    let feature_hits = Heatmap::new(rows.collect(), starts(&edges, arena.price().unwrap_or(1) as f64), share);
    Ok(Portrait { convergence, feature_hits: feature_hits.filter(|map| map.columns.len() > 1) })
}
