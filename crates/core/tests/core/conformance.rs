//! The conformance suite finds each flaw that it is meant to.

use oddsmith_core::{Dice, Game, GameInfo, Refusal, Setup, Sink, Tick, erase};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    ShowsItsSecret,
    ChangesWhileRefusing,
    ForgetsWhenSaved,
    CountsStepsNotTicks,
    LosesAtACut,
}

/// An endless game that scores a point a tick and a point a tap.
struct Counter(GameInfo, Flaw);

#[derive(Clone, Serialize, Deserialize)]
struct State {
    score: i64,
    now: Tick,
    secret: u64,
    #[serde(skip)]
    unsaved: i64,
}

impl Game for Counter {
    type State = State;
    type View = (i64, u64);
    type Action = u8;
    type Event = i64;
    type Carry = i64;

    fn info(&self) -> &GameInfo {
        &self.0
    }

    fn definition(&self) -> &str {
        "{}"
    }

    fn start(
        &self,
        _: &Setup,
        score: i64,
        dice: &mut Dice,
        _: &mut impl Sink<i64>,
    ) -> Result<State, Refusal> {
        Ok(State { score, now: 0, secret: dice.word(), unsaved: (self.1 == Flaw::ForgetsWhenSaved).into() })
    }

    fn is_over(&self, _: &State) -> bool {
        false
    }

    fn view(&self, state: &State) -> (i64, u64) {
        (state.score, if self.1 == Flaw::ShowsItsSecret { state.secret } else { 0 })
    }

    fn legal_actions(&self, _: &(i64, u64), actions: &mut Vec<u8>) {
        actions.push(1);
    }

    fn apply(
        &self,
        state: &mut State,
        &tap: &u8,
        _: &mut Dice,
        events: &mut impl Sink<i64>,
    ) -> Result<(), Refusal> {
        if tap != 1 {
            state.score += i64::from(self.1 == Flaw::ChangesWhileRefusing);
            return Err(Refusal::illegal("only 1 is a tap"));
        }
        state.score += 1 + state.unsaved;
        events.emit(|| state.score);
        Ok(())
    }

    fn objective(&self, state: &State) -> i64 {
        state.score
    }

    fn carry(&self, state: &State) -> i64 {
        if self.1 == Flaw::LosesAtACut { state.score / 2 } else { state.score }
    }

    fn advance_to(&self, state: &mut State, tick: Tick, _: &mut Dice, _: &mut impl Sink<i64>) {
        state.score += if self.1 == Flaw::CountsStepsNotTicks { 1 } else { (tick - state.now) as i64 };
        state.now = tick;
    }

    fn redraw_hidden(&self, state: &mut State, dice: &mut Dice) {
        state.secret = dice.word();
    }
}

fn check(flaw: Flaw) {
    let mut info = GameInfo::new("counter", "counter");
    (info.ticks_per_second, info.live.endless) = (Some(60), true);
    oddsmith_testkit::assert_conforms(erase(Counter(info, flaw)).as_ref(), 2);
}

#[test]
fn a_sound_game_passes_and_each_flaw_is_named() {
    check(Flaw::None);
    for (flaw, finding) in [
        (Flaw::ShowsItsSecret, "something hidden"),
        (Flaw::ChangesWhileRefusing, "changed the run"),
        (Flaw::ForgetsWhenSaved, "once it was restored"),
        (Flaw::CountsStepsNotTicks, "in shorter steps"),
        (Flaw::LosesAtACut, "a cut changed"),
    ] {
        let panic = std::panic::catch_unwind(|| check(flaw)).expect_err(finding);
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.contains(finding), "{message}");
    }
}
