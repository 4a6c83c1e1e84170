//! Who plays: a game's own bot, or one of the lab's players, which suit every game.

use oddsmith_core::{Dice, Label, Refusal};

use super::search::{self, MAX_ROLLOUTS};
use super::{Arena, Clause, Pick, Rule, Run};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Player {
    /// One of [`AnyGame::bot_names`](oddsmith_core::AnyGame::bot_names).
    Bot(&'static str),
    Rule(Rule),
    Greedy,
    /// Tree search with so many rollouts a move.
    Search(u32),
    /// Another player, who takes this option whenever it is on offer.
    Favouring(usize, Box<Player>),
}

impl Player {
    pub fn named(arena: &Arena<'_>, name: &str) -> Result<Self, Refusal> {
        let own = arena.game.bot_names();
        let refuse = |message: String| Refusal::new("unknown_option", message);
        match name.split_once(':').unwrap_or((name, "")) {
            // The plain random bot is listed last, and would also play actions that are no moves.
            ("random", "") if own.last() == Some(&"random") && !arena.is_chained => {
                Ok(Self::Rule(Rule(vec![Clause::always(Pick::Any)])))
            }
            _ if let Some(bot) = own.iter().find(|bot| **bot == name) => Ok(Self::Bot(bot)),
            ("idle", "") => Ok(Self::Bot("default")),
            ("greedy", "") => Ok(Self::Greedy),
            ("search", "") => Ok(Self::Search(64)),
            ("search", rollouts) => match rollouts.parse() {
                Ok(rollouts @ 1..=MAX_ROLLOUTS) => Ok(Self::Search(rollouts)),
                _ => {
                    Err(refuse(format!("search takes 1 to {MAX_ROLLOUTS} rollouts a move, as in search:64")))
                }
            },
            ("rule", text) => Rule::parse(text, &arena.study).map(Self::Rule).map_err(refuse),
            _ => Err(refuse(format!(
                "this game has no bot named {name:?}; its bots are {}, and the lab has {}greedy, search:N and rule:RULE",
                own.join(", "),
                if own.contains(&"idle") { "" } else { "idle, " }
            ))),
        }
    }

    /// Plays a run to its end.
    pub fn play(&self, run: &mut Run<'_>, dice: &mut Dice) -> Result<(), Refusal> {
        let (favourite, player) = match self {
            Self::Favouring(option, player) => (Some(*option), player.as_ref()),
            _ => (None, self),
        };
        if run.is_done() {
            return Ok(());
        }
        if let Self::Bot(name) = player {
            return play_as_bot(run, name, favourite, dice);
        }
        let mut counts = match player {
            Self::Rule(rule) => vec![0; rule.0.len()],
            _ => Vec::new(),
        };
        while !run.is_done() {
            let choice = match (offered(run, favourite), player) {
                (Some(place), _) => Some(place),
                (None, Self::Rule(rule)) => rule.choose(run, &mut counts, dice)?,
                (None, Self::Search(rollouts)) => search::tree(run, *rollouts, dice)?,
                (None, _) => search::greedy(run, dice)?,
            };
            run.take_turn(choice)?;
        }
        Ok(())
    }
}

fn offered(run: &mut Run<'_>, option: Option<usize>) -> Option<usize> {
    option?;
    run.work += run.arena.study.step_nanos;
    run.trial.moves().iter().position(|label: &Label| label.option == option)
}

/// As [`oddsmith_core::play_out`], step for step.
fn play_as_bot(
    run: &mut Run<'_>,
    name: &str,
    favourite: Option<usize>,
    dice: &mut Dice,
) -> Result<(), Refusal> {
    run.trial.seat(name)?;
    let thought = if ["default", "idle", "random"].contains(&name) { 0 } else { run.arena.study.think_nanos };
    while !run.is_done() {
        run.work = run.work.saturating_add(thought);
        if let Some(place) = run.trial.ask(dice) {
            let place = offered(run, favourite).unwrap_or(place);
            run.play(place)?;
        } else if let Some(tick) = run.trial.next_tick().into_iter().chain(run.trial.wake_at()).min() {
            run.advance_to(tick);
        } else {
            run.fall_back()?;
        }
    }
    Ok(())
}
