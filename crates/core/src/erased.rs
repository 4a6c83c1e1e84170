//! Games with their types hidden behind JSON, for code that must run any game.

use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::run::Run;
use crate::sealed::Sealed;
use crate::trial::Typed;
use crate::{
    Batch, Checkpoint, Curve, Dice, Game, GameInfo, Money, Opening, Refusal, RulesId, Setup, Study, Table,
    Tally, Tick, Transcript, Trial,
};

/// What one start, action or stretch of time brought about.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Step {
    /// The events as JSON, byte for byte as they are fingerprinted.
    pub events: Vec<Box<RawValue>>,
    /// The game's own fields for a reply: see [`Game::summarize`].
    pub summary: Map<String, Value>,
}

/// Any [`Game`]. Get one from [`erase`].
pub trait AnyGame: Sealed + Send + Sync {
    /// See [`Game::info`].
    fn info(&self) -> &GameInfo;
    /// See [`Game::definition`].
    fn definition(&self) -> &str;
    /// The name that transcripts give these rules.
    fn rules(&self) -> &RulesId;
    /// See [`Game::sheet`].
    fn sheet(&self, setup: &Setup) -> Result<Value, Refusal>;
    /// Begins a live run.
    fn start(&self, opening: Opening) -> Result<(Box<dyn AnyRun>, Step), Refusal>;
    /// Takes up a stored run, which must have been played on these rules.
    #[doc(hidden)]
    fn resume(&self, saved: Checkpoint) -> Result<Box<dyn AnyRun>, Refusal>;
    /// See [`Game::play_batch`].
    fn play_batch(&self, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal>;
    /// See [`Game::study`].
    fn study(&self) -> Study;
    /// Begins a simulated run from the default carry. A recorded one keeps its actions and events.
    #[doc(hidden)]
    fn trial(&self, setup: &Setup, dice: Dice, is_recorded: bool) -> Result<Box<dyn Trial + '_>, Refusal>;
    /// Whether a round's start depends on the rounds before it.
    fn has_carry(&self) -> bool;
    /// Every name that [`Batch::bot`] may hold.
    fn bot_names(&self) -> Vec<&'static str>;
    /// See [`Game::tables`].
    fn tables(&self) -> Vec<Table>;
    /// See [`Game::curves`].
    fn curves(&self) -> Vec<Curve>;
    /// The game itself, for code that knows its kind.
    fn as_any(&self) -> &dyn std::any::Any;
}

/// A live run of any game. It records its own transcript.
pub trait AnyRun: Sealed + Send {
    /// Whether the run has ended.
    fn is_over(&self) -> bool;
    /// What the player may see.
    fn view(&self) -> Result<Value, Refusal>;
    /// The legal actions; none once the run is over.
    fn choices(&self) -> Result<Vec<Value>, Refusal>;
    /// Plays an action at the current tick. An illegal one changes nothing.
    fn act(&mut self, action: &Value) -> Result<Step, Refusal>;
    /// See [`Game::next_tick`].
    fn next_tick(&self) -> Option<Tick>;
    /// Lets time pass. A tick in the past changes nothing: state never rewinds.
    fn advance_to(&mut self, tick: Tick) -> Result<Step, Refusal>;
    /// Plays an abandoned run to its end with default actions.
    fn finish(&mut self) -> Result<Step, Refusal>;
    /// See [`Game::objective`].
    fn objective(&self) -> i64;
    /// The win so far at the opening's stake, rounded down once. Zero for a game with no wager.
    fn payout(&self) -> Result<Money, Refusal>;
    /// What the next run starts from; `null` for a game with no carry.
    fn carry(&self) -> Result<Value, Refusal>;
    /// See [`Game::frame`].
    fn frame(&self) -> Value;
    /// See [`Game::must_store`].
    fn must_store(&self, action: &Value) -> bool;
    /// See [`Game::outcome`].
    fn outcome(&self) -> Value;
    /// See [`Game::is_ranked`].
    fn is_ranked(&self) -> bool;
    /// See [`Game::redraw_hidden`]. The run's transcript no longer replays afterwards.
    fn redraw_hidden(&mut self, dice: &mut crate::Dice);
    /// The record so far.
    fn transcript(&self) -> &Transcript;
    /// The run, ready to be stored.
    #[doc(hidden)]
    fn checkpoint(&self) -> Result<Checkpoint, Refusal>;
}

/// Brings stored games back to life, so that a round ends, and replays, on the rules it began with.
pub trait GameLoader: Send + Sync {
    /// The game of this [`Game::definition`], or the reason why it cannot be loaded.
    fn load_definition(&self, rules: &RulesId, definition: &str) -> Result<Arc<dyn AnyGame>, String>;
}

/// Hides a game's types.
pub fn erase<G: Game>(game: G) -> Arc<dyn AnyGame> {
    Arc::new(Erased { rules: RulesId::new(game.info(), game.definition()), game: Arc::new(game) })
}

struct Erased<G> {
    game: Arc<G>,
    rules: RulesId,
}

impl<G: Game> Sealed for Erased<G> {}

impl<G: Game> AnyGame for Erased<G> {
    fn info(&self) -> &GameInfo {
        self.game.info()
    }

    fn definition(&self) -> &str {
        self.game.definition()
    }

    fn rules(&self) -> &RulesId {
        &self.rules
    }

    fn sheet(&self, setup: &Setup) -> Result<Value, Refusal> {
        self.game.sheet(setup)
    }

    fn start(&self, opening: Opening) -> Result<(Box<dyn AnyRun>, Step), Refusal> {
        let (run, step) = Run::start(self.game.clone(), self.rules.clone(), opening)?;
        Ok((Box::new(run), step))
    }

    fn resume(&self, saved: Checkpoint) -> Result<Box<dyn AnyRun>, Refusal> {
        if saved.transcript.rules != self.rules {
            return Err(Refusal::new("other_rules", "the saved run was played on other rules"));
        }
        Ok(Box::new(Run::resume(self.game.clone(), saved)?))
    }

    fn play_batch(&self, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal> {
        self.game.play_batch(batch, tally)
    }

    fn study(&self) -> Study {
        self.game.study()
    }

    fn trial(&self, setup: &Setup, dice: Dice, is_recorded: bool) -> Result<Box<dyn Trial + '_>, Refusal> {
        Ok(Box::new(Typed::start(self.game.as_ref(), setup, G::Carry::default(), dice, is_recorded)?))
    }

    fn has_carry(&self) -> bool {
        self.game.has_carry()
    }

    fn bot_names(&self) -> Vec<&'static str> {
        let mut names = self.game.bot_names();
        let built_in: Vec<_> =
            ["default", "random"].into_iter().filter(|name| !names.contains(name)).collect();
        names.extend(built_in);
        names
    }

    fn tables(&self) -> Vec<Table> {
        self.game.tables()
    }

    fn curves(&self) -> Vec<Curve> {
        self.game.curves()
    }

    fn as_any(&self) -> &dyn std::any::Any {
        self.game.as_ref()
    }
}
