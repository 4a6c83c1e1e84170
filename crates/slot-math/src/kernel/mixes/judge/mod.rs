//! What the mechanic pays for any screen. A table turns each cell into a byte, whose bits say which of eight paying
//! symbols it counts as.

mod groups;
mod lines;
mod ways;

use oddsmith_slots::{Mechanic, Rules, Strip, Symbol, SymbolId};

use self::groups::Groups;
use self::lines::Paylines;
use self::ways::Ways;
use super::mix::symbol_table;
use crate::kernel::{Isa, Lanes};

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
    /// 1 for each wild that expands, if any does.
    expanding: Option<Box<Lanes>>,
}

/// For each symbol, a bit for each of up to eight `payers` that it passes `test` for.
fn bit_table<T>(payers: &[T], test: impl Fn(SymbolId, &T) -> bool) -> Lanes {
    symbol_table(|shown| payers.iter().rev().fold(0, |bits, payer| bits << 1 | u8::from(test(shown, payer))))
}

/// The cells of the reel of the first of `cells`.
#[inline(always)]
fn first_reel_of(cells: u64) -> u64 {
    0xFF << (cells.trailing_zeros() & 56)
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
        let expanding = symbol_table(|id| rules.symbol(id).wild.is_some_and(|wild| wild.expands).into());
        Some(Self {
            pays,
            blank: rules.symbols.len() as SymbolId,
            expanding: (expanding != Lanes::default()).then(|| Box::new(expanding)),
        })
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, symbols: I::Vector, in_play: u64) -> Verdict {
        let mut shown = symbols;
        if let Some(expanding) = &self.expanding {
            let mut wilds = isa.equal8(isa.look_up8(expanding, symbols), 1) & in_play;
            while wilds != 0 {
                let wild = isa.store(symbols).bytes()[wilds.trailing_zeros() as usize];
                shown = isa.fill8(shown, first_reel_of(wilds), wild);
                wilds &= !first_reel_of(wilds);
            }
        }
        let shown = isa.fill8(shown, !in_play, self.blank);
        match &self.pays {
            Pays::Lines(lines) => lines.judge(isa, shown),
            Pays::Ways(ways) => ways.judge(isa, shown),
            Pays::Groups(groups) => groups.judge(isa, shown),
        }
    }
}
