//! Numbers every prize of a game, so that a scan can tally them in a flat list.

use oddsmith_slots::mechanics::{LinePay, LineWin};
use oddsmith_slots::{Mechanic, Rules, SymbolId, Win, WinKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prize {
    /// So many of a symbol, under the game's mechanic.
    Symbol(SymbolId, u32),
    Scatter(SymbolId, u32),
    Combo(u32),
    /// Whatever a studio's own feature pays.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct PrizeIndex {
    symbols: u32,
    counts: u32,
    combos: u32,
}

impl PrizeIndex {
    pub fn new(rules: &Rules) -> Self {
        let combos = if let Mechanic::Lines(lines) = &rules.mechanic { lines.combos.len() as u32 } else { 0 };
        Self { symbols: rules.symbols.len() as u32, counts: rules.cell_count() + 1, combos }
    }

    pub fn len(&self) -> usize {
        self.id(Prize::Other) as usize + 1
    }

    #[inline(always)]
    pub fn id(&self, prize: Prize) -> u32 {
        let table = self.symbols * self.counts;
        match prize {
            Prize::Symbol(symbol, count) => u32::from(symbol) * self.counts + count,
            Prize::Scatter(symbol, count) => table + u32::from(symbol) * self.counts + count,
            Prize::Combo(combo) => 2 * table + combo,
            Prize::Other => 2 * table + self.combos,
        }
    }

    pub fn prize(&self, id: u32) -> Prize {
        let (row, count) = (id / self.counts, id % self.counts);
        match id.checked_sub(2 * self.symbols * self.counts) {
            Some(combo) if combo < self.combos => Prize::Combo(combo),
            Some(_) => Prize::Other,
            None if row < self.symbols => Prize::Symbol(row as SymbolId, count),
            None => Prize::Scatter((row - self.symbols) as SymbolId, count),
        }
    }

    pub fn of_line_win(&self, win: &LineWin) -> u32 {
        self.id(match win.what {
            LinePay::Run(symbol) => Prize::Symbol(symbol, win.length.into()),
            LinePay::Combo(combo) => Prize::Combo(combo),
        })
    }

    pub fn of_win(&self, win: &Win) -> u32 {
        let symbol = win.symbol.filter(|&symbol| u32::from(symbol) < self.symbols && win.count < self.counts);
        self.id(match (win.kind, symbol, win.combo.filter(|&combo| combo < self.combos)) {
            (WinKind::Feature, _, _) | (_, None, None) => Prize::Other,
            (_, _, Some(combo)) => Prize::Combo(combo),
            (WinKind::Scatter, Some(symbol), _) => Prize::Scatter(symbol, win.count),
            (_, Some(symbol), _) => Prize::Symbol(symbol, win.count),
        })
    }
}
