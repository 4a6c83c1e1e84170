//! Equalizer as the engine sees it.

use oddsmith_core::{Bot, Dice, Game, GameInfo, Label, Mark, Refusal, Setup, Sink, Study, Table};
use serde_json::{Value, json};

use crate::duel::Play;
use crate::{Action, Carry, Equalizer, Event, Phase, State, View, bots, study};

impl Equalizer {
    fn allows(&self, view: &View, action: Action) -> bool {
        match action {
            Action::Play { card } => view.phase == Phase::Card && view.hand.contains(&card),
            Action::Pass | Action::EndTurn => view.is_fighting(),
            Action::Choose { hero } => view.phase == Phase::Heroes && usize::from(hero) < self.heroes.len(),
            Action::Learn => view.phase == Phase::Heroes && self.may_learn(view),
            Action::Fight => view.phase == Phase::Map,
            Action::Take { card } => view.offer.contains(&card),
            Action::Skip => view.phase == Phase::Reward || view.lesson.is_some(),
            Action::Restart => self.may_restart(view),
            Action::Retire => view.phase == Phase::Defeat,
        }
    }
}

impl Game for Equalizer {
    type State = State;
    type View = View;
    type Action = Action;
    type Event = Event;
    type Carry = Carry;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        carry: Carry,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<State, Refusal> {
        let mut state = State::default();
        state.open.best = carry.best;
        Play { game: self, state: &mut state, dice, events }.set_up(setup)?;
        Ok(state)
    }

    #[inline]
    fn is_over(&self, state: &State) -> bool {
        matches!(state.open.phase, Phase::Won | Phase::Lost)
    }

    #[inline]
    fn view(&self, state: &State) -> View {
        let mut view = state.open;
        for &card in state.open.hand.iter() {
            view.previews.push(self.face(card).on(state.open.hero.number));
        }
        view
    }

    #[inline]
    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        match view.phase {
            Phase::Card => {
                actions.extend([Action::EndTurn, Action::Pass]);
                let mut listed = [0u64; 4];
                for &card in view.hand.iter() {
                    let (word, bit) = (&mut listed[usize::from(card / 64)], 1 << (card % 64));
                    if *word & bit == 0 {
                        actions.push(Action::Play { card });
                    }
                    *word |= bit;
                }
            }
            Phase::Reply => actions.extend([Action::EndTurn, Action::Pass]),
            Phase::Heroes => {
                actions.extend((0..self.heroes.len() as u8).map(|hero| Action::Choose { hero }));
                actions.extend(self.may_learn(view).then_some(Action::Learn));
            }
            Phase::Map => actions.push(Action::Fight),
            Phase::Reward => {
                actions.push(Action::Skip);
                actions.extend(view.offer.iter().map(|&card| Action::Take { card }));
            }
            Phase::Defeat => actions.push(Action::Retire),
            Phase::Won | Phase::Lost => {}
        }
        if view.lesson.is_some() {
            actions.push(Action::Skip);
        }
        if self.may_restart(view) {
            actions.push(Action::Restart);
        }
    }

    fn apply(
        &self,
        state: &mut State,
        action: &Action,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        if !self.allows(&state.open, *action) {
            return Err(Refusal::illegal(format!("{} is not among the choices now", json!(action))));
        }
        let mut play = Play { game: self, state, dice, events };
        match *action {
            Action::Choose { hero } => play.choose(hero),
            Action::Learn => play.begin_tutorial(),
            Action::Fight => play.begin_fight(false),
            Action::Play { card } => {
                play.play_card(play.state.open.hand.iter().take_while(|&&other| other != card).count());
            }
            Action::Pass => play.pass(),
            Action::EndTurn => play.end_turn(true),
            Action::Take { card } => play.take(Some(card)),
            Action::Skip if play.state.open.lesson.is_some() => play.end_tutorial(false),
            Action::Skip => play.take(None),
            Action::Restart => play.restart(),
            Action::Retire => play.end(false),
        }
        Ok(())
    }

    fn objective(&self, state: &State) -> i64 {
        self.points(&state.open)
    }

    fn carry(&self, state: &State) -> Carry {
        let View { mut best, hero_index, wins, .. } = state.open;
        best[usize::from(hero_index)] = wins.max(best[usize::from(hero_index)]);
        Carry { best }
    }

    fn outcome(&self, state: &State) -> Value {
        let view = &state.open;
        json!({ "hero": self.hero(view).name, "wins": view.wins, "won": view.phase == Phase::Won })
    }

    fn redraw_hidden(&self, state: &mut State, dice: &mut Dice) {
        if state.open.is_fighting() && state.open.lesson.is_none() {
            state.mind = self.imagine(&state.open, &state.mind.spent, dice);
        }
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        study::measure(self, state, values);
    }

    fn study(&self) -> Study {
        study::declare(self)
    }

    fn observe(&self, view: &View, values: &mut [i64]) {
        study::observe(view, values);
    }

    fn label(&self, view: &View, action: &Action) -> Label {
        study::label(self, view, *action)
    }

    fn mark(&self, event: &Event, marks: &mut Vec<Mark>) {
        study::mark(self, event, marks);
    }

    fn tables(&self) -> Vec<Table> {
        study::tables(self)
    }

    fn bot_names(&self) -> Vec<&'static str> {
        bots::NAMES.into()
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }

    fn sheet(&self, _setup: &Setup) -> Result<Value, Refusal> {
        Ok(json!(self.file))
    }
}
