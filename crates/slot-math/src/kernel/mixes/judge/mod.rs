//! What the mechanic pays for any screen. A table turns each cell into a byte, whose bits say which of eight paying
//! symbols it counts as.

mod groups;
mod lines;
mod runs;
mod ways;

use oddsmith_slots::{Mechanic, Rules, Strip, Symbol, SymbolId};

use self::groups::Groups;
use self::lines::Paylines;
use self::ways::Ways;
use super::{cells_of_any, symbols_where};
use crate::kernel::{Isa, Lanes, SIDE};

#[derive(Default)]
pub struct Verdict {
    pub credits: u64,
    /// The cells that take part in a win.
    pub cells: u64,
}

impl Verdict {
    /// Takes in a win, unless it is worth nothing.
    #[inline(always)]
    pub fn add(&mut self, credits: u64, cells: u64) {
        self.credits = self.credits.saturating_add(credits);
        self.cells |= std::hint::select_unpredictable(credits > 0, cells, 0);
    }
}

enum Pays {
    Lines(Paylines),
    Ways(Ways),
    Groups(Groups),
}

pub struct Judge {
    pays: Pays,
    /// It stands in the cells that are out of play.
    blank: SymbolId,
    /// The wilds that expand.
    expanding: Vec<SymbolId>,
}

/// For each symbol, a bit for each of up to eight `payers` that it passes `test` for.
fn bit_table<T>(payers: &[T], test: impl Fn(SymbolId, &T) -> bool) -> Lanes {
    let bits = |shown| payers.iter().rev().fold(0, |bits, payer| bits << 1 | u8::from(test(shown, payer)));
    Lanes::of_bytes(&std::array::from_fn(|shown| bits(shown as SymbolId)))
}

impl Judge {
    pub fn new(rules: &Rules) -> Option<Self> {
        // Features can bring any symbol to any reel.
        let mut anywhere = rules.clone();
        anywhere.symbols.push(Symbol::blank(String::new()));
        anywhere.reel_sets.truncate(1);
        anywhere.reel_sets[0].strips.fill(Strip::new((0..anywhere.symbols.len() as SymbolId).collect()));
        let pays = match &rules.mechanic {
            Mechanic::Lines(lines) => Pays::Lines(Paylines::new(&anywhere, lines)?),
            Mechanic::Ways => Pays::Ways(Ways::new(&anywhere)?),
            Mechanic::Clusters | Mechanic::Count => Pays::Groups(Groups::new(&anywhere)),
            _ => return None,
        };
        Some(Self {
            pays,
            blank: rules.symbols.len() as SymbolId,
            expanding: symbols_where(rules, |id| rules.symbol(id).wild.is_some_and(|wild| wild.expands)),
        })
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, symbols: I::Vector, in_play: u64) -> Verdict {
        let (mut shown, mut wilds) = (symbols, cells_of_any(isa, symbols, &self.expanding) & in_play);
        while wilds != 0 {
            let topmost = wilds.trailing_zeros() as usize;
            let reel = 0xFF << (topmost / SIDE * SIDE);
            (shown, wilds) = (isa.fill8(shown, reel, isa.store(symbols).bytes()[topmost]), wilds & !reel);
        }
        let shown = isa.fill8(shown, !in_play, self.blank);
        match &self.pays {
            Pays::Lines(lines) => lines.judge(isa, shown),
            Pays::Ways(ways) => ways.judge(isa, shown),
            Pays::Groups(groups) => groups.judge(isa, shown),
        }
    }
}
