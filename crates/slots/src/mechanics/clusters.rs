//! Cluster pays: groups of one symbol, and its wilds, that touch side by side or one above the other.

use crate::{Cell, CellSet, Rules, Screen, Win, WinKind};

pub(super) fn wins(rules: &Rules, screen: &Screen, wins: &mut Vec<Win>) {
    for (id, symbol) in rules.symbol_ids().filter(|(_, symbol)| symbol.wild.is_none()) {
        let matching = screen.cells_where(|shown| rules.counts_as(shown, id));
        if symbol.pays.least_count().is_none_or(|least| matching.len() < least) {
            continue;
        }
        let mut visited = CellSet::default();
        for seed in screen.cells_of(id).iter() {
            if !visited.contains(seed) {
                let mut cluster = CellSet::default();
                grow(&mut cluster, &matching, seed);
                visited.extend(cluster);
                wins.extend(super::group_win(rules, screen, WinKind::Cluster, id, cluster));
            }
        }
    }
}

fn grow(cluster: &mut CellSet, matching: &CellSet, cell: Cell) {
    if matching.contains(cell) && !cluster.contains(cell) {
        cluster.insert(cell);
        let Cell(reel, row) = cell;
        for next in [
            Cell(reel.wrapping_sub(1), row),
            Cell(reel + 1, row),
            Cell(reel, row.wrapping_sub(1)),
            Cell(reel, row + 1),
        ] {
            grow(cluster, matching, next);
        }
    }
}
