//! What the mechanic pays for any screen.

mod clusters;
mod combos;
mod flags;
mod groups;
mod lines;
mod runs;
mod ways;

use oddsmith_slots::{Mechanic, Rules, SymbolId};

pub use self::clusters::Padded;
use self::groups::Groups;
use self::lines::Paylines;
use self::ways::Ways;
use super::cells::Cells;
use super::symbols::{Kinds, Symbols};
use crate::kernel::ByteIsa;

#[derive(Default)]
pub struct Verdict<const N: usize> {
    pub credits: u64,
    /// The cells that take part in a win.
    pub cells: Cells<N>,
}

impl<const N: usize> Verdict<N> {
    /// Takes in a win, unless it is worth nothing.
    #[inline(always)]
    pub fn add(&mut self, credits: u64, cells: Cells<N>) {
        self.credits = self.credits.saturating_add(credits);
        self.cells |= cells.only_if(credits > 0);
    }
}

enum Pays<const N: usize> {
    Lines(Paylines<N>),
    Ways(Ways<N>),
    Groups(Groups),
}

pub struct Judge<const N: usize> {
    pays: Pays<N>,
    /// The wilds that expand.
    expanding: Kinds,
}

/// The wilds that multiply, each with its multiplier, from the lowest.
fn multiplying_wilds(rules: &Rules) -> Vec<(SymbolId, u64)> {
    let all = rules.symbol_ids().map(|(id, _)| (id, rules.multiplier_of(id)));
    let mut wilds: Vec<_> = all.filter(|&(_, times)| times > 1).collect();
    wilds.sort_by_key(|&(_, times)| times);
    wilds
}

impl<const N: usize> Judge<N> {
    pub fn new(rules: &Rules) -> Option<Self> {
        let pays = match &rules.mechanic {
            Mechanic::Lines(lines) => Pays::Lines(Paylines::new(rules, lines)?),
            Mechanic::Ways => Pays::Ways(Ways::new(rules)?),
            Mechanic::Clusters | Mechanic::Count => Pays::Groups(Groups::new(rules)),
            _ => return None,
        };
        let expanding = Kinds::such_that(rules, |id| rules.symbol(id).wild.is_some_and(|wild| wild.expands));
        Some(Self { pays, expanding })
    }

    #[inline(always)]
    pub fn judge<I: ByteIsa>(
        &self,
        symbols: &Symbols<I, N>,
        in_play: Cells<N>,
        padded: &mut Padded,
    ) -> Verdict<N> {
        let (mut shown, mut wilds) = (*symbols, symbols.cells_of_any(self.expanding) & in_play);
        while !wilds.is_empty() {
            shown.fill(wilds.first_reel(), symbols.bytes().as_flattened()[wilds.first()]);
            wilds = wilds & !wilds.first_reel();
        }
        match &self.pays {
            Pays::Lines(lines) => lines.judge(&shown, in_play),
            Pays::Ways(ways) => ways.judge(&shown, in_play),
            Pays::Groups(groups) => groups.judge(&shown, in_play, padded),
        }
    }
}
