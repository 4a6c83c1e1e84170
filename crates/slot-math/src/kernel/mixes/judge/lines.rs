//! Paylines: the few that may pay are read through the automaton.

use oddsmith_slots::features::Tower;
use oddsmith_slots::limits::{MAX_REELS, MAX_SYMBOLS};
use oddsmith_slots::mechanics::{LineWin, Lines};
use oddsmith_slots::{Rules, Strip, Symbol, SymbolId};

use super::Verdict;
use super::combos::Sieve;
use super::runs::{Runs, Shapes};
use crate::kernel::mixes::cells::Cells;
use crate::kernel::mixes::symbols::Symbols;
use crate::kernel::{ByteIsa, Lanes};
use crate::line_automaton::LineAutomaton;

struct Payline<const N: usize> {
    /// Its cell on each reel.
    bytes: [u8; MAX_REELS],
    cells: Cells<N>,
}

/// Up to 64 lines.
struct Group<const N: usize> {
    /// By reel: each line's row.
    rows: Vec<Lanes>,
    shapes: Shapes,
    /// A bit for each line.
    all: u64,
    lines: Vec<Payline<N>>,
}

pub struct Paylines<const N: usize> {
    reels: usize,
    runs: Runs,
    groups: Vec<Group<N>>,
    /// One for each combo.
    sieves: Vec<Sieve>,
    /// Whether the lines are so few, for the combos, that it is quicker to read them all.
    reads_all: bool,
    /// One more symbol, which stands in the rows that a tower locks.
    blank: Option<SymbolId>,
    /// See [`LineAutomaton::flattened`].
    steps: Vec<u32>,
    /// What a line pays, and the reels that take part.
    ends: Vec<(u64, Cells<N>)>,
}

impl<const N: usize> Payline<N> {
    fn new(rows: &[u8]) -> Self {
        let bytes =
            std::array::from_fn(|reel| (reel * Cells::<N>::STRIDE) as u8 + rows.get(reel).unwrap_or(&0));
        Self { bytes, cells: bytes[..rows.len()].iter().map(|&cell| Cells::at(cell.into(), 1)).collect() }
    }
}

impl<const N: usize> Paylines<N> {
    pub fn new(rules: &Rules, lines: &Lines) -> Option<Self> {
        let (mut rules, blank) =
            (rules.clone(), rules.feature::<Tower>().map(|_| rules.symbols.len() as SymbolId));
        rules.symbols.extend(blank.map(|_| Symbol::blank(String::new())));
        // Features can bring any symbol to any reel.
        rules.reel_sets.truncate(1);
        rules.reel_sets[0].strips.fill(Strip::new((0..rules.symbols.len() as SymbolId).collect()));
        let rules = Some(&rules).filter(|rules| rules.symbols.len() <= MAX_SYMBOLS)?;
        let (automaton, runs) = (LineAutomaton::new(rules, lines)?, Runs::new(rules, lines.direction));
        let group = |lines: &[Vec<u8>]| {
            let on = |reel| std::array::from_fn(|line| lines.get(line).map_or(0, |rows| rows[reel]));
            let rows: Vec<_> = (0..rules.rows.len()).map(|reel| Lanes::of_bytes(&on(reel))).collect();
            Group {
                shapes: runs.shapes::<N>(lines, &rows),
                rows,
                all: u64::MAX >> (64 - lines.len()),
                lines: lines.iter().map(|rows| Payline::new(rows)).collect(),
            }
        };
        let reels =
            |win: &LineWin| Cells::of_reels(win.first_reel.into()..usize::from(win.first_reel + win.length));
        Some(Self {
            reels: rules.rows.len(),
            groups: lines.paylines.chunks(64).map(group).collect(),
            runs,
            sieves: lines.combos.iter().map(|combo| Sieve::new(rules, combo)).collect(),
            reads_all: lines.paylines.len().min(64) < 3 * lines.combos.len(),
            blank,
            steps: automaton.flattened(),
            ends: (0..automaton.ends.len())
                .map(|end| {
                    (automaton.credits(end), automaton.ends[end].iter().flatten().map(reels).collect())
                })
                .collect(),
        })
    }

    /// A bit for each line that pays, and perhaps for more.
    #[inline(always)]
    fn candidates<I: ByteIsa>(&self, group: &Group<N>, shown: &Symbols<I, N>) -> u64 {
        if self.reads_all || !I::SHUFFLES && !self.sieves.is_empty() {
            return u64::MAX;
        }
        let mut candidates = self.runs.candidates(&group.shapes, shown);
        for sieve in &self.sieves {
            candidates |= sieve.candidates(&group.rows, shown);
        }
        candidates
    }

    #[inline(always)]
    pub fn judge<I: ByteIsa>(&self, shown: &Symbols<I, N>, in_play: Cells<N>) -> Verdict<N> {
        let mut shown = *shown;
        if let Some(blank) = self.blank {
            shown.fill(!in_play, blank);
        }
        let (mut verdict, symbols) = (Verdict::default(), shown.bytes());
        for group in &self.groups {
            let mut candidates = group.all & self.candidates(group, &shown);
            while candidates != 0 {
                let line = &group.lines[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                let mut state = 0;
                for &cell in line.bytes.iter().take(self.reels.min(Cells::<N>::REELS)) {
                    state = self.steps
                        [state + usize::from(symbols[usize::from(cell) / 64 % N][usize::from(cell) % 64])]
                        as usize;
                }
                let (credits, reels) = self.ends[state];
                verdict.add(credits, line.cells & reels);
            }
        }
        verdict
    }
}
