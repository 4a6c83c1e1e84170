//! Ways: a board for each paying symbol shows at once which runs are long enough, and those few are paid one by one.

use oddsmith_slots::{Rules, SymbolId};

use super::{Verdict, bit_table};
use crate::kernel::mixes::{cells_of_any, count_on, symbols_where};
use crate::kernel::ways::cells_on_paths;
use crate::kernel::{EACH_BYTE, Isa, Lanes, SIDE};
use crate::way_terms::SymbolWays;

/// Up to eight paying symbols.
struct Block {
    table: Lanes,
    /// A byte for each symbol, with a bit for each reel of its shortest paying run.
    needed: u64,
    /// The high bit of each symbol's byte.
    used: u64,
    payers: Vec<Payer>,
}

struct Payer {
    ways: SymbolWays,
    is_wild: bool,
    /// Itself, and the wilds that stand for it.
    shown_as: Vec<SymbolId>,
}

pub struct Ways {
    blocks: Vec<Block>,
    /// The wilds that multiply.
    multiplying: Vec<SymbolId>,
}

static NIBBLE_PRODUCTS: [u8; 256] = {
    let (mut products, mut byte) = ([0; 256], 0);
    while byte < 256 {
        products[byte] = (byte / 16 * (byte % 16)) as u8;
        byte += 1;
    }
    products
};

/// The paths through `cells`, on the reels whose cells are all set in `reels`.
#[inline(always)]
fn paths(cells: u64, reels: u64) -> u64 {
    let pairs = cells - (cells >> 1 & (0x55 * EACH_BYTE));
    let fours = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
    let counts = (fours + (fours >> 4)) & (0x0F * EACH_BYTE) | EACH_BYTE & !reels;
    // Left as eight numbers, they would be multiplied in a vector, which takes far longer.
    let two_a_byte = (counts | counts >> 28) as u32;
    two_a_byte.to_le_bytes().into_iter().map(|two| u64::from(NIBBLE_PRODUCTS[usize::from(two)])).product()
}

impl Block {
    fn new(rules: &Rules, symbols: &[SymbolWays]) -> Self {
        let needed = |ways: &SymbolWays| (1 << ways.pays.iter().position(|&pay| pay > 0).unwrap_or(1)) - 1;
        let payer = |ways: &SymbolWays| Payer {
            ways: ways.clone(),
            is_wild: rules.is_wild(ways.symbol),
            shown_as: symbols_where(rules, |shown| rules.counts_as(shown, ways.symbol)),
        };
        Self {
            table: bit_table(symbols, |shown, ways| rules.counts_as(shown, ways.symbol)),
            needed: symbols.iter().rev().fold(0, |bytes, ways| bytes << 8 | needed(ways)),
            used: EACH_BYTE << 7 >> (8 * (8 - symbols.len())),
            payers: symbols.iter().map(payer).collect(),
        }
    }
}

impl Ways {
    /// `None` if a win could pass 64 bits.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (symbols, ids) = (SymbolWays::all(rules), || rules.symbol_ids().map(|(id, _)| id));
        let highest = ids().max_by_key(|&id| rules.multiplier_of(id))?;
        let top_pay = symbols.iter().flat_map(|ways| &ways.pays).copied().max().unwrap_or(0);
        let top_path = top_pay.checked_mul(rules.wild_multiplier(rules.rows.iter().map(|_| highest)))?;
        rules
            .rows
            .iter()
            .try_fold(top_path, |bound, &rows| bound.checked_mul(rows.into()))
            .filter(|&bound| bound < u64::MAX)?;
        Some(Self {
            blocks: symbols.chunks(8).map(|symbols| Block::new(rules, symbols)).collect(),
            multiplying: symbols_where(rules, |id| rules.multiplier_of(id) > 1),
        })
    }

    #[inline(always)]
    pub fn judge<I: Isa>(&self, isa: I, shown: I::Vector) -> Verdict {
        const LOW: u64 = 0x7F * EACH_BYTE;
        let mut verdict = Verdict::default();
        for block in &self.blocks {
            let boards = isa.bit_boards(isa.look_up8(&block.table, shown));
            let absent = isa.equal8(boards, 0);
            let missing = absent & block.needed;
            let mut running = !(((missing & LOW) + LOW) | missing) & block.used;
            while running != 0 {
                let lane = running.trailing_zeros() as usize / 8;
                running &= running - 1;
                let run = ((absent >> (8 * lane)) as u8).trailing_zeros() as usize;
                self.pay(isa, shown, &block.payers[lane], (run, isa.store(boards).0[lane]), &mut verdict);
            }
        }
        verdict
    }

    /// Pays a run of this many reels, given the cells that count as its symbol.
    #[inline(always)]
    fn pay<I: Isa>(
        &self,
        isa: I,
        shown: I::Vector,
        payer: &Payer,
        (run, board): (usize, u64),
        verdict: &mut Verdict,
    ) {
        let reels = u64::MAX >> (64 - SIDE * run);
        let (matching, copies, pay) =
            (board & reels, isa.equal8(shown, payer.ways.symbol) & reels, payer.ways.pays[run]);
        if payer.is_wild {
            let cells = matching & !0xFF | copies;
            return verdict.add(pay * paths(cells, reels), cells);
        }
        let (multiplying, wilds) = (cells_of_any(isa, shown, &self.multiplying), matching & !copies);
        let credits = match (matching & multiplying, wilds & 0xFF) {
            (0, 0) => pay * paths(matching, reels),
            (0, _) => pay * (paths(matching, reels) - paths(wilds, reels)),
            _ => payer.multiplied(isa, shown, run),
        };
        verdict.add(credits, cells_on_paths(copies, matching));
    }
}

impl Payer {
    #[inline(always)]
    fn multiplied<I: Isa>(&self, isa: I, shown: I::Vector, run: usize) -> u64 {
        let mut credits = 0u64;
        for term in &self.ways.terms {
            let mut weights = [0; SIDE];
            for &symbol in &self.shown_as {
                let cells = isa.equal8(shown, symbol);
                for (reel, (sum, of_reel)) in weights.iter_mut().zip(&term.weights).enumerate() {
                    *sum += count_on(reel, cells) as u64 * u64::from(of_reel[usize::from(symbol)]);
                }
            }
            credits = credits.wrapping_add(
                weights.into_iter().take(run).fold(self.ways.factor(term, run), u64::wrapping_mul),
            );
        }
        credits
    }
}
