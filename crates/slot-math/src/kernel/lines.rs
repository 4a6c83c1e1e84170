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

/// What a line that starts with a paying number of wilds adds to a sum. It marks the sum as wrong.
const WILD_RUN_MARK: u32 = 1 << 24;
/// With more lines than this, the marks could wrap around.
const MAX_SUMMED_LINES: usize = 254;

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
    /// What that length pays more than the one before, modulo 2^32.
    pay_steps: [Lanes; SIDE],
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
    /// A reel's vectors are these blocks, once for each group of 32 lines.
    blocks: Vec<Block>,
    groups: usize,
    paylines: Vec<Payline>,
    direction: Direction,
    has_combos: bool,
    /// Set if the pays can be summed by counting bits: the length of the shortest paying run.
    summed_from: Option<usize>,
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
        let mut runners: Vec<Runner> =
            paying().filter(|(_, symbol)| symbol.wild.is_none()).map(|(id, _)| Runner::Symbol(id)).collect();
        runners.push(Runner::AnyWild);

        let mut blocks = vec![Block::default(); runners.len().div_ceil(16)];
        for (index, runner) in runners.iter().enumerate() {
            let (block, lane) = (&mut blocks[index / 16], index % 16);
            let Runner::Symbol(id) = *runner else {
                block.shortest[shortest - 1].or32(lane, u32::MAX);
                block.pay_steps[shortest - 1].or32(lane, WILD_RUN_MARK);
                continue;
            };
            let pays = &rules.symbol(id).pays;
            block.shortest[pays.least_count()? as usize - 1].or32(lane, u32::MAX);
            for (length, step) in (1..).zip(&mut block.pay_steps[..reels]) {
                step.or32(lane, pays.get(length).wrapping_sub(pays.get(length - 1)) as u32);
            }
        }
        let top_pay = paying().map(|(_, symbol)| symbol.pays.top_value()).max().unwrap_or(0);
        let can_sum = lines.direction == Direction::Left
            && lines.combos.is_empty()
            && rules.symbol_ids().all(|(id, _)| rules.multiplier_of(id) == 1)
            && lines.paylines.len() <= MAX_SUMMED_LINES
            && top_pay.saturating_mul(lines.paylines.len() as u64) < WILD_RUN_MARK.into();
        Some(Self {
            runners,
            blocks,
            groups: lines.paylines.len().div_ceil(32),
            paylines: lines.paylines.iter().map(|rows| Payline::new(rows)).collect(),
            direction: lines.direction,
            has_combos: !lines.combos.is_empty(),
            summed_from: can_sum.then_some(shortest),
            steps: flatten(&automaton),
            ends: ends(&automaton, &PrizeIndex::new(rules)),
        })
    }

    /// The lines of one group that may pay, and whether any run from the left gets as far as the last reel.
    #[inline(always)]
    fn candidates<I: Isa>(&self, isa: I, vectors: &[&[Lanes]], group: usize) -> (u32, bool) {
        if self.has_combos {
            return (u32::MAX >> (32 - (self.paylines.len() - group * 32).min(32)), true);
        }
        let reels = vectors.len();
        let (mut paying, mut reaching) = (isa.zero(), isa.zero());
        for (index, block) in (group * self.blocks.len()..).zip(&self.blocks) {
            let mut run = isa.splat64(u64::MAX);
            for (reel, shortest) in block.shortest.iter().enumerate().take(reels) {
                if reel + 1 == reels {
                    reaching = isa.or(reaching, run);
                }
                run = isa.and(run, isa.load(&vectors[reel][index]));
                paying = isa.or(paying, isa.and(run, isa.load(shortest)));
            }
            let later_starts = match self.direction {
                Direction::Left => continue,
                Direction::Both => reels - 1..reels,
                Direction::Any => 1..reels,
            };
            for start in later_starts {
                let mut run = isa.splat64(u64::MAX);
                let length = if self.direction == Direction::Both { reels } else { reels - start };
                for (step, shortest) in block.shortest.iter().enumerate().take(length) {
                    let reel = if self.direction == Direction::Both { start - step } else { start + step };
                    run = isa.and(run, isa.load(&vectors[reel][index]));
                    paying = isa.or(paying, isa.and(run, isa.load(shortest)));
                }
            }
        }
        (isa.union32(paying), self.direction != Direction::Left || isa.nonzero32(reaching) != 0)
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

fn flatten(automaton: &LineAutomaton) -> Vec<u32> {
    let mut table = Vec::new();
    for (reel, step) in automaton.steps.iter().enumerate() {
        let next_reel = (table.len() + step.len()) as u32;
        let is_last = reel + 1 == automaton.steps.len();
        table.extend(
            step.iter()
                .map(|&state| if is_last { state } else { next_reel + state * automaton.symbols as u32 }),
        );
    }
    table
}

fn ends(automaton: &LineAutomaton, prizes: &PrizeIndex) -> Vec<End> {
    let end = |index: usize| {
        let wins = || automaton.ends[index].iter().flatten();
        let reels = wins().flat_map(|win| win.first_reel..win.first_reel + win.length);
        End {
            credits: automaton.credits(index),
            reels: reels.fold(0, |bytes, reel| bytes | 0xFF << (8 * reel)),
            prizes: wins().map(|win| (prizes.of_line_win(win), win.credits())).collect(),
        }
    };
    (0..automaton.ends.len()).map(end).collect()
}

impl Judge for LineJudge {
    #[inline(always)]
    fn width(&self) -> usize {
        self.groups * self.blocks.len()
    }

    fn describe_cell(&self, rules: &Rules, reel: usize, row: usize, shown: SymbolId, vectors: &mut [Lanes]) {
        let through_cell =
            self.paylines.iter().enumerate().filter(|(_, line)| line.cells >> (reel * SIDE + row) & 1 == 1);
        for (line, _) in through_cell {
            for (index, runner) in self.runners.iter().enumerate() {
                let runs_on = match *runner {
                    Runner::Symbol(symbol) => rules.counts_as(shown, symbol),
                    Runner::AnyWild => rules.is_wild(shown),
                };
                vectors[line / 32 * self.blocks.len() + index / 16]
                    .or32(index % 16, u32::from(runs_on) << (line % 32));
            }
        }
    }

    #[inline(always)]
    fn can_sum(&self) -> bool {
        self.summed_from.is_some()
    }

    #[inline(always)]
    fn sum_at_once<I: Isa>(&self, isa: I, vectors: &[&[Lanes]]) -> Option<u64> {
        let shortest = self.summed_from?;
        let mut total = isa.zero();
        let mut index = 0;
        for _ in 0..self.groups {
            for block in &self.blocks {
                let mut run = isa.splat64(u64::MAX);
                for (reel, (vectors, step)) in vectors.iter().zip(&block.pay_steps).enumerate() {
                    run = isa.and(run, isa.load(&vectors[index]));
                    if reel + 1 >= shortest {
                        total = isa.add32(total, isa.mul32(isa.count_ones32(run), isa.load(step)));
                    }
                }
                index += 1;
            }
        }
        let credits = isa.sum32(total);
        (credits < WILD_RUN_MARK).then_some(credits.into())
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
        let mut verdict = Verdict { ignores_last_reel: true, ..Verdict::default() };
        for group in 0..self.groups {
            let (mut candidates, reaches_last_reel) = self.candidates(isa, vectors, group);
            verdict.ignores_last_reel &= !reaches_last_reel;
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
