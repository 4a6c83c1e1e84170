//! Many simulated rounds at once.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Dice, Game, Histogram, NoEvents, Refusal, Setup, SimulationKey, Sink};

/// A stretch of a simulation's rounds. Each hands its carry on to the next.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Batch {
    /// Gives each round its dice.
    pub key: SimulationKey,
    /// The rounds' indices.
    pub rounds: Range<u64>,
    /// The profile and mode.
    pub setup: Setup,
    /// Who plays: `default`, `random` or one of the game's own bots. `None` is `default`.
    pub bot: Option<String>,
    /// How many uncounted rounds lead from a typical carry to that of the first round.
    pub warm_up: u64,
}

impl Batch {
    /// These rounds on the default set-up, played by default actions.
    pub fn new(key: SimulationKey, rounds: Range<u64>) -> Self {
        Self { key, rounds, setup: Setup::default(), bot: None, warm_up: 0 }
    }

    /// The carry that the first round starts with, for a game's own [`Game::play_batch`].
    pub fn opening_carry<G: Game>(&self, game: &G) -> Result<G::Carry, Refusal> {
        let (first, mut rounds) = self.lead_in(game);
        rounds.try_fold(first, |carry, index| {
            Ok(game.carry(&self.play_round(game, index, carry, &mut NoEvents)?))
        })
    }

    /// The carry that the warm-up starts with, and the indices of its rounds. For kernels.
    #[doc(hidden)]
    pub fn lead_in<G: Game>(&self, game: &G) -> (G::Carry, impl Iterator<Item = u64> + use<G>) {
        let start = self.rounds.start;
        let carry = match self.warm_up {
            0 => G::Carry::default(),
            _ => game.typical_carry(&self.setup, &mut Dice::simulated(self.key.for_bots().round(!start))),
        };
        // Warm-up rounds take their indices from the far end, which no simulation reaches.
        (carry, (0..self.warm_up).map(move |round| !start.wrapping_add(round)))
    }

    /// Plays the round `index` to its end with the batch's bot.
    pub fn play_round<G: Game>(
        &self,
        game: &G,
        index: u64,
        carry: G::Carry,
        events: &mut impl Sink<G::Event>,
    ) -> Result<G::State, Refusal> {
        let mut dice = Dice::simulated(self.key.round(index));
        let mut state = game.start(&self.setup, carry, &mut dice, events)?;
        if !game.is_over(&state) {
            let mut bot_dice = Dice::simulated(self.key.for_bots().round(index));
            let mut bot = crate::bot::named(game, self.bot.as_deref().unwrap_or("default"))?;
            crate::play_out(game, &mut state, &mut dice, bot.as_mut(), &mut bot_dice, events)?;
        }
        Ok(state)
    }
}

/// What a simulation has counted. Sums are integers, so how the rounds were split makes no difference.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tally {
    /// Each round's objective.
    pub objective: Histogram,
    /// The sum of each of [`GameInfo::metrics`](crate::GameInfo::metrics).
    pub metrics: Vec<i128>,
    best: i64,
    best_round: u64,
}

impl Tally {
    /// An empty tally for a game with this many metrics.
    pub fn new(metrics: usize) -> Self {
        Self {
            objective: Histogram::default(),
            metrics: vec![0; metrics],
            best: i64::MIN,
            best_round: u64::MAX,
        }
    }

    /// Counts a round's objective.
    #[inline(always)]
    pub fn record(&mut self, round: u64, objective: i64) {
        self.objective.record(objective);
        if objective >= self.best {
            self.offer_best(round, objective);
        }
    }

    /// Counts `rounds` rounds, at least one, that share an objective. `first` is the earliest of them.
    #[doc(hidden)]
    #[inline]
    pub fn record_many(&mut self, first: u64, objective: u8, rounds: u64) {
        self.objective.record_many(objective, rounds);
        if i64::from(objective) >= self.best {
            self.offer_best(first, objective.into());
        }
    }

    #[cold]
    fn offer_best(&mut self, round: u64, objective: i64) {
        if objective > self.best || (objective == self.best && round < self.best_round) {
            (self.best, self.best_round) = (objective, round);
        }
    }

    /// The earliest round with the highest objective, as `(round, objective)`.
    pub fn best(&self) -> Option<(u64, i64)> {
        (self.best_round != u64::MAX).then_some((self.best_round, self.best))
    }

    /// Adds everything that `other` counted.
    pub fn merge(&mut self, other: &Tally) {
        self.objective.merge(&other.objective);
        for (sum, more) in self.metrics.iter_mut().zip(&other.metrics) {
            *sum += more;
        }
        self.offer_best(other.best_round, other.best);
    }
}

/// Plays a batch on the game's plain rules.
pub fn play_one_by_one<G: Game>(game: &G, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
    let mut carry = batch.opening_carry(game)?;
    let mut values = vec![0; tally.metrics.len()];
    for index in batch.rounds.clone() {
        let state = batch.play_round(game, index, carry, &mut NoEvents)?;
        tally.record(index, game.objective(&state));
        game.measure(&state, &mut values);
        for (sum, &value) in tally.metrics.iter_mut().zip(&values) {
            *sum += i128::from(value);
        }
        carry = game.carry(&state);
    }
    Ok(())
}
