//! Cascades: winning cells leave, and the screen is judged again.

use std::sync::Arc;

use crate::limits::{MAX_MULTIPLIER, MAX_SCREENS};
use crate::{Feature, FeatureSheet, Round, Rules, Settings, SlotEvent};

/// The settings of cascades.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cascades {
    /// By screen; the last repeats. Never empty.
    pub multipliers: Vec<u64>,
}

impl Cascades {
    /// Its name in a file.
    pub const ID: &'static str = "cascades";
    pub(crate) const FIELDS: &'static [&'static str] = &["multipliers"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let Some(node) = settings.get("multipliers") else {
            return Some(Arc::new(Self { multipliers: vec![1] }));
        };
        let items = settings.reader.list(node, "\"multipliers\"", 1..=MAX_SCREENS as usize)?;
        let multipliers = settings
            .reader
            .each(items, |reader, _, item| reader.whole(item, "a multiplier", 1..=MAX_MULTIPLIER))?;
        Some(Arc::new(Self { multipliers }))
    }

    /// The multiplier of a spin's screen `index`, from 0.
    #[inline]
    pub fn multiplier(&self, index: u32) -> u64 {
        self.multipliers[(index as usize).min(self.multipliers.len() - 1)]
    }
}

impl Feature for Cascades {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, _rules: &Rules) -> FeatureSheet {
        FeatureSheet::Cascades { multipliers: self.multipliers.clone() }
    }

    fn landed(&self, round: &mut Round<'_>) {
        round.set_screen_multiplier(self.multiplier(0));
    }

    fn next_screen(&self, round: &mut Round<'_>) -> bool {
        let removed = round.spent();
        if removed.is_empty() {
            return false;
        }
        round.screen_mut().close_up(removed);
        for reel in 0..round.screen().reels() {
            round.drop_in(reel, removed.len_on(reel));
        }
        let multiplier = self.multiplier(round.screen_index() + 1);
        round.set_screen_multiplier(multiplier);
        round.emit(|round| SlotEvent::Cascade {
            removed: removed.iter().collect(),
            screen: round.rules().names_on(round.screen()),
            multiplier,
        });
        true
    }
}
