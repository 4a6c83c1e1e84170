//! The ways in which a screen can pay, one module each.

mod clusters;
mod combos;
mod count;
mod lines;
mod ways;

pub use combos::Combo;
pub use lines::Lines;
#[doc(hidden)]
pub use lines::{LinePay, LineWin};

use crate::{CellSet, MechanicSheet, Rules, Screen, SymbolId, Win, WinKind};

/// How a screen pays.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mechanic {
    /// Runs and combos on paylines.
    Lines(Lines),
    /// Every path from the left.
    Ways,
    /// Groups of touching symbols.
    Clusters,
    /// Copies anywhere.
    Count,
}

impl Mechanic {
    /// Appends the wins of a screen whose wilds have expanded.
    pub fn wins(&self, rules: &Rules, screen: &Screen, wins: &mut Vec<Win>) {
        match self {
            Self::Lines(lines) => lines.wins(rules, screen, wins),
            Self::Ways => ways::wins(rules, screen, wins),
            Self::Clusters => clusters::wins(rules, screen, wins),
            Self::Count => count::wins(rules, screen, wins),
        }
    }

    /// The kind of its wins.
    pub fn win_kind(&self) -> WinKind {
        match self {
            Self::Lines(_) => WinKind::Line,
            Self::Ways => WinKind::Ways,
            Self::Clusters => WinKind::Cluster,
            Self::Count => WinKind::Count,
        }
    }

    pub(crate) fn sheet(&self, rules: &Rules) -> MechanicSheet {
        match self {
            Self::Lines(lines) => MechanicSheet::Lines {
                lines: lines.paylines.clone(),
                direction: lines.direction,
                combos: lines.combos.iter().map(|combo| combo.sheet(rules)).collect(),
            },
            Self::Ways => MechanicSheet::Ways,
            Self::Clusters => MechanicSheet::Clusters,
            Self::Count => MechanicSheet::Count,
        }
    }
}

/// The win of a group of cells that pays by its size. Wilds alone are not multiplied.
fn group_win(rules: &Rules, screen: &Screen, kind: WinKind, symbol: SymbolId, cells: CellSet) -> Option<Win> {
    let pay = rules.symbol(symbol).pays.get(cells.len());
    (pay > 0).then(|| {
        let shown = || cells.iter().map(|cell| screen.at(cell));
        let mut win = Win::new(kind, Some(symbol), cells, pay);
        if !shown().all(|id| rules.is_wild(id)) {
            win.boost(rules.wild_multiplier(shown()));
        }
        win
    })
}
