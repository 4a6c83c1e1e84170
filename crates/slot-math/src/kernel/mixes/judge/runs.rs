//! Which of 64 paylines have a run that is long enough to pay.

use oddsmith_slots::{Direction, Rules, SymbolId};

use super::bit_table;
use crate::kernel::mixes::symbols_where;
use crate::kernel::{EACH_BYTE, Isa, Lanes, SIDE};

/// Without shuffles, this many cells of a run are looked at.
const OPENING: usize = 3;

/// Whose runs can pay.
struct Runner {
    /// `None` for runs of any wilds.
    symbol: Option<SymbolId>,
    shortest: usize,
}

/// Up to eight runners.
struct Block {
    table: Lanes,
    /// By the length of a run less one: in each byte, the bits of those whose shortest paying run it is.
    shortest: Vec<u64>,
}

/// The shapes of up to 64 lines.
pub struct Shapes {
    /// By reel: each line's row.
    rows: [Lanes; SIDE],
    /// The cells that runs start with, each with a bit for the lines that go through them.
    openings: Vec<([u8; OPENING], u64)>,
}

pub struct Runs {
    /// For each place where a run may start: the reels in its order.
    orders: Vec<Vec<usize>>,
    blocks: Vec<Block>,
    /// By symbol: a bit for each runner that it carries on.
    carries_on: Box<[u64; 256]>,
    /// The runners for which one cell is enough, and those for which two are.
    short: [u64; OPENING - 1],
}

impl Runner {
    fn all(rules: &Rules) -> Vec<Self> {
        let least = |id: SymbolId| rules.symbol(id).pays.least_count().map(|least| least as usize);
        let wilds = symbols_where(rules, |id| rules.is_wild(id)).into_iter().filter_map(least).min();
        let plain = symbols_where(rules, |id| !rules.is_wild(id)).into_iter().map(|id| (Some(id), least(id)));
        let runners = plain
            .chain([(None, wilds)])
            .filter_map(|(symbol, least)| Some(Self { symbol, shortest: least? }));
        runners.filter(|runner| runner.shortest <= rules.rows.len()).collect()
    }

    fn runs_on(&self, rules: &Rules, shown: SymbolId) -> bool {
        self.symbol.map_or(rules.is_wild(shown), |id| rules.counts_as(shown, id))
    }
}

/// A bit for each of `runners` that passes `test`.
fn bits(runners: &[Runner], test: impl Fn(&Runner) -> bool) -> u64 {
    runners.iter().rev().fold(0, |bits, runner| bits << 1 | u64::from(test(runner)))
}

impl Runs {
    pub fn new(rules: &Rules, direction: Direction) -> Self {
        let (runners, reels) = (Runner::all(rules), rules.rows.len());
        let block = |runners: &[Runner]| {
            let lengths = 1..=runners.iter().map(|runner| runner.shortest).max().unwrap_or(0);
            Block {
                table: bit_table(runners, |shown, runner| runner.runs_on(rules, shown)),
                shortest: lengths
                    .map(|length| bits(runners, |runner| runner.shortest == length) * EACH_BYTE)
                    .collect(),
            }
        };
        let from = |first: usize| (first..reels).collect();
        let shortest = runners.iter().map(|runner| runner.shortest).min().unwrap_or(reels);
        Self {
            orders: match direction {
                Direction::Left => vec![from(0)],
                Direction::Both => vec![from(0), (0..reels).rev().collect()],
                _ => (0..=reels - shortest).map(from).collect(),
            },
            blocks: runners.chunks(8).map(block).collect(),
            carries_on: Box::new(std::array::from_fn(|shown| {
                bits(&runners, |runner| runner.runs_on(rules, shown as SymbolId))
            })),
            short: [1, 2].map(|length| bits(&runners, |runner| runner.shortest == length)),
        }
    }

    pub fn shapes(&self, lines: &[Vec<u8>]) -> Shapes {
        let mut openings = std::collections::BTreeMap::new();
        for (line, rows) in lines.iter().enumerate() {
            for order in &self.orders {
                let reels: [_; OPENING] = std::array::from_fn(|step| order[step.min(order.len() - 1)]);
                *openings.entry(reels.map(|reel| (reel * SIDE) as u8 + rows[reel])).or_default() |= 1 << line;
            }
        }
        let row =
            |line: usize, reel: usize| lines.get(line).and_then(|rows| rows.get(reel)).copied().unwrap_or(0);
        Shapes {
            rows: std::array::from_fn(|reel| Lanes::of_bytes(&std::array::from_fn(|line| row(line, reel)))),
            openings: openings.into_iter().collect(),
        }
    }

    /// A bit for each line that pays, and perhaps for a few more. A shuffle brings a reel's cell of each line into that
    /// line's byte, and ANDing the reels leaves the runners that still run.
    #[inline(always)]
    pub fn candidates<I: Isa>(&self, isa: I, shapes: &Shapes, shown: I::Vector) -> u64 {
        if !I::SHUFFLES {
            return self.by_openings(shapes, &isa.store(shown).bytes());
        }
        let mut paying = isa.zero();
        for block in &self.blocks {
            let columns = isa.store(isa.look_up8(&block.table, shown));
            for order in &self.orders {
                let mut run = isa.splat64(u64::MAX);
                for (&reel, &shortest) in order.iter().zip(&block.shortest) {
                    let (column, rows) = (columns.0[reel % SIDE], &shapes.rows[reel % SIDE]);
                    run = isa.and(run, isa.shuffle8(isa.splat64(column), isa.load(rows)));
                    paying = isa.or(paying, isa.and(run, isa.splat64(shortest)));
                }
            }
        }
        !isa.equal8(paying, 0)
    }

    fn by_openings(&self, shapes: &Shapes, shown: &[SymbolId; SIDE * SIDE]) -> u64 {
        let on = |cell: u8| self.carries_on[usize::from(shown[usize::from(cell) % shown.len()])];
        shapes.openings.iter().fold(0, |all, &([first, second, third], lines)| {
            let paying = on(first) & (self.short[0] | on(second) & (self.short[1] | on(third)));
            all | std::hint::select_unpredictable(paying != 0, lines, 0)
        })
    }
}
