//! Which of 64 paylines open with a run that may be long enough to pay.

use std::collections::BTreeMap;

use oddsmith_slots::{Direction, Rules, SymbolId};

use super::flags::{FlagTable, bits};
use crate::kernel::mixes::cells::Cells;
use crate::kernel::mixes::symbols::{Symbols, symbols_where};
use crate::kernel::{ByteIsa, EACH_BYTE, Lanes};

/// This many cells of a run are looked at.
const OPENING: usize = 3;

/// Whose runs can pay.
struct Runner {
    /// `None` for runs of any wilds.
    symbol: Option<SymbolId>,
    shortest: usize,
}

/// Up to eight runners.
struct Block {
    table: FlagTable,
    /// In each byte: the runners for which one cell is enough, and those for which two are.
    short: [u64; OPENING - 1],
}

/// A place where runs may start.
struct Start {
    reels: [usize; OPENING],
    /// For each of those reels, each line's row.
    rows: [Lanes; OPENING],
}

/// The shapes of up to 64 lines.
pub struct Shapes {
    starts: Vec<Start>,
    /// The cells that runs start with, each with a bit for the lines that go through them.
    openings: Vec<([u8; OPENING], u64)>,
}

pub struct Runs {
    /// For each place where a run may start: its first reels.
    starts: Vec<[usize; OPENING]>,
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

impl Runs {
    pub fn new(rules: &Rules, direction: Direction) -> Self {
        let (runners, last) = (Runner::all(rules), rules.rows.len() - 1);
        let short =
            |runners: &[Runner]| [1, 2].map(|length| bits(runners, |runner| runner.shortest == length));
        let block = |runners: &[Runner]| Block {
            table: FlagTable::new(rules, runners, |shown, runner| runner.runs_on(rules, shown)),
            short: short(runners).map(|bits| bits * EACH_BYTE),
        };
        let from = |first: usize| -> [_; OPENING] { std::array::from_fn(|step| last.min(first + step)) };
        let shortest = runners.iter().map(|runner| runner.shortest).min().unwrap_or(1);
        Self {
            starts: match direction {
                Direction::Left => vec![from(0)],
                Direction::Both => vec![from(0), from(0).map(|reel| last - reel)],
                _ => (0..=last + 1 - shortest).map(from).collect(),
            },
            blocks: runners.chunks(8).map(block).collect(),
            carries_on: Box::new(std::array::from_fn(|shown| {
                bits(&runners, |runner| runner.runs_on(rules, shown as SymbolId))
            })),
            short: short(&runners),
        }
    }

    pub fn shapes<const N: usize>(&self, lines: &[Vec<u8>], rows: &[Lanes]) -> Shapes {
        let mut openings = BTreeMap::new();
        for (line, rows) in lines.iter().enumerate() {
            for reels in &self.starts {
                let cells = reels.map(|reel| (reel * Cells::<N>::STRIDE) as u8 + rows[reel]);
                *openings.entry(cells).or_default() |= 1 << line;
            }
        }
        Shapes {
            starts: self
                .starts
                .iter()
                .map(|&reels| Start { reels, rows: reels.map(|reel| rows[reel]) })
                .collect(),
            openings: openings.into_iter().collect(),
        }
    }

    /// A bit for each line that pays, and perhaps for a few more. A shuffle brings a reel's cell of each line into that
    /// line's byte, and ANDing the reels leaves the runners that still run.
    #[inline(always)]
    pub fn candidates<I: ByteIsa, const N: usize>(&self, shapes: &Shapes, shown: &Symbols<I, N>) -> u64 {
        if !I::SHUFFLES {
            return self.by_openings(shapes, &shown.bytes());
        }
        let (isa, mut paying) = (shown.isa, shown.isa.zero());
        for block in &self.blocks {
            let flags = block.table.look_up(shown);
            for start in &shapes.starts {
                let first = flags.on_lines(start.reels[0], &start.rows[0]);
                let second = flags.on_lines(start.reels[1], &start.rows[1]);
                let third = flags.on_lines(start.reels[2], &start.rows[2]);
                let from_second = isa.and(second, isa.or(isa.splat64(block.short[1]), third));
                paying = isa.or(paying, isa.and(first, isa.or(isa.splat64(block.short[0]), from_second)));
            }
        }
        !isa.equal8(paying, 0)
    }

    fn by_openings<const N: usize>(&self, shapes: &Shapes, shown: &[[SymbolId; 64]; N]) -> u64 {
        let on = |cell: u8| {
            self.carries_on[usize::from(shown[usize::from(cell) / 64 % N][usize::from(cell) % 64])]
        };
        shapes.openings.iter().fold(0, |all, &([first, second, third], lines)| {
            let paying = on(first) & (self.short[0] | on(second) & (self.short[1] | on(third)));
            all | std::hint::select_unpredictable(paying != 0, lines, 0)
        })
    }
}
