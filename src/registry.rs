//! The kinds of game that this program knows.

use std::sync::Arc;

use oddsmith_core::{AnyGame, GameLoader, RulesId};
use oddsmith_gamefile::{Problems, Reader, Source};
use oddsmith_slots::{FeatureReader, Slot};

use crate::GameKind;
use crate::slot_kind::SlotKind;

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
