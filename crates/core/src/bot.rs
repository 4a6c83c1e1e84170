//! Players that are programs.

use crate::{Dice, Game, Refusal, Sink, Tick};

/// The most inputs and ticks that [`play_out`] spends on one run.
const MAX_STEPS: u64 = 100_000_000;

/// A player that sees only what a person would.
pub trait Bot<G: Game> {
    /// The action to play now, or `None` to let time pass. `dice` are the bot's own, not the game's.
    fn choose(&mut self, game: &G, view: &G::View, now: Tick, dice: &mut Dice) -> Option<G::Action>;

    /// A tick after `now` at which the bot wants to look again, even if nothing happens in the game.
    fn wake_at(&self, _now: Tick) -> Option<Tick> {
        None
    }
}

/// Plays what an absent player would.
#[derive(Debug, Clone, Copy)]
pub struct DefaultBot;

impl<G: Game> Bot<G> for DefaultBot {
    fn choose(&mut self, game: &G, view: &G::View, _now: Tick, _dice: &mut Dice) -> Option<G::Action> {
        game.default_action(view)
    }
}

/// Plays any legal action. Against a clock, waiting is one more choice.
#[derive(Debug)]
pub(crate) struct RandomBot<G: Game>(Vec<G::Action>);

impl<G: Game> Default for RandomBot<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Game> Bot<G> for RandomBot<G> {
    fn choose(&mut self, game: &G, view: &G::View, _now: Tick, dice: &mut Dice) -> Option<G::Action> {
        self.0.clear();
        game.legal_actions(view, &mut self.0);
        let options = self.0.len() as u64 + u64::from(game.info().ticks_per_second.is_some());
        self.0.get(dice.below(options) as usize).cloned()
    }
}

/// Has `bot` play a run from tick 0 to its end. Where the game waits and the bot passes, the default action is played.
pub fn play_out<G: Game>(
    game: &G,
    state: &mut G::State,
    dice: &mut Dice,
    bot: &mut dyn Bot<G>,
    bot_dice: &mut Dice,
    events: &mut impl Sink<G::Event>,
) -> Result<(), Refusal> {
    let mut now = 0;
    for _ in 0..MAX_STEPS {
        if game.is_over(state) {
            return Ok(());
        }
        let view = game.view(state);
        if let Some(action) = bot.choose(game, &view, now, bot_dice) {
            game.apply(state, &action, dice, events)?;
        } else if let Some(tick) = game.next_tick(state).into_iter().chain(bot.wake_at(now)).min() {
            now = tick.max(now);
            game.advance_to(state, now, dice, events);
        } else {
            let action = game.default_action(&view).ok_or_else(stuck)?;
            game.apply(state, &action, dice, events)?;
        }
    }
    Err(endless())
}

/// The game's own bot of that name, or one that every game has.
pub(crate) fn named<G: Game>(game: &G, name: &str) -> Result<Box<dyn Bot<G>>, Refusal> {
    match (game.bot(name), name) {
        (Some(own), _) => Ok(own),
        (None, "default") => Ok(Box::new(DefaultBot)),
        (None, "random") => Ok(Box::new(RandomBot::default())),
        (None, _) => Err(Refusal::unknown("bot", name)),
    }
}

pub(crate) fn stuck() -> Refusal {
    Refusal::new("stuck", "the run is not over, yet it has no next tick and no default action")
}

pub(crate) fn endless() -> Refusal {
    Refusal::limit("the run did not end within the limit on inputs and ticks")
}
