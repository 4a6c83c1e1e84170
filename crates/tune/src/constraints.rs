//! What a tuned game must keep: the designer's word, and else the habits of the designer's strips.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use oddsmith_core::Dice;
use oddsmith_slots::{FeatureSheet, Rules, SymbolId};

use crate::TuneError;
use crate::edit::{Bags, Edit, Place, Prize, Reel};

/// No symbol grows past this share of a reel, unless its count is given.
const MOST_OF_A_REEL: f64 = 0.4;
const ARRANGING_TRIES: usize = 200_000;

/// The designer's limits. The length and the total weight of a strip never change.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Constraints {
    /// Reels that stay as they are in every set, counted from 0.
    pub locked_reels: BTreeSet<usize>,
    /// Reel sets that stay as they are, by index.
    pub locked_sets: BTreeSet<usize>,
    /// Reel sets that are left to other bet modes. They stay too, but need not keep the counts, stacks and spacing.
    pub others_sets: BTreeSet<usize>,
    /// Symbols whose stops and pays stay as they are.
    pub locked_symbols: BTreeSet<SymbolId>,
    /// Whether stops may only be rearranged.
    pub keep_counts: bool,
    /// The copies of a symbol on each reel that has it.
    pub counts: BTreeMap<SymbolId, RangeInclusive<usize>>,
    /// The length of each of a symbol's stacks.
    pub stacks: BTreeMap<SymbolId, RangeInclusive<usize>>,
    /// The least distance from one copy of a symbol to the next; 1 lets them touch.
    pub spacing: BTreeMap<SymbolId, usize>,
    /// Whether pays may change.
    pub change_pays: bool,
    /// Whether a reel whose stops have weights changes in those, in place of its symbols.
    pub change_weights: bool,
}

/// One constraint, as a reason to refuse an edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limit {
    LockedReel(usize),
    LockedSet(usize),
    OthersSet(usize),
    LockedSymbol(SymbolId),
    /// Scatters and coins stay put until the rest of the strips proves too little.
    Triggers,
    KeptCounts,
    Count(SymbolId),
    /// A symbol does not come onto a reel that lacks it.
    Absent(SymbolId),
    Stack(SymbolId),
    Spacing(SymbolId),
    FixedPays,
    PayOrder,
    FixedWeights,
    /// A stop that can come up still can.
    LeastWeight,
}

/// How one symbol lies on one strip.
#[derive(Debug, Clone, Copy, Default)]
struct Habit {
    count: usize,
    shortest_stack: usize,
    longest_stack: usize,
    spacing: usize,
}

/// The length of each stack of `symbol`, and its distance from the one before.
fn stacks(strip: &[SymbolId], symbol: SymbolId) -> Vec<(usize, usize)> {
    let Some(start) = (0..strip.len())
        .find(|&stop| strip[stop] != symbol && strip[(stop + strip.len() - 1) % strip.len()] == symbol)
    else {
        return if strip[0] == symbol { vec![(strip.len(), strip.len())] } else { Vec::new() };
    };
    let (mut found, mut length, mut gap) = (Vec::new(), 0, 1);
    for on in 0..=strip.len() {
        if strip[(start + on) % strip.len()] == symbol {
            length += 1;
        } else if length > 0 {
            found.push((length, gap));
            (length, gap) = (0, 2);
        } else {
            gap += 1;
        }
    }
    found
}

impl Habit {
    fn of(strip: &[SymbolId], symbol: SymbolId) -> Self {
        let stacks = stacks(strip, symbol);
        let lengths = || stacks.iter().map(|&(length, _)| length);
        Self {
            count: lengths().sum(),
            shortest_stack: lengths().min().unwrap_or(1),
            longest_stack: lengths().max().unwrap_or(0),
            spacing: stacks.iter().map(|&(length, gap)| if length > 1 { 1 } else { gap }).min().unwrap_or(1),
        }
    }
}

#[derive(Debug, Clone)]
struct Bounds {
    count: RangeInclusive<usize>,
    stack: RangeInclusive<usize>,
    spacing: usize,
}

fn outside(value: usize, range: &RangeInclusive<usize>) -> usize {
    range.start().saturating_sub(value) + value.saturating_sub(*range.end())
}

/// How much is taken from the designer's strips where the designer has said nothing. A search starts strict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strictness {
    TriggersHeld,
    /// Reels that share a bag go on sharing one.
    BagsAlike,
    StacksKept,
    StacksShortened,
    StacksFree,
}

/// Constraints made definite for one game.
pub(crate) struct Limits<'a> {
    given: &'a Constraints,
    pub original: &'a Rules,
    bounds: BTreeMap<Reel, Vec<Bounds>>,
    strictness: Strictness,
    /// The reel sets that edits are drawn from.
    sets: Vec<usize>,
}

fn is_trigger(rules: &Rules, symbol: SymbolId) -> bool {
    rules.symbol(symbol).scatter_pays.is_some()
        || rules.features.iter().any(|feature| feature.trigger_symbol() == Some(symbol))
}

impl<'a> Limits<'a> {
    pub fn new(given: &'a Constraints, original: &'a Rules, strictness: Strictness) -> Self {
        let nothing = Constraints::default();
        let bounds = |reel: Reel, symbol: SymbolId| {
            let given = if given.others_sets.contains(&reel.set) { &nothing } else { given };
            let (strip, height) = (reel.of(original), usize::from(original.rows[reel.reel]));
            let habit = Habit::of(strip, symbol);
            let count = match given.counts.get(&symbol) {
                _ if habit.count == 0 => 0..=0,
                Some(range) => range.clone(),
                None if given.keep_counts => habit.count..=habit.count,
                None if habit.count as f64 > strip.len() as f64 * MOST_OF_A_REEL => {
                    1..=(habit.count + strip.len()) / 2
                }
                None => 1..=(strip.len() as f64 * MOST_OF_A_REEL) as usize,
            };
            let is_spaced = given.spacing.get(&symbol).is_some_and(|&spacing| spacing > 1);
            let shortest = match strictness {
                _ if is_spaced => 1,
                Strictness::StacksFree => 1,
                Strictness::StacksShortened => habit.shortest_stack.min(2),
                _ => habit.shortest_stack,
            };
            let stack = shortest..=if strictness == Strictness::StacksFree {
                strip.len()
            } else {
                habit.longest_stack.max(height + 1)
            };
            let stays_apart =
                original.symbol(symbol).scatter_pays.is_some() && !given.stacks.contains_key(&symbol);
            let spacing = if stays_apart { habit.spacing.min(height.max(2)) } else { 1 };
            if original.reel_sets[reel.set].is_bag {
                return Bounds { count, stack: 1..=strip.len(), spacing: 1 };
            }
            Bounds {
                count,
                stack: given.stacks.get(&symbol).cloned().unwrap_or(stack),
                spacing: given.spacing.get(&symbol).copied().unwrap_or(spacing),
            }
        };
        let of_reel = |reel| (reel, original.symbol_ids().map(|(symbol, _)| bounds(reel, symbol)).collect());
        Self {
            given,
            original,
            bounds: Reel::all(original).map(of_reel).collect(),
            strictness,
            // A studio's feature need not say which sets it spins.
            sets: match original
                .features
                .iter()
                .any(|feature| matches!(feature.sheet(original), FeatureSheet::Custom { .. }))
            {
                true => (0..original.reel_sets.len()).collect(),
                false => original.used_sets(),
            },
        }
    }

    /// Whether every strip of `rules` is within these limits.
    pub fn allows(&self, rules: &Rules) -> bool {
        Reel::all(rules).all(|reel| {
            rules.symbol_ids().all(|(symbol, _)| self.faults(reel, reel.of(rules), symbol).next().is_none())
        })
    }

    /// Whether the designer asked for this limit.
    pub fn was_given(&self, limit: Limit) -> bool {
        match limit {
            Limit::LockedReel(_) | Limit::LockedSet(_) | Limit::LockedSymbol(_) | Limit::KeptCounts => true,
            Limit::Count(symbol) => self.given.counts.contains_key(&symbol),
            Limit::Stack(symbol) => self.given.stacks.contains_key(&symbol),
            Limit::Spacing(symbol) => self.given.spacing.contains_key(&symbol),
            _ => false,
        }
    }

    /// Each limit that a strip breaks, and by how much.
    fn faults(
        &self,
        reel: Reel,
        strip: &[SymbolId],
        symbol: SymbolId,
    ) -> impl Iterator<Item = (Limit, usize)> {
        let (bounds, stacks) = (&self.bounds[&reel][usize::from(symbol)], stacks(strip, symbol));
        let count = match self.given.counts.contains_key(&symbol) {
            false if self.given.keep_counts => Limit::KeptCounts,
            _ if *bounds.count.end() == 0 => Limit::Absent(symbol),
            _ => Limit::Count(symbol),
        };
        let crowding = |&(length, gap): &(usize, usize)| {
            bounds.spacing.saturating_sub(gap) + (length - 1) * bounds.spacing.saturating_sub(1)
        };
        let faults = [
            (count, 4 * outside(stacks.iter().map(|(length, _)| length).sum(), &bounds.count)),
            (Limit::Spacing(symbol), stacks.iter().map(crowding).sum()),
            (Limit::Stack(symbol), stacks.iter().map(|&(length, _)| outside(length, &bounds.stack)).sum()),
        ];
        faults.into_iter().filter(|&(_, amount)| amount > 0)
    }

    fn lock_on(&self, reel: Reel, symbols: [SymbolId; 2]) -> Option<Limit> {
        let locked_symbol = symbols.into_iter().find(|symbol| self.given.locked_symbols.contains(symbol));
        let held = self.strictness == Strictness::TriggersHeld
            && symbols.into_iter().any(|symbol| is_trigger(self.original, symbol));
        (self.given.others_sets.contains(&reel.set).then_some(Limit::OthersSet(reel.set)))
            .or(self.given.locked_reels.contains(&reel.reel).then_some(Limit::LockedReel(reel.reel)))
            .or(self.given.locked_sets.contains(&reel.set).then_some(Limit::LockedSet(reel.set)))
            .or(locked_symbol.map(Limit::LockedSymbol))
            .or(held.then_some(Limit::Triggers))
    }

    /// Whether longer runs still pay more, and no symbol has overtaken another.
    fn keeps_pay_order(&self, rules: &Rules) -> bool {
        let (old, new) = (Prize::all(self.original), Prize::all(rules));
        let count = |id, row: usize| self.original.symbol(id).pays.rows()[row].min;
        let comparable = |a, b| match (a, b) {
            (Prize::Symbol(a, a_row), Prize::Symbol(b, b_row)) => {
                a == b || count(a, a_row) == count(b, b_row)
            }
            _ => true,
        };
        let pairs = || old.iter().zip(&new);
        pairs().all(|(&(a, a_old), &(_, a_new))| {
            pairs().all(|(&(b, b_old), &(_, b_new))| a_old >= b_old || a_new < b_new || !comparable(a, b))
        })
    }

    /// The limit in the way of `edit`, which turns `before` into `after`.
    pub fn refusal(&self, before: &Rules, edit: &Edit, after: &Rules) -> Option<Limit> {
        let of_symbols = |reel: Reel, symbols: [SymbolId; 2]| {
            let fault = |symbol| self.faults(reel, reel.of(after), symbol).next().map(|(limit, _)| limit);
            self.lock_on(reel, symbols).or_else(|| symbols.into_iter().find_map(fault))
        };
        edit.0.iter().find_map(|&(place, _)| match place {
            Place::Stop(reel, stop) => of_symbols(reel, [reel.of(before)[stop], reel.of(after)[stop]]),
            Place::Bags(bags, symbols) => bags.each().find_map(|reel| of_symbols(reel, symbols)),
            Place::Weights(..) if !self.given.change_weights => Some(Limit::FixedWeights),
            Place::Weights(reel, stops) => {
                // A stop's weight is that of every symbol in view there.
                let (strip, rows) = (reel.of(after), 0..usize::from(after.rows[reel.reel]));
                let mut in_view = rows.map(|row| stops.map(|stop| strip[(stop + row) % strip.len()]));
                let is_lost = reel.strip(after).weight(stops[0]) == 0;
                in_view
                    .find_map(|symbols| self.lock_on(reel, symbols))
                    .or(is_lost.then_some(Limit::LeastWeight))
            }
            Place::Pay(_) if !self.given.change_pays => Some(Limit::FixedPays),
            Place::Pay(Prize::Symbol(id, _)) if self.given.locked_symbols.contains(&id) => {
                Some(Limit::LockedSymbol(id))
            }
            Place::Pay(_) => (!self.keeps_pay_order(after)).then_some(Limit::PayOrder),
        })
    }

    /// A random edit, allowed or not. With `of_any_kind`, also of the pays or weights that must stay.
    pub fn draw(&self, rules: &Rules, of_any_kind: bool, dice: &mut Dice) -> Edit {
        if (of_any_kind || self.given.change_pays) && dice.chance(1, 4) {
            let mut prizes = Prize::all(rules);
            prizes.retain(
                |(prize, _)| !matches!(prize, Prize::Symbol(id, _) if self.given.locked_symbols.contains(id)),
            );
            return Edit::of_pays(&prizes, dice);
        }
        let (set, reel) = (dice.below(self.sets.len() as u64), dice.below(rules.rows.len() as u64));
        let reel = Reel { set: self.sets[set as usize], reel: reel as usize };
        if rules.reel_sets[reel.set].is_bag {
            let is_shared = self.strictness <= Strictness::BagsAlike || dice.chance(1, 4);
            let shares = |&other: &usize| {
                is_shared
                    && !self.given.locked_reels.contains(&other)
                    && Reel { reel: other, ..reel }.of(rules) == reel.of(rules)
            };
            let bags = Bags::new(reel, (0..rules.rows.len()).filter(shares));
            Edit::of_bags(bags, reel.of(rules), rules.symbols.len(), dice)
        } else if reel.strip(rules).is_weighted()
            && (self.given.change_weights || of_any_kind && dice.chance(1, 4))
        {
            Edit::of_weights(reel, rules, dice)
        } else {
            Edit::of_strip(reel, rules, self.original, dice)
        }
    }

    /// An earlier reel with the same bag, if neither is locked.
    fn first_with_bag_of(&self, reel: Reel) -> Option<Reel> {
        let is_open = |reel: Reel| {
            self.original.reel_sets[reel.set].is_bag && !self.given.locked_reels.contains(&reel.reel)
        };
        (0..reel.reel).map(|earlier| Reel { reel: earlier, ..reel }).find(|&other| {
            is_open(reel) && is_open(other) && other.of(self.original) == reel.of(self.original)
        })
    }

    /// Rearranges the strips until they keep the counts, stacks and spacing that were asked for.
    pub fn arranged(&self, dice: &mut Dice) -> Result<Rules, TuneError> {
        let mut rules = self.original.clone();
        for reel in Reel::all(self.original) {
            if let Some(first) = self.first_with_bag_of(reel) {
                rules.reel_sets[reel.set].strips[reel.reel] = first.strip(&rules).clone();
            }
            let faults = |rules: &Rules| -> Vec<(Limit, usize)> {
                rules.symbol_ids().flat_map(|(symbol, _)| self.faults(reel, reel.of(rules), symbol)).collect()
            };
            let total = |faults: &[(Limit, usize)]| faults.iter().map(|(_, amount)| amount).sum::<usize>();
            let mut left = faults(&rules);
            for attempt in 0..ARRANGING_TRIES / reel.of(&rules).len().div_ceil(100) {
                let Some(&(limit, _)) = left.first() else { break };
                let edit = Edit::of_strip(reel, &rules, self.original, dice);
                let locked = |&(place, new): &(Place, u64)| matches!(place, Place::Stop(_, stop) if self.lock_on(reel, [reel.of(&rules)[stop], new as SymbolId]).is_some());
                if edit.0.is_empty() || edit.0.iter().any(locked) {
                    continue;
                }
                let changed = edit.applied_to(&rules);
                let now = faults(&changed);
                // Steps sideways get past a dead end, but they also disturb the strip, so they come late.
                if total(&now) < total(&left)
                    || total(&now) == total(&left) && attempt > 5000 && now[0].0 == limit
                {
                    (rules, left) = (changed, now);
                }
            }
            if let Some(&(limit, _)) = left.first() {
                let place = format!("reel {} of the set {:?}", reel.reel + 1, rules.reel_sets[reel.set].id);
                return Err(TuneError::Conflict { constraint: self.describe(limit).0, place });
            }
        }
        Ok(rules)
    }

    /// A limit in words, and the flag that lifts it.
    pub fn describe(&self, limit: Limit) -> (String, String) {
        let name = |id| format!("{:?}", self.original.symbol(id).name);
        match limit {
            Limit::LockedReel(reel) => (format!("the lock on reel {}", reel + 1), "unlock that reel".into()),
            Limit::LockedSet(set) => (
                format!("the lock on the reel set {:?}", self.original.reel_sets[set].id),
                "unlock that set".into(),
            ),
            Limit::OthersSet(set) => (
                format!(
                    "that the reel set {:?} is left to another bet mode",
                    self.original.reel_sets[set].id
                ),
                "change what the bet modes cost".into(),
            ),
            Limit::LockedSymbol(id) => (format!("the lock on {}", name(id)), "unlock that symbol".into()),
            Limit::Triggers => {
                ("the stops of scatters and coins".into(), "give a target for the feature".into())
            }
            Limit::KeptCounts => ("keeping every count".into(), "leave out --keep-counts".into()),
            Limit::Count(id) => (
                format!("the limit on the count of {} on a reel", name(id)),
                format!("widen it with --count {}=MIN-MAX", name(id)),
            ),
            Limit::Absent(id) => (
                format!("that {} stays off the reels that lack it", name(id)),
                "put one on such a reel".into(),
            ),
            Limit::Stack(id) => (
                format!("the length of the stacks of {}", name(id)),
                format!("widen it with --stack {}=MIN-MAX", name(id)),
            ),
            Limit::Spacing(id) => {
                (format!("the spacing of {}", name(id)), format!("lower it with --spacing {}=N", name(id)))
            }
            Limit::FixedPays => ("that the pays are fixed".into(), "let them change with --pays".into()),
            Limit::FixedWeights => {
                ("that the stops' weights are fixed".into(), "move those with --weights".into())
            }
            Limit::LeastWeight => ("that every stop keeps some weight".into(), "scale the weights up".into()),
            Limit::PayOrder => {
                ("that the pays keep their order".into(), "change the paytable by hand".into())
            }
        }
    }
}
