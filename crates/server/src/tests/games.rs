//! Tiny games that use everything the server offers a game.

use std::sync::Arc;

use oddsmith_core::{
    AnyGame, BetMode, Dice, Game, GameInfo, GameLoader, Money, Refusal, RulesId, Setup, Sink, Tick, Wager,
    erase,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// A die for 10 credits. A 0, or the `buy` mode, opens two of three boxes; a high roll wins; every fifth round
/// pays the meter.
pub struct Boxes {
    info: GameInfo,
    definition: String,
    file: BoxesFile,
}

#[derive(Deserialize)]
struct BoxesFile {
    id: String,
    prize: i64,
    #[serde(default)]
    flaw: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BoxesState {
    hidden: Vec<i64>,
    opened: Vec<usize>,
    won: i64,
    meter: u32,
}

pub fn boxes(file: Value) -> Arc<dyn AnyGame> {
    let (definition, file) = (file.to_string(), BoxesFile::deserialize(file).unwrap());
    let mut wager = Wager::new(10);
    wager.modes = vec![BetMode::new("ante", 15, false), BetMode::new("buy", 100, true)];
    let mut info = GameInfo::new("boxes", &file.id);
    (info.wager, info.profiles) = (Some(wager), vec!["tight".into()]);
    erase(Boxes { info, definition, file })
}

impl Game for Boxes {
    type State = BoxesState;
    type View = Option<Vec<usize>>;
    type Action = usize;
    type Event = Value;
    type Carry = u32;

    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn definition(&self) -> &str {
        &self.definition
    }

    fn start(
        &self,
        setup: &Setup,
        meter: u32,
        dice: &mut Dice,
        events: &mut impl Sink<Value>,
    ) -> Result<BoxesState, Refusal> {
        assert!(self.file.flaw != "panics", "this game is meant to panic");
        let (roll, meter) = (dice.below(10) as i64, (meter + 1) % 5);
        let each = if setup.profile.is_some() { 1 } else { 2 };
        let won = if roll > 5 { roll * each } else { 0 } + if meter == 0 { 5 } else { 0 };
        let mut hidden = Vec::new();
        if roll == 0 || setup.mode.as_deref() == Some("buy") {
            hidden = vec![self.file.prize, self.file.prize * 2, self.file.prize * 3];
            dice.shuffle(&mut hidden);
        }
        events.emit(|| json!({ "type": "rolled", "roll": roll, "meter": meter, "credits": won }));
        Ok(BoxesState { hidden, opened: Vec::new(), won, meter })
    }

    fn is_over(&self, state: &BoxesState) -> bool {
        state.hidden.is_empty() || state.opened.len() == 2
    }

    fn view(&self, state: &BoxesState) -> Self::View {
        (!self.is_over(state)).then(|| state.opened.clone())
    }

    fn legal_actions(&self, view: &Self::View, actions: &mut Vec<usize>) {
        actions.extend((0..3).filter(|at| view.as_ref().is_some_and(|opened| !opened.contains(at))));
    }

    fn apply(
        &self,
        state: &mut BoxesState,
        &at: &usize,
        _: &mut Dice,
        events: &mut impl Sink<Value>,
    ) -> Result<(), Refusal> {
        let is_shut = !state.opened.contains(&at) && self.file.flaw != "jams";
        let prize = *state
            .hidden
            .get(at)
            .filter(|_| is_shut)
            .ok_or_else(|| Refusal::illegal("that box does not open"))?;
        state.opened.push(at);
        state.won += prize;
        events.emit(|| json!({ "type": "opened", "box": at, "credits": prize }));
        Ok(())
    }

    fn objective(&self, state: &BoxesState) -> i64 {
        state.won
    }

    fn carry(&self, state: &BoxesState) -> u32 {
        state.meter
    }

    fn sheet(&self, setup: &Setup) -> Result<Value, Refusal> {
        Ok(json!({ "profile": setup.profile }))
    }

    fn summarize(&self, events: &[Value], _: Money) -> Result<Map<String, Value>, Refusal> {
        let wins = events.iter().map(|event| event["credits"].clone()).collect();
        Ok(Map::from_iter([("wins".into(), wins), ("balance".into(), json!("must not reach the reply"))]))
    }
}

/// Ten credits: tap as often as you can in ten ticks of a tenth of a second.
pub struct Taps(GameInfo);

pub fn taps() -> Arc<dyn AnyGame> {
    let mut info = GameInfo::new("taps", "taps");
    (info.ticks_per_second, info.wager) = (Some(10), Some(Wager::new(10)));
    erase(Taps(info))
}

impl Game for Taps {
    type State = (Tick, i64);
    type View = (Tick, i64);
    type Action = String;
    type Event = Tick;
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.0
    }

    fn definition(&self) -> &str {
        "{}"
    }

    fn start(
        &self,
        _: &Setup,
        (): (),
        _: &mut Dice,
        _: &mut impl Sink<Tick>,
    ) -> Result<Self::State, Refusal> {
        Ok((0, 0))
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.0 >= 10
    }

    fn view(&self, state: &Self::State) -> Self::View {
        *state
    }

    fn legal_actions(&self, _: &Self::View, actions: &mut Vec<String>) {
        actions.push("tap".into());
    }

    fn apply(
        &self,
        state: &mut Self::State,
        _: &String,
        _: &mut Dice,
        events: &mut impl Sink<Tick>,
    ) -> Result<(), Refusal> {
        state.1 += 1;
        events.emit(|| state.0);
        Ok(())
    }

    fn objective(&self, state: &Self::State) -> i64 {
        state.1
    }

    fn next_tick(&self, _: &Self::State) -> Option<Tick> {
        Some(10)
    }

    fn advance_to(&self, state: &mut Self::State, tick: Tick, _: &mut Dice, _: &mut impl Sink<Tick>) {
        state.0 = tick.min(10);
    }
}

pub struct Loader;

impl GameLoader for Loader {
    fn load_definition(&self, rules: &RulesId, definition: &str) -> Result<Arc<dyn AnyGame>, String> {
        match serde_json::from_str::<Value>(definition) {
            _ if rules.kind == "taps" => Ok(taps()),
            Ok(file) if rules.kind == "tapper" => Ok(super::tapper::tapper(file)),
            Ok(file) if file["flaw"] != "unloadable" => Ok(boxes(file)),
            _ => Err("this file does not load".into()),
        }
    }
}

pub fn standard() -> Vec<Arc<dyn AnyGame>> {
    let staked = [json!({ "id": "boxes", "prize": 13 }), json!({ "id": "crates", "prize": 7 })].map(boxes);
    staked.into_iter().chain([taps()]).chain(super::tapper::tappers()).collect()
}
