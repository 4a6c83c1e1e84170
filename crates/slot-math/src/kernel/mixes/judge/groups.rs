//! Clusters and count pays, on a board for each paying symbol.

use std::hint::select_unpredictable;

use oddsmith_slots::{Mechanic, Rules, SymbolId, WildMultipliers};

use super::{Verdict, bit_table};
use crate::kernel::mixes::{cells_of_any, symbols_where};
use crate::kernel::{Isa, Lanes, SIDE, clusters};

/// Up to eight paying symbols.
struct Block {
    table: Lanes,
    /// By lane and count.
    pays: Box<[[u64; SIDE * SIDE + 1]; 8]>,
}

pub struct Groups {
    is_clusters: bool,
    /// The lowest count that pays for any symbol.
    least: u32,
    blocks: Vec<Block>,
    wilds: Vec<SymbolId>,
    /// The wilds that multiply, each with its multiplier.
    multiplying: Vec<(SymbolId, u64)>,
    wild_multipliers: WildMultipliers,
}

impl Groups {
    pub fn new(rules: &Rules) -> Self {
        let (is_clusters, ids) =
            (rules.mechanic == Mechanic::Clusters, || rules.symbol_ids().map(|(id, _)| id));
        let pays = |id: SymbolId| &rules.symbol(id).pays;
        let paying: Vec<_> =
            ids().filter(|&id| !(pays(id).is_empty() || is_clusters && rules.is_wild(id))).collect();
        let block = |symbols: &[SymbolId]| Block {
            table: bit_table(symbols, |shown, &id| {
                shown == id || !rules.is_wild(id) && rules.counts_as(shown, id)
            }),
            pays: Box::new(std::array::from_fn(|lane| {
                std::array::from_fn(|count| symbols.get(lane).map_or(0, |&id| pays(id).get(count as u32)))
            })),
        };
        Self {
            is_clusters,
            least: paying.iter().filter_map(|&id| pays(id).least_count()).min().unwrap_or(u32::MAX),
            blocks: paying.chunks(8).map(block).collect(),
            wilds: symbols_where(rules, |id| rules.is_wild(id)),
            multiplying: ids()
                .map(|id| (id, rules.multiplier_of(id)))
                .filter(|&(_, times)| times > 1)
                .collect(),
            wild_multipliers: rules.wild_multipliers,
        }
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, shown: I::Vector) -> Verdict {
        let (mut verdict, ordinary) = (Verdict::default(), !cells_of_any(isa, shown, &self.wilds));
        for block in &self.blocks {
            let boards = isa.bit_boards(isa.look_up8(&block.table, shown));
            let (groups, mut lanes) = match self.is_clusters {
                true => {
                    let large = clusters::large(isa, boards, self.least);
                    (isa.store(large), isa.nonzero64(large))
                }
                false => (isa.store(boards), self.numerous(isa, boards)),
            };
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 8;
                lanes &= lanes - 1;
                let (pays, mut left) = (&block.pays[lane], groups.0[lane]);
                while self.is_clusters && !clusters::is_surely_one(left, self.least) {
                    let cluster = clusters::first(left);
                    verdict.add(self.credits(isa, shown, pays, cluster, ordinary), cluster);
                    left &= !cluster;
                }
                verdict.add(self.credits(isa, shown, pays, left, ordinary), left);
            }
        }
        verdict
    }

    /// A bit for each board with enough cells to pay.
    #[inline(always)]
    fn numerous<I: Isa>(&self, isa: I, boards: I::Vector) -> u32 {
        let halves = isa.count_ones32(boards);
        let biased = isa.add32(halves, isa.splat64(128 - u64::from(self.least.min(128))));
        isa.nonzero64(isa.and(isa.add32(biased, isa.shift_down64(halves, 32)), isa.splat64(128)))
    }

    /// What a group of cells pays. Wilds alone are no cluster, and are not multiplied in a count.
    #[inline(always)]
    fn credits<I: Isa>(
        &self,
        isa: I,
        shown: I::Vector,
        pays: &[u64; SIDE * SIDE + 1],
        cells: u64,
        ordinary: u64,
    ) -> u64 {
        let (pay, mut multiplier) = (pays[cells.count_ones() as usize], 1);
        for &(wild, times) in &self.multiplying {
            for _ in 0..(cells & isa.equal8(shown, wild)).count_ones() {
                multiplier = self.wild_multipliers.combine(multiplier, times);
            }
        }
        pay.saturating_mul(select_unpredictable(
            cells & ordinary == 0,
            u64::from(!self.is_clusters),
            multiplier,
        ))
    }
}
