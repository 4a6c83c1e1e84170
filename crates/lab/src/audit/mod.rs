//! Reads a game's constants as sets, and tests its draws.

mod draws;
mod shape;
mod tables;

use oddsmith_core::{AnyGame, Curve, Mark, Refusal, Setup, Table};
use serde::Serialize;
use serde_json::json;

use crate::effort::was_stopped;
use crate::play::{Arena, Keep, Player};
use crate::words::grouped;
use crate::{Effort, Finding, FindingKind};

const RUNS: (u64, u64) = (4, 5000);
/// The most marks that are kept of one run, and of all.
const MAX_MARKS: (usize, usize) = (100_000, 4_000_000);

/// What an audit has read and found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Audit {
    /// The game's id.
    pub game: String,
    /// The seed.
    pub seed: String,
    /// Flaws first, then facts.
    pub findings: Vec<Finding>,
    /// The game's tables.
    pub tables: Vec<Table>,
    /// The game's payout curves.
    pub curves: Vec<Curve>,
    /// Each declared draw, and how many of its outcomes were tested.
    pub draws_tested: Vec<(String, u64)>,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
}

/// Every stretch of `points` that pays less than some earlier point does.
fn cliffs(name: &str, points: &[(i64, i64)]) -> Vec<Finding> {
    let (mut findings, mut rest) = (Vec::new(), points);
    while let Some((&(peak, pay), after)) = rest.split_first() {
        let dip = &after[..after.iter().take_while(|&&(_, later)| later < pay).count()];
        rest = &after[dip.len()..];
        let Some(&(at, least)) = dip.iter().min_by_key(|&&(_, pay)| pay) else { continue };
        let (from, to) = (dip[0].0, dip[dip.len() - 1].0);
        let stretch = if from == to {
            format!("{} earns", grouped(from))
        } else {
            format!("{} to {} earn", grouped(from), grouped(to))
        };
        let message = format!(
            "{name}: a cliff where more earns less. {stretch} less than {}, which earns {}; {} earns only {}.",
            grouped(peak),
            grouped(pay),
            grouped(at),
            grouped(least)
        );
        let figures = json!({ "from": from, "to": to, "peak": peak, "peakPay": pay, "leastPay": least });
        findings.push(Finding::new(FindingKind::Cliff, name, message, figures));
    }
    findings
}

impl Audit {
    /// Plays runs for the draws and payments in their events.
    fn observe(&mut self, game: &dyn AnyGame, setup: &Setup, effort: Effort<'_>) -> Result<(), Refusal> {
        let arena = Arena::new(game, setup, effort.seed, effort.monitor)?;
        let mut runs: Vec<Vec<Mark>> = Vec::new();
        for bot in ["random", "expert"].into_iter().filter(|bot| game.bot_names().contains(bot)) {
            // The expert is dear, and is needed only for what random play has not been paid.
            if !runs.is_empty() && self.unpaid(&runs).next().is_none() {
                break;
            }
            let (player, mut marks) = (Player::named(&arena, bot)?, Vec::new());
            let cost = arena.scout(&player, effort.budget.percent(2), 50, Keep::Record, |run| {
                marks.push(run.trial.marks().len())
            })?;
            let Some(most) = marks.into_iter().max().filter(|&most| most > 0) else { continue };
            let rounds = effort
                .budget
                .percent(45)
                .runs(cost.work)
                .min((MAX_MARKS.1 / most) as u64)
                .clamp(RUNS.0, RUNS.1);
            let start = runs.len() as u64;
            runs.extend(arena.map(&player, start..start + rounds, Keep::Record, |run| {
                run.trial.marks().into_iter().take(MAX_MARKS.0).collect()
            })?);
        }
        for (index, draw) in arena.study.draws.iter().enumerate() {
            let outcome = |mark: &Mark| {
                if let Mark::Drew { draw, outcome } = *mark {
                    (draw == index).then_some(outcome)
                } else {
                    None
                }
            };
            let series: Vec<Vec<usize>> =
                runs.iter().map(|marks| marks.iter().filter_map(outcome).collect()).collect();
            self.draws_tested.push((draw.name.clone(), series.iter().map(|run| run.len() as u64).sum()));
            self.findings.extend(draws::test(draw, &series));
        }
        self.findings.extend(self.unpaid(&runs).collect::<Vec<_>>());
        Ok(())
    }

    fn unpaid(&self, runs: &[Vec<Mark>]) -> impl Iterator<Item = Finding> {
        let undeclared = self.tables.iter().enumerate().filter(|(_, table)| table.times_paid.is_empty());
        undeclared.filter_map(|(index, table)| {
            let entry = |mark: &Mark| match *mark {
                Mark::Paid { table, entry } if table == index => Some(entry),
                _ => None,
            };
            tables::unseen(table, &runs.iter().flatten().filter_map(entry).collect(), runs.len())
        })
    }
}

/// Names the shapes of a game's tables and what breaks them, sets reward against effort, finds unpaid entries and
/// cliffs, and tests the game's draws for clumping and bias.
pub fn audit(game: &dyn AnyGame, setup: &Setup, effort: Effort<'_>) -> Result<Audit, Refusal> {
    let (tables, curves) = (game.tables(), game.curves());
    let on_curves = curves.iter().flat_map(|curve| cliffs(&curve.name, &curve.points));
    let mut audit = Audit {
        findings: on_curves.chain(tables.iter().flat_map(tables::read)).collect(),
        game: game.info().id.clone(),
        seed: effort.seed.short(),
        draws_tested: Vec::new(),
        interrupted: false,
        tables,
        curves,
    };
    audit.interrupted = was_stopped(audit.observe(game, setup, effort))?;
    audit.findings.sort_by_key(|finding| !finding.is_flaw);
    Ok(audit)
}
