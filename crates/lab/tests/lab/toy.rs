//! A guessing game with a dial for everything that the lab is meant to notice.

use oddsmith_core::{
    Curve, Dice, Draw, Game, GameInfo, Label, Mark, Milestone, Refusal, Setup, Sink, Study, Table,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum Secret {
    /// The winning door is in the state, and not in the view.
    Hidden,
    /// It is drawn only after the guess.
    Future,
    Shown,
}

pub struct Toy {
    pub info: GameInfo,
    pub turns: u32,
    pub doors: u64,
    pub prize: i64,
    pub secret: Secret,
    /// The next winning door, from the last.
    pub draw: fn(u64, &mut Dice) -> u64,
    pub tables: Vec<Table>,
    pub curves: Vec<Curve>,
}

impl Default for Toy {
    fn default() -> Self {
        let mut info = GameInfo::new("toy", "toy");
        info.metrics = vec!["hits".into()];
        let (draw, tables, curves) = (|_, dice: &mut Dice| dice.below(12), Vec::new(), Vec::new());
        Self { info, turns: 10, doors: 4, prize: 1, secret: Secret::Hidden, draw, tables, curves }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    turn: u32,
    hits: i64,
    door: u64,
}

impl Game for Toy {
    type State = State;
    type View = Option<u64>;
    type Action = u64;
    type Event = u64;
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        "{}"
    }

    fn start(&self, _: &Setup, (): (), dice: &mut Dice, _: &mut impl Sink<u64>) -> Result<State, Refusal> {
        Ok(State { turn: 0, hits: 0, door: dice.below(self.doors) })
    }

    fn is_over(&self, state: &State) -> bool {
        state.turn == self.turns
    }

    fn view(&self, state: &State) -> Option<u64> {
        (self.secret == Secret::Shown).then_some(state.door)
    }

    fn legal_actions(&self, _: &Option<u64>, actions: &mut Vec<u64>) {
        actions.extend(0..self.doors);
    }

    fn apply(
        &self,
        state: &mut State,
        &guess: &u64,
        dice: &mut Dice,
        events: &mut impl Sink<u64>,
    ) -> Result<(), Refusal> {
        let next = (self.draw)(state.door, dice) % self.doors;
        let winner = if self.secret == Secret::Future { next } else { state.door };
        events.emit(|| next);
        *state = State { turn: state.turn + 1, hits: state.hits + i64::from(guess == winner), door: next };
        Ok(())
    }

    fn objective(&self, state: &State) -> i64 {
        state.hits * self.prize
    }

    fn redraw_hidden(&self, state: &mut State, dice: &mut Dice) {
        if self.secret == Secret::Hidden {
            state.door = dice.below(self.doors);
        }
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        values[0] = state.hits;
    }

    fn study(&self) -> Study {
        let mut study = Study::default();
        study.observations = vec!["door".into()];
        study.verbs = vec!["left".into(), "right".into()];
        study.milestones = vec![Milestone::new("thirdHit", "hits", 3)];
        study.draws = vec![Draw::new("door", vec![1; self.doors as usize])];
        study
    }

    fn observe(&self, view: &Option<u64>, values: &mut [i64]) {
        values[0] = view.unwrap_or(0) as i64;
    }

    fn label(&self, _: &Option<u64>, &door: &u64) -> Label {
        Label::verb(usize::from(door >= self.doors / 2))
    }

    fn mark(&self, &door: &u64, marks: &mut Vec<Mark>) {
        marks.extend([
            Mark::Drew { draw: 0, outcome: door as usize },
            Mark::Paid { table: 1, entry: door as usize },
        ]);
    }

    fn tables(&self) -> Vec<Table> {
        self.tables.clone()
    }

    fn curves(&self) -> Vec<Curve> {
        self.curves.clone()
    }
}
