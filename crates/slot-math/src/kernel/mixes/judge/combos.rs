//! Which of 64 paylines show enough of a combo's symbols.

use oddsmith_slots::mechanics::Combo;
use oddsmith_slots::{Rules, SymbolId};

use super::flags::FlagTable;
use crate::kernel::mixes::symbols::Symbols;
use crate::kernel::{ByteIsa, EACH_BYTE, Lanes};

/// What a line needs to have a chance of one combo.
pub struct Sieve {
    /// Its first flag is for the symbols that the combo names.
    table: FlagTable,
    /// Where they count.
    reels: Vec<usize>,
    least: u64,
}

impl Sieve {
    pub fn new(rules: &Rules, combo: &Combo) -> Self {
        let all = 0..combo.reels.len();
        let is_named = |&reel: &usize| rules.symbol_ids().any(|(id, _)| !combo.reels[reel].contains(id));
        let named: Vec<usize> = all.clone().filter(is_named).collect();
        let counts = |shown: SymbolId, named: &&Vec<usize>| {
            named.iter().any(|&reel| combo.reels[reel].contains(shown))
        };
        Self {
            table: FlagTable::new(rules, &[&named], counts),
            least: named.len() as u64,
            reels: if combo.any_order { all.collect() } else { named },
        }
    }

    /// A bit for each line that matches, and perhaps for a few more. `rows` has each line's row, by reel.
    #[inline(always)]
    pub fn candidates<I: ByteIsa, const N: usize>(&self, rows: &[Lanes], shown: &Symbols<I, N>) -> u64 {
        // A count that is high enough carries into its byte's top bit.
        let (isa, flags) = (shown.isa, self.table.look_up(shown));
        let mut counts = isa.splat64((0x80 - self.least) * EACH_BYTE);
        for &reel in &self.reels {
            counts = isa.add32(counts, flags.on_lines(reel, &rows[reel]));
        }
        isa.equal8(isa.and(counts, isa.splat64(0x80 * EACH_BYTE)), 0x80)
    }
}
