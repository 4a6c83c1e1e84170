//! Paylines: the few that may pay are read through the automaton.

use oddsmith_slots::Rules;
use oddsmith_slots::mechanics::Lines;

use super::Verdict;
use super::runs::{Runs, Shapes};
use crate::kernel::{Isa, SIDE};
use crate::line_automaton::LineAutomaton;

struct Payline {
    /// Its cell on each reel.
    bytes: [u8; SIDE],
    cells: u64,
}

/// Up to 64 lines.
struct Group {
    shapes: Shapes,
    /// A bit for each line.
    all: u64,
    lines: Vec<Payline>,
}

pub struct Paylines {
    reels: usize,
    runs: Runs,
    groups: Vec<Group>,
    has_combos: bool,
    /// See [`LineAutomaton::flattened`].
    steps: Vec<u32>,
    /// What a line pays, and a full byte for each reel that takes part.
    ends: Vec<(u64, u64)>,
}

impl Payline {
    fn new(rows: &[u8]) -> Self {
        let bytes = std::array::from_fn(|reel| (reel * SIDE) as u8 + rows.get(reel).unwrap_or(&0));
        Self { bytes, cells: bytes.iter().map(|cell| 1 << cell).sum() }
    }
}

impl Paylines {
    pub fn new(rules: &Rules, lines: &Lines) -> Option<Self> {
        let (automaton, runs) = (LineAutomaton::new(rules, lines)?, Runs::new(rules, lines.direction));
        let group = |lines: &[Vec<u8>]| Group {
            shapes: runs.shapes(lines),
            all: u64::MAX >> (64 - lines.len()),
            lines: lines.iter().map(|rows| Payline::new(rows)).collect(),
        };
        Some(Self {
            reels: rules.rows.len(),
            groups: lines.paylines.chunks(64).map(group).collect(),
            runs,
            has_combos: !lines.combos.is_empty(),
            steps: automaton.flattened(),
            ends: (0..automaton.ends.len())
                .map(|end| (automaton.credits(end), automaton.reels(end)))
                .collect(),
        })
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, shown: I::Vector) -> Verdict {
        let (mut verdict, symbols) = (Verdict::default(), isa.store(shown).bytes());
        for group in &self.groups {
            let mut candidates = group.all
                & if self.has_combos { u64::MAX } else { self.runs.candidates(isa, &group.shapes, shown) };
            while candidates != 0 {
                let line = &group.lines[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                let mut state = 0;
                for &cell in line.bytes.iter().take(self.reels) {
                    state = self.steps[state + usize::from(symbols[usize::from(cell) % 64])] as usize;
                }
                let (credits, reels) = self.ends[state];
                verdict.add(credits, line.cells & reels);
            }
        }
        verdict
    }
}
