//! What the wheel, the pick and bonus balls share: how they start and end.

use crate::{CellSet, Round, Rules, Settings, SlotEvent, StartSheet, SymbolId};

/// The symbols that start a bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct BonusStart {
    /// No wild stands for it.
    pub symbol: SymbolId,
    /// How many a spin's first screen must show.
    pub count: u32,
}

impl BonusStart {
    /// The inner `None` is a bonus that only prizes start.
    pub(super) fn read(settings: &mut Settings<'_>) -> Option<Option<Self>> {
        let (symbol, count) =
            (settings.optional_symbol("symbol"), settings.whole("trigger", 1..=u8::MAX.into(), 3));
        if symbol?.is_none() && settings.get("trigger").is_some() {
            return settings
                .refuse("\"trigger\" counts a \"symbol\", and this feature has none", "add the symbol");
        }
        let count = count? as u32;
        Some(symbol?.map(|symbol| Self { symbol, count }))
    }

    pub(super) fn sheet(self, rules: &Rules) -> StartSheet {
        StartSheet { symbol: rules.name(self.symbol), count: self.count }
    }
}

pub(super) fn start_if_shown(start: Option<BonusStart>, id: &str, round: &mut Round<'_>) {
    if let Some(start) = start.filter(|start| round.first_screen().count_of(start.symbol) >= start.count) {
        round.start_bonus(id, round.first_screen().cells_of(start.symbol));
    }
}

pub(super) fn begin(id: &str, starts: &'static str, round: &mut Round<'_>, cells: CellSet) {
    round.count_up(starts, 1);
    round.emit(|_| SlotEvent::BonusStarted { feature: id.into(), cells: cells.iter().collect() });
}

pub(super) fn end(id: &str, round: &mut Round<'_>) {
    round.emit(|_| SlotEvent::BonusEnded { feature: id.into(), board: None });
}
