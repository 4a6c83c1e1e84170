//! Ways: every path through the longest run of reels from the left is a win.

use crate::{Cell, CellSet, Rules, Screen, SymbolId, Win, WinKind};

/// The paths so far that have the same multiplier, and either all or none of which are wilds alone.
#[derive(Clone, Copy)]
struct Paths {
    multiplier: u64,
    wilds_alone: bool,
    count: u64,
}

pub(super) fn wins(rules: &Rules, screen: &Screen, wins: &mut Vec<Win>) {
    for (id, symbol) in rules.symbol_ids().filter(|(_, symbol)| !symbol.pays.is_empty()) {
        let shows_it = |&reel: &usize| screen.column(reel).iter().any(|&shown| rules.counts_as(shown, id));
        let run = (0..screen.reels()).take_while(shows_it).count();
        let pay = symbol.pays.get(run as u32);
        if pay == 0 {
            continue;
        }
        let (cells, ways, multiplied_ways) = if symbol.wild.is_some() {
            wild_paths(rules, screen, id, run)
        } else {
            symbol_paths(rules, screen, id, run)
        };
        if ways > 0 {
            let win = Win::new(WinKind::Ways, Some(id), cells, pay.saturating_mul(multiplied_ways));
            wins.push(Win { count: run as u32, ways: Some(ways), ..win });
        }
    }
}

fn cells_in_run(screen: &Screen, run: usize) -> impl Iterator<Item = Cell> {
    screen.cells().take_while(move |cell| usize::from(cell.0) < run)
}

/// A wild's own paths start on a copy of it, and are never multiplied.
fn wild_paths(rules: &Rules, screen: &Screen, wild: SymbolId, run: usize) -> (CellSet, u64, u64) {
    let on_path = |&cell: &Cell| {
        if cell.0 == 0 { screen.at(cell) == wild } else { rules.counts_as(screen.at(cell), wild) }
    };
    let cells: CellSet = cells_in_run(screen, run).filter(on_path).collect();
    let ways = (0..run as u8).map(|reel| cells.iter().filter(|cell| cell.0 == reel).count() as u64).product();
    (cells, ways, ways)
}

/// The cells on a symbol's paths, how many paths there are, and the sum of their multipliers.
fn symbol_paths(rules: &Rules, screen: &Screen, symbol: SymbolId, run: usize) -> (CellSet, u64, u64) {
    let mut paths = vec![Paths { multiplier: 1, wilds_alone: true, count: 1 }];
    for reel in 0..run {
        let mut longer: Vec<Paths> = Vec::new();
        for &shown in screen.column(reel).iter().filter(|&&shown| rules.counts_as(shown, symbol)) {
            for path in &paths {
                let multiplier = rules.wild_multipliers.combine(path.multiplier, rules.multiplier_of(shown));
                let wilds_alone = path.wilds_alone && shown != symbol;
                match longer
                    .iter_mut()
                    .find(|other| (other.multiplier, other.wilds_alone) == (multiplier, wilds_alone))
                {
                    Some(other) => other.count += path.count,
                    None => longer.push(Paths { multiplier, wilds_alone, count: path.count }),
                }
            }
        }
        paths = longer;
    }
    paths.retain(|path| !path.wilds_alone);
    let ways = paths.iter().map(|path| path.count).sum();
    let multiplied =
        paths.iter().fold(0u64, |sum, path| sum.saturating_add(path.count.saturating_mul(path.multiplier)));

    // A wild is on a path only if another reel can give that path its copy of the symbol.
    let copy_off =
        |reel: u8| (0..run).any(|other| other != usize::from(reel) && screen.column(other).contains(&symbol));
    let on_path = |&cell: &Cell| {
        screen.at(cell) == symbol || (rules.counts_as(screen.at(cell), symbol) && copy_off(cell.0))
    };
    (cells_in_run(screen, run).filter(on_path).collect(), ways, multiplied)
}
