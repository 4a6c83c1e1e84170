//! Players from idle to expert on the same seeds: does skill pay, and how fast does each get on?

use oddsmith_core::{AnyGame, Histogram, Refusal, Setup};
use serde::Serialize;

use crate::distribution::{bin_edges, time_unit};
use crate::effort::was_stopped;
use crate::heatmap::starts;
use crate::play::{Arena, Keep, Log, Outcome, Player, Run};
use crate::{Budget, Distribution, Effort, Heatmap, MilestoneTimes};

const ROLLOUTS: [u32; 4] = [4, 16, 64, 256];
const RUNS: (u64, u64) = (4, 2000);
const RUNS_WITH_A_WAGER: u64 = 50_000;
const CURVE_POINTS: u64 = 40;
/// Progress is noted in no more runs than this.
const LOGGED_RUNS: u64 = 200;
const PHASES: usize = 10;

/// One player's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// Its name for `--bot`.
    pub bot: String,
    /// How many runs it played.
    pub rounds: u64,
    /// What they came to.
    pub objective: Distribution,
    /// How often and how soon it reaches each milestone.
    pub milestones: Vec<MilestoneTimes>,
    /// `[time, mean objective]`. A run that has ended keeps its last value.
    pub progress: Vec<[f64; 2]>,
    /// How often in a run it takes each option, or else plays each verb, by tenths of the run.
    pub usage: Option<Heatmap>,
    #[serde(skip)]
    pub(crate) objectives: Histogram,
}

/// The lab's players and the game's own.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ladder {
    /// The game's id.
    pub game: String,
    /// The profile and mode.
    #[serde(flatten)]
    pub setup: Setup,
    /// The seed.
    pub seed: String,
    /// `seconds`, or `actions` in a turn-based game.
    pub time_unit: &'static str,
    /// The players that were tried.
    pub rungs: Vec<Rung>,
    /// The players that the budget did not pay for.
    pub skipped: Vec<String>,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
}

/// A run's progress, and its uses of each option or verb by phase.
struct Course {
    progress: Vec<(u64, i64)>,
    uses: Vec<[u32; PHASES]>,
}

fn usage_rows<'a>(arena: &'a Arena<'_>) -> &'a [String] {
    if arena.study.options.is_empty() { &arena.study.verbs } else { &arena.study.options }
}

fn course(run: &mut Run<'_>) -> Course {
    let Log { played, mut progress, .. } = run.log.take().unwrap_or_default();
    let mut uses = vec![[0; PHASES]; usage_rows(run.arena).len()];
    for (time, label) in played {
        let row = if run.arena.study.options.is_empty() { label.verb } else { label.option };
        let phase = (time as f64 / run.time().max(1) as f64 * PHASES as f64) as usize;
        row.and_then(|row| uses.get_mut(row)).into_iter().for_each(|row| row[phase.min(PHASES - 1)] += 1);
    }
    progress.push((run.time(), run.trial.objective()));
    Course { progress, uses }
}

fn progress(courses: &[Course], unit: f64) -> Vec<[f64; 2]> {
    let end =
        courses.iter().filter_map(|course| course.progress.last()).map(|&(time, _)| time).max().unwrap_or(0);
    let point = |step: u64| {
        let time = (u128::from(end) * u128::from(step) / u128::from(CURVE_POINTS.min(end).max(1))) as u64;
        let at = |course: &Course| {
            course.progress[course.progress.partition_point(|&(at, _)| at <= time).max(1) - 1].1 as f64
        };
        [time as f64 / unit, courses.iter().map(at).sum::<f64>() / courses.len() as f64]
    };
    (0..=CURVE_POINTS.min(end)).map(point).collect()
}

fn rung(arena: &Arena<'_>, bot: &str, player: &Player, rounds: u64) -> Result<Option<Rung>, Refusal> {
    let logged = if arena.has_memory() { rounds } else { rounds.min(LOGGED_RUNS) };
    let (mut outcomes, courses): (Vec<Outcome>, Vec<Course>) =
        arena.map(player, 0..logged, Keep::Log, |run| (run.outcome(), course(run)))?.into_iter().unzip();
    outcomes.extend(arena.outcomes(player, logged..rounds)?);
    let histogram = |value: &dyn Fn(&Outcome) -> Option<i64>| {
        let mut histogram = Histogram::default();
        outcomes.iter().filter_map(value).for_each(|value| histogram.record(value));
        histogram
    };
    let milestones = arena.study.milestones.iter().enumerate().map(|(at, milestone)| {
        let times = histogram(&|outcome| outcome.milestones[at]?.try_into().ok());
        MilestoneTimes::of(&milestone.name, &times, rounds, arena.time_unit())
    });
    let uses = |row: usize, phase: usize| {
        courses.iter().map(|course| f64::from(course.uses[row][phase])).sum::<f64>() / logged as f64
    };
    let phases = (1..=PHASES).map(|phase| format!("{} %", phase * 100 / PHASES)).collect();
    let objectives = histogram(&|outcome| Some(outcome.objective));
    Ok(Distribution::of("objective", &objectives, 1.0).map(|objective| Rung {
        bot: bot.into(),
        rounds,
        objective,
        milestones: milestones.collect(),
        progress: progress(&courses, arena.time_unit()),
        usage: Heatmap::new(usage_rows(arena).to_vec(), phases, uses)
            .filter(|map| map.values.iter().flatten().any(|&uses| uses > 0.0)),
        objectives,
    }))
}

/// Plays idle, random, greedy, tree search at rising budgets and the game's own bots.
pub fn ladder(game: &dyn AnyGame, setup: &Setup, effort: Effort<'_>) -> Result<Ladder, Refusal> {
    let arena = Arena::new(game, setup, effort.seed, effort.monitor)?;
    let generic = ["idle", "random", "greedy"];
    let own = game.bot_names().into_iter().filter(|name| *name != "default" && !generic.contains(name));
    let searches = ROLLOUTS.map(|rollouts| format!("search:{rollouts}"));
    let names: Vec<String> =
        generic.map(String::from).into_iter().chain(searches).chain(own.map(String::from)).collect();
    let share = effort.budget.split(names.len());
    let most = if arena.price().is_some() { RUNS_WITH_A_WAGER } else { RUNS.1 };
    let (mut rungs, mut skipped) = (Vec::new(), Vec::new());
    let mut climb = || {
        let random = arena.scout(
            &Player::named(&arena, "random")?,
            Budget::seconds(0.02),
            most,
            Keep::Nothing,
            |_| {},
        )?;
        // Search plays longer runs than random play does, so each budget's cost is judged by the one before.
        let mut last_search = 0;
        for name in &names {
            let player = Player::named(&arena, name)?;
            let guess = if let Player::Search(rollouts) = player {
                arena.search_cost(random, rollouts).max(last_search * 4)
            } else {
                0
            };
            if share.runs(guess) < RUNS.0 / 2 {
                skipped.push(name.clone());
                continue;
            }
            let cost = arena.cost(&player)?.work;
            last_search = if guess > 0 { cost } else { last_search };
            rungs.extend(rung(&arena, name, &player, share.runs(cost).clamp(RUNS.0, most))?);
        }
        Ok(())
    };
    let interrupted = was_stopped(climb())?;
    let (game, time_unit) = (game.info().id.clone(), time_unit(game).0);
    Ok(Ladder {
        game,
        setup: setup.clone(),
        seed: effort.seed.short(),
        time_unit,
        rungs,
        skipped,
        interrupted,
    })
}

impl Ladder {
    /// For each player, the share of its runs in each band of the objective. Columns are named by where they start.
    pub fn outcomes(&self) -> Option<Heatmap> {
        let ends = || self.rungs.iter().map(|rung| &rung.objective);
        let highest = |value: fn(&Distribution) -> f64| ends().map(|objective| value(objective) as i64).max();
        let min = ends().map(|objective| objective.min as i64).min()?;
        let edges =
            bin_edges(min, highest(|objective| objective.p90.value)?, highest(|objective| objective.max)?);
        let share = |row: usize, column: usize| {
            let (rung, band) = (&self.rungs[row], edges[column]..edges[column + 1]);
            let inside = rung.objectives.buckets().filter(|bucket| band.contains(&bucket.least.into()));
            inside.map(|bucket| bucket.count).sum::<u64>() as f64 / rung.rounds as f64
        };
        Heatmap::new(self.rungs.iter().map(|rung| rung.bot.clone()).collect(), starts(&edges, 1.0), share)
    }
}
