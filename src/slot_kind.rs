//! Slots as a kind of game: the plain rules joined to their math.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Seed, erase};
use oddsmith_gamefile::{Node, Problem, Problems, Source};
use oddsmith_lab::Plan;
use oddsmith_slot_math::Effort;
use oddsmith_slots::{FeatureSet, Slot};
use serde_json::Value;

use crate::GameKind;
use crate::slot_figures::{Request, figures};

/// What a server may spend on the figures that players see: the CPU-seconds of a scan, or else rounds.
const PLAYER_FIGURES_SECONDS: f64 = 10.0;
const PLAYER_FIGURES_ROUNDS: u64 = 10_000_000;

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
        (slot.map(|slot| erase(slot.with_kernels(oddsmith_slot_math::kernel))), reading.problems)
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

    fn figures(&self, game: &dyn AnyGame, profile: Option<&str>) -> Value {
        let Some(Ok(rules)) = game.as_any().downcast_ref::<Slot>().map(|slot| slot.rules(profile)) else {
            return Value::Null;
        };
        let mut fallback = Plan::new(PLAYER_FIGURES_ROUNDS, Seed::default());
        fallback.setup.profile = profile.map(str::to_owned);
        let effort = Effort::up_to(PLAYER_FIGURES_SECONDS);
        let request = Request { game, rules, rtp_only: false, effort, fallback, is_watched: false };
        figures(&request).map_or(Value::Null, |report| report.for_players())
    }
}
