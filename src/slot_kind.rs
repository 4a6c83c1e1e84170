//! Slots as a kind of game: the plain rules joined to their math.

use std::sync::Arc;

use oddsmith_core::{AnyGame, erase};
use oddsmith_gamefile::{Node, Problems, Source};
use oddsmith_slots::{FeatureSet, Slot};

use crate::GameKind;

#[derive(Default)]
pub struct SlotKind {
    pub features: FeatureSet,
}

impl GameKind for SlotKind {
    fn name(&self) -> &'static str {
        Slot::KIND
    }

    fn read(&self, source: &Source, root: Node) -> (Option<Arc<dyn AnyGame>>, Problems) {
        let reading = oddsmith_slots::read(source, root, &self.features);
        (reading.slot.map(erase), reading.problems)
    }

    fn template(&self, id: &str) -> String {
        include_str!("slot_template.json").replace("\"my-game\"", &serde_json::Value::from(id).to_string())
    }
}
