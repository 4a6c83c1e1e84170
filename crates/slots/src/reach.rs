//! Upper bounds on what a game's reels can show and pay. What they rule out cannot happen, except that
//! multiplying wilds of clusters and count pays are counted on first screens alone, and prizes and growing multipliers
//! not at all: past that, the round's own limit applies.

use crate::features::{Cascades, FreeGames, HoldAndSpin};
use crate::{Direction, Mechanic, Rules, SymbolId, SymbolSet, WildMultipliers};

pub(crate) struct Reach<'a> {
    rules: &'a Rules,
    cascades: bool,
    /// The sets of paid spins, in every bet mode, and of their respins.
    paid_sets: Vec<usize>,
    sets: Vec<usize>,
    /// What features can put anywhere.
    placed: Vec<SymbolId>,
}

impl<'a> Reach<'a> {
    /// `mode_sets` are those that the paid spins of other bet modes ask for.
    pub fn new(rules: &'a Rules, mode_sets: &[usize]) -> Self {
        let others = rules.features.iter().filter(|feature| feature.id() != FreeGames::ID);
        let asked = others.flat_map(|feature| feature.footprint().reel_sets).chain(mode_sets.iter().copied());
        let paid_sets: Vec<usize> = asked.chain([0]).flat_map(|set| rules.sets_behind(set)).collect();
        let is_placed =
            |&id: &SymbolId| rules.features.iter().any(|feature| feature.footprint().places.contains(id));
        Self {
            rules,
            cascades: rules.feature::<Cascades>().is_some(),
            sets: (0..rules.reel_sets.len())
                .filter(|set| paid_sets.contains(set) || rules.used_sets().contains(set))
                .collect(),
            paid_sets,
            placed: rules.symbol_ids().map(|(id, _)| id).filter(is_placed).collect(),
        }
    }

    /// The reel sets that the built-in features play on.
    pub fn sets(&self) -> impl Iterator<Item = usize> + '_ {
        self.sets.iter().copied()
    }

    /// Whether a feature can put the symbol where the reels did not.
    pub fn is_placed(&self, id: SymbolId) -> bool {
        self.placed.contains(&id)
    }

    /// The symbols that a reel can show.
    pub fn on_reel(&self, set: usize, reel: usize) -> SymbolSet {
        let (strip, placed) = (&self.rules.reel_sets[set].strips[reel], self.placed.iter().copied());
        if self.cascades || !strip.is_weighted() {
            return strip.symbols().iter().copied().chain(placed).collect();
        }
        strip.windows(self.rules.rows[reel]).flat_map(|(column, _)| column).chain(placed).collect()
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
        let is_loose = self.rules.reel_sets[set].is_bag || (gathered && self.cascades);
        if self.placed.iter().any(|&id| test(id))
            || matching().any(|id| is_loose || (expanded && expands(id)))
        {
            return height.into();
        }
        let (stops, height) = (strip.symbols().len(), usize::from(height));
        let passing = strip.symbols().iter().cycle().take(stops + height).map(|&id| u32::from(test(id)));
        let mut in_view: u32 = passing.clone().take(height).sum();
        let mut most = 0;
        for (stop, (leaving, entering)) in passing.clone().zip(passing.skip(height)).enumerate() {
            if in_view > most && strip.weight(stop) > 0 {
                most = in_view;
            }
            in_view = in_view + entering - leaving;
        }
        most
    }

    /// The most copies of a symbol on a first screen, or, with `gathered`, on any screen.
    pub fn most_in_set(&self, set: usize, id: SymbolId, gathered: bool) -> u32 {
        (0..self.rules.rows.len())
            .map(|reel| self.most_on_reel(set, reel, gathered, false, |shown| shown == id))
            .sum()
    }

    /// The most copies of a symbol on any screen before free games.
    pub fn most_when_paid(&self, id: SymbolId) -> u32 {
        self.paid_sets.iter().map(|&set| self.most_in_set(set, id, true)).max().unwrap_or(0)
    }

    /// The most copies of a symbol on any first screen.
    pub fn most_at_first(&self, id: SymbolId) -> u32 {
        self.sets().map(|set| self.most_in_set(set, id, false)).max().unwrap_or(0)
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

    /// The highest multiplier that the wilds of a first screen can give one win, or with lines and ways, of any screen.
    fn wild_multiplier_bound(&self) -> u64 {
        let rules = self.rules;
        let highest = rules.symbol_ids().map(|(id, _)| rules.multiplier_of(id)).max().unwrap_or(1);
        let per_reel =
            if matches!(rules.mechanic, Mechanic::Lines(_) | Mechanic::Ways) { 1 } else { u32::MAX };
        let on_reel = |set, reel| {
            self.most_on_reel(set, reel, per_reel == 1, true, |id| rules.multiplier_of(id) > 1).min(per_reel)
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
        let highest = |free: &FreeGames| {
            free.options.iter().map(|option| option.plan.multiplier).fold(free.multiplier, u64::max)
        };
        spin.saturating_mul(rules.feature::<FreeGames>().map_or(1, highest))
    }
}
