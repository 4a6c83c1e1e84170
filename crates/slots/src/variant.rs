//! A game in one profile and bet mode, and the faster ways to play it.

use std::sync::OnceLock;

use oddsmith_core::{Batch, Bot, Dice, Refusal, Setup, Tally, Tick};

use crate::{ModeSheet, Places, Rules, Slot, SlotAction, SlotView};

/// A faster way to play simulated rounds, equal to the plain rules draw for draw.
pub trait BatchKernel: Send + Sync {
    /// Plays `batch` into `tally`, whose metrics are those of `slot`.
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal>;
}

/// Builds a kernel for rules that it covers.
pub type KernelBuilder = fn(&Rules) -> Option<Box<dyn BatchKernel>>;

/// Gives the same rules twice: with the best play as their default, and with the worst. `None` if choices do not matter.
pub type PlayRanker = fn(&Rules) -> Option<[Rules; 2]>;

pub(crate) struct Variant {
    pub setup: Setup,
    pub mode: Option<ModeSheet>,
    pub rules: Rules,
    pub places: Places,
    pub kernel: OnceLock<Option<Box<dyn BatchKernel>>>,
    /// This variant as a game of its own, with the best play as its default and with the worst.
    pub plays: OnceLock<Option<Box<[Slot; 2]>>>,
}

impl Variant {
    pub fn new(profile: Option<String>, mode: Option<ModeSheet>, rules: Rules, places: Places) -> Self {
        let setup = Setup::new(profile, mode.as_ref().map(|mode| mode.id.clone()));
        Self { setup, mode, rules, places, kernel: OnceLock::new(), plays: OnceLock::new() }
    }
}

/// Plays the best way, or the worst.
pub(crate) struct RankedBot {
    pub is_worst: bool,
}

impl Bot<Slot> for RankedBot {
    fn choose(&mut self, slot: &Slot, view: &SlotView, _now: Tick, _dice: &mut Dice) -> Option<SlotAction> {
        slot.ranked(view.variant, self.is_worst)?.variants[0].rules.default_action(view.choice.as_ref()?)
    }
}
