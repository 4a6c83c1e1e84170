//! Slots as a kind of game: the plain rules joined to their math.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Seed, Setup, erase};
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

    fn figures(&self, game: &dyn AnyGame, profile: Option<&str>) -> Value {
        player_figures(game, profile, 1)
    }
}

/// A profile's figures in every bet mode, with the usual effort divided by `haste`.
pub fn player_figures(game: &dyn AnyGame, profile: Option<&str>, haste: u64) -> Value {
    let in_mode = |mode: Option<&str>| {
        figures_in(game, Setup::new(profile.map(Into::into), mode.map(Into::into)), haste)
    };
    let Some(mut figures) = in_mode(None) else { return Value::Null };
    for mode in game.info().wager.iter().flat_map(|wager| &wager.modes) {
        figures["modes"][&mode.id] = in_mode(Some(&mode.id)).unwrap_or_default();
    }
    figures
}

fn figures_in(game: &dyn AnyGame, setup: Setup, haste: u64) -> Option<Value> {
    let rules = game.as_any().downcast_ref::<Slot>()?.rules_in(&setup).ok()?;
    // A dearer round has more spins, and its win varies less for its price.
    let dearness = (rules.cost / game.info().wager.as_ref()?.cost).clamp(1, 50);
    let mut fallback = Plan::new(PLAYER_FIGURES_ROUNDS / dearness / haste, Seed::default());
    fallback.setup = setup;
    let effort = Effort::up_to(PLAYER_FIGURES_SECONDS / haste as f64);
    let request = Request { game, rules, rtp_only: false, effort, fallback, is_watched: false };
    figures(&request).ok().map(|report| report.for_players())
}
