//! Clusters and count pays, whose wins are groups of cells.

use std::hint::select_unpredictable;

use oddsmith_slots::{Mechanic, Rules, SymbolId, WildMultipliers};

use super::clusters::{self, Padded};
use super::flags::{FlagTable, Flags, each};
use super::{Verdict, multiplying_wilds};
use crate::kernel::ByteIsa;
use crate::kernel::mixes::cells::Cells;
use crate::kernel::mixes::symbols::{Kinds, Symbols, symbols_where};

struct Payer {
    symbol: SymbolId,
    is_wild: bool,
    /// The wilds that join its groups.
    wilds: Kinds,
    /// By the number of cells.
    pays: Box<[u64; 3 * 64 + 1]>,
}

pub struct Groups {
    is_clusters: bool,
    /// The lowest count that pays for any symbol.
    least: u32,
    table: FlagTable,
    /// By flag. Those that share one look like one symbol, until their groups are found.
    payers: [Vec<Payer>; 8],
    multiplying: Vec<(SymbolId, u64)>,
    wild_multipliers: WildMultipliers,
}

/// Deals `symbols` out to eight flags. The rarest share theirs, so that few groups are looked for in vain.
fn by_flag(rules: &Rules, symbols: &[SymbolId]) -> [Vec<SymbolId>; 8] {
    let mut copies = [0; 256];
    let strips = rules.reel_sets.iter().flat_map(|set| &set.strips);
    strips.flat_map(|strip| strip.symbols()).for_each(|&id| copies[usize::from(id)] += 1usize);
    let (mut symbols, mut flags) = (symbols.to_vec(), <[Vec<SymbolId>; 8]>::default());
    symbols.sort_by_key(|&id| copies[usize::from(id)]);
    for id in symbols.into_iter().rev() {
        flags.sort_by_key(|sharing| sharing.iter().map(|&id| copies[usize::from(id)] + 1).sum::<usize>());
        flags[0].push(id);
    }
    flags
}

impl Groups {
    pub fn new(rules: &Rules) -> Self {
        let is_clusters = rules.mechanic == Mechanic::Clusters;
        let pays = |id: SymbolId| &rules.symbol(id).pays;
        let joins = |shown, id| shown != id && !rules.is_wild(id) && rules.counts_as(shown, id);
        let paying = symbols_where(rules, |id| !(pays(id).is_empty() || is_clusters && rules.is_wild(id)));
        let payer = |id| Payer {
            symbol: id,
            is_wild: rules.is_wild(id),
            wilds: Kinds::such_that(rules, |shown| joins(shown, id)),
            pays: Box::new(std::array::from_fn(|count| pays(id).get(count as u32))),
        };
        let flags = by_flag(rules, &paying);
        Self {
            is_clusters,
            least: paying.iter().filter_map(|&id| pays(id).least_count()).min().unwrap_or(u32::MAX),
            table: FlagTable::new(rules, &flags, |shown, ids| {
                ids.iter().any(|&id| shown == id || joins(shown, id))
            }),
            payers: flags.map(|ids| ids.into_iter().map(payer).collect()),
            multiplying: multiplying_wilds(rules),
            wild_multipliers: rules.wild_multipliers,
        }
    }

    #[inline(always)]
    pub fn judge<I: ByteIsa, const N: usize>(
        &self,
        shown: &Symbols<I, N>,
        in_play: Cells<N>,
        padded: &mut Padded,
    ) -> Verdict<N> {
        let flags = self.table.look_up(shown).within(&Flags::all_in(shown.isa, in_play));
        let (mut verdict, mut seeds) = (Verdict::default(), flags);
        let promising = match self.is_clusters {
            true => {
                seeds = clusters::seeds(&flags, self.least, padded);
                seeds.union()
            }
            false => self.numerous(&flags),
        };
        for flag in each(promising) {
            for payer in &self.payers[flag] {
                let copies = shown.cells_of(payer.symbol);
                let board = (copies | shown.cells_of_any(payer.wilds)) & in_play;
                let mut left = seeds.cells_with(flag) & board;
                while !left.is_empty() {
                    let group = if self.is_clusters { clusters::around(left.first(), board) } else { board };
                    // Wilds alone are no cluster, and are not multiplied in a count.
                    let is_wilds_alone = payer.is_wild | (group & copies).is_empty();
                    let times = select_unpredictable(
                        is_wilds_alone,
                        u64::from(!self.is_clusters),
                        self.multiplier(shown, group),
                    );
                    verdict.add(payer.pays[group.count() as usize].saturating_mul(times), group);
                    left = left & !group;
                }
            }
        }
        verdict
    }

    /// The flags that enough cells have for a count to pay.
    #[inline(always)]
    fn numerous<I: ByteIsa, const N: usize>(&self, flags: &Flags<I, N>) -> u8 {
        // A count that is high enough carries into the bit 256.
        let (isa, mut counts) = (flags.isa, flags.isa.splat64(256 - u64::from(self.least.min(256))));
        for vector in flags.vectors {
            counts = isa.add32(counts, isa.count_ones32(isa.bit_boards(vector)));
        }
        let counts = isa.add32(counts, isa.shift_down64(counts, 32));
        isa.nonzero64(isa.and(counts, isa.splat64(256))) as u8
    }

    /// What the wilds among `cells` give together.
    #[inline(always)]
    fn multiplier<I: ByteIsa, const N: usize>(&self, shown: &Symbols<I, N>, cells: Cells<N>) -> u64 {
        let mut multiplier = 1;
        for &(wild, times) in &self.multiplying {
            for _ in 0..(cells & shown.cells_of(wild)).count() {
                multiplier = self.wild_multipliers.combine(multiplier, times);
            }
        }
        multiplier
    }
}
