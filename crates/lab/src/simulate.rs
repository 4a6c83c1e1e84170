//! Plays many rounds on all cores, in constant memory.

use std::sync::atomic::{AtomicU64, Ordering};

use oddsmith_core::{AnyGame, Batch, Refusal, Seed, Setup, SimulationKey, Step, Tally};

/// Rounds are handed to threads in blocks of this size. With a carry, each block is one chain of rounds.
const BLOCK: u64 = 1 << 14;
/// The uncounted rounds before each block of a game with a carry.
const WARM_UP: u64 = 1 << 10;

/// What to simulate. The same plan gives the same figures on any number of threads.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// How many rounds.
    pub rounds: u64,
    /// Decides every draw.
    pub seed: Seed,
    /// The profile and mode.
    pub setup: Setup,
    /// Who plays; `None` for default actions.
    pub bot: Option<String>,
}

impl Plan {
    /// The most rounds in one simulation.
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000_000;

    /// So many rounds on the default set-up. Set the other fields afterwards.
    pub fn new(rounds: u64, seed: Seed) -> Self {
        Self { rounds, seed, setup: Setup::default(), bot: None }
    }

    fn batch(&self, game: &dyn AnyGame) -> Result<Batch, Refusal> {
        if let Some(bot) = self.bot.as_deref().filter(|bot| !game.bot_names().contains(bot)) {
            let known = game.bot_names().join(", ");
            return Err(Refusal::new(
                "unknown_option",
                format!("this game has no bot named {bot:?}; its bots are {known}"),
            ));
        }
        let mut batch = Batch::new(SimulationKey::new(&self.seed), 0..0);
        (batch.setup, batch.bot) = (self.setup.clone(), self.bot.clone());
        batch.warm_up = if game.has_carry() { WARM_UP } else { 0 };
        Ok(batch)
    }
}

/// What a simulation counted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Simulation {
    /// What was played.
    pub plan: Plan,
    /// The counts and sums.
    pub tally: Tally,
    /// The exact sum of the objectives' squares.
    pub(crate) squares: u128,
    /// For a game with a carry, whose rounds depend on each other: the sums of its whole blocks.
    pub(crate) blocks: Option<BlockSums>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BlockSums {
    pub count: u64,
    pub sum: i128,
    pub squares: u128,
}

impl BlockSums {
    pub const ROUNDS: u64 = BLOCK;

    fn add(&mut self, other: BlockSums) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// Runs a simulation on the current `rayon` pool. `progress` hears of the rounds as they are played.
pub fn simulate(
    game: &dyn AnyGame,
    plan: &Plan,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Simulation, Refusal> {
    if !(1..=Plan::MAX_ROUNDS).contains(&plan.rounds) {
        return Err(Refusal::limit(format!("a simulation has 1 to {} rounds", Plan::MAX_ROUNDS)));
    }
    let template = plan.batch(game)?;
    let (metrics, has_carry) = (game.info().metrics.len(), game.has_carry());
    let next_round = AtomicU64::new(0);
    let work = |_: rayon::BroadcastContext<'_>| {
        let (mut tally, mut blocks, mut batch) =
            (Tally::new(metrics), BlockSums::default(), template.clone());
        loop {
            let start = next_round.fetch_add(BLOCK, Ordering::Relaxed);
            if start >= plan.rounds {
                return Ok((tally, blocks));
            }
            batch.rounds = start..plan.rounds.min(start + BLOCK);
            let before = has_carry.then(|| tally.objective.sum());
            if let Err(refusal) = game.play_batch(&batch, &mut tally) {
                next_round.fetch_max(plan.rounds, Ordering::Relaxed);
                return Err((start, refusal));
            }
            if let Some(before) = before.filter(|_| batch.rounds.end - start == BLOCK) {
                let sum = tally.objective.sum() - before;
                blocks.add(BlockSums { count: 1, sum, squares: sum.unsigned_abs().saturating_pow(2) });
            }
            progress(batch.rounds.end - start);
        }
    };
    let parts: Vec<Result<_, (u64, Refusal)>> = rayon::broadcast(work);
    if let Some((_, refusal)) =
        parts.iter().filter_map(|part| part.as_ref().err()).min_by_key(|(start, _)| start)
    {
        return Err(refusal.clone());
    }
    let (mut tally, mut blocks) = (Tally::new(metrics), BlockSums::default());
    for (part, part_blocks) in parts.into_iter().flatten() {
        tally.merge(&part);
        blocks.add(part_blocks);
    }
    Ok(Simulation {
        plan: plan.clone(),
        squares: tally.objective.sum_of_squares()?,
        tally,
        blocks: has_carry.then_some(blocks),
    })
}

/// Plays one round of a simulation, counted from 0, on the plain rules, and gives its events and objective.
pub fn watch(game: &dyn AnyGame, plan: &Plan, round: u64) -> Result<(Step, i64), Refusal> {
    let mut batch = plan.batch(game)?;
    batch.rounds = if game.has_carry() { round - round % BLOCK } else { round }..round.saturating_add(1);
    game.watch_last_round(&batch)
}
