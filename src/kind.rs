//! What the commands need of a kind of game.

use std::sync::Arc;

use oddsmith_core::AnyGame;
use oddsmith_gamefile::{Node, Problem, Problems, Source};
use serde_json::Value;

/// Which of a game's figures are wanted, and how carefully.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct FiguresRequest<'a> {
    /// The RTP profile; `None` for the default one.
    pub profile: Option<&'a str>,
    /// Whether a quick estimate will do where a figure must be simulated, as under `serve --dev`.
    pub is_rough: bool,
}

/// A family of games that share their rules, and differ by their files.
pub trait GameKind: Send + Sync {
    /// The `kind` in its files.
    fn name(&self) -> &'static str;

    /// Builds a game from `root`, the parsed text of `source`, with every problem that is quick to find.
    /// There is no game if one of them leaves the rules undefined.
    fn read(&self, source: &Source, root: Node) -> (Option<Arc<dyn AnyGame>>, Problems);

    /// The text of a working game file, for `oddsmith new`.
    fn template(&self, id: &str) -> String;

    /// The JSON Schema of its files, for editors.
    fn schema(&self) -> Option<String> {
        None
    }

    /// The problems that take seconds to find, for `oddsmith check`.
    fn inspect(&self, _game: &dyn AnyGame) -> Vec<Problem> {
        Vec::new()
    }

    /// The figures that players are shown, such as the RTP.
    fn figures(&self, _game: &dyn AnyGame, _request: FiguresRequest) -> Value {
        Value::Null
    }
}
