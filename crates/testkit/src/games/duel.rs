//! A turn-based duel with a hidden hand: three tricks, the higher card takes each, and wins are carried on as a streak.

use oddsmith_core::{Bot, Dice, Game, GameInfo, Refusal, Setup, Sink, Study, Table, Tick};
use serde::{Deserialize, Serialize};

const CARDS: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

pub struct Duel(GameInfo);

impl Default for Duel {
    fn default() -> Self {
        let mut info = GameInfo::new("duel", "tiny-duel");
        info.metrics = vec!["streak".into()];
        Self(info)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub view: View,
    pub enemy_hand: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub hand: Vec<u8>,
    pub played: Vec<u8>,
    pub tricks: i64,
    pub streak: u32,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Trick {
    mine: u8,
    theirs: u8,
}

/// Plays its highest card first.
struct Bold;

impl Bot<Duel> for Bold {
    fn choose(&mut self, _: &Duel, view: &View, _: Tick, _: &mut Dice) -> Option<u8> {
        view.hand.iter().copied().max()
    }
}

impl Game for Duel {
    type State = State;
    type View = View;
    type Action = u8;
    type Event = Trick;
    type Carry = u32;

    fn info(&self) -> &GameInfo {
        &self.0
    }

    fn definition(&self) -> &str {
        r#"{"kind":"duel"}"#
    }

    fn start(
        &self,
        _: &Setup,
        streak: u32,
        dice: &mut Dice,
        _: &mut impl Sink<Trick>,
    ) -> Result<State, Refusal> {
        let mut deck = CARDS;
        dice.shuffle(&mut deck);
        Ok(State {
            view: View { hand: deck[..3].to_vec(), played: Vec::new(), tricks: 0, streak },
            enemy_hand: deck[3..6].to_vec(),
        })
    }

    fn is_over(&self, state: &State) -> bool {
        state.view.hand.is_empty()
    }

    fn view(&self, state: &State) -> View {
        state.view.clone()
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<u8>) {
        actions.extend(&view.hand);
    }

    fn apply(
        &self,
        state: &mut State,
        &mine: &u8,
        _: &mut Dice,
        events: &mut impl Sink<Trick>,
    ) -> Result<(), Refusal> {
        let index = state
            .view
            .hand
            .iter()
            .position(|&card| card == mine)
            .ok_or(Refusal::illegal("that card is not in the hand"))?;
        state.view.hand.remove(index);
        let theirs = state.enemy_hand.remove(0);
        state.view.played.extend([mine, theirs]);
        state.view.tricks += i64::from(mine > theirs);
        events.emit(|| Trick { mine, theirs });
        Ok(())
    }

    fn objective(&self, state: &State) -> i64 {
        state.view.tricks + i64::from(state.view.streak)
    }

    fn carry(&self, state: &State) -> u32 {
        if state.view.tricks >= 2 { state.view.streak + 1 } else { 0 }
    }

    fn redraw_hidden(&self, state: &mut State, dice: &mut Dice) {
        let mut unseen: Vec<u8> = CARDS
            .into_iter()
            .filter(|card| !state.view.hand.contains(card) && !state.view.played.contains(card))
            .collect();
        dice.shuffle(&mut unseen);
        state.enemy_hand = unseen[..state.enemy_hand.len()].to_vec();
    }

    fn measure(&self, state: &State, values: &mut [i64]) {
        values[0] = state.view.streak.into();
    }

    fn study(&self) -> Study {
        let mut study = Study::default();
        study.chained = true;
        study
    }

    fn tables(&self) -> Vec<Table> {
        vec![Table::new("cards", CARDS.map(i64::from).to_vec())]
    }

    fn bot_names(&self) -> Vec<&'static str> {
        vec!["bold"]
    }

    fn bot(&self, name: &str) -> Option<Box<dyn Bot<Self>>> {
        (name == "bold").then(|| Box::new(Bold) as _)
    }
}
