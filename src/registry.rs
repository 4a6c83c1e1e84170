//! The kinds of game that this program knows.

use std::sync::Arc;

use oddsmith_core::{AnyGame, GameLoader, RulesId};
use oddsmith_gamefile::{Node, Problem, Problems, Reader, Source};
use oddsmith_slots::{FeatureReader, Slot};
use serde_json::Value;

use crate::slot_kind::SlotKind;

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
    fn figures(&self, _game: &dyn AnyGame, _profile: Option<&str>) -> Value {
        Value::Null
    }
}

/// The game kinds and slot features that files may name. The default one has those that ship with Oddsmith.
#[derive(Clone, Default)]
pub struct Registry {
    slots: Arc<SlotKind>,
    others: Vec<Arc<dyn GameKind>>,
}

impl Registry {
    /// Adds a kind of game.
    pub fn with_kind(mut self, kind: impl GameKind + 'static) -> Self {
        self.others.push(Arc::new(kind));
        self
    }

    /// Adds a slot feature, whose entry in a file may have `fields` besides its `id`.
    pub fn with_slot_feature(
        mut self,
        id: &'static str,
        fields: &'static [&'static str],
        read: FeatureReader,
    ) -> Self {
        self.slots = Arc::new(SlotKind { features: self.slots.features.clone().with(id, fields, read) });
        self
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Arc<dyn GameKind>> {
        let arcade =
            crate::arcade_kind::shipped().into_iter().map(|kind| Arc::new(kind) as Arc<dyn GameKind>);
        [self.slots.clone() as Arc<dyn GameKind>].into_iter().chain(arcade).chain(self.others.iter().cloned())
    }

    pub(crate) fn kind(&self, name: &str) -> Option<Arc<dyn GameKind>> {
        self.kinds().find(|kind| kind.name() == name)
    }

    /// The kind that a command's `--kind` names.
    pub(crate) fn kind_for_flag(&self, name: &str) -> miette::Result<Arc<dyn GameKind>> {
        let help = || format!("use one of: {}", self.kind_names().join(", "));
        self.kind(name).ok_or_else(|| miette::miette!(help = help(), "unknown kind of game {name:?}"))
    }

    fn kind_names(&self) -> Vec<&'static str> {
        self.kinds().map(|kind| kind.name()).collect()
    }

    /// Reads a game file of any kind. There is no game if a problem leaves its rules undefined.
    pub fn read(&self, source: &Source) -> (Option<Arc<dyn AnyGame>>, Problems) {
        let root = match source.parse() {
            Ok(root) => root,
            Err(problems) => return (None, problems),
        };
        let mut reader = Reader::default();
        let kind = match root.get("kind") {
            None => self.kind(Slot::KIND),
            Some(node) => reader.text(node, "\"kind\"").and_then(|name| {
                self.kind(name)
                    .or_else(|| reader.unknown(node.span, "kind of game", name, &self.kind_names()))
            }),
        };
        match kind {
            Some(kind) => kind.read(source, root),
            None => (None, Problems::new(source.clone(), reader.finish())),
        }
    }
}

impl GameLoader for Registry {
    fn load_definition(&self, rules: &RulesId, definition: &str) -> Result<Arc<dyn AnyGame>, String> {
        let (game, problems) =
            self.read(&Source::new(format!("the stored game {:?}", rules.game), definition));
        let game = game.ok_or_else(|| problems.to_string())?;
        if game.rules().rules_version != rules.rules_version {
            return Err(format!(
                "this release cannot run version {} of the {} rules; use a newer one",
                rules.rules_version, rules.kind
            ));
        }
        Ok(game)
    }
}
