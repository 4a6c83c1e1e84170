//! Ways. A lane belongs to one term of a symbol's sum. Each block of lanes has two vectors: the reel's total weight,
//! and its matching rows, with the rows that hold the symbol itself one byte higher.

use oddsmith_slots::{Rules, SymbolId};

use super::columns::Judge;
use super::isa::Lanes;
use super::screens::Verdict;
use super::{Isa, Observer, SIDE};
use crate::prize::{Prize, PrizeIndex};
use crate::way_terms::{SymbolWays, continues};

/// Constants for one vector of lanes, by the length of a run less one.
#[derive(Clone, Default)]
struct Block {
    /// A full lane, its first, for each symbol whose shortest paying run has that length.
    shortest: [Lanes; SIDE],
}

pub struct WayJudge {
    symbols: Vec<SymbolWays>,
    /// For each lane, its index in `symbols` and its term.
    lanes: Vec<(usize, usize)>,
    blocks: Vec<Block>,
    prizes: PrizeIndex,
}

/// If one reel alone has `copies` of the symbol itself, a wild on that reel is on no path of the symbol.
#[inline(always)]
fn cells_on_paths(copies: u64, matching: u64) -> u64 {
    let first_copy_reel = 0xFF << (copies.trailing_zeros() & 56);
    if copies & !first_copy_reel == 0 { matching & !first_copy_reel | copies } else { matching }
}

impl WayJudge {
    pub fn new(rules: &Rules) -> Self {
        let symbols = SymbolWays::all(rules);
        let lanes: Vec<_> = symbols
            .iter()
            .enumerate()
            .flat_map(|(index, ways)| (0..ways.terms.len()).map(move |term| (index, term)))
            .collect();
        let shortest_run = |ways: &SymbolWays| ways.pays.iter().position(|&pay| pay > 0).unwrap_or(1);
        let mut blocks = vec![Block::default(); lanes.len().div_ceil(16)];
        for (lane, &(index, term)) in lanes.iter().enumerate() {
            let (block, ways) = (&mut blocks[lane / 16], &symbols[index]);
            block.shortest[shortest_run(ways) - 1].or32(lane % 16, if term == 0 { u32::MAX } else { 0 });
        }
        Self { symbols, lanes, blocks, prizes: PrizeIndex::new(rules) }
    }

    /// The run, credits and cells of the symbol whose lanes start at `first_lane`.
    #[inline(always)]
    fn win(&self, vectors: &[&[Lanes]], first_lane: usize) -> (SymbolId, usize, u64, u64) {
        let ways = &self.symbols[self.lanes[first_lane].0];
        let (mut run, mut matching, mut copies) = (0, 0u64, 0u64);
        while run < vectors.len() {
            let rows = vectors[run][first_lane / 16 * 2 + 1].get32(first_lane % 16);
            if rows == 0 {
                break;
            }
            matching |= u64::from(rows & 0xFF) << (run * SIDE);
            copies |= u64::from(rows >> 8) << (run * SIDE);
            run += 1;
        }
        let mut credits = 0u64;
        for (lane, term) in (first_lane..).zip(&ways.terms) {
            let weights = vectors[..run].iter().map(|reel| u64::from(reel[lane / 16 * 2].get32(lane % 16)));
            credits = credits.wrapping_add(weights.fold(ways.factor(term, run), u64::wrapping_mul));
        }
        (ways.symbol, run, credits, cells_on_paths(copies, matching))
    }
}

impl Judge for WayJudge {
    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks.len() * 2
    }

    fn describe_cell(&self, rules: &Rules, reel: usize, row: usize, shown: SymbolId, vectors: &mut [Lanes]) {
        for (lane, &(index, term)) in self.lanes.iter().enumerate() {
            let ways = &self.symbols[index];
            let rows =
                u32::from(continues(rules, ways.symbol, reel, shown)) | u32::from(shown == ways.symbol) << 8;
            vectors[lane / 16 * 2].or32(lane % 16, ways.terms[term].weights[reel][usize::from(shown)]);
            vectors[lane / 16 * 2 + 1].or32(lane % 16, rows << row);
        }
    }

    fn reads_from_left(&self) -> bool {
        true
    }

    #[inline(always)]
    fn judge<I: Isa>(
        &self,
        isa: I,
        vectors: &[&[Lanes]],
        _shown: &[u64; SIDE],
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for (index, block) in self.blocks.iter().enumerate() {
            let (mut running, mut paying) = (isa.splat64(u64::MAX), isa.zero());
            for (reel, shortest) in block.shortest.iter().enumerate().take(vectors.len()) {
                if reel + 1 == vectors.len() {
                    observer.expect(isa, 2 * index + 1, running);
                }
                running =
                    isa.without(running, isa.where_zero32(running, isa.load(&vectors[reel][2 * index + 1])));
                paying = isa.or(paying, isa.and(running, isa.load(shortest)));
            }
            let mut lanes = isa.nonzero32(paying);
            while lanes != 0 {
                let (symbol, run, credits, cells) =
                    self.win(vectors, index * 16 + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
                if credits > 0 {
                    verdict.credits += credits;
                    verdict.cells |= cells;
                    observer.hear(self.prizes.id(Prize::Symbol(symbol, run as u32)), credits * multiplier);
                }
            }
        }
        verdict
    }
}
