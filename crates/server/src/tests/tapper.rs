//! A tiny game with no stake, which its file makes turn-based, timed or endless.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Dice, Game, GameInfo, Refusal, Setup, Sink, Tick, erase};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A tick is a tenth of a second.
pub const TICK_MS: i64 = 100;
pub const LAG_TICKS: Tick = 3;
const PRICE: i64 = 2;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct File {
    id: String,
    has_ticks: bool,
    has_frames: bool,
    against_clock: bool,
    endless: bool,
    /// The run is over at this tick.
    length: Option<Tick>,
    /// What a tap earns besides its coin.
    bonus: i64,
}

/// `tap` earns a coin, `buy` spends two, `stop` ends the run and `jam` panics. A hidden die is shown every ten ticks.
struct Tapper {
    info: GameInfo,
    definition: String,
    file: File,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Purse {
    coins: i64,
    earned: i64,
    bought: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    purse: Purse,
    score: i64,
    now: Tick,
    is_over: bool,
    is_tutorial: bool,
    hidden: u64,
}

pub fn tapper(file: Value) -> Arc<dyn AnyGame> {
    let (definition, file) = (file.to_string(), File::deserialize(file).unwrap());
    let mut info = GameInfo::new("tapper", &file.id);
    info.ticks_per_second = file.has_ticks.then_some(10);
    (info.live.lag_ticks, info.live.updates_per_second) = (LAG_TICKS, 60);
    (info.live.against_clock, info.live.endless) = (file.against_clock, file.endless);
    info.options.insert("tutorial".into(), vec!["on".into()]);
    erase(Tapper { info, definition, file })
}

pub fn tappers() -> Vec<Arc<dyn AnyGame>> {
    Vec::from(
        [
            json!({ "id": "turns" }),
            json!({ "id": "jar", "hasTicks": true, "hasFrames": true }),
            json!({ "id": "sprint", "hasTicks": true, "againstClock": true, "length": 50 }),
            json!({ "id": "mine", "hasTicks": true, "endless": true }),
        ]
        .map(tapper),
    )
}

impl Game for Tapper {
    type State = State;
    type View = Purse;
    type Action = String;
    type Event = Value;
    type Carry = Purse;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        purse: Purse,
        dice: &mut Dice,
        _: &mut impl Sink<Value>,
    ) -> Result<State, Refusal> {
        let (is_tutorial, hidden) = (setup.option("tutorial").is_some(), dice.word() >> 12);
        Ok(State { purse, score: 0, now: 0, is_over: false, is_tutorial, hidden })
    }

    fn is_over(&self, state: &State) -> bool {
        state.is_over
    }

    fn view(&self, state: &State) -> Purse {
        state.purse.clone()
    }

    fn frame(&self, state: &State) -> Value {
        if self.file.has_frames { json!([state.now, state.purse.coins]) } else { Value::Null }
    }

    fn legal_actions(&self, purse: &Purse, actions: &mut Vec<String>) {
        actions.extend(["tap".into()].into_iter().chain((purse.coins >= PRICE).then(|| "buy".into())));
    }

    fn apply(
        &self,
        state: &mut State,
        action: &String,
        _: &mut Dice,
        events: &mut impl Sink<Value>,
    ) -> Result<(), Refusal> {
        let (purse, worth) = (&mut state.purse, 1 + self.file.bonus);
        match action.as_str() {
            "tap" => {
                (purse.coins, purse.earned, state.score) =
                    (purse.coins + 1, purse.earned + 1, state.score + worth)
            }
            "buy" if purse.coins >= PRICE => {
                (purse.coins, purse.bought) = (purse.coins - PRICE, purse.bought + 1)
            }
            "stop" => state.is_over = true,
            "jam" => panic!("this game is meant to panic"),
            _ => return Err(Refusal::illegal("that cannot be done now")),
        }
        events.emit(|| json!([action, state.now]));
        Ok(())
    }

    fn must_store(&self, action: &String) -> bool {
        action == "buy"
    }

    fn objective(&self, state: &State) -> i64 {
        if self.file.endless { state.purse.earned } else { state.score }
    }

    fn outcome(&self, state: &State) -> Value {
        json!({ "coins": state.purse.coins })
    }

    fn is_ranked(&self, state: &State) -> bool {
        !state.is_tutorial
    }

    fn carry(&self, state: &State) -> Purse {
        state.purse.clone()
    }

    fn next_tick(&self, state: &State) -> Option<Tick> {
        self.file.has_ticks.then_some(state.now + 1)
    }

    fn advance_to(&self, state: &mut State, tick: Tick, dice: &mut Dice, events: &mut impl Sink<Value>) {
        while state.now < tick && !state.is_over {
            state.now += 1;
            state.is_over = Some(state.now) == self.file.length;
            if state.now.is_multiple_of(10) {
                let shown = std::mem::replace(&mut state.hidden, dice.word() >> 12);
                events.emit(|| json!(["shown", shown]));
            }
        }
    }

    fn sheet(&self, _: &Setup) -> Result<Value, Refusal> {
        Ok(json!({ "bonus": self.file.bonus }))
    }
}
