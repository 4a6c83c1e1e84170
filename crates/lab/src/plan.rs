//! What to simulate, and any one round of it again.

use oddsmith_core::{AnyGame, Batch, Opening, Refusal, Seed, Setup, Step, Transcript};
use serde::{Deserialize, Serialize};

use crate::play::{Arena, BLOCK, Keep, Player, Run, WARM_UP};
use crate::{Budget, Monitor};

/// What to simulate. The same plan gives the same figures on any number of threads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// How many rounds.
    pub rounds: u64,
    /// Decides every draw.
    pub seed: Seed,
    /// The profile and mode.
    pub setup: Setup,
    /// Who plays: one of the game's bots, `idle`, `greedy`, `search:N` or `rule:RULE`. `None` plays default actions.
    pub bot: Option<String>,
    /// Whether to play a game with a wager on its plain rules, for the distribution of each metric. Others always are.
    pub detail: bool,
}

impl Plan {
    /// The most rounds in one simulation.
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000_000;

    /// So many rounds on the default set-up. Set the other fields afterwards.
    pub fn new(rounds: u64, seed: Seed) -> Self {
        Self { rounds, seed, setup: Setup::default(), bot: None, detail: false }
    }

    /// A round number of rounds, from 10 to a million, that `budget` pays for. It does not depend on the seed.
    pub fn rounds_within(&self, game: &dyn AnyGame, budget: Budget) -> Result<u64, Refusal> {
        let (arena, player) =
            Self { rounds: 1, seed: Seed::default(), ..self.clone() }.stage(game, Monitor::default())?;
        let most = budget.runs(arena.cost(&player)?.work);
        let round_numbers = (1..6).flat_map(|power| [1, 2, 5, 10].map(|step| step * 10u64.pow(power)));
        Ok(round_numbers.filter(|&rounds| rounds <= most).max().unwrap_or(10))
    }

    /// What a round costs in credits, if the game is played for a stake.
    pub fn price(&self, game: &dyn AnyGame) -> Option<u64> {
        crate::play::price(game, &self.setup)
    }

    pub(crate) fn stage<'a>(
        &self,
        game: &'a dyn AnyGame,
        monitor: Monitor<'a>,
    ) -> Result<(Arena<'a>, Player), Refusal> {
        if !(1..=Self::MAX_ROUNDS).contains(&self.rounds) {
            return Err(Refusal::limit(format!("a simulation has 1 to {} rounds", Self::MAX_ROUNDS)));
        }
        let arena = Arena::new(game, &self.setup, self.seed, monitor)?;
        let player = Player::named(&arena, self.bot.as_deref().unwrap_or("default"))?;
        Ok((arena, player))
    }
}

impl Arena<'_> {
    /// An empty batch, if the game's own fast route can play this player's rounds.
    pub(crate) fn batch(&self, player: &Player) -> Option<Batch> {
        let (Player::Bot(name), true) = (player, self.is_chained) else { return None };
        let mut batch = Batch::new(self.key, 0..0);
        (batch.setup, batch.bot) = (self.setup.clone(), (*name != "default").then(|| (*name).into()));
        batch.warm_up = if self.has_memory() { WARM_UP } else { 0 };
        Some(batch)
    }
}

/// One round of a simulation, played again on the plain rules.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Watched {
    /// Its events.
    pub step: Step,
    /// What it came to.
    pub objective: i64,
    /// Its record, as a server would have kept it. Chained rounds are not played on live dice, so they have none.
    pub transcript: Option<Transcript>,
}

fn transcript(run: &Run<'_>, round: u64) -> Result<Transcript, Refusal> {
    let mut opening = Opening::new(run.arena.seed_of(round));
    opening.setup = run.arena.setup.clone();
    let (mut live, _) = run.arena.game.start(opening)?;
    for input in run.trial.inputs()? {
        live.advance_to(input.tick)?;
        live.act(&input.action)?;
    }
    live.advance_to(run.now)?;
    Ok(live.transcript().clone())
}

/// Plays one round of a simulation again. Rounds are counted from 0.
pub fn watch(game: &dyn AnyGame, plan: &Plan, round: u64) -> Result<Watched, Refusal> {
    let (arena, player) = plan.stage(game, Monitor::default())?;
    let round = round.min(Plan::MAX_ROUNDS);
    let first = if arena.has_memory() { round - round % BLOCK } else { round };
    let mut watched = Err(Refusal::limit("the round was not played"));
    let keep = |index| if index == round { Keep::Record } else { Keep::Nothing };
    arena.each(&player, first..round + 1, keep, |index, run| {
        if index == round {
            let transcript = (!arena.is_chained).then(|| transcript(run, round)).transpose()?;
            watched = Ok(Watched { step: run.trial.events()?, objective: run.trial.objective(), transcript });
        }
        Ok(true)
    })?;
    watched
}
