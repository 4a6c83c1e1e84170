//! Patterns that pay on a line, such as "any three bars".

use crate::limits::MAX_REELS;
use crate::{ComboSheet, Rules, SymbolId, SymbolSet};

/// A pattern and its pay.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combo {
    /// What each reel may show. Wilds match only where they are listed.
    pub reels: Vec<SymbolSet>,
    /// In credits.
    pub pay: u64,
    /// Whether the reels may be permuted.
    pub any_order: bool,
    /// Whether the wilds on the line multiply it.
    pub multiplied: bool,
}

impl Combo {
    /// Whether a line's symbols fit the pattern.
    pub fn matches(&self, line: &[SymbolId]) -> bool {
        self.fits(|reel, wanted| wanted.contains(line[reel]))
    }

    /// Whether each reel can take a place of its own in the pattern, given which places it can fill.
    #[doc(hidden)]
    pub fn fits(&self, can_fill: impl Fn(usize, SymbolSet) -> bool) -> bool {
        if !self.any_order {
            return self.reels.iter().enumerate().all(|(reel, &wanted)| can_fill(reel, wanted));
        }
        let mut holders = [None; MAX_REELS];
        (0..self.reels.len()).all(|reel| self.seat(reel, &can_fill, &mut holders, &mut [false; MAX_REELS]))
    }

    /// Finds `reel` a place, moving others if it must: one step of a bipartite matching.
    fn seat(
        &self,
        reel: usize,
        can_fill: &impl Fn(usize, SymbolSet) -> bool,
        holders: &mut [Option<usize>; MAX_REELS],
        tried: &mut [bool; MAX_REELS],
    ) -> bool {
        for (place, &wanted) in self.reels.iter().enumerate() {
            if !tried[place] && can_fill(reel, wanted) {
                tried[place] = true;
                if holders[place].is_none_or(|holder| self.seat(holder, can_fill, holders, tried)) {
                    holders[place] = Some(reel);
                    return true;
                }
            }
        }
        false
    }

    pub(super) fn sheet(&self, rules: &Rules) -> ComboSheet {
        ComboSheet {
            reels: self
                .reels
                .iter()
                .map(|&set| (set != SymbolSet::ALL).then(|| rules.names_in(set)))
                .collect(),
            pay: self.pay,
            any_order: self.any_order,
            multiplied: self.multiplied,
        }
    }
}
