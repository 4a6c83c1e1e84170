//! A payline's rules as a table: one look-up a reel leads to what the line pays.
//!
//! It is built by reading every line prefix with the plain rules' own functions, keeping only what can still matter.

use foldhash::HashMap;
use oddsmith_slots::limits::{MAX_COMBOS, MAX_REELS};
use oddsmith_slots::mechanics::{LineWin, Lines};
use oddsmith_slots::{Direction, Rules, SymbolId};

/// Past this many states on one reel, the game is left to the plain rules.
const MAX_STATES: usize = 200_000;

pub type LineWins = [Option<LineWin>; 2];

#[derive(Debug)]
pub struct LineAutomaton {
    pub symbols: usize,
    /// `steps[reel][state * symbols + symbol]` is the state after that reel. Reel 0 has the one state 0.
    /// A symbol that is not on the reel leads to state 0.
    pub steps: Vec<Vec<u32>>,
    /// What each state after the last reel pays.
    pub ends: Vec<LineWins>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Prefix {
    /// The symbols from `open_from` on; the others are 0.
    symbols: [SymbolId; MAX_REELS],
    /// The first reel whose run may yet grow, or be part of a run from the right.
    open_from: usize,
    /// The best win among the runs that start before `open_from`.
    settled: Option<LineWin>,
    /// A bit for each ordered combo that no longer matches.
    missed_combos: [u64; MAX_COMBOS / 64],
    /// For combos in any order: a stand-in for each symbol so far, sorted.
    bag: [SymbolId; MAX_REELS],
    wild_multiplier: u64,
}

struct Builder<'a> {
    rules: &'a Rules,
    lines: &'a Lines,
    /// For each symbol, the first symbol that combos in any order treat alike.
    stand_ins: Vec<SymbolId>,
}

impl Prefix {
    fn has_missed(&self, combo: usize) -> bool {
        self.missed_combos[combo / 64] >> (combo % 64) & 1 == 1
    }
}

impl<'a> Builder<'a> {
    fn new(rules: &'a Rules, lines: &'a Lines) -> Self {
        let sets = || lines.combos.iter().filter(|combo| combo.any_order).flat_map(|combo| &combo.reels);
        let stand_in = |id: SymbolId| {
            (0..id).find(|&other| sets().all(|set| set.contains(other) == set.contains(id))).unwrap_or(id)
        };
        Self { rules, lines, stand_ins: rules.symbol_ids().map(|(id, _)| stand_in(id)).collect() }
    }

    fn could_be_one_run(&self, symbols: &[SymbolId]) -> bool {
        let mut plain = symbols.iter().filter(|&&id| !self.rules.is_wild(id));
        plain.next().is_none_or(|&first| match self.lines.direction {
            Direction::Left => symbols.iter().all(|&shown| self.rules.counts_as(shown, first)),
            // A wild that ends this run may still be part of a later one.
            _ => plain.all(|&other| other == first),
        })
    }

    /// Settles the run that starts at `open_from`, on a line of which `length` reels are known.
    fn settle(&self, prefix: &mut Prefix, length: usize) {
        if prefix.open_from == 0 || self.lines.direction == Direction::Any {
            let run = Lines::run_from(self.rules, &prefix.symbols[..length], prefix.open_from);
            prefix.settled = LineWin::better(prefix.settled, run);
        }
        prefix.open_from =
            if self.lines.direction == Direction::Left { MAX_REELS } else { prefix.open_from + 1 };
    }

    fn extend(&self, prefix: &Prefix, reel: usize, symbol: SymbolId) -> Prefix {
        let mut next = prefix.clone();
        next.symbols[reel] = symbol;
        while next.open_from <= reel && !self.could_be_one_run(&next.symbols[next.open_from..=reel]) {
            self.settle(&mut next, reel + 1);
        }
        next.symbols[..next.open_from].fill(0);
        if self.lines.direction == Direction::Left && next.open_from == 0 {
            // In the one run there is, order matters only for the first cell and for where the leading wilds end.
            let run = &mut next.symbols[..=reel];
            let wilds = run.iter().take_while(|&&shown| self.rules.is_wild(shown)).count();
            run[wilds.min(1)..wilds].sort_unstable();
            run.get_mut(wilds + 1..).unwrap_or_default().sort_unstable();
        }

        let mut multiplier_matters = false;
        for (index, combo) in self.lines.combos.iter().enumerate() {
            if !combo.any_order && !combo.reels[reel].contains(symbol) {
                next.missed_combos[index / 64] |= 1 << (index % 64);
            }
            multiplier_matters |= combo.multiplied && !next.has_missed(index);
        }
        next.bag[reel] = self.stand_ins[usize::from(symbol)];
        next.bag[..=reel].sort_unstable();
        let combined =
            self.rules.wild_multipliers.combine(prefix.wild_multiplier, self.rules.multiplier_of(symbol));
        next.wild_multiplier = if multiplier_matters { combined } else { 1 };
        next
    }

    fn finish(&self, mut prefix: Prefix) -> LineWins {
        let (reels, open_from) = (self.rules.rows.len(), prefix.open_from);
        while prefix.open_from < reels {
            self.settle(&mut prefix, reels);
        }
        let covers_line = prefix.settled.is_some_and(|win| usize::from(win.length) == reels);
        let mut right = None;
        if self.lines.direction == Direction::Both && !covers_line {
            right = Lines::run_from_right(self.rules, &prefix.symbols[open_from..reels]);
            right.iter_mut().for_each(|win| win.first_reel += open_from as u8);
        }
        let matching = self.lines.combos.iter().enumerate().filter(|&(index, combo)| {
            if combo.any_order { combo.matches(&prefix.bag[..reels]) } else { !prefix.has_missed(index) }
        });
        let combo =
            matching.map(|(index, _)| Some(self.lines.combo_win(index as u32, prefix.wild_multiplier)));
        Lines::runs_or_combo([prefix.settled, right], combo.fold(None, LineWin::better))
    }
}

/// Gives equal values the same number, counting from 0.
pub struct Numbering<T> {
    numbers: HashMap<T, u32>,
    pub values: Vec<T>,
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    pub fn new() -> Self {
        Self { numbers: HashMap::default(), values: Vec::new() }
    }

    pub fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

impl LineAutomaton {
    /// `None` if the rules tell too many prefixes apart.
    pub fn new(rules: &Rules, lines: &Lines) -> Option<Self> {
        let builder = Builder::new(rules, lines);
        let symbols = rules.symbols.len();
        let mut prefixes = vec![Prefix {
            symbols: [0; MAX_REELS],
            open_from: 0,
            settled: None,
            missed_combos: Default::default(),
            bag: [0; MAX_REELS],
            wild_multiplier: 1,
        }];
        let mut steps = Vec::new();
        let mut ends = Numbering::new();
        for (reel, present) in crate::spin::symbols_by_reel(rules).into_iter().enumerate() {
            let mut longer = Numbering::new();
            let mut step = vec![0; prefixes.len() * symbols];
            for (prefix, row) in prefixes.iter().zip(step.chunks_mut(symbols)) {
                for (symbol, state) in (0..).zip(row).filter(|&(symbol, _)| present.contains(symbol)) {
                    let next = builder.extend(prefix, reel, symbol);
                    *state = if reel + 1 == rules.rows.len() {
                        ends.number(builder.finish(next))
                    } else {
                        longer.number(next)
                    };
                }
                if longer.values.len().max(ends.values.len()) > MAX_STATES {
                    return None;
                }
            }
            steps.push(step);
            prefixes = longer.values;
        }
        Some(Self { symbols, steps, ends: ends.values }.minimised())
    }

    /// Merges states that have the same future, from the last reel back.
    fn minimised(mut self) -> Self {
        for reel in (1..self.steps.len()).rev() {
            let mut rows = Numbering::new();
            let merged: Vec<u32> =
                self.steps[reel].chunks(self.symbols).map(|row| rows.number(row)).collect();
            self.steps[reel] = rows.values.concat();
            self.steps[reel - 1].iter_mut().for_each(|state| *state = merged[*state as usize]);
        }
        self
    }

    /// The reels' steps in one table. Entries are offsets of rows in it, and on the last reel indices of `ends`.
    pub fn flattened(&self) -> Vec<u32> {
        let mut table = Vec::new();
        for (reel, step) in self.steps.iter().enumerate() {
            let (next_reel, is_last) = ((table.len() + step.len()) as u32, reel + 1 == self.steps.len());
            let entry = |&state: &u32| if is_last { state } else { next_reel + state * self.symbols as u32 };
            table.extend(step.iter().map(entry));
        }
        table
    }

    /// A full byte for each of up to eight reels that takes part in an end's wins.
    pub fn reels(&self, end: usize) -> u64 {
        let wins = self.ends[end].iter().flatten();
        let reels = wins.flat_map(|win| win.first_reel..win.first_reel + win.length);
        reels.fold(0, |bytes, reel| bytes | 0xFF << (8 * reel))
    }

    pub fn credits(&self, end: usize) -> u64 {
        self.ends[end].iter().flatten().map(LineWin::credits).fold(0, u64::saturating_add)
    }
}
