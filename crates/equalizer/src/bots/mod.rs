//! Players that see only the view.

mod rewards;
mod search;

use oddsmith_core::{Bot, DefaultBot, Dice, Game, Tick};

use crate::study::nearest_card;
use crate::{Action, Equalizer, Phase, View};

pub(crate) const NAMES: [&str; 5] = ["idle", "random", "human", "expert", "oneCard"];

/// How often the human-like player overlooks a card when thinking ahead, and taps a card at random, in percent.
const HUMAN_OVERLOOKS: u64 = 20;
const HUMAN_SLIPS: u64 = 1;

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Equalizer>>> {
    let player = |style| Some(Box::new(Player { style, actions: Vec::new() }) as _);
    match name {
        "idle" => Some(Box::new(DefaultBot)),
        "random" => player(Style::Random),
        "human" => player(Style::Human),
        "expert" => player(Style::Expert),
        "oneCard" => player(Style::OneCard),
        _ => None,
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    Random,
    Human,
    Expert,
    /// Plays the card that lands nearest, and ends the turn.
    OneCard,
}

/// Takes any hero, restarts after a defeat while it has erasers, and then retires.
struct Player {
    style: Style,
    actions: Vec<Action>,
}

impl Player {
    fn any_move(&mut self, game: &Equalizer, view: &View, dice: &mut Dice) -> Option<Action> {
        self.actions.clear();
        game.legal_actions(view, &mut self.actions);
        self.actions.retain(|action| !matches!(action, Action::Restart | Action::Learn));
        self.actions.get(dice.below(self.actions.len() as u64) as usize).copied()
    }
}

impl Bot<Equalizer> for Player {
    fn choose(&mut self, game: &Equalizer, view: &View, _now: Tick, dice: &mut Dice) -> Option<Action> {
        Some(match (view.phase, self.style) {
            (Phase::Defeat, _) if game.has_eraser(view) => Action::Restart,
            (Phase::Defeat, _) => Action::Retire,
            (Phase::Reward, Style::Expert) => rewards::best(game, view, game.file.duel.rounds, 48, dice),
            (Phase::Reward, Style::Human) => rewards::best(game, view, game.file.duel.rounds, 4, dice),
            (Phase::Reward, Style::OneCard) => rewards::best(game, view, 1, 48, dice),
            (Phase::Card | Phase::Reply, Style::Expert) => search::best(game, view, 0, dice),
            (Phase::Card | Phase::Reply, Style::Human) if !dice.chance(HUMAN_SLIPS, 100) => {
                search::best(game, view, HUMAN_OVERLOOKS, dice)
            }
            (Phase::Card, Style::OneCard) if view.hero.played == 0 => {
                nearest_card(view).map_or(Action::EndTurn, |card| Action::Play { card })
            }
            (Phase::Card | Phase::Reply, Style::OneCard) => Action::EndTurn,
            _ => return self.any_move(game, view, dice),
        })
    }
}
