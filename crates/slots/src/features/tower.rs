//! Tower reels: the top rows start locked, and unlock upward.

use std::sync::Arc;

use crate::limits::MAX_ROWS;
use crate::{Feature, FeatureSheet, Footprint, Round, Rules, Settings, SlotEvent, SymbolId};

/// The settings of tower reels.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tower {
    /// The rows at the top that are locked at first.
    pub locked: u8,
    /// The rows that unlock at a time.
    pub step: u8,
    /// Each copy on a spin's first screen unlocks. Without it, each screen with a win does.
    pub symbol: Option<SymbolId>,
    /// Whether rows stay unlocked from one spin of a round to the next.
    pub keep: bool,
}

impl Tower {
    /// Its name in a file.
    pub const ID: &'static str = "tower";
    const UNLOCKED: &'static str = "tower.unlocked";
    pub(crate) const FIELDS: &'static [&'static str] = &["rows", "step", "symbol", "keep"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let heights = settings.rows()?;
        let height = heights[0];
        if height == 1 || heights.iter().any(|&other| other != height) {
            return settings.refuse(
                "a tower needs reels of one height, with at least 2 rows",
                "give the grid the tower's full height",
            );
        }
        let rows = settings.whole("rows", 1..=u64::from(height) - 1, (u64::from(height) - 1).min(3));
        let step = settings.whole("step", 1..=MAX_ROWS as u64, 1);
        let (symbol, keep) = (settings.optional_symbol("symbol"), settings.flag("keep", true));
        Some(Arc::new(Self { locked: height - rows? as u8, step: step? as u8, symbol: symbol?, keep: keep? }))
    }

    fn still_locked(&self, round: &Round<'_>) -> u8 {
        u64::from(self.locked).saturating_sub(round.outcome().recall(Self::UNLOCKED)) as u8
    }
}

impl Feature for Tower {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let (rows, symbol) = (rules.rows[0] - self.locked, self.symbol.map(|id| rules.name(id)));
        FeatureSheet::Tower { rows, step: self.step, symbol, keep: self.keep }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading(self.symbol)
    }

    fn spin_begins(&self, round: &mut Round<'_>) {
        if !self.keep && !round.plan().is_respin {
            round.remember(Self::UNLOCKED, 0);
        }
        round.lock_rows(self.still_locked(round));
    }

    fn paid(&self, round: &mut Round<'_>) {
        let steps = match self.symbol {
            Some(symbol) if round.screen_index() == 0 => round.screen().count_of(symbol),
            Some(_) => 0,
            None => u32::from(!round.winning().is_empty()),
        };
        if steps > 0 && self.still_locked(round) > 0 {
            round.count_up(Self::UNLOCKED, u64::from(steps) * u64::from(self.step));
            let locked = self.still_locked(round);
            round.lock_rows(locked);
            round.emit(|_| SlotEvent::RowsUnlocked { locked });
        }
    }
}
