//! One run in progress: its clock, the work that it has cost, and what is noted of it.

use oddsmith_core::{Dice, Label, Refusal, Tick, Trial};

use super::{Arena, Keep, MAX_ACTIONS, MAX_STEPS};

/// What starting a run costs beyond a step, in nanoseconds.
const START_NANOS: u64 = 1500;
/// The most points kept of a run's progress, and the most of its observations.
const MAX_SAMPLES: usize = 256;

/// How a run ended.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    pub objective: i64,
    pub metrics: Vec<i64>,
    /// When each milestone was reached, in ticks or actions.
    pub milestones: Vec<Option<u64>>,
    pub actions: u64,
}

/// What a player was offered and did.
#[derive(Debug, Clone, Default)]
pub(crate) struct Log {
    /// The time and label of each action.
    pub played: Vec<(u64, Label)>,
    /// `(time, objective)`, thinned evenly.
    pub progress: Vec<(u64, i64)>,
    stride: u64,
    /// The observations at the first actions.
    pub observed: Vec<Vec<i64>>,
    /// How many actions had an alternative.
    pub choices: u64,
    /// For each option, how often a random player would have taken it at these actions.
    pub option_odds: Vec<f64>,
    /// For each verb, at how many actions it was on offer once, and more than once.
    pub verb_offers: Vec<[u64; 2]>,
}

pub(crate) struct Run<'a> {
    pub arena: &'a Arena<'a>,
    pub trial: Box<dyn Trial + 'a>,
    pub now: Tick,
    pub actions: u64,
    pub work: u64,
    pub log: Option<Log>,
    steps: u64,
    is_stalled: bool,
    reached: Vec<Option<u64>>,
    metrics: Vec<i64>,
}

impl<'a> Run<'a> {
    pub fn new(arena: &'a Arena<'a>, trial: Box<dyn Trial + 'a>, keep: Keep) -> Self {
        let study = &arena.study;
        let log = (keep == Keep::Log).then(|| Log {
            option_odds: vec![0.0; study.options.len()],
            verb_offers: vec![[0; 2]; study.verbs.len()],
            stride: 1,
            ..Log::default()
        });
        let mut run = Self {
            log,
            work: START_NANOS,
            reached: vec![None; arena.goals.len()],
            metrics: vec![0; arena.game.info().metrics.len()],
            ..Self::bare(arena, trial)
        };
        run.stepped();
        run
    }

    fn bare(arena: &'a Arena<'a>, trial: Box<dyn Trial + 'a>) -> Self {
        let (reached, metrics) = (Vec::new(), Vec::new());
        Self {
            arena,
            trial,
            now: 0,
            actions: 0,
            work: 0,
            log: None,
            steps: 0,
            is_stalled: false,
            reached,
            metrics,
        }
    }

    /// A run that the player cannot tell from this one, whose hidden parts and future come from `number`.
    pub fn imagine(&self, number: u64) -> Run<'_> {
        let trial = self.trial.imagine(Dice::simulated(self.arena.key.for_bots().round(number)));
        let work = self.arena.study.step_nanos;
        Run { now: self.now, actions: self.actions, work, ..Run::bare(self.arena, trial) }
    }

    /// Ticks, or in a turn-based game actions.
    pub fn time(&self) -> u64 {
        if self.arena.is_timed { self.now } else { self.actions }
    }

    fn horizon(&self) -> u64 {
        self.arena.study.horizon.unwrap_or(if self.arena.is_timed { Tick::MAX } else { MAX_ACTIONS })
    }

    pub fn is_done(&self) -> bool {
        self.trial.is_over() || self.is_stalled || self.time() >= self.horizon() || self.steps >= MAX_STEPS
    }

    fn stepped(&mut self) {
        self.steps += 1;
        self.work = self.work.saturating_add(self.arena.study.step_nanos);
        let time = self.time();
        if self.reached.contains(&None) {
            self.trial.measure(&mut self.metrics);
            for (reached, &(metric, goal)) in self.reached.iter_mut().zip(&self.arena.goals) {
                *reached = reached.or((self.metrics[metric] >= goal).then_some(time));
            }
        }
        let Some(log) = &mut self.log else { return };
        if log.progress.last().is_none_or(|&(last, _)| time - last >= log.stride) {
            log.progress.push((time, self.trial.objective()));
        }
        if log.progress.len() > MAX_SAMPLES {
            log.progress = log.progress.iter().copied().step_by(2).collect();
            log.stride = (time / (MAX_SAMPLES as u64 / 2)).max(1);
        }
    }

    /// Notes the action at `place` and its alternatives.
    fn note(&mut self, place: usize) {
        let time = self.time();
        let Some(log) = &mut self.log else { return };
        log.played.push((time, self.trial.label(place)));
        if log.observed.len() < MAX_SAMPLES {
            let mut values = vec![0; self.arena.study.observations.len()];
            self.trial.observe(&mut values);
            log.observed.push(values);
        }
        let moves = self.trial.moves().iter().filter(|label| !label.is_aside);
        let count = moves.clone().count();
        log.choices += u64::from(count + usize::from(self.arena.is_timed) > 1);
        for option in moves.clone().filter_map(|label| label.option) {
            log.option_odds.get_mut(option).into_iter().for_each(|odds| *odds += 1.0 / count as f64);
        }
        for (verb, offers) in log.verb_offers.iter_mut().enumerate() {
            let offered = moves.clone().filter(|label| label.verb == Some(verb)).take(2).count();
            offered.checked_sub(1).into_iter().for_each(|slot| offers[slot] += 1);
        }
        self.work += self.arena.study.step_nanos;
    }

    pub fn play(&mut self, place: usize) -> Result<(), Refusal> {
        self.note(place);
        self.trial.play(place)?;
        self.actions += 1;
        self.stepped();
        Ok(())
    }

    pub fn advance_to(&mut self, tick: Tick) {
        self.now = tick.min(self.horizon()).max(self.now);
        self.trial.advance_to(self.now);
        self.stepped();
    }

    /// Plays the default action, where the game waits for a player who does nothing.
    pub fn fall_back(&mut self) -> Result<(), Refusal> {
        match (self.trial.default_move(), self.arena.study.horizon) {
            (Some(place), _) => return self.play(place),
            (None, Some(horizon)) if self.arena.is_timed => self.advance_to(horizon),
            (None, _) => self.is_stalled = true,
        }
        Ok(())
    }

    /// One turn of the lab's own players: an action or none, and then against a clock one beat of time.
    pub fn take_turn(&mut self, choice: Option<usize>) -> Result<(), Refusal> {
        match choice {
            Some(place) => self.play(place)?,
            None if self.arena.is_timed && !self.is_held_up() => {}
            None => self.fall_back()?,
        }
        let until = self.now.saturating_add(self.arena.study.beat);
        while self.arena.is_timed && self.now < until && !self.is_done() && !self.is_held_up() {
            self.advance_to(self.trial.next_tick().map_or(until, |tick| tick.min(until)));
        }
        Ok(())
    }

    /// Whether time alone will bring nothing more.
    pub fn is_held_up(&mut self) -> bool {
        self.trial.next_tick().is_none()
            && (self.arena.study.horizon.is_none() || self.trial.default_move().is_some())
    }

    pub fn outcome(&mut self) -> Outcome {
        self.trial.measure(&mut self.metrics);
        Outcome {
            objective: self.trial.objective(),
            metrics: self.metrics.clone(),
            milestones: self.reached.clone(),
            actions: self.actions,
        }
    }
}
