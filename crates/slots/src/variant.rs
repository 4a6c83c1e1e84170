//! A game in one profile and bet mode, and the faster ways to play it.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use oddsmith_core::{Batch, Bot, Dice, Refusal, Setup, Tally, Tick};

use crate::{CellSet, ModeSheet, Places, Rules, Screen, Slot, SlotAction, SlotView};

/// A faster way to play simulated rounds, equal to the plain rules draw for draw.
pub trait BatchKernel: Send + Sync {
    /// Plays `batch` into `tally`, whose metrics are those of `slot`.
    fn play(&self, slot: &Slot, batch: &Batch, tally: &mut Tally) -> Result<(), Refusal>;
}

/// Builds a kernel for rules that it covers.
pub type KernelBuilder = fn(&Rules) -> Option<Box<dyn BatchKernel>>;

/// A faster way to judge one screen, for rounds whose features do not look at single wins.
pub trait ScreenJudge: Debug + Send + Sync {
    /// What the mechanic and the scatters pay before the round's multipliers, and the cells that take part.
    fn judge(&self, screen: &Screen) -> (u64, CellSet);
}

/// Gives the same rules twice: with the best play as their default, and with the worst. `None` if choices do not matter.
pub type PlayRanker = fn(&Rules) -> Option<[Rules; 2]>;

pub(crate) struct Variant {
    pub setup: Setup,
    pub mode: Option<ModeSheet>,
    pub rules: Rules,
    pub places: Places,
    pub kernel: OnceLock<Option<Box<dyn BatchKernel>>>,
    pub judge: Option<Arc<dyn ScreenJudge>>,
    pub plays: Arc<OnceLock<Option<[Rules; 2]>>>,
}

impl Variant {
    pub fn new(profile: Option<String>, mode: Option<ModeSheet>, rules: Rules, places: Places) -> Self {
        let setup = Setup::new(profile, mode.as_ref().map(|mode| mode.id.clone()));
        Self { setup, mode, rules, places, kernel: OnceLock::new(), judge: None, plays: Arc::default() }
    }
}

/// Plays the best way, or the worst.
pub(crate) struct RankedBot {
    pub ranker: PlayRanker,
    pub is_worst: bool,
}

impl Bot<Slot> for RankedBot {
    fn choose(&mut self, slot: &Slot, view: &SlotView, _now: Tick, _dice: &mut Dice) -> Option<SlotAction> {
        let variant = slot.variants.get(view.variant)?;
        let plays = variant.plays.get_or_init(|| (self.ranker)(&variant.rules)).as_ref()?;
        plays[usize::from(self.is_worst)].default_action(view.choice.as_ref()?)
    }
}
