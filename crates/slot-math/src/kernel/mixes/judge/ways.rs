//! Ways: the first reels show at once which runs may be long enough, and those few are paid one by one.

use oddsmith_slots::limits::MAX_REELS;
use oddsmith_slots::{Rules, SymbolId, WildMultipliers};

use super::flags::{FlagTable, Flags, bits, each};
use super::{Verdict, multiplying_wilds};
use crate::kernel::ByteIsa;
use crate::kernel::mixes::cells::Cells;
use crate::kernel::mixes::symbols::Symbols;

/// This many reels of a run are looked at.
const OPENING: usize = 4;

/// Up to eight paying symbols.
struct Block {
    table: FlagTable,
    /// For each opening reel: the symbols whose shortest paying run ends before it.
    spared: [u8; OPENING],
    payers: Vec<Payer>,
}

#[derive(Clone)]
struct Payer {
    symbol: SymbolId,
    is_wild: bool,
    /// By the length of the run.
    pays: [u64; MAX_REELS + 1],
}

pub struct Ways<const N: usize> {
    reels: usize,
    blocks: Vec<Block>,
    /// By the length of a run: every row of its reels.
    runs: [Cells<N>; MAX_REELS + 1],
    multiplying: Vec<(SymbolId, u64)>,
    wild_multipliers: WildMultipliers,
}

static NIBBLE_PRODUCTS: [u8; 256] = {
    let (mut products, mut byte) = ([0; 256], 0);
    while byte < 256 {
        products[byte] = (byte / 16 * (byte % 16)) as u8;
        byte += 1;
    }
    products
};

/// The paths through one cell on each reel.
#[inline(always)]
fn paths<const N: usize>(cells: Cells<N>) -> u64 {
    let mut paths = 1;
    for counts in cells.counts().0 {
        // Left as single numbers, they would be multiplied in a vector, which takes far longer.
        let two_a_byte =
            (counts | counts >> 28).to_le_bytes().into_iter().take(4).step_by(Cells::<N>::STRIDE / 8);
        paths *= two_a_byte.map(|two| u64::from(NIBBLE_PRODUCTS[usize::from(two)])).product::<u64>();
    }
    paths
}

impl Payer {
    fn shortest_run(&self) -> Option<usize> {
        self.pays.iter().position(|&pay| pay > 0)
    }
}

impl Block {
    fn new(rules: &Rules, payers: &[Payer]) -> Self {
        Self {
            table: FlagTable::new(rules, payers, |shown, payer| rules.counts_as(shown, payer.symbol)),
            spared: std::array::from_fn(|reel| {
                bits(payers, |payer| payer.shortest_run() <= Some(reel)) as u8
            }),
            payers: payers.to_vec(),
        }
    }
}

impl<const N: usize> Ways<N> {
    /// `None` if the multipliers of a symbol's paths could add up to more than 64 bits.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (reels, multiplying) = (rules.rows.len(), multiplying_wilds(rules));
        let top_path =
            rules.wild_multiplier(multiplying.last().map_or(vec![], |&(wild, _)| vec![wild; reels]));
        let bound = rules.rows.iter().try_fold(top_path, |bound, &rows| bound.checked_mul(rows.into()));
        let payers = rules.symbol_ids().map(|(id, symbol)| Payer {
            symbol: id,
            is_wild: symbol.wild.is_some(),
            pays: std::array::from_fn(|run| {
                if (1..=reels).contains(&run) { symbol.pays.get(run as u32) } else { 0 }
            }),
        });
        let payers: Vec<_> = payers.filter(|payer| payer.shortest_run().is_some()).collect();
        bound.filter(|&bound| bound < u64::MAX).map(|_| Self {
            reels,
            blocks: payers.chunks(8).map(|payers| Block::new(rules, payers)).collect(),
            runs: std::array::from_fn(|run| Cells::of_reels(0..run.min(reels))),
            multiplying,
            wild_multipliers: rules.wild_multipliers,
        })
    }

    #[inline(always)]
    pub fn judge<I: ByteIsa>(&self, shown: &Symbols<I, N>, in_play: Cells<N>) -> Verdict<N> {
        let (isa, mut verdict, open) = (shown.isa, Verdict::default(), Flags::all_in(shown.isa, in_play));
        for block in &self.blocks {
            let flags = block.table.look_up(shown);
            let mut present = flags.within(&open).vectors[0];
            for bits in [32, 16, 8] {
                present = isa.or(present, isa.shift_down64(present, bits));
            }
            let (present, mut running) = (isa.store(present).0, u8::MAX);
            for (words, spared) in present.chunks(Cells::<N>::STRIDE / 8).zip(block.spared) {
                running &= words.iter().fold(spared, |flags, &word| flags | word as u8);
            }
            for payer in each(running) {
                self.pay(shown, &block.payers[payer], flags.cells_with(payer) & in_play, &mut verdict);
            }
        }
        verdict
    }

    /// Pays a symbol's run, given the cells that count as it.
    #[inline(always)]
    fn pay<I: ByteIsa>(
        &self,
        shown: &Symbols<I, N>,
        payer: &Payer,
        board: Cells<N>,
        verdict: &mut Verdict<N>,
    ) {
        let run = board.run();
        let (reels, first_reel, pay) = (self.runs[run], Cells::at(0, Cells::<N>::ROWS), payer.pays[run]);
        // One cell on each reel past the run leaves the number of paths as it is.
        let (matching, beyond) = (board & reels, Cells::of_rows(1) & !reels);
        let copies = shown.cells_of(payer.symbol) & matching;
        if payer.is_wild {
            let cells = matching & !first_reel | copies;
            return verdict.add(pay.saturating_mul(paths(cells | beyond)), cells);
        }
        let (mut ways, wilds) = (self.multiplied_paths(shown, matching, beyond), matching & !copies);
        if !(wilds & first_reel).is_empty() {
            ways -= self.multiplied_paths(shown, wilds, beyond);
        }
        // If one reel alone has copies, a wild on that reel is on no path.
        let idle = (wilds & copies.first_reel()).only_if((copies & !copies.first_reel()).is_empty());
        verdict.add(pay.saturating_mul(ways), matching & !idle);
    }

    /// The sum of the multipliers of the paths through `cells` and `beyond`.
    #[inline(always)]
    fn multiplied_paths<I: ByteIsa>(&self, shown: &Symbols<I, N>, cells: Cells<N>, beyond: Cells<N>) -> u64 {
        let all = cells | beyond;
        if self.multiplying.is_empty() {
            return paths(all);
        }
        if self.wild_multipliers == WildMultipliers::Highest {
            // From the highest wild down: the paths that are lost without it have its multiplier.
            let (mut left, mut paths_left, mut sum) = (all, paths(all), 0);
            for &(wild, times) in self.multiplying.iter().rev() {
                left = left & !(shown.cells_of(wild) & cells);
                sum += times * (paths_left - paths(left));
                paths_left = paths(left);
            }
            return sum + paths_left;
        }
        let (mut plain, mut multipliers) = (all, [0; MAX_REELS]);
        for &(wild, times) in &self.multiplying {
            let wilds = shown.cells_of(wild) & cells;
            plain = plain & !wilds;
            for (reel, sum) in multipliers.iter_mut().enumerate().take(self.reels) {
                *sum += times * wilds.count_on(reel) as u64;
            }
        }
        let by_reel = multipliers.iter().take(self.reels).enumerate();
        if self.wild_multipliers == WildMultipliers::Product {
            return by_reel.map(|(reel, sum)| sum + plain.count_on(reel) as u64).product();
        }
        let (_, summed) = by_reel.fold((1, 0), |(paths, summed), (reel, sum)| {
            let cells = all.count_on(reel) as u64;
            (paths * cells, summed * cells + paths * sum)
        });
        summed + paths(plain)
    }
}
