//! The contract between a game's rules and everything that runs them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Batch, Bot, Curve, Dice, GameInfo, Label, Mark, Money, Study, Table, Tally};

/// Game time. A turn-based game stays at tick 0.
pub type Tick = u64;

/// An input or a set-up that the rules do not accept. The state is as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// Stable, for programs.
    pub code: &'static str,
    /// The cause, for people.
    pub message: String,
}

impl Refusal {
    /// A refusal with a game's own code.
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The action is not among the legal ones.
    pub fn illegal(message: impl Into<String>) -> Self {
        Self::new("illegal_action", message)
    }

    /// The run went past one of the engine's stated limits.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new("limit_reached", message)
    }

    /// The game has no mode, profile or bot of that name.
    pub fn unknown(what: &str, name: &str) -> Self {
        Self::new("unknown_option", format!("this game has no {what} named {name:?}"))
    }
}

/// The variant of a game that a run is played on. `None` is the default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// One of [`GameInfo::profiles`].
    pub profile: Option<String>,
    /// One of [`Wager::modes`](crate::Wager::modes).
    pub mode: Option<String>,
    /// The player's choices among [`GameInfo::options`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl Setup {
    /// This profile and mode.
    pub fn new(profile: Option<String>, mode: Option<String>) -> Self {
        Self { profile, mode, options: BTreeMap::new() }
    }

    /// The same, with one option set.
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// The value of an option, if the player set it.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }
}

/// Takes the events of a run. Events are what the player is told, so they hold nothing hidden.
pub trait Sink<E> {
    /// The events so far, or `None` if nobody is listening.
    fn log(&mut self) -> Option<&mut Vec<E>>;

    /// Builds and keeps an event, unless nobody is listening.
    #[inline]
    fn emit(&mut self, event: impl FnOnce() -> E) {
        if let Some(log) = self.log() {
            log.push(event());
        }
    }
}

impl<E> Sink<E> for Vec<E> {
    fn log(&mut self) -> Option<&mut Vec<E>> {
        Some(self)
    }
}

/// The sink of simulation and search: events cost nothing.
#[derive(Debug, Clone, Copy)]
pub struct NoEvents;

impl<E> Sink<E> for NoEvents {
    #[inline]
    fn log(&mut self) -> Option<&mut Vec<E>> {
        None
    }
}

/// A game's rules: an immutable value that moves a separate state.
///
/// Rules are pure. They use no clock, I/O, threads, floats or hash-map order, and all chance comes from [`Dice`].
pub trait Game: Send + Sync + Sized + 'static {
    /// Everything about one run, hidden parts included.
    type State: Clone + Send + Serialize + DeserializeOwned;
    /// What the player may know of a state.
    type View: Serialize;
    /// A player's input.
    type Action: Clone + PartialEq + Send + Serialize + DeserializeOwned;
    /// Something that happened, as the player is told of it.
    type Event: Serialize;
    /// What outlives a run: meters, a campaign, upgrades.
    type Carry: Clone + Default + Serialize + DeserializeOwned;

    /// The game's identity and terms.
    fn info(&self) -> &GameInfo;

    /// The game file as one self-contained JSON text, from which the same game loads again.
    fn definition(&self) -> &str;

    /// Begins a run and plays it up to the first input or tick. A plain slot round ends here.
    fn start(
        &self,
        setup: &Setup,
        carry: Self::Carry,
        dice: &mut Dice,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<Self::State, Refusal>;

    /// Whether the run has ended.
    fn is_over(&self, state: &Self::State) -> bool;

    /// The one place that decides what a player may see.
    fn view(&self, state: &Self::State) -> Self::View;

    /// Appends the actions that [`apply`](Self::apply) would accept. Bots and the browser use the same list.
    fn legal_actions(&self, view: &Self::View, actions: &mut Vec<Self::Action>);

    /// Plays an action. A refusal leaves the state, the dice and the events untouched.
    fn apply(
        &self,
        state: &mut Self::State,
        action: &Self::Action,
        dice: &mut Dice,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), Refusal>;

    /// The one number that the player tries to raise. With a wager, it is the win in credits.
    fn objective(&self, state: &Self::State) -> i64;

    /// What the next run starts from.
    fn carry(&self, _state: &Self::State) -> Self::Carry {
        Self::Carry::default()
    }

    /// A carry such as long play on this set-up leaves, for a simulation's warm-up to start from. Override it if the
    /// carry settles more slowly than a warm-up lasts.
    fn typical_carry(&self, _setup: &Setup, _dice: &mut Dice) -> Self::Carry {
        Self::Carry::default()
    }

    /// Whether a run can depend on the one before.
    fn has_carry(&self) -> bool {
        size_of::<Self::Carry>() > 0
    }

    /// The next tick at which anything happens without an input. `None` while the game waits for the player.
    fn next_tick(&self, _state: &Self::State) -> Option<Tick> {
        None
    }

    /// Lets time pass up to and including `tick`. One long step must equal many short ones.
    fn advance_to(
        &self,
        _state: &mut Self::State,
        _tick: Tick,
        _dice: &mut Dice,
        _events: &mut impl Sink<Self::Event>,
    ) {
    }

    /// What moves, in brief, for a server to send many times a second. Like a view, it holds nothing hidden.
    /// With `null`, the whole view is sent after every event instead.
    fn frame(&self, _state: &Self::State) -> Value {
        Value::Null
    }

    /// Whether a server must have this action on disk before it tells the player of it, as for a purchase.
    /// In a turn-based game it does so for every action.
    fn must_store(&self, _action: &Self::Action) -> bool {
        false
    }

    /// A few figures that sum a run up, for its line in a history or on a leaderboard.
    fn outcome(&self, _state: &Self::State) -> Value {
        Value::Null
    }

    /// Whether a run that ends in this state counts for the leaderboard. A tutorial would not.
    fn is_ranked(&self, _state: &Self::State) -> bool {
        true
    }

    /// What is played for a player who has left. `None` lets time pass instead.
    fn default_action(&self, view: &Self::View) -> Option<Self::Action> {
        if self.info().ticks_per_second.is_some() {
            return None;
        }
        let mut actions = Vec::new();
        self.legal_actions(view, &mut actions);
        actions.into_iter().next()
    }

    /// Deals everything that the view hides afresh, so that a search cannot peek. The view must not change.
    fn redraw_hidden(&self, _state: &mut Self::State, _dice: &mut Dice) {}

    /// Writes one value for each of [`GameInfo::metrics`]. The lab asks in mid-run too.
    fn measure(&self, _state: &Self::State, _values: &mut [i64]) {}

    /// The terms on which the lab plays the game.
    fn study(&self) -> Study {
        Study::default()
    }

    /// Writes one value for each of [`Study::observations`].
    fn observe(&self, _view: &Self::View, _values: &mut [i64]) {}

    /// What kind of action this is, in the terms of [`Study::verbs`] and [`Study::options`].
    fn label(&self, _view: &Self::View, _action: &Self::Action) -> Label {
        Label::default()
    }

    /// Appends the draws and payments that an event tells of.
    fn mark(&self, _event: &Self::Event, _marks: &mut Vec<Mark>) {}

    /// The game's constants, as sets.
    fn tables(&self) -> Vec<Table> {
        Vec::new()
    }

    /// The game's payout curves.
    fn curves(&self) -> Vec<Curve> {
        Vec::new()
    }

    /// The names of the game's own bots.
    fn bot_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// A fresh bot of one of those names.
    fn bot(&self, _name: &str) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// Plays simulated rounds into `tally`. Override it to reach a tuned kernel, which must agree with
    /// [`play_one_by_one`](crate::play_one_by_one) draw for draw.
    fn play_batch(&self, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        crate::play_one_by_one(self, batch, tally)
    }

    /// What the browser needs to draw the game and explain its rules.
    fn sheet(&self, _setup: &Setup) -> Result<Value, Refusal> {
        Ok(Value::Null)
    }

    /// Fields that sum up `events` in a server's reply, with amounts in money at `stake`.
    fn summarize(&self, _events: &[Self::Event], _stake: Money) -> Result<Map<String, Value>, Refusal> {
        Ok(Map::new())
    }
}
