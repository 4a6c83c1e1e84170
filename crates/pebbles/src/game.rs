//! Pebbles as the engine sees it.

use oddsmith_arcade::{Faults, FileGame, Header, check_plain};
use oddsmith_core::{Bot, Dice, Game, GameInfo, Label, Mark, Refusal, Setup, Sink, Study, Table, Tick};
use serde_json::{Value, json};

use crate::file::TICKS_PER_SECOND;
use crate::physics::Laws;
use crate::wire::{Action, Collection, Event, Frame, Placed, Sheet, View};
use crate::{File, Pebbles, State, bots, study};

/// The list of legal actions has this many gaps between its aims. Any aim between them is accepted too.
const LISTED_GAPS: u32 = 14;

impl FileGame for Pebbles {
    const KIND: &str = "pebbles";
    const TEMPLATE: &str = include_str!("template.json");
    type File = File;

    fn build(file: File, header: Header, faults: &mut Faults) -> Option<Self> {
        file.check(faults);
        let Header { mut info, definition, .. } = header;
        info.ticks_per_second = Some(TICKS_PER_SECOND);
        info.metrics = study::METRICS.map(String::from).into();
        (!faults.any()).then(|| Self { info, definition, laws: Laws::new(&file), file })
    }
}

impl Game for Pebbles {
    type State = State;
    type View = View;
    type Action = Action;
    type Event = Event;
    type Carry = Collection;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        carry: Collection,
        dice: &mut Dice,
        _events: &mut impl Sink<Event>,
    ) -> Result<State, Refusal> {
        check_plain(setup)?;
        Ok(self.open(carry, dice))
    }

    fn is_over(&self, state: &State) -> bool {
        state.over
    }

    fn view(&self, state: &State) -> View {
        View {
            tick: state.tick,
            pebbles: state.pile.pebbles.iter().map(|pebble| Placed::of(pebble, &self.laws)).collect(),
            held: state.held,
            next: state.next,
            ready_at: state.ready_at,
            overdue: state.overdue(),
            settled: state.pile.is_asleep(),
            over: state.over,
            record: state.record,
        }
    }

    fn frame(&self, state: &State) -> Value {
        json!(Frame::new(&state.pile.pebbles, &self.laws, state.overdue()))
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        if !view.over && view.tick >= view.ready_at {
            actions.extend(self.aims(view.held, LISTED_GAPS).map(|x| Action::Drop { x }));
        }
    }

    fn apply(
        &self,
        state: &mut State,
        &Action::Drop { x }: &Action,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.drop_at(state, x, dice, events)
    }

    fn objective(&self, state: &State) -> i64 {
        state.record.score
    }

    fn outcome(&self, state: &State) -> Value {
        json!(state.record)
    }

    fn carry(&self, State { collection, record, .. }: &State) -> Collection {
        Collection {
            merges: collection.merges.saturating_add(record.merges),
            best_tier: collection.best_tier.max(record.best_tier),
            sunstones: collection.sunstones.saturating_add(record.sunstones),
        }
    }

    fn next_tick(&self, state: &State) -> Option<Tick> {
        let wakes = if state.is_idle() { state.ready_at } else { state.tick.saturating_add(1) };
        (!state.over && wakes > state.tick).then_some(wakes)
    }

    fn advance_to(&self, state: &mut State, tick: Tick, _dice: &mut Dice, events: &mut impl Sink<Event>) {
        self.pass_time(state, tick, events);
    }

    /// Once the jar is still, the pebble falls from where the hand starts: the middle.
    fn default_action(&self, view: &View) -> Option<Action> {
        let waits = view.settled && view.overdue == 0 && view.tick >= view.ready_at && !view.over;
        waits.then_some(Action::Drop { x: self.file.jar.width / 2 })
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        study::measure(state, values);
    }

    fn study(&self) -> Study {
        study::declare(self)
    }

    fn observe(&self, view: &View, values: &mut [i64]) {
        study::observe(self, view, values);
    }

    fn label(&self, view: &View, &Action::Drop { x }: &Action) -> Label {
        study::label(self, view, x)
    }

    fn mark(&self, event: &Event, marks: &mut Vec<Mark>) {
        marks.extend(study::mark(event));
    }

    fn tables(&self) -> Vec<Table> {
        vec![study::ladder(self)]
    }

    fn bot_names(&self) -> Vec<&'static str> {
        bots::NAMES.into()
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }

    fn sheet(&self, _setup: &Setup) -> Result<Value, Refusal> {
        let file = &self.file;
        Ok(json!(Sheet {
            jar: file.jar,
            tiers: file.tiers.clone(),
            ladder: file.ladder.clone(),
            weights: file.drops.weights.clone(),
            drop_height: self.drop_height(),
            wait_ticks: file.drops.wait_ticks,
            overflow_ticks: file.overflow.ticks,
        }))
    }
}
