//! Plays runs of any game with any player.

mod player;
mod rule;
mod run;
mod search;

use std::ops::Range;

use oddsmith_core::{AnyGame, Dice, Refusal, Seed, Setup, SimulationKey, Study, Tick};
use rayon::prelude::*;

pub(crate) use self::player::Player;
pub(crate) use self::rule::{Clause, Condition, Pick, Rule};
pub(crate) use self::run::{Log, Outcome, Run};
use crate::{Budget, Monitor};

/// Chained rounds are played in blocks of this size, each one chain.
pub(crate) const BLOCK: u64 = 1 << 14;
/// The uncounted rounds before each block of a game with a carry.
pub(crate) const WARM_UP: u64 = 1 << 10;
/// Runs that only size or steer a study are numbered from here, apart from those that it reports.
pub(crate) const SCOUTING: u64 = 1 << 52;
/// Where a run is cut if its game names no horizon.
const MAX_ACTIONS: u64 = 20_000;
/// The most actions and ticks in a run against a clock.
const MAX_STEPS: u64 = 20_000_000;

/// What is kept of a run besides its outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Nothing,
    /// Its [`Log`].
    Log,
    /// Its inputs and events.
    Record,
}

/// What an average run takes.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub work: u64,
    pub actions: u64,
    pub length: u64,
}

/// What a round costs in credits, if it is played for a stake.
pub(crate) fn price(game: &dyn AnyGame, setup: &Setup) -> Option<u64> {
    let wager = game.info().wager.as_ref()?;
    let mode = wager.modes.iter().find(|mode| Some(&mode.id) == setup.mode.as_ref());
    Some(mode.map_or(wager.cost, |mode| mode.cost))
}

/// A game on one set-up and seed.
pub(crate) struct Arena<'a> {
    pub game: &'a dyn AnyGame,
    pub study: Study,
    pub setup: Setup,
    pub seed: Seed,
    pub monitor: Monitor<'a>,
    pub key: SimulationKey,
    pub is_timed: bool,
    /// Whether rounds follow each other as they do in a batch, on the same dice.
    pub is_chained: bool,
    /// For each milestone, the index of its metric and the value to reach.
    goals: Vec<(usize, i64)>,
}

impl<'a> Arena<'a> {
    pub fn new(
        game: &'a dyn AnyGame,
        setup: &Setup,
        seed: Seed,
        monitor: Monitor<'a>,
    ) -> Result<Self, Refusal> {
        let (info, mut study) = (game.info(), game.study());
        if study.beat == 0 {
            study.beat = Tick::from(info.ticks_per_second.unwrap_or(0) / 4).max(1);
        }
        let goal = |milestone: &oddsmith_core::Milestone| {
            let metric = info.metrics.iter().position(|name| *name == milestone.metric);
            let unknown = || Refusal::unknown("metric for a milestone", &milestone.metric);
            Ok((metric.ok_or_else(unknown)?, milestone.at_least))
        };
        Ok(Self {
            goals: study.milestones.iter().map(goal).collect::<Result<_, Refusal>>()?,
            is_chained: info.wager.is_some() || study.chained,
            is_timed: info.ticks_per_second.is_some(),
            key: SimulationKey::new(&seed),
            setup: setup.clone(),
            game,
            study,
            seed,
            monitor,
        })
    }

    pub fn has_memory(&self) -> bool {
        self.is_chained && self.game.has_carry()
    }

    /// The ticks in a second, or 1 where time is counted in actions.
    pub fn time_unit(&self) -> f64 {
        self.game.info().ticks_per_second.map_or(1.0, f64::from)
    }

    pub fn price(&self) -> Option<u64> {
        price(self.game, &self.setup)
    }

    /// The seed of an unchained run. It is played on live dice, so that its transcript is an ordinary one.
    pub fn seed_of(&self, round: u64) -> Seed {
        self.seed.for_round("lab", round)
    }

    fn dice(&self, round: u64) -> Dice {
        if self.is_chained { Dice::simulated(self.key.round(round)) } else { Dice::new(&self.seed_of(round)) }
    }

    /// Plays `rounds` in order on this thread, for as long as `each` asks for more.
    pub fn each(
        &self,
        player: &Player,
        rounds: Range<u64>,
        keep: impl Fn(u64) -> Keep,
        mut each: impl FnMut(u64, &mut Run<'_>) -> Result<bool, Refusal>,
    ) -> Result<(), Refusal> {
        // The same warm-up as a batch's, so that both ways of playing agree round for round.
        let warm_up =
            (0..if self.has_memory() { WARM_UP } else { 0 }).map(|round| (!(rounds.start + round), false));
        let mut last = None;
        for (round, counts) in warm_up.chain(rounds.clone().map(|round| (round, true))) {
            let keep = if counts { keep(round) } else { Keep::Nothing };
            let (dice, is_recorded) = (self.dice(round), keep == Keep::Record);
            let trial = match last.take().filter(|_| self.is_chained) {
                None if !counts => {
                    let mut trial = self.game.trial(&self.setup, self.dice(round), false)?;
                    let mut carry_dice = Dice::simulated(self.key.for_bots().round(!rounds.start));
                    trial.warm_up(&self.setup, dice, &mut carry_dice).map(|()| trial)?
                }
                None => self.game.trial(&self.setup, dice, is_recorded)?,
                Some(Run { mut trial, .. }) => trial.again(&self.setup, dice, is_recorded).map(|()| trial)?,
            };
            let mut run = Run::new(self, trial, keep);
            player.play(&mut run, &mut Dice::simulated(self.key.for_bots().round(round)))?;
            if counts && !each(round, &mut run)? {
                break;
            }
            last = Some(run);
        }
        Ok(())
    }

    /// Plays `rounds` on all threads, and gives what `take` makes of each, in order.
    pub fn map<T: Send>(
        &self,
        player: &Player,
        rounds: Range<u64>,
        keep: Keep,
        take: impl Fn(&mut Run<'_>) -> T + Sync,
    ) -> Result<Vec<T>, Refusal> {
        let count = rounds.end - rounds.start;
        let size = if self.has_memory() { BLOCK } else { count.div_ceil(256).max(1) };
        let part = |index: u64| {
            self.monitor.go_on()?;
            let (start, mut taken, mut work) = (rounds.start + index * size, Vec::new(), 0);
            self.each(
                player,
                start..rounds.end.min(start + size),
                |_| keep,
                |_, run| {
                    work += run.work;
                    taken.push(take(run));
                    Ok(true)
                },
            )?;
            self.monitor.advance(work);
            Ok(taken)
        };
        let parts: Vec<Result<Vec<T>, Refusal>> =
            (0..count.div_ceil(size)).into_par_iter().map(part).collect();
        Ok(parts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    pub fn outcomes(&self, player: &Player, rounds: Range<u64>) -> Result<Vec<Outcome>, Refusal> {
        self.map(player, rounds, Keep::Nothing, |run| run.outcome())
    }

    /// Plays runs until `budget` is spent, but at least one and at most `most`.
    pub fn scout(
        &self,
        player: &Player,
        budget: Budget,
        most: u64,
        keep: Keep,
        mut each: impl FnMut(&mut Run<'_>),
    ) -> Result<Cost, Refusal> {
        let (mut total, mut runs) = (Cost::default(), 0);
        self.each(
            player,
            SCOUTING..SCOUTING + most.max(1),
            |_| keep,
            |_, run| {
                self.monitor.go_on()?;
                (total.work, runs) = (total.work + run.work, runs + 1);
                (total.actions, total.length) =
                    (total.actions + run.actions, total.length.saturating_add(run.time()));
                each(run);
                Ok(total.work < budget.nanos())
            },
        )?;
        let Cost { work, actions, length } = total;
        Ok(Cost { work: work.div_ceil(runs), actions: actions.div_ceil(runs), length: length / runs })
    }

    pub fn cost(&self, player: &Player) -> Result<Cost, Refusal> {
        self.scout(player, Budget::seconds(0.02), 50, Keep::Nothing, |_| {})
    }
}
