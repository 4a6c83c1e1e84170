//! Rules out most screens of a ways game: a win needs its symbol on each of the first few reels. Where wilds neither
//! pay nor multiply, it also pays the few symbols that are left, which is quicker than adding up vectors.

use oddsmith_slots::{Mechanic, Rules, SymbolId};

use super::screens::Verdict;
use super::{EACH_BYTE, SIDE};

pub struct Sieve {
    reels: usize,
    /// The shortest run that pays.
    shortest: usize,
    /// By symbol: the paying symbols that it counts as, a bit each.
    counts_as: Box<[u64; 256]>,
    /// By symbol. `None` if a wild pays or multiplies.
    payers: Option<Vec<Payer>>,
}

struct Payer {
    /// By the length of the run.
    pays: [u64; SIDE + 1],
    /// The wilds that stand for it.
    wilds: Vec<SymbolId>,
}

/// The lowest bit of each byte of `column` that is `symbol`.
#[inline(always)]
fn rows_showing(column: u64, symbol: SymbolId) -> u64 {
    // Symbols are below 128, so subtracting from a byte's high bit borrows it only where they differ.
    ((EACH_BYTE << 7) - (column ^ (u64::from(symbol) * EACH_BYTE))) >> 7 & EACH_BYTE
}

/// Such rows as eight bits.
#[inline(always)]
fn row_bits(rows: u64) -> u64 {
    rows.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

impl Sieve {
    pub fn new(rules: &Rules) -> Option<Self> {
        let paying = || rules.symbol_ids().filter_map(|(id, symbol)| Some((id, symbol.pays.least_count()?)));
        let bits =
            |shown| paying().filter(|&(id, _)| rules.counts_as(shown, id)).map(|(id, _)| 1u64 << id).sum();
        let ids = || rules.symbol_ids().map(|(id, _)| id);
        let payer = |id| Payer {
            pays: std::array::from_fn(|run| rules.symbol(id).pays.get(run as u32)),
            wilds: ids().filter(|&wild| wild != id && rules.counts_as(wild, id)).collect(),
        };
        let are_wilds_plain =
            ids().all(|id| rules.multiplier_of(id) == 1) && !paying().any(|(id, _)| rules.is_wild(id));
        (rules.mechanic == Mechanic::Ways).then(|| Self {
            reels: rules.rows.len(),
            shortest: paying().map(|(_, least)| least as usize).fold(rules.rows.len(), usize::min).max(1),
            counts_as: Box::new(std::array::from_fn(|shown| bits(shown as SymbolId))),
            payers: are_wilds_plain.then(|| ids().map(payer).collect()),
        })
    }

    /// `None` leaves the screen to an evaluator. Compiled for wide vectors, the look-ups would become slow gathers.
    #[inline]
    pub fn settle(&self, shown: &[u64; SIDE]) -> Option<Verdict> {
        let on_reel = |column: &u64| {
            column.to_le_bytes().iter().fold(0, |all, &symbol| all | self.counts_as[usize::from(symbol)])
        };
        let mut running =
            shown.iter().take(self.shortest).fold(u64::MAX, |all, column| all & on_reel(column));
        let mut verdict = Verdict::default();
        while running != 0 {
            let symbol = running.trailing_zeros() as SymbolId;
            running &= running - 1;
            self.payers.as_ref()?[usize::from(symbol)].pay(symbol, &shown[..self.reels], &mut verdict);
        }
        Some(verdict)
    }
}

impl Payer {
    #[inline(always)]
    fn pay(&self, symbol: SymbolId, shown: &[u64], verdict: &mut Verdict) {
        let count = |rows: u64| rows.wrapping_mul(EACH_BYTE) >> 56;
        let (mut run, mut paths, mut wild_paths, mut copies, mut wilds) = (0, 1, 1, 0u64, 0u64);
        for &column in shown {
            let own = rows_showing(column, symbol);
            let wild = self.wilds.iter().fold(0, |rows, &wild| rows | rows_showing(column, wild));
            if own | wild == 0 {
                break;
            }
            (paths, wild_paths) = (paths * count(own | wild), wild_paths * count(wild));
            copies |= row_bits(own) << (run * SIDE);
            wilds |= row_bits(wild) << (run * SIDE);
            run += 1;
        }
        let credits = self.pays[run].saturating_mul(paths - wild_paths);
        if credits > 0 {
            verdict.credits = verdict.credits.saturating_add(credits);
            verdict.cells |= cells_on_paths(copies, copies | wilds);
        }
    }
}

/// If one reel alone has `copies` of the symbol itself, a wild on that reel is on no path of the symbol.
#[inline(always)]
pub fn cells_on_paths(copies: u64, matching: u64) -> u64 {
    let first_copy_reel = 0xFF << (copies.trailing_zeros() & 56);
    if copies & !first_copy_reel == 0 { matching & !first_copy_reel | copies } else { matching }
}
