//! Sticky wilds: a wild that lands in free games stays until they end.

use std::sync::Arc;

use crate::{Feature, FeatureSheet, Footprint, Round, Rules, Settings, SlotEvent, SymbolId};

/// The settings of sticky wilds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StickyWilds {
    /// The wild.
    pub symbol: SymbolId,
}

impl StickyWilds {
    /// Its name in a file.
    pub const ID: &'static str = "stickyWilds";
    const STUCK: &'static str = "stickyWilds.stuck";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        Some(Arc::new(Self { symbol: settings.symbol("symbol", "WILD")? }))
    }
}

impl Feature for StickyWilds {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::StickyWilds { symbol: rules.name(self.symbol) }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().placing([self.symbol])
    }

    fn spin_begins(&self, round: &mut Round<'_>) {
        let cells = round.outcome().recall_cells(Self::STUCK);
        if !cells.is_empty() {
            round.hold(cells, self.symbol);
            round.emit(|round| SlotEvent::Held {
                feature: Self::ID.into(),
                symbols: round.rules().placed(cells, self.symbol),
                respin: false,
            });
        }
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        if round.plan().is_free {
            let mut cells = round.outcome().recall_cells(Self::STUCK);
            cells.extend(round.first_screen().cells_of(self.symbol));
            round.remember_cells(Self::STUCK, cells);
        }
    }
}
