//! Where the parts of a game stand in its file, for messages about the game as a whole.

use std::collections::BTreeMap;

use oddsmith_gamefile::Span;

use crate::SymbolId;

/// The places of one profile's parts.
#[derive(Debug, Clone, Default)]
pub struct Places {
    pub(crate) symbols: Vec<Span>,
    pub(crate) reel_sets: Vec<Span>,
    pub(crate) lines: Vec<Span>,
    pub(crate) combos: Vec<Span>,
    /// By symbol and lowest count.
    pub(crate) pays: BTreeMap<(SymbolId, u32), Span>,
    pub(crate) scatter_pays: BTreeMap<(SymbolId, u32), Span>,
    pub(crate) features: BTreeMap<&'static str, Span>,
    pub(crate) max_win: Option<Span>,
}

impl Places {
    /// The entry of the feature with this id.
    pub fn feature(&self, id: &str) -> Option<Span> {
        self.features.get(id).copied()
    }

    /// The reel set with this index.
    pub fn reel_set(&self, index: usize) -> Option<Span> {
        self.reel_sets.get(index).copied()
    }

    /// The cap.
    pub fn max_win(&self) -> Option<Span> {
        self.max_win
    }
}
