//! Paylines, 64 at a time: a shuffle brings each reel's cell of each line into that line's byte, and ANDing the reels
//! leaves the symbols that still run. The few lines that may pay are then read through the automaton.

use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{Direction, Rules, SymbolId};

use super::{Verdict, bit_table};
use crate::kernel::{EACH_BYTE, Isa, Lanes, SIDE};
use crate::line_automaton::LineAutomaton;

/// Up to eight symbols whose runs pay. One of them may stand for runs of any wilds.
struct Runners {
    table: Lanes,
    /// By the length of a run less one: in each byte, the bits of those whose shortest paying run it is.
    shortest: Vec<u64>,
}

struct Payline {
    /// Its cell on each reel.
    bytes: [u8; SIDE],
    cells: u64,
}

/// Up to 64 lines.
struct Group {
    /// By reel: each line's row.
    rows: [Lanes; SIDE],
    /// A bit for each line.
    all: u64,
    lines: Vec<Payline>,
}

pub struct Paylines {
    reels: usize,
    runners: Vec<Runners>,
    groups: Vec<Group>,
    /// For each place where a run may start: the reels in its order.
    runs: Vec<Vec<usize>>,
    has_combos: bool,
    /// See [`LineAutomaton::flattened`].
    steps: Vec<u32>,
    /// What a line pays, and a full byte for each reel that takes part.
    ends: Vec<(u64, u64)>,
}

impl Runners {
    fn all(rules: &Rules) -> Vec<Self> {
        let least = |id: SymbolId| {
            rules
                .symbol(id)
                .pays
                .least_count()
                .map(|least| least as usize)
                .filter(|&least| least <= rules.rows.len())
        };
        let (wilds, plain): (Vec<_>, Vec<_>) =
            rules.symbol_ids().map(|(id, _)| id).partition(|&id| rules.is_wild(id));
        let of_wilds = wilds.into_iter().filter_map(least).min().map(|least| (None, least));
        let runners: Vec<_> =
            plain.into_iter().filter_map(|id| Some((Some(id), least(id)?))).chain(of_wilds).collect();
        let of_eight = |runners: &[(Option<SymbolId>, usize)]| {
            let mut shortest = vec![0; runners.iter().map(|&(_, least)| least).max().unwrap_or(0)];
            for (bit, (_, least)) in runners.iter().enumerate() {
                shortest[least - 1] |= EACH_BYTE << bit;
            }
            let runs_on = |shown, &(runner, _): &(Option<SymbolId>, _)| {
                runner.map_or(rules.is_wild(shown), |id| rules.counts_as(shown, id))
            };
            Self { table: bit_table(runners, runs_on), shortest }
        };
        runners.chunks(8).map(of_eight).collect()
    }
}

impl Group {
    fn new(lines: &[Vec<u8>]) -> Self {
        let row =
            |line: usize, reel: usize| lines.get(line).and_then(|rows| rows.get(reel)).copied().unwrap_or(0);
        let payline = |line: usize| {
            let bytes = std::array::from_fn(|reel| (reel * SIDE) as u8 + row(line, reel));
            Payline { bytes, cells: bytes.iter().map(|cell| 1 << cell).sum() }
        };
        Self {
            rows: std::array::from_fn(|reel| Lanes::of_bytes(&std::array::from_fn(|line| row(line, reel)))),
            all: u64::MAX >> (64 - lines.len()),
            lines: (0..lines.len()).map(payline).collect(),
        }
    }
}

impl Paylines {
    pub fn new(rules: &Rules, lines: &Lines) -> Option<Self> {
        let (automaton, reels) = (LineAutomaton::new(rules, lines)?, rules.rows.len());
        let end = |index| (automaton.credits(index), automaton.reels(index));
        let from = |first: usize| (first..reels).collect();
        Some(Self {
            reels,
            runners: Runners::all(rules),
            groups: lines.paylines.chunks(64).map(Group::new).collect(),
            runs: match lines.direction {
                Direction::Left => vec![from(0)],
                Direction::Both => vec![from(0), (0..reels).rev().collect()],
                _ => (0..reels).map(from).collect(),
            },
            has_combos: !lines.combos.is_empty(),
            steps: automaton.flattened(),
            ends: (0..automaton.ends.len()).map(end).collect(),
        })
    }

    /// The lines of a group on which a run is long enough to pay.
    #[inline(always)]
    fn long_runs<I: Isa>(&self, isa: I, group: &Group, shown: I::Vector) -> u64 {
        let mut paying = isa.zero();
        for runners in &self.runners {
            let columns = isa.store(isa.look_up8(&runners.table, shown));
            for reels in &self.runs {
                let mut run = isa.splat64(u64::MAX);
                for (&reel, &shortest) in reels.iter().zip(&runners.shortest) {
                    let on_lines =
                        isa.shuffle8(isa.splat64(columns.0[reel % SIDE]), isa.load(&group.rows[reel % SIDE]));
                    run = isa.and(run, on_lines);
                    paying = isa.or(paying, isa.and(run, isa.splat64(shortest)));
                }
            }
        }
        !isa.equal8(paying, 0)
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, shown: I::Vector) -> Verdict {
        let (mut verdict, symbols) = (Verdict::default(), isa.store(shown).bytes());
        for group in &self.groups {
            let mut candidates =
                group.all & if self.has_combos { u64::MAX } else { self.long_runs(isa, group, shown) };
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
