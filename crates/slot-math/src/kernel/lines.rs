//! Paylines. A lane belongs to a symbol, and holds a bit for each of 32 lines on which a reel shows it or its wild.
//! ANDing the reels' lanes leaves the lines on which each symbol still runs.

use oddsmith_slots::mechanics::Lines;
use oddsmith_slots::{Direction, Rules, SymbolId};

use super::columns::Judge;
use super::isa::Lanes;
use super::screens::Verdict;
use super::{Isa, Observer, SIDE};
use crate::line_automaton::LineAutomaton;
use crate::prize::PrizeIndex;

/// Whose runs a lane follows.
#[derive(Clone, Copy)]
enum Runner {
    Symbol(SymbolId),
    AnyWild,
}

/// Constants for one vector of lanes, by the length of a run less one.
#[derive(Clone, Default)]
struct Block {
    /// Full lanes for the symbols whose shortest paying run has that length.
    shortest: [Lanes; SIDE],
}

/// What a line pays.
struct End {
    credits: u64,
    /// A full byte for each reel that takes part.
    reels: u64,
    prizes: Vec<(u32, u64)>,
}

struct Payline {
    /// How far each reel's column is shifted to bring the line's row down.
    shifts: [u8; SIDE],
    cells: u64,
}

pub struct LineJudge {
    runners: Vec<Runner>,
    /// One for each of a reel's vectors: the runners' blocks, repeated for each group of 32 lines.
    blocks: Vec<Block>,
    blocks_per_group: usize,
    paylines: Vec<Payline>,
    direction: Direction,
    has_combos: bool,
    /// The automaton's reels in one table. Entries are offsets of rows in it, and on the last reel indices of `ends`.
    steps: Vec<u32>,
    ends: Vec<End>,
}

impl LineJudge {
    pub fn new(rules: &Rules, lines: &Lines) -> Option<Self> {
        let automaton = LineAutomaton::new(rules, lines)?;
        let reels = rules.rows.len();
        let paying = || {
            rules
                .symbol_ids()
                .filter(|(_, symbol)| symbol.pays.least_count().is_some_and(|least| least as usize <= reels))
        };
        let shortest =
            paying().filter_map(|(_, symbol)| symbol.pays.least_count()).min().unwrap_or(1) as usize;
        let plain = paying().filter(|(_, symbol)| symbol.wild.is_none());
        let runners: Vec<Runner> = plain.map(|(id, _)| Runner::Symbol(id)).chain([Runner::AnyWild]).collect();
        let blocks: Vec<Block> =
            runners.chunks(16).map(|runners| Block::new(rules, runners, shortest)).collect();
        Some(Self {
            runners,
            blocks_per_group: blocks.len(),
            blocks: vec![blocks; lines.paylines.len().div_ceil(32)].concat(),
            paylines: lines.paylines.iter().map(|rows| Payline::new(rows)).collect(),
            direction: lines.direction,
            has_combos: !lines.combos.is_empty(),
            steps: automaton.flattened(),
            ends: ends(&automaton, &PrizeIndex::new(rules)),
        })
    }

    /// For each lane of one vector, the lines on which its run is long enough to pay.
    #[inline(always)]
    fn long_runs<I: Isa>(
        &self,
        isa: I,
        vectors: &[&[Lanes]],
        index: usize,
        observer: &mut impl Observer,
    ) -> I::Vector {
        let (reels, shortest) = (vectors.len(), &self.blocks[index].shortest);
        let (mut paying, mut run) = (isa.zero(), isa.splat64(u64::MAX));
        for (reel, shortest) in shortest.iter().enumerate().take(reels) {
            if reel + 1 == reels {
                observer.expect(isa, index, run);
            }
            run = isa.and(run, isa.load(&vectors[reel][index]));
            paying = isa.or(paying, isa.and(run, isa.load(shortest)));
        }
        let later_starts = match self.direction {
            Direction::Left => return paying,
            Direction::Both => reels - 1..reels,
            _ => 1..reels,
        };
        for start in later_starts {
            let mut run = isa.splat64(u64::MAX);
            let length = if self.direction == Direction::Both { reels } else { reels - start };
            for (step, shortest) in shortest.iter().enumerate().take(length) {
                let reel = if self.direction == Direction::Both { start - step } else { start + step };
                run = isa.and(run, isa.load(&vectors[reel][index]));
                paying = isa.or(paying, isa.and(run, isa.load(shortest)));
            }
        }
        paying
    }

    /// The lines of one group that may pay.
    #[inline(always)]
    fn candidates<I: Isa>(
        &self,
        isa: I,
        vectors: &[&[Lanes]],
        group: usize,
        observer: &mut impl Observer,
    ) -> u32 {
        if self.has_combos {
            return u32::MAX >> (32 - (self.paylines.len() - group * 32).min(32));
        }
        let mut paying = isa.zero();
        for index in group * self.blocks_per_group..(group + 1) * self.blocks_per_group {
            paying = isa.or(paying, self.long_runs(isa, vectors, index, observer));
        }
        isa.union32(paying)
    }
}

impl Block {
    /// `shortest` is the length of the game's shortest paying run.
    fn new(rules: &Rules, runners: &[Runner], shortest: usize) -> Self {
        let mut block = Self::default();
        for (lane, runner) in runners.iter().enumerate() {
            let Runner::Symbol(id) = *runner else {
                block.shortest[shortest - 1].or32(lane, u32::MAX);
                continue;
            };
            let pays = &rules.symbol(id).pays;
            for (length, first) in (1..).zip(&mut block.shortest) {
                first.or32(lane, if pays.least_count() == Some(length) { u32::MAX } else { 0 });
            }
        }
        block
    }
}

impl Payline {
    fn new(rows: &[u8]) -> Self {
        let mut shifts = [0; SIDE];
        shifts.iter_mut().zip(rows).for_each(|(shift, row)| *shift = row * 8);
        Self {
            shifts,
            cells: rows.iter().enumerate().map(|(reel, &row)| 1 << (reel * SIDE + usize::from(row))).sum(),
        }
    }
}

fn ends(automaton: &LineAutomaton, prizes: &PrizeIndex) -> Vec<End> {
    let end = |index: usize| {
        let wins = || automaton.ends[index].iter().flatten();
        End {
            credits: automaton.credits(index),
            reels: automaton.reels(index),
            prizes: wins().map(|win| (prizes.of_line_win(win), win.credits())).collect(),
        }
    };
    (0..automaton.ends.len()).map(end).collect()
}

impl Judge for LineJudge {
    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks.len()
    }

    fn describe_cell(&self, rules: &Rules, reel: usize, row: usize, shown: SymbolId, vectors: &mut [Lanes]) {
        let through_cell =
            self.paylines.iter().enumerate().filter(|(_, line)| line.cells >> (reel * SIDE + row) & 1 == 1);
        for (line, _) in through_cell {
            for (index, runner) in self.runners.iter().enumerate() {
                let runs_on = match *runner {
                    Runner::Symbol(id) => rules.counts_as(shown, id),
                    Runner::AnyWild => rules.is_wild(shown),
                };
                vectors[line / 32 * self.blocks_per_group + index / 16]
                    .or32(index % 16, u32::from(runs_on) << (line % 32));
            }
        }
    }

    fn reads_from_left(&self) -> bool {
        self.direction == Direction::Left && !self.has_combos
    }

    #[inline(always)]
    fn judge<I: Isa>(
        &self,
        isa: I,
        vectors: &[&[Lanes]],
        shown: &[u64; SIDE],
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for group in 0..self.paylines.len().div_ceil(32) {
            let mut candidates = self.candidates(isa, vectors, group, observer);
            while candidates != 0 {
                let line = &self.paylines[group * 32 + candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                let mut state = 0;
                for (column, shift) in shown.iter().zip(line.shifts).take(vectors.len()) {
                    state = self.steps[state + usize::from(column.wrapping_shr(shift.into()) as u8)] as usize;
                }
                let end = &self.ends[state];
                verdict.credits += end.credits;
                verdict.cells |= line.cells & end.reels;
                hear_all(observer, &end.prizes, multiplier);
            }
        }
        verdict
    }
}

#[inline(always)]
fn hear_all<O: Observer>(observer: &mut O, prizes: &[(u32, u64)], multiplier: u64) {
    if O::LISTENS {
        for &(prize, credits) in prizes {
            observer.hear(prize, credits * multiplier);
        }
    }
}
