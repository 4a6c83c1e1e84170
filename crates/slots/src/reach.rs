//! Upper bounds on what a game's reels can show and pay. What they rule out cannot happen, except that
//! multiplying wilds are counted on first screens alone: if cascades gather more, the round's own limit applies.

use crate::features::{Cascades, FreeGames, HoldAndSpin};
use crate::{Direction, Mechanic, Rules, SymbolId, SymbolSet, WildMultipliers};

pub(crate) struct Reach<'a> {
    rules: &'a Rules,
    cascades: bool,
}

impl<'a> Reach<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, cascades: rules.feature::<Cascades>().is_some() }
    }

    /// The reel sets that the built-in features play on.
    pub fn sets(&self) -> impl Iterator<Item = usize> + use<> {
        let free = self.rules.feature::<FreeGames>().map(|free| free.reel_set).filter(|&set| set != 0);
        [0].into_iter().chain(free)
    }

    /// The symbols that a reel can show.
    pub fn on_reel(&self, set: usize, reel: usize) -> SymbolSet {
        let strip = &self.rules.reel_sets[set].strips[reel];
        if self.cascades || !strip.is_weighted() {
            return strip.symbols().iter().copied().collect();
        }
        strip.windows(self.rules.rows[reel]).flat_map(|(column, _)| column).collect()
    }

    /// The most cells of a reel that can pass `test`. Cascades can gather a symbol from anywhere on the strip.
    fn most_on_reel(
        &self,
        set: usize,
        reel: usize,
        gathered: bool,
        expanded: bool,
        test: impl Fn(SymbolId) -> bool,
    ) -> u32 {
        let (strip, height) = (&self.rules.reel_sets[set].strips[reel], self.rules.rows[reel]);
        let matching = || strip.symbols().iter().copied().filter(|&id| test(id));
        let expands = |id| self.rules.symbol(id).wild.is_some_and(|wild| wild.expands);
        if matching().any(|id| (gathered && self.cascades) || (expanded && expands(id))) {
            return height.into();
        }
        let stops = strip.symbols().len();
        let in_view = |stop: usize| {
            (stop..stop + usize::from(height)).filter(|at| test(strip.symbols()[at % stops])).count() as u32
        };
        (0..stops).filter(|&stop| strip.weight(stop) > 0).map(in_view).max().unwrap_or(0)
    }

    /// The most copies of a symbol on a first screen, or, with `gathered`, on any screen.
    pub fn most_in_set(&self, set: usize, id: SymbolId, gathered: bool) -> u32 {
        (0..self.rules.rows.len())
            .map(|reel| self.most_on_reel(set, reel, gathered, false, |shown| shown == id))
            .sum()
    }

    /// The most copies of a symbol on any screen.
    pub fn most(&self, id: SymbolId) -> u32 {
        self.sets().map(|set| self.most_in_set(set, id, true)).max().unwrap_or(0)
    }

    /// The highest count that a symbol's win can have under the game's mechanic.
    pub fn longest_win(&self, id: SymbolId) -> u32 {
        self.sets().map(|set| self.longest_win_in_set(set, id)).max().unwrap_or(0)
    }

    fn longest_win_in_set(&self, set: usize, id: SymbolId) -> u32 {
        let rules = self.rules;
        let takes_part = |shown| match rules.mechanic {
            Mechanic::Lines(_) if rules.is_wild(id) => rules.is_wild(shown),
            Mechanic::Count if rules.is_wild(id) => shown == id,
            _ => rules.counts_as(shown, id),
        };
        let cells: Vec<u32> =
            (0..rules.rows.len()).map(|reel| self.most_on_reel(set, reel, true, true, takes_part)).collect();
        let stretches = || cells.split(|&most| most == 0);
        let length = |stretch: Option<&[u32]>| stretch.map_or(0, |reels| reels.len() as u32);
        let has_copy = self.most_in_set(set, id, true) > 0;
        match &rules.mechanic {
            Mechanic::Count => cells.iter().sum(),
            _ if !has_copy => 0,
            Mechanic::Clusters if rules.is_wild(id) => 0,
            Mechanic::Clusters => stretches().map(|reels| reels.iter().sum()).max().unwrap_or(0),
            Mechanic::Lines(lines) if lines.direction == Direction::Any => {
                length(stretches().max_by_key(|reels| reels.len()))
            }
            Mechanic::Lines(lines) if lines.direction == Direction::Both => {
                length(stretches().next()).max(length(stretches().next_back()))
            }
            _ => length(stretches().next()),
        }
    }

    /// The highest multiplier that the wilds of a first screen can give one win.
    fn wild_multiplier_bound(&self) -> u64 {
        let rules = self.rules;
        let highest = rules.symbol_ids().map(|(id, _)| rules.multiplier_of(id)).max().unwrap_or(1);
        let per_reel =
            if matches!(rules.mechanic, Mechanic::Lines(_) | Mechanic::Ways) { 1 } else { u32::MAX };
        let on_reel = |set, reel| {
            self.most_on_reel(set, reel, false, true, |id| rules.multiplier_of(id) > 1).min(per_reel)
        };
        let wilds = self
            .sets()
            .map(|set| (0..rules.rows.len()).map(|reel| on_reel(set, reel)).sum())
            .max()
            .unwrap_or(0);
        match rules.wild_multipliers {
            WildMultipliers::Highest => highest,
            WildMultipliers::Product => highest.saturating_pow(wilds),
            WildMultipliers::Sum => (highest * u64::from(wilds)).max(1),
        }
    }

    /// The most that one screen and its hold-and-spin can pay, with every multiplier.
    pub fn screen_win_bound(&self) -> u64 {
        let rules = self.rules;
        let cells = u64::from(rules.cell_count());
        let pays = || rules.symbols.iter().map(|symbol| symbol.pays.top_value());
        let (top, all) = (pays().max().unwrap_or(0), pays().fold(0, u64::saturating_add));
        let unmultiplied = match &rules.mechanic {
            Mechanic::Lines(lines) => {
                let runs = top.saturating_mul(if lines.direction == Direction::Both { 2 } else { 1 });
                lines
                    .combos
                    .iter()
                    .map(|combo| combo.pay)
                    .fold(runs, u64::max)
                    .saturating_mul(lines.paylines.len() as u64)
            }
            Mechanic::Ways => rules.rows.iter().fold(top, |bound, &rows| bound.saturating_mul(rows.into())),
            Mechanic::Clusters => top.saturating_mul(cells),
            Mechanic::Count => all,
        };
        let scatters = rules
            .symbols
            .iter()
            .filter_map(|symbol| symbol.scatter_pays.as_ref())
            .map(|pays| pays.top_value());
        let screen =
            scatters.fold(unmultiplied.saturating_mul(self.wild_multiplier_bound()), u64::saturating_add);
        let of_cascades =
            rules.feature::<Cascades>().and_then(|cascades| cascades.multipliers.iter().copied().max());
        let hold = rules.feature::<HoldAndSpin>().map_or(0, |hold| {
            hold.values
                .iter()
                .max()
                .map_or(0, |value| value.saturating_mul(cells))
                .saturating_add(hold.full_grid)
        });
        let spin = screen.saturating_mul(of_cascades.unwrap_or(1)).saturating_add(hold);
        spin.saturating_mul(rules.feature::<FreeGames>().map_or(1, |free| free.multiplier))
    }
}
