//! Games that are built from a typed file, as kinds that a registry can hold.

use std::sync::Arc;

use oddsmith_arcade::Kind;
use oddsmith_core::AnyGame;
use oddsmith_gamefile::{Node, Problems, Source};

use crate::GameKind;

/// The arcade kinds that ship with Oddsmith.
pub fn shipped() -> Vec<Kind> {
    vec![
        oddsmith_chests::kind(),
        oddsmith_equalizer::kind(),
        oddsmith_numbers::kind(),
        oddsmith_pebbles::kind(),
    ]
}

impl GameKind for Kind {
    fn name(&self) -> &'static str {
        Kind::name(self)
    }

    fn read(&self, source: &Source, root: Node) -> (Option<Arc<dyn AnyGame>>, Problems) {
        Kind::read(self, source, &root)
    }

    fn template(&self, id: &str) -> String {
        Kind::template(self, id)
    }

    fn schema(&self) -> Option<String> {
        serde_json::to_string_pretty(&Kind::schema(self)).ok()
    }
}
