//! A win as a mechanic finds it, before the round's multipliers and cap.

use crate::{CellSet, SymbolId, WinKind};

/// A win that is yet to be paid. [`Round::pay`](crate::Round::pay) pays it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// What it is paid for.
    pub kind: WinKind,
    /// The symbol that pays.
    pub symbol: Option<SymbolId>,
    /// The feature that pays, for [`WinKind::Feature`].
    pub feature: Option<&'static str>,
    /// The payline's index.
    pub line: Option<u32>,
    /// The combo's index, for [`WinKind::Combo`].
    pub combo: Option<u32>,
    /// The length of the run, or the number of symbols.
    pub count: u32,
    /// The number of paths, for [`WinKind::Ways`].
    pub ways: Option<u64>,
    /// The cells that take part.
    pub cells: CellSet,
    /// In credits, before `multiplier`.
    pub pay: u64,
    /// From wilds, and from features that boost this win alone.
    pub multiplier: u64,
}

impl Win {
    /// `pay` credits for `cells`.
    pub fn new(kind: WinKind, symbol: Option<SymbolId>, cells: CellSet, pay: u64) -> Self {
        let count = cells.len();
        Self {
            kind,
            symbol,
            feature: None,
            line: None,
            combo: None,
            count,
            ways: None,
            cells,
            pay,
            multiplier: 1,
        }
    }

    /// A feature's own prize.
    pub fn of_feature(feature: &'static str, cells: CellSet, pay: u64) -> Self {
        Self { feature: Some(feature), ..Self::new(WinKind::Feature, None, cells, pay) }
    }

    /// Multiplies this win by `factor` as well.
    pub fn boost(&mut self, factor: u64) {
        self.multiplier = self.multiplier.saturating_mul(factor);
    }

    /// What it is worth before the multipliers of its screen and spin.
    pub fn credits(&self) -> u64 {
        self.pay.saturating_mul(self.multiplier)
    }
}
