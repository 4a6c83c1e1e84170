//! The rules as the engine and the lab see them.

use oddsmith_arcade::{Faults, FileGame, Header, check_plain};
use oddsmith_core::{Bot, Curve, Dice, Draw, Game, GameInfo, Label, Mark, Refusal, Setup, Sink, Study, Tick};
use serde_json::{Value, json};

use crate::rules::draw_signed;
use crate::{Account, Event, File, Numbers, State, Take, TicketKind, Verdict, View, bots};

const METRICS: [&str; 7] = ["entropy", "kept", "bank", "distance", "perfect", "debt", "clicks"];
const VERBS: [&str; 3] = ["takePlus", "takeMinus", "takeMarked"];
/// The largest integer that a browser reads exactly.
const MOST_IN_AN_ACCOUNT: u64 = (1 << 53) - 1;
const MOST_CURVE_POINTS: usize = 10_000;

impl FileGame for Numbers {
    const KIND: &str = "numbers";
    const TEMPLATE: &str = include_str!("template.json");
    type File = File;

    fn build(file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        file.check(faults);
        let Header { mut info, definition, .. } = header;
        info.ticks_per_second = Some(file.clock.ticks_per_second);
        info.live.lag_ticks = file.clock.lag.into();
        info.live.against_clock = true;
        info.metrics = METRICS.map(String::from).into();
        let entropy_weight = 10i64.pow(file.largest_bank().ilog10() + 1);
        Some(Self { file, info, definition, entropy_weight })
    }
}

impl Game for Numbers {
    type State = State;
    type View = View;
    type Action = Take;
    type Event = Event;
    type Carry = Account;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        account: Account,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<State, Refusal> {
        check_plain(setup)?;
        let bank = draw_signed(self.file.opening.min, self.file.opening.max, dice);
        let mut state = State {
            now: 0,
            opening: bank,
            bank,
            spawned: 0,
            taken: 0,
            tickets: Vec::new(),
            lanes_free_at: Default::default(),
            receipt: None,
            account,
        };
        events.emit(|| Event::Opened { bank });
        self.pass_time(&mut state, 0, dice, events);
        Ok(state)
    }

    fn is_over(&self, state: &State) -> bool {
        state.receipt.is_some()
    }

    fn view(&self, state: &State) -> View {
        let tickets = state.tickets.iter().filter(|ticket| self.is_in_the_air(ticket, state.now));
        View {
            tick: state.now,
            opening: state.opening,
            bank: state.bank,
            tickets: tickets.copied().collect(),
            receipt: state.receipt,
        }
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<Take>) {
        actions.extend(view.tickets.iter().map(|ticket| Take::new(ticket.id, view.tick)));
    }

    fn apply(
        &self,
        state: &mut State,
        take: &Take,
        _dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.take(state, take, events)
    }

    /// Entropy first, then points kept.
    fn objective(&self, state: &State) -> i64 {
        state.receipt.map_or(0, |receipt| receipt.entropy * self.entropy_weight + receipt.kept)
    }

    fn carry(&self, state: &State) -> Account {
        let Some(receipt) = state.receipt else { return state.account };
        let add = |total: u64, more: i64| total.saturating_add_signed(more).min(MOST_IN_AN_ACCOUNT);
        Account {
            entropy: add(state.account.entropy, receipt.entropy),
            points: add(state.account.points, receipt.kept),
            debts: add(state.account.debts, (receipt.verdict == Verdict::Debt).into()),
        }
    }

    fn next_tick(&self, state: &State) -> Option<Tick> {
        self.next_happening(state)
    }

    fn advance_to(&self, state: &mut State, tick: Tick, dice: &mut Dice, events: &mut impl Sink<Event>) {
        self.pass_time(state, tick, dice, events);
    }

    fn outcome(&self, state: &State) -> Value {
        json!(state.receipt)
    }

    fn sheet(&self, _setup: &Setup) -> Result<Value, Refusal> {
        Ok(json!(self.file))
    }

    fn bot_names(&self) -> Vec<&'static str> {
        bots::NAMES.into()
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        let (entropy, kept) = state.receipt.map_or((0, 0), |receipt| (receipt.entropy, receipt.kept));
        let is = |verdict| i64::from(state.receipt.is_some_and(|receipt| receipt.verdict == verdict));
        let (bank, clicks) = (state.bank, state.taken.into());
        values.copy_from_slice(&[
            entropy,
            kept,
            bank,
            bank.abs(),
            is(Verdict::Perfect),
            is(Verdict::Debt),
            clicks,
        ]);
    }

    fn curves(&self) -> Vec<Curve> {
        let terms = &self.file.settlement;
        let banks = (i64::from(terms.baseline_margin) + 1..=self.file.largest_bank()).take(MOST_CURVE_POINTS);
        let points = banks.map(|bank| (bank, terms.settle(bank).kept)).collect();
        vec![Curve::new("points kept by bank", points)]
    }

    fn study(&self) -> Study {
        let values = 2 * (self.file.tickets.max - self.file.tickets.min + 1);
        let mut study = Study::default();
        study.observations = ["bank", "projectedBank", "secondsLeft"].map(String::from).into();
        study.verbs = VERBS.map(String::from).into();
        study.draws = vec![Draw::new("ticket value", vec![1; values as usize])];
        study.step_nanos = 100;
        study.think_nanos = 400;
        study
    }

    fn observe(&self, view: &View, values: &mut [i64]) {
        let seconds =
            self.closes_at().saturating_sub(view.tick) / Tick::from(self.file.clock.ticks_per_second);
        values.copy_from_slice(&[view.bank, bots::projected_bank(view), seconds as i64]);
    }

    fn label(&self, view: &View, take: &Take) -> Label {
        match view.tickets.iter().find(|ticket| ticket.id == take.ticket) {
            Some(ticket) if ticket.kind == TicketKind::Marked => Label::verb(2),
            Some(ticket) if self.value_at(ticket, take.tick) < 0 => Label::verb(1),
            _ => Label::verb(0),
        }
    }

    fn mark(&self, event: &Event, marks: &mut Vec<Mark>) {
        if let Event::Spawned { ticket } = event {
            let size = ticket.value.unsigned_abs() - u64::from(self.file.tickets.min);
            marks.push(Mark::Drew { draw: 0, outcome: (2 * size + u64::from(ticket.value < 0)) as _ });
        }
    }
}
