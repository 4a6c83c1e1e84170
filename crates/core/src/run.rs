//! One live run of a game: its state, its dice and its growing transcript.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{AnyRun, Dice, Game, Input, Money, Opening, Refusal, RulesId, Step, Tick, Transcript};

/// The most default actions and ticks that it may take to finish an abandoned run.
const MAX_FINISHING_STEPS: u32 = 1_000_000;

/// A run at rest, ready to be stored. It holds the seed and the hidden state: never show it to a player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Checkpoint {
    /// The run so far.
    pub transcript: Transcript,
    /// The version of `state`'s shape.
    pub state_version: u32,
    /// The game's state.
    pub state: Value,
    /// How many words the dice have given.
    pub dice_position: u64,
}

impl Checkpoint {
    /// One with no state. Taking it up replays the transcript.
    pub fn new(transcript: Transcript) -> Self {
        Self { transcript, state_version: 0, state: Value::Null, dice_position: 0 }
    }
}

pub(crate) struct Run<G: Game> {
    game: Arc<G>,
    state: G::State,
    dice: Dice,
    transcript: Transcript,
}

fn malformed(what: &str, error: serde_json::Error) -> Refusal {
    Refusal::new("malformed", format!("the {what} does not fit this game: {error}"))
}

fn decode<T: DeserializeOwned>(what: &str, value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(|error| malformed(what, error))
}

fn encode(what: &str, value: &impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(value).map_err(|error| malformed(what, error))
}

pub(crate) fn step<G: Game>(game: &G, events: &[G::Event], stake: Money) -> Result<Step, Refusal> {
    let raw = events.iter().map(serde_json::value::to_raw_value).collect::<Result<_, _>>();
    Ok(Step {
        events: raw.map_err(|error| malformed("event", error))?,
        summary: game.summarize(events, stake)?,
    })
}

impl<G: Game> Run<G> {
    pub(crate) fn start(game: Arc<G>, rules: RulesId, opening: Opening) -> Result<(Self, Step), Refusal> {
        let carry =
            if opening.carry.is_null() { G::Carry::default() } else { decode("carry", &opening.carry)? };
        let mut dice = Dice::new(&opening.seed);
        let mut events = Vec::new();
        let state = game.start(&opening.setup, carry, &mut dice, &mut events)?;
        let transcript = Transcript {
            format: Transcript::FORMAT,
            rules,
            opening,
            inputs: Vec::new(),
            tick: 0,
            fingerprint: Default::default(),
        };
        let mut run = Self { game, state, dice, transcript };
        let first = run.publish(&events)?;
        Ok((run, first))
    }

    pub(crate) fn resume(game: Arc<G>, saved: Checkpoint) -> Result<Self, Refusal> {
        if saved.state_version != game.info().state_version || saved.state.is_null() {
            return Self::rebuild(game, saved.transcript);
        }
        let dice = Dice::resume(&saved.transcript.opening.seed, saved.dice_position);
        Ok(Self { state: decode("saved state", &saved.state)?, game, dice, transcript: saved.transcript })
    }

    /// A state of another shape needs no migration, because the transcript leads to the same place.
    fn rebuild(game: Arc<G>, transcript: Transcript) -> Result<Self, Refusal> {
        let (mut run, _) = Self::start(game, transcript.rules, transcript.opening)?;
        for input in &transcript.inputs {
            run.advance_to(input.tick)?;
            run.act(&input.action)?;
        }
        run.advance_to(transcript.tick)?;
        if run.transcript.fingerprint != transcript.fingerprint {
            return Err(Refusal::new("malformed", "the saved run does not replay to its own fingerprint"));
        }
        Ok(run)
    }

    fn publish(&mut self, events: &[G::Event]) -> Result<Step, Refusal> {
        let step = step(self.game.as_ref(), events, self.transcript.opening.stake)?;
        for event in &step.events {
            self.transcript.fingerprint = self.transcript.fingerprint.then(event.get().as_bytes());
        }
        Ok(step)
    }

    fn apply(&mut self, action: &G::Action, events: &mut Vec<G::Event>) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::illegal("the run is over"));
        }
        let input = Input { tick: self.transcript.tick, action: encode("action", action)? };
        self.game.apply(&mut self.state, action, &mut self.dice, events)?;
        self.transcript.inputs.push(input);
        Ok(())
    }

    fn pass_time(&mut self, tick: Tick, events: &mut Vec<G::Event>) {
        if tick > self.transcript.tick && !self.is_over() {
            self.game.advance_to(&mut self.state, tick, &mut self.dice, events);
            self.transcript.tick = tick;
        }
    }
}

impl<G: Game> crate::sealed::Sealed for Run<G> {}

impl<G: Game> AnyRun for Run<G> {
    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn view(&self) -> Result<Value, Refusal> {
        encode("view", &self.game.view(&self.state))
    }

    fn choices(&self) -> Result<Vec<Value>, Refusal> {
        let mut actions = Vec::new();
        if !self.is_over() {
            self.game.legal_actions(&self.game.view(&self.state), &mut actions);
        }
        actions.iter().map(|action| encode("action", action)).collect()
    }

    fn act(&mut self, action: &Value) -> Result<Step, Refusal> {
        let action = decode("action", action).map_err(|refusal| Refusal::illegal(refusal.message))?;
        let mut events = Vec::new();
        self.apply(&action, &mut events)?;
        self.publish(&events)
    }

    fn next_tick(&self) -> Option<Tick> {
        self.game.next_tick(&self.state).filter(|_| !self.is_over())
    }

    fn advance_to(&mut self, tick: Tick) -> Result<Step, Refusal> {
        let mut events = Vec::new();
        self.pass_time(tick, &mut events);
        self.publish(&events)
    }

    fn finish(&mut self) -> Result<Step, Refusal> {
        let mut events = Vec::new();
        for _ in 0..MAX_FINISHING_STEPS {
            if self.is_over() {
                return self.publish(&events);
            }
            match self.game.default_action(&self.game.view(&self.state)) {
                Some(action) => self.apply(&action, &mut events)?,
                None => self.pass_time(self.next_tick().ok_or_else(crate::bot::stuck)?, &mut events),
            }
        }
        Err(crate::bot::endless())
    }

    fn objective(&self) -> i64 {
        self.game.objective(&self.state)
    }

    fn payout(&self) -> Result<Money, Refusal> {
        let Some(wager) = &self.game.info().wager else { return Ok(Money::ZERO) };
        wager.worth(self.objective().max(0).unsigned_abs(), self.transcript.opening.stake)
    }

    fn carry(&self) -> Result<Value, Refusal> {
        encode("carry", &self.game.carry(&self.state))
    }

    fn frame(&self) -> Value {
        self.game.frame(&self.state)
    }

    fn must_store(&self, action: &Value) -> bool {
        decode("action", action).is_ok_and(|action| self.game.must_store(&action))
    }

    fn outcome(&self) -> Value {
        self.game.outcome(&self.state)
    }

    fn is_ranked(&self) -> bool {
        self.game.is_ranked(&self.state)
    }

    fn redraw_hidden(&mut self, dice: &mut Dice) {
        self.game.redraw_hidden(&mut self.state, dice);
    }

    fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    fn checkpoint(&self) -> Result<Checkpoint, Refusal> {
        Ok(Checkpoint {
            transcript: self.transcript.clone(),
            state_version: self.game.info().state_version,
            state: encode("state", &self.state)?,
            dice_position: self.dice.position(),
        })
    }
}
