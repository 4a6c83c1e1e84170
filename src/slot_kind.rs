//! Slots as a kind of game: the plain rules joined to their math.

use std::sync::Arc;

use oddsmith_core::{AnyGame, erase};
use oddsmith_gamefile::{Node, Problem, Problems, Source};
use oddsmith_slots::{FeatureSet, Slot};
use serde_json::Value;

use crate::{FiguresRequest, GameKind, player_figures};

#[derive(Default)]
pub struct SlotKind {
    pub features: FeatureSet,
}

impl GameKind for SlotKind {
    fn name(&self) -> &'static str {
        Slot::KIND
    }

    fn read(&self, source: &Source, root: Node) -> (Option<Arc<dyn AnyGame>>, Problems) {
        let mut reading = oddsmith_slots::read(source, root, &self.features);
        let endless = reading.slot.as_ref().map(oddsmith_slot_math::quick_problems).unwrap_or_default();
        let slot = reading.slot.filter(|_| endless.is_empty());
        reading.problems.extend(endless);
        (
            slot.map(|slot| {
                erase(
                    slot.with_kernels(oddsmith_slot_math::kernel)
                        .with_ranker(oddsmith_slot_math::best_and_worst),
                )
            }),
            reading.problems,
        )
    }

    fn template(&self, id: &str) -> String {
        include_str!("slot_template.json").replace("\"my-game\"", &Value::from(id).to_string())
    }

    fn schema(&self) -> Option<String> {
        Some(oddsmith_slots::SCHEMA.trim_end().into())
    }

    fn inspect(&self, game: &dyn AnyGame) -> Vec<Problem> {
        game.as_any().downcast_ref().map(oddsmith_slot_math::slow_problems).unwrap_or_default()
    }

    fn figures(&self, game: &dyn AnyGame, request: FiguresRequest) -> Value {
        let rounds = player_figures::USUAL_ROUNDS / if request.is_rough { 20 } else { 1 };
        player_figures::work_out(game, request.profile, rounds)
    }
}
