//! Two games on the same seeds. Luck that both meet cancels out, so a small change shows in few rounds.

use std::ops::Range;

use oddsmith_core::{AnyGame, Refusal, Tally};
use rayon::prelude::*;
use serde::Serialize;

use crate::play::{Arena, Keep, Player};
use crate::{Estimate, Monitor, Plan};

/// Rounds are summed in up to this many groups, and intervals come from the spread of the groups.
const GROUPS: u64 = 512;
/// A group is no larger than this, so that a long run can be stopped promptly.
const MAX_GROUP: u64 = 1 << 22;
const MAX_ROUNDS: u64 = 1_000_000_000_000;

/// A measured mean.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// `objective`, `rtp`, `hitRate`, a metric, or a milestone's `reached` or `time`.
    pub name: String,
    /// Its mean in a round.
    #[serde(flatten)]
    pub mean: Estimate,
}

/// The sums of each figure over some rounds.
pub(crate) struct Group {
    pub rounds: u64,
    pub sums: Vec<f64>,
}

pub(crate) struct Sampler<'a> {
    arena: Arena<'a>,
    player: Player,
    pub names: Vec<String>,
}

impl<'a> Sampler<'a> {
    pub fn new(game: &'a dyn AnyGame, plan: &Plan, monitor: Monitor<'a>) -> Result<Self, Refusal> {
        if plan.rounds > MAX_ROUNDS {
            return Err(Refusal::limit(format!("a comparison has at most {MAX_ROUNDS} rounds")));
        }
        let (arena, player) = plan.stage(game, monitor)?;
        let heads: &[&str] = if arena.price().is_some() { &["rtp", "hitRate"] } else { &["objective"] };
        let mut names: Vec<String> =
            heads.iter().map(|&name| name.into()).chain(game.info().metrics.clone()).collect();
        for milestone in arena.study.milestones.iter().filter(|_| !arena.is_chained) {
            names.extend(["reached", "time"].map(|what| format!("{}.{what}", milestone.name)));
        }
        Ok(Self { arena, player, names })
    }

    fn heads(&self, total: f64, hits: u64) -> Vec<f64> {
        self.arena.price().map_or_else(|| vec![total], |price| vec![total / price as f64, hits as f64])
    }

    pub fn group(&self, rounds: Range<u64>) -> Result<Group, Refusal> {
        let (count, game) = (rounds.end - rounds.start, self.arena.game);
        let mut sums = vec![0.0; self.names.len()];
        if let Some(mut batch) = self.arena.batch(&self.player) {
            let mut tally = Tally::new(game.info().metrics.len());
            batch.rounds = rounds;
            game.play_batch(&batch, &mut tally)?;
            let hits =
                tally.objective.buckets().filter(|bucket| bucket.least > 0).map(|bucket| bucket.count).sum();
            sums = self.heads(tally.objective.sum() as f64, hits);
            sums.extend(tally.metrics.iter().map(|&sum| sum as f64));
        } else {
            self.arena.each(
                &self.player,
                rounds,
                |_| Keep::Nothing,
                |_, run| {
                    let outcome = run.outcome();
                    // A run that misses a milestone counts with its whole length.
                    let times = outcome.milestones.iter().flat_map(|time| {
                        [
                            f64::from(time.is_some()),
                            time.unwrap_or(run.time()) as f64 / self.arena.time_unit(),
                        ]
                    });
                    let heads = self.heads(outcome.objective as f64, u64::from(outcome.objective > 0));
                    let values = heads
                        .into_iter()
                        .chain(outcome.metrics.iter().map(|&value| value as f64))
                        .chain(times);
                    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
                    Ok(true)
                },
            )?;
        }
        self.arena.monitor.advance(count);
        Ok(Group { rounds: count, sums })
    }

    pub fn figures(&self, groups: &[Group]) -> Vec<Figure> {
        let mean = |column: usize| pooled(groups.iter().map(|group| (group.rounds, group.sums[column])));
        self.names
            .iter()
            .enumerate()
            .map(|(column, name)| Figure { name: name.clone(), mean: mean(column) })
            .collect()
    }
}

/// Plays the groups of `rounds` on all threads, and gives those that were finished, in order.
pub(crate) fn in_groups<T: Send>(
    rounds: u64,
    monitor: Monitor<'_>,
    play: impl Fn(Range<u64>) -> Result<T, Refusal> + Sync,
) -> Result<Vec<T>, Refusal> {
    let size = rounds.div_ceil(GROUPS).min(MAX_GROUP);
    let group =
        |index: u64| (!monitor.is_stopped()).then(|| play(index * size..rounds.min((index + 1) * size)));
    let groups: Vec<_> = (0..rounds.div_ceil(size)).into_par_iter().filter_map(group).collect();
    if groups.is_empty() { Err(crate::effort::stopped()) } else { groups.into_iter().collect() }
}

/// The mean in a round, from each group's `(rounds, sum)`.
pub(crate) fn pooled(groups: impl Iterator<Item = (u64, f64)> + Clone) -> Estimate {
    let (count, rounds) =
        (groups.clone().count() as f64, groups.clone().map(|(rounds, _)| rounds as f64).sum::<f64>());
    let mean = groups.clone().map(|(_, sum)| sum).sum::<f64>() / rounds;
    let squares: f64 = groups.map(|(rounds, sum)| (sum - mean * rounds as f64).powi(2)).sum();
    Estimate::of_mean(mean, (squares * count / (count - 1.0).max(1.0)).sqrt() / rounds, count as u64)
}

/// One figure in both games.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Change {
    /// As [`Figure::name`].
    pub name: String,
    /// In the first game.
    pub a: Estimate,
    /// In the second.
    pub b: Estimate,
    /// The second less the first, with a paired interval.
    pub difference: Estimate,
    /// Whether that interval leaves out 0.
    pub is_clear: bool,
}

/// Two games, played on the same seeds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The rounds that each played.
    pub rounds: u64,
    /// Their seed.
    pub seed: String,
    /// Who played.
    pub bot: Option<String>,
    /// Each figure that both games have.
    pub figures: Vec<Change>,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
}

/// Plays `plan` on both games. The monitor hears of the rounds of each.
pub fn compare(
    a: &dyn AnyGame,
    b: &dyn AnyGame,
    plan: &Plan,
    monitor: Monitor<'_>,
) -> Result<Comparison, Refusal> {
    let (a, b) = (Sampler::new(a, plan, monitor)?, Sampler::new(b, plan, monitor)?);
    let pairs = in_groups(plan.rounds, monitor, |rounds| Ok((a.group(rounds.clone())?, b.group(rounds)?)))?;
    let change = |(in_a, name): (usize, &String)| {
        let in_b = b.names.iter().position(|other| other == name)?;
        let mean = |mix: fn(f64, f64) -> f64| {
            pooled(pairs.iter().map(|(a, b)| (a.rounds, mix(a.sums[in_a], b.sums[in_b]))))
        };
        let difference = mean(|a, b| b - a);
        let is_clear = pairs.len() > 1 && (difference.interval[0] > 0.0 || difference.interval[1] < 0.0);
        Some(Change { name: name.clone(), a: mean(|a, _| a), b: mean(|_, b| b), difference, is_clear })
    };
    let rounds = pairs.iter().map(|(a, _)| a.rounds).sum();
    Ok(Comparison {
        rounds,
        seed: plan.seed.short(),
        bot: plan.bot.clone(),
        figures: a.names.iter().enumerate().filter_map(change).collect(),
        interrupted: rounds < plan.rounds,
    })
}
