//! Symbol upgrades: what is collected in free games lifts low symbols up a ladder.

use std::sync::Arc;

use crate::limits::MAX_LEVEL;
use crate::{Feature, FeatureSheet, Footprint, Round, Rules, Settings, SlotEvent, SymbolId};

/// The settings of symbol upgrades.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolUpgrade {
    /// What is collected, on each free spin's first screen.
    pub symbol: SymbolId,
    /// The copies that make a level.
    pub every: u64,
    /// From the lowest. At level `n`, the lowest `n` become the next one.
    pub ladder: Vec<SymbolId>,
}

impl SymbolUpgrade {
    /// Its name in a file.
    pub const ID: &'static str = "symbolUpgrade";
    const COLLECTED: &'static str = "symbolUpgrade.collected";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "every", "ladder"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let (symbol, every) =
            (settings.symbol("symbol", "UPGRADE"), settings.whole("every", 1..=MAX_LEVEL, 3));
        let ladder = settings.required("ladder", r#"["J", "Q", "K", "A"]"#)?;
        let ladder = settings.symbols(ladder, 2)?;
        Some(Arc::new(Self { symbol: symbol?, every: every?, ladder }))
    }
}

impl Feature for SymbolUpgrade {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let ladder = self.ladder.iter().map(|&id| rules.name(id)).collect();
        FeatureSheet::SymbolUpgrade { symbol: rules.name(self.symbol), every: self.every, ladder }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading([self.symbol, self.ladder[0]]).placing(self.ladder[1..].iter().copied())
    }

    fn revealed(&self, round: &mut Round<'_>) {
        if !round.plan().is_free {
            return;
        }
        if round.screen_index() == 0 && round.screen().count_of(self.symbol) > 0 {
            let cells = round.screen().cells_of(self.symbol);
            let gained = cells.len().into();
            let value = round.count_up(Self::COLLECTED, gained);
            round.emit(|_| SlotEvent::meter_changed(Self::ID, cells, gained, value));
        }
        let level =
            ((round.outcome().recall(Self::COLLECTED) / self.every) as usize).min(self.ladder.len() - 1);
        super::symbol_swap::swap(round, Self::ID, &self.ladder[..level], self.ladder[level]);
    }
}
