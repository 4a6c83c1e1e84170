//! Count pays: copies of a symbol anywhere on the screen.

use crate::{Rules, Screen, Win, WinKind};

pub(super) fn wins(rules: &Rules, screen: &Screen, wins: &mut Vec<Win>) {
    for (id, symbol) in rules.symbol_ids().filter(|(_, symbol)| !symbol.pays.is_empty()) {
        let cells = match symbol.wild {
            Some(_) => screen.cells_of(id),
            None => screen.cells_where(|shown| rules.counts_as(shown, id)),
        };
        wins.extend(super::group_win(rules, screen, WinKind::Count, id, cells));
    }
}
