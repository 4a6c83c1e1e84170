//! A simulated run of any game, with no JSON on the way: what the lab's players and its search act on.

use crate::sealed::Sealed;
use crate::{Bot, Dice, Game, Input, Label, Mark, Money, NoEvents, Refusal, Setup, Step, Tick};

/// A run in which actions are known by their place in a list. Get one from
/// [`AnyGame::trial`](crate::AnyGame::trial).
///
/// A place is valid until the next action or tick, and a named one until the next is named.
pub trait Trial: Sealed {
    /// See [`Game::is_over`].
    fn is_over(&self) -> bool;
    /// See [`Game::objective`].
    fn objective(&self) -> i64;
    /// See [`Game::measure`].
    fn measure(&self, values: &mut [i64]);
    /// See [`Game::observe`].
    fn observe(&mut self, values: &mut [i64]);
    /// The labels of the legal actions, in the game's order.
    fn moves(&mut self) -> &[Label];
    /// The label of the action at `place`.
    fn label(&mut self, place: usize) -> Label;
    /// The place of [`Game::default_action`].
    fn default_move(&mut self) -> Option<usize>;
    /// Plays the action at `place`.
    fn play(&mut self, place: usize) -> Result<(), Refusal>;
    /// See [`Game::next_tick`].
    fn next_tick(&self) -> Option<Tick>;
    /// See [`Game::advance_to`].
    fn advance_to(&mut self, tick: Tick);
    /// Seats a fresh bot, one of [`AnyGame::bot_names`](crate::AnyGame::bot_names).
    fn seat(&mut self, bot: &str) -> Result<(), Refusal>;
    /// The place of the seated bot's choice.
    fn ask(&mut self, dice: &mut Dice) -> Option<usize>;
    /// The seated bot's [`Bot::wake_at`].
    fn wake_at(&self) -> Option<Tick>;
    /// A run that the player could not tell from this one: all that is hidden, and all future draws, come from `dice`.
    fn imagine(&self, dice: Dice) -> Box<dyn Trial + '_>;
    /// Starts the next run from this one's carry.
    fn again(&mut self, setup: &Setup, dice: Dice, is_recorded: bool) -> Result<(), Refusal>;
    /// Starts afresh from the [`Game::typical_carry`] that `carry_dice` give.
    fn warm_up(&mut self, setup: &Setup, dice: Dice, carry_dice: &mut Dice) -> Result<(), Refusal>;
    /// The actions of a recorded run.
    fn inputs(&self) -> Result<Vec<Input>, Refusal>;
    /// The events of a recorded run.
    fn events(&self) -> Result<Step, Refusal>;
    /// The marks of a recorded run's events.
    fn marks(&self) -> Vec<Mark>;
}

/// The place of the action that was named last.
const NAMED: usize = usize::MAX;

struct Record<G: Game> {
    events: Vec<G::Event>,
    inputs: Vec<(Tick, G::Action)>,
}

pub(crate) struct Typed<'a, G: Game> {
    game: &'a G,
    state: G::State,
    dice: Dice,
    now: Tick,
    view: Option<G::View>,
    actions: Vec<G::Action>,
    /// The last action that a bot or the game named, which need not be in the list.
    named: Option<G::Action>,
    labels: Vec<Label>,
    is_listed: bool,
    bot: Option<Box<dyn Bot<G>>>,
    record: Option<Record<G>>,
}

impl<'a, G: Game> Typed<'a, G> {
    pub(crate) fn start(
        game: &'a G,
        setup: &Setup,
        carry: G::Carry,
        mut dice: Dice,
        is_recorded: bool,
    ) -> Result<Self, Refusal> {
        let mut record = is_recorded.then(|| Record { events: Vec::new(), inputs: Vec::new() });
        let state = match &mut record {
            Some(record) => game.start(setup, carry, &mut dice, &mut record.events)?,
            None => game.start(setup, carry, &mut dice, &mut NoEvents)?,
        };
        Ok(Self { record, ..Self::at(game, state, dice, 0) })
    }

    fn at(game: &'a G, state: G::State, dice: Dice, now: Tick) -> Self {
        let (actions, labels) = (Vec::new(), Vec::new());
        Self {
            game,
            state,
            dice,
            now,
            view: None,
            actions,
            named: None,
            labels,
            is_listed: false,
            bot: None,
            record: None,
        }
    }

    fn forget_view(&mut self) {
        (self.view, self.named, self.is_listed) = (None, None, false);
        self.actions.clear();
    }

    fn place_of(&mut self, action: G::Action) -> usize {
        self.named = Some(action);
        NAMED
    }
}

impl<G: Game> Sealed for Typed<'_, G> {}

impl<G: Game> Trial for Typed<'_, G> {
    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn objective(&self) -> i64 {
        self.game.objective(&self.state)
    }

    fn measure(&self, values: &mut [i64]) {
        self.game.measure(&self.state, values);
    }

    fn observe(&mut self, values: &mut [i64]) {
        self.game.observe(self.view.get_or_insert_with(|| self.game.view(&self.state)), values);
    }

    fn moves(&mut self) -> &[Label] {
        if !self.is_listed {
            let view = self.view.get_or_insert_with(|| self.game.view(&self.state));
            self.labels.clear();
            self.game.legal_actions(view, &mut self.actions);
            self.labels.extend(self.actions.iter().map(|action| self.game.label(view, action)));
            self.is_listed = true;
        }
        &self.labels
    }

    fn label(&mut self, place: usize) -> Label {
        let view = self.view.get_or_insert_with(|| self.game.view(&self.state));
        let action = self.actions.get(place).or(self.named.as_ref());
        action.map_or_else(Label::default, |action| self.game.label(view, action))
    }

    fn default_move(&mut self) -> Option<usize> {
        let action =
            self.game.default_action(self.view.get_or_insert_with(|| self.game.view(&self.state)))?;
        Some(self.place_of(action))
    }

    fn play(&mut self, place: usize) -> Result<(), Refusal> {
        let action = self.actions.get(place).or(self.named.as_ref());
        let action = action.ok_or_else(|| Refusal::illegal("no action has that place"))?;
        match &mut self.record {
            Some(record) => {
                self.game.apply(&mut self.state, action, &mut self.dice, &mut record.events)?;
                record.inputs.push((self.now, action.clone()));
            }
            None => self.game.apply(&mut self.state, action, &mut self.dice, &mut NoEvents)?,
        }
        self.forget_view();
        Ok(())
    }

    fn next_tick(&self) -> Option<Tick> {
        self.game.next_tick(&self.state)
    }

    fn advance_to(&mut self, tick: Tick) {
        self.now = self.now.max(tick);
        match &mut self.record {
            Some(record) => {
                self.game.advance_to(&mut self.state, self.now, &mut self.dice, &mut record.events)
            }
            None => self.game.advance_to(&mut self.state, self.now, &mut self.dice, &mut NoEvents),
        }
        self.forget_view();
    }

    fn seat(&mut self, bot: &str) -> Result<(), Refusal> {
        self.bot = Some(crate::bot::named(self.game, bot)?);
        Ok(())
    }

    fn ask(&mut self, dice: &mut Dice) -> Option<usize> {
        let view = self.view.get_or_insert_with(|| self.game.view(&self.state));
        let action = self.bot.as_mut()?.choose(self.game, view, self.now, dice)?;
        Some(self.place_of(action))
    }

    fn wake_at(&self) -> Option<Tick> {
        self.bot.as_ref()?.wake_at(self.now)
    }

    fn imagine(&self, mut dice: Dice) -> Box<dyn Trial + '_> {
        let mut state = self.state.clone();
        self.game.redraw_hidden(&mut state, &mut dice);
        Box::new(Self::at(self.game, state, dice, self.now))
    }

    fn again(&mut self, setup: &Setup, dice: Dice, is_recorded: bool) -> Result<(), Refusal> {
        *self = Self::start(self.game, setup, self.game.carry(&self.state), dice, is_recorded)?;
        Ok(())
    }

    fn warm_up(&mut self, setup: &Setup, dice: Dice, carry_dice: &mut Dice) -> Result<(), Refusal> {
        *self = Self::start(self.game, setup, self.game.typical_carry(setup, carry_dice), dice, false)?;
        Ok(())
    }

    fn inputs(&self) -> Result<Vec<Input>, Refusal> {
        let input = |(tick, action): &(Tick, G::Action)| match serde_json::to_value(action) {
            Ok(action) => Ok(Input { tick: *tick, action }),
            Err(error) => Err(Refusal::new("malformed", format!("an action is not JSON: {error}"))),
        };
        self.record.iter().flat_map(|record| &record.inputs).map(input).collect()
    }

    fn events(&self) -> Result<Step, Refusal> {
        let events = self.record.as_ref().map_or(&[][..], |record| &record.events);
        crate::run::step(self.game, events, Money::ZERO)
    }

    fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for event in self.record.iter().flat_map(|record| &record.events) {
            self.game.mark(event, &mut marks);
        }
        marks
    }
}
