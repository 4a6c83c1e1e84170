//! Plays many rounds on all cores, in constant memory.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use oddsmith_core::{AnyGame, Histogram, Refusal, Tally};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::play::{Arena, BLOCK, Keep, Outcome, Player, Run};
use crate::{Monitor, Plan, Shard};

/// What a simulation counted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Simulation {
    /// What was played. Its rounds are those that were counted.
    pub plan: Plan,
    /// The counts and sums.
    pub tally: Tally,
    /// Whether it was stopped before its end.
    pub is_cut_short: bool,
    /// The exact sum of the objectives' squares.
    pub(crate) squares: u128,
    /// For a game with a carry, whose rounds depend on each other: the sums of its whole blocks.
    pub(crate) blocks: Option<BlockSums>,
    pub(crate) detail: Option<Detail>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct BlockSums {
    pub count: u64,
    pub sum: i128,
    pub squares: u128,
}

impl BlockSums {
    pub const ROUNDS: u64 = BLOCK;

    fn add(&mut self, other: BlockSums) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// What only the plain rules count. Times are in ticks or actions.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Detail {
    pub metrics: Vec<Histogram>,
    pub milestones: Vec<Histogram>,
    pub length: Histogram,
    /// The runs that were cut at the horizon.
    pub unfinished: u64,
}

/// Integer sums, which come to the same in any order.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub tally: Tally,
    pub blocks: Option<BlockSums>,
    pub detail: Option<Detail>,
}

impl Counts {
    pub fn new(arena: &Arena<'_>, is_detailed: bool) -> Self {
        let metrics = arena.game.info().metrics.len();
        let detail = || Detail {
            metrics: vec![Histogram::default(); metrics],
            milestones: vec![Histogram::default(); arena.study.milestones.len()],
            length: Histogram::default(),
            unfinished: 0,
        };
        let blocks = arena.has_memory().then(BlockSums::default);
        Self { tally: Tally::new(metrics), blocks, detail: is_detailed.then(detail) }
    }

    fn record(&mut self, round: u64, outcome: &Outcome, run: &Run<'_>) {
        self.tally.record(round, outcome.objective);
        let Some(detail) = &mut self.detail else { return };
        for ((sum, histogram), &value) in
            self.tally.metrics.iter_mut().zip(&mut detail.metrics).zip(&outcome.metrics)
        {
            *sum += i128::from(value);
            histogram.record(value);
        }
        let whole = |time: u64| i64::try_from(time).unwrap_or(i64::MAX);
        for (histogram, time) in detail.milestones.iter_mut().zip(&outcome.milestones) {
            time.iter().for_each(|&time| histogram.record(whole(time)));
        }
        detail.length.record(whole(run.time()));
        detail.unfinished += u64::from(!run.trial.is_over());
    }

    pub fn merge(&mut self, other: &Counts) {
        self.tally.merge(&other.tally);
        self.blocks.iter_mut().zip(other.blocks).for_each(|(blocks, more)| blocks.add(more));
        let Some((detail, more)) = self.detail.as_mut().zip(other.detail.as_ref()) else { return };
        let histograms = detail.metrics.iter_mut().chain(&mut detail.milestones);
        histograms.zip(more.metrics.iter().chain(&more.milestones)).for_each(|(own, more)| own.merge(more));
        detail.length.merge(&more.length);
        detail.unfinished = detail.unfinished.saturating_add(more.unfinished);
    }

    pub fn into_simulation(self, plan: &Plan) -> Result<Simulation, Refusal> {
        let rounds = self.tally.objective.count();
        if rounds == 0 {
            return Err(crate::effort::stopped());
        }
        Ok(Simulation {
            plan: Plan { rounds, ..plan.clone() },
            is_cut_short: rounds < plan.rounds,
            squares: self.tally.objective.sum_of_squares()?,
            tally: self.tally,
            blocks: self.blocks,
            detail: self.detail,
        })
    }
}

/// Writes blocks of lines in their order, whichever thread finishes first.
struct Lines<'a> {
    out: &'a mut (dyn Write + Send),
    next: u64,
    waiting: BTreeMap<u64, String>,
}

impl Lines<'_> {
    fn put(&mut self, turn: u64, text: String) -> Result<(), Refusal> {
        self.waiting.insert(turn, text);
        while let Some(text) = self.waiting.remove(&self.next) {
            self.out.write_all(text.as_bytes()).map_err(|error| match error.kind() {
                std::io::ErrorKind::BrokenPipe => {
                    Refusal::new("reader_left", "nobody reads the rounds any more")
                }
                _ => Refusal::new("write_failed", format!("the rounds cannot be written: {error}")),
            })?;
            self.next += 1;
        }
        Ok(())
    }
}

/// A simulation that is watched, streamed or split.
pub struct Simulator<'a> {
    pub(crate) game: &'a dyn AnyGame,
    pub(crate) plan: Plan,
    monitor: Monitor<'a>,
    lines: Option<Mutex<Lines<'a>>>,
    keep: Keep,
}

impl<'a> Simulator<'a> {
    /// Ready to play `plan`. The monitor hears of rounds.
    pub fn new(game: &'a dyn AnyGame, plan: &Plan, monitor: Monitor<'a>) -> Self {
        Self { game, plan: plan.clone(), monitor, lines: None, keep: Keep::Nothing }
    }

    /// Also writes each round to `out` as a line of JSON, in order. That takes the plain rules.
    pub fn streaming(mut self, out: &'a mut (dyn Write + Send), with_events: bool) -> Self {
        (self.plan.detail, self.keep) = (true, if with_events { Keep::Record } else { Keep::Nothing });
        Self { lines: Some(Mutex::new(Lines { out, next: 0, waiting: BTreeMap::new() })), ..self }
    }

    /// Plays every round, on the current `rayon` pool.
    pub fn run(&self) -> Result<Simulation, Refusal> {
        self.count(Shard::WHOLE)?.into_simulation(&self.plan)
    }

    pub(crate) fn count(&self, shard: Shard) -> Result<Counts, Refusal> {
        let (arena, player) = self.plan.stage(self.game, self.monitor)?;
        let batch = arena.batch(&player).filter(|_| !self.plan.detail);
        let (size, empty) = (arena.block_size(), Counts::new(&arena, batch.is_none()));
        let (next_turn, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = |_: rayon::BroadcastContext<'_>| {
            let (mut counts, mut batch) = (empty.clone(), batch.clone());
            while !has_failed.load(Ordering::Relaxed) && !self.monitor.is_stopped() {
                let turn = next_turn.fetch_add(1, Ordering::Relaxed);
                let Some(rounds) = shard.block(turn, size, self.plan.rounds) else { break };
                let before = counts.blocks.map(|_| counts.tally.objective.sum());
                let played = match &mut batch {
                    Some(batch) => {
                        batch.rounds = rounds.clone();
                        self.game.play_batch(batch, &mut counts.tally)
                    }
                    None => self.play_plainly(&arena, &player, turn, rounds.clone(), &mut counts),
                };
                played
                    .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
                    .map_err(|refusal| (turn, refusal))?;
                if let (Some(before), Some(blocks), BLOCK) =
                    (before, &mut counts.blocks, rounds.end - rounds.start)
                {
                    let sum = counts.tally.objective.sum() - before;
                    blocks.add(BlockSums { count: 1, sum, squares: sum.unsigned_abs().saturating_pow(2) });
                }
                self.monitor.advance(rounds.end - rounds.start);
            }
            Ok(counts)
        };
        let parts: Vec<Result<Counts, (u64, Refusal)>> = rayon::broadcast(work);
        if let Some((_, refusal)) =
            parts.iter().filter_map(|part| part.as_ref().err()).min_by_key(|(turn, _)| turn)
        {
            return Err(refusal.clone());
        }
        let mut total = empty;
        parts.iter().flatten().for_each(|part| total.merge(part));
        Ok(total)
    }

    fn play_plainly(
        &self,
        arena: &Arena<'_>,
        player: &Player,
        turn: u64,
        rounds: Range<u64>,
        counts: &mut Counts,
    ) -> Result<(), Refusal> {
        let mut text = String::new();
        arena.each(
            player,
            rounds,
            |_| self.keep,
            |round, run| {
                let outcome = run.outcome();
                counts.record(round, &outcome, run);
                if self.lines.is_some() {
                    text += &self.line(round, &outcome, run)?;
                }
                Ok(true)
            },
        )?;
        let Some(lines) = &self.lines else { return Ok(()) };
        lines.lock().unwrap_or_else(PoisonError::into_inner).put(turn, text)
    }

    fn line(&self, round: u64, outcome: &Outcome, run: &Run<'_>) -> Result<String, Refusal> {
        let arena = run.arena;
        let metrics =
            self.game.info().metrics.iter().cloned().zip(outcome.metrics.iter().map(|&value| value.into()));
        let mut line = json!({ "round": round, "objective": outcome.objective, "metrics": metrics.collect::<Map<_, _>>() });
        if !arena.is_chained {
            let times =
                outcome.milestones.iter().map(|time| time.map(|time| time as f64 / arena.time_unit()).into());
            let names = arena.study.milestones.iter().map(|milestone| milestone.name.clone());
            line["milestones"] = names.zip(times).collect::<Map<_, _>>().into();
            line["length"] = (run.time() as f64 / arena.time_unit()).into();
            line["seed"] = arena.seed_of(round).to_string().into();
        }
        if self.keep == Keep::Record {
            line["events"] = serde_json::to_value(run.trial.events()?.events).unwrap_or(Value::Null);
        }
        Ok(format!("{line}\n"))
    }
}

impl Arena<'_> {
    /// Rounds are handed to threads and shards in blocks of this size.
    pub(crate) fn block_size(&self) -> u64 {
        if self.is_chained { BLOCK } else { 1 }
    }
}

/// Runs a simulation on the current `rayon` pool. `progress` hears of the rounds as they are played.
pub fn simulate(
    game: &dyn AnyGame,
    plan: &Plan,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Simulation, Refusal> {
    Simulator::new(game, plan, Monitor::new(progress)).run()
}
