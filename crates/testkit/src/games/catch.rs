//! A ticking game with integer physics: balls drop at hidden times, fall under gravity, and a basket tries to catch them.

use oddsmith_core::{Bot, Dice, Game, GameInfo, Refusal, Setup, Sink, Tick};
use serde::{Deserialize, Serialize};

pub const BALLS: u32 = 5;
const LANES: u8 = 3;
const DROP_HEIGHT: i32 = 100;
/// The longest wait for a ball is about five hours, so a run ends only if idle time costs nothing.
const LONGEST_WAIT: u64 = 1_000_000;

pub struct Catch(GameInfo);

impl Default for Catch {
    fn default() -> Self {
        let mut info = GameInfo::new("catch", "tiny-catch");
        info.ticks_per_second = Some(60);
        Self(info)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    lane: u8,
    height: i32,
    speed: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    ball: Option<Ball>,
    basket: u8,
    landed: u32,
    caught: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    view: View,
    now: Tick,
    next_tick: Tick,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Dropped { tick: Tick, lane: u8 },
    Moved { lane: u8 },
    Landed { tick: Tick, caught: bool },
}

/// Moves the basket under the ball.
struct Keeper;

impl Bot<Catch> for Keeper {
    fn choose(&mut self, _: &Catch, view: &View, _: Tick, _: &mut Dice) -> Option<u8> {
        view.ball.as_ref().map(|ball| ball.lane).filter(|&lane| lane != view.basket)
    }
}

fn step(state: &mut State, dice: &mut Dice, events: &mut impl Sink<Event>) {
    let (tick, view) = (state.next_tick, &mut state.view);
    state.next_tick += 1;
    let Some(ball) = &mut view.ball else {
        let lane = dice.below(LANES.into()) as u8;
        view.ball = Some(Ball { lane, height: DROP_HEIGHT, speed: 0 });
        return events.emit(|| Event::Dropped { tick, lane });
    };
    ball.speed += 1;
    ball.height -= ball.speed;
    if ball.height <= 0 {
        let caught = ball.lane == view.basket;
        (view.ball, view.landed, view.caught) = (None, view.landed + 1, view.caught + i64::from(caught));
        state.next_tick += dice.below(LONGEST_WAIT);
        events.emit(|| Event::Landed { tick, caught });
    }
}

impl Game for Catch {
    type State = State;
    type View = View;
    type Action = u8;
    type Event = Event;
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.0
    }

    fn definition(&self) -> &str {
        r#"{"kind":"catch"}"#
    }

    fn start(&self, _: &Setup, (): (), dice: &mut Dice, _: &mut impl Sink<Event>) -> Result<State, Refusal> {
        Ok(State {
            view: View { ball: None, basket: 0, landed: 0, caught: 0 },
            now: 0,
            next_tick: 1 + dice.below(LONGEST_WAIT),
        })
    }

    fn is_over(&self, state: &State) -> bool {
        state.view.landed == BALLS
    }

    fn view(&self, state: &State) -> View {
        state.view.clone()
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<u8>) {
        actions.extend((0..LANES).filter(|&lane| lane != view.basket));
    }

    fn apply(
        &self,
        state: &mut State,
        &lane: &u8,
        _: &mut Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        if lane >= LANES || lane == state.view.basket {
            return Err(Refusal::illegal("the basket cannot move there"));
        }
        state.view.basket = lane;
        events.emit(|| Event::Moved { lane });
        Ok(())
    }

    fn objective(&self, state: &State) -> i64 {
        state.view.caught
    }

    fn next_tick(&self, state: &State) -> Option<Tick> {
        Some(state.next_tick)
    }

    fn advance_to(&self, state: &mut State, tick: Tick, dice: &mut Dice, events: &mut impl Sink<Event>) {
        while !self.is_over(state) && state.next_tick <= tick {
            step(state, dice, events);
        }
        state.now = tick;
    }

    fn redraw_hidden(&self, state: &mut State, dice: &mut Dice) {
        if state.view.ball.is_none() {
            state.next_tick = state.now + 1 + dice.below(LONGEST_WAIT);
        }
    }

    fn bot_names(&self) -> Vec<&'static str> {
        vec!["keeper"]
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        (name == "keeper").then(|| Box::new(Keeper) as _)
    }
}
