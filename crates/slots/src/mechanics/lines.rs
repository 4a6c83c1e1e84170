//! Paylines: runs of one symbol, and combos.

use super::Combo;
use crate::limits::MAX_REELS;
use crate::{Cell, Direction, Rules, Screen, SymbolId, Win, WinKind};

/// A game's paylines and how they are read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lines {
    /// A row for each reel.
    pub paylines: Vec<Vec<u8>>,
    /// Where runs may start.
    pub direction: Direction,
    /// Patterns that compete with runs.
    pub combos: Vec<Combo>,
}

/// What pays on a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinePay {
    /// A run of this symbol.
    Run(SymbolId),
    /// The combo with this index.
    Combo(u32),
}

/// A win on one line's symbols.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LineWin {
    /// What pays.
    pub what: LinePay,
    /// The leftmost reel that takes part.
    pub first_reel: u8,
    /// How many reels take part.
    pub length: u8,
    /// In credits, before `multiplier`.
    pub pay: u64,
    /// From the wilds.
    pub multiplier: u64,
}

impl LineWin {
    /// The pay with its multiplier.
    pub fn credits(&self) -> u64 {
        self.pay.saturating_mul(self.multiplier)
    }

    /// The larger of two wins; the first on a tie.
    pub fn better(first: Option<LineWin>, second: Option<LineWin>) -> Option<LineWin> {
        if credits(second) > credits(first) { second } else { first }
    }
}

fn credits(win: Option<LineWin>) -> u64 {
    win.map_or(0, |win| win.credits())
}

impl Lines {
    pub(super) fn wins(&self, rules: &Rules, screen: &Screen, wins: &mut Vec<Win>) {
        let mut symbols = [0; MAX_REELS];
        for (index, rows) in (0..).zip(&self.paylines) {
            for (reel, &row) in (0..).zip(rows) {
                symbols[usize::from(reel)] = screen.at(Cell(reel, row));
            }
            for found in self.judge(rules, &symbols[..rows.len()]).into_iter().flatten() {
                let reels = found.first_reel..found.first_reel + found.length;
                let cells = reels.map(|reel| Cell(reel, rows[usize::from(reel)])).collect();
                let win = match found.what {
                    LinePay::Run(symbol) => Win::new(WinKind::Line, Some(symbol), cells, found.pay),
                    LinePay::Combo(combo) => {
                        Win { combo: Some(combo), ..Win::new(WinKind::Combo, None, cells, found.pay) }
                    }
                };
                wins.push(Win { line: Some(index), multiplier: found.multiplier, ..win });
            }
        }
    }

    /// What a line showing `symbols` pays. Only a line that is read both ways can have two wins.
    #[inline]
    #[doc(hidden)]
    pub fn judge(&self, rules: &Rules, symbols: &[SymbolId]) -> [Option<LineWin>; 2] {
        let left = Self::run_from(rules, symbols, 0);
        let runs = match self.direction {
            Direction::Left => [left, None],
            Direction::Both if left.is_some_and(|win| usize::from(win.length) == symbols.len()) => {
                [left, None]
            }
            Direction::Both => [left, Self::run_from_right(rules, symbols)],
            Direction::Any => [
                (1..symbols.len())
                    .map(|reel| Self::run_from(rules, symbols, reel))
                    .fold(left, LineWin::better),
                None,
            ],
        };
        Self::runs_or_combo(runs, self.best_combo(rules, symbols))
    }

    /// A combo replaces a line's runs only if it pays more than they do together.
    #[inline]
    #[doc(hidden)]
    pub fn runs_or_combo(runs: [Option<LineWin>; 2], combo: Option<LineWin>) -> [Option<LineWin>; 2] {
        if credits(combo) > credits(runs[0]).saturating_add(credits(runs[1])) { [combo, None] } else { runs }
    }

    /// The win of the run that starts on `first_reel` and goes right.
    #[inline]
    #[doc(hidden)]
    pub fn run_from(rules: &Rules, symbols: &[SymbolId], first_reel: usize) -> Option<LineWin> {
        let symbols = &symbols[first_reel..];
        let run = |symbol: SymbolId, length: usize, multiplied: bool| {
            let pay = rules.symbol(symbol).pays.get(length as u32);
            (pay > 0).then(|| LineWin {
                what: LinePay::Run(symbol),
                first_reel: first_reel as u8,
                length: length as u8,
                pay,
                multiplier: if multiplied {
                    rules.wild_multiplier(symbols[..length].iter().copied())
                } else {
                    1
                },
            })
        };
        let wilds = symbols.iter().take_while(|&&shown| rules.is_wild(shown)).count();
        let of_wilds = if wilds > 0 { run(symbols[0], wilds, false) } else { None };
        let of_symbol = symbols.get(wilds).and_then(|&symbol| {
            let length = symbols.iter().take_while(|&&shown| rules.counts_as(shown, symbol)).count();
            if length > wilds { run(symbol, length, true) } else { None }
        });
        LineWin::better(of_wilds, of_symbol)
    }

    /// The win of the run that starts on the last of `symbols` and goes left.
    #[doc(hidden)]
    pub fn run_from_right(rules: &Rules, symbols: &[SymbolId]) -> Option<LineWin> {
        let mut reversed = [0; MAX_REELS];
        let reversed = &mut reversed[..symbols.len()];
        reversed.copy_from_slice(symbols);
        reversed.reverse();
        Self::run_from(rules, reversed, 0)
            .map(|win| LineWin { first_reel: symbols.len() as u8 - win.length, ..win })
    }

    #[inline]
    fn best_combo(&self, rules: &Rules, symbols: &[SymbolId]) -> Option<LineWin> {
        let matching = (0..).zip(&self.combos).filter(|(_, combo)| combo.matches(symbols));
        matching
            .map(|(index, _)| Some(self.combo_win(index, rules.wild_multiplier(symbols.iter().copied()))))
            .fold(None, LineWin::better)
    }

    /// The win of combo `index` on a line whose wilds multiply by `wild_multiplier`. The whole line takes part.
    #[doc(hidden)]
    pub fn combo_win(&self, index: u32, wild_multiplier: u64) -> LineWin {
        let combo = &self.combos[index as usize];
        LineWin {
            what: LinePay::Combo(index),
            first_reel: 0,
            length: combo.reels.len() as u8,
            pay: combo.pay,
            multiplier: if combo.multiplied { wild_multiplier } else { 1 },
        }
    }
}
