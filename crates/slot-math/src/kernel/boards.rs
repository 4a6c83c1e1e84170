//! Screens held as one 64-bit board for each symbol, for clusters and count pays. Eight boards make a vector, so
//! eight symbols are searched for clusters at once.

use std::hint::select_unpredictable;

use oddsmith_slots::{Mechanic, Rules, SymbolId, SymbolSet, WildMultipliers};

use super::isa::Lanes;
use super::reels::Reels;
use super::screens::Verdict;
use super::{BOTTOM_ROW, Evaluator, Isa, Observer, SIDE, Stops, TOP_ROW, clusters};
use crate::prize::{Prize, PrizeIndex};

struct WildBoard<const VECTORS: usize> {
    symbol: SymbolId,
    multiplier: u64,
    /// A full lane for each paying symbol, other than a wild, that it stands for.
    stands_for: [Lanes; VECTORS],
}

pub struct Boards<const VECTORS: usize> {
    reels: usize,
    is_clusters: bool,
    /// A full lane for each symbol that can pay.
    paying: [Lanes; VECTORS],
    /// The lowest count that pays for any symbol.
    least: u32,
    /// By lane and count.
    pays: Box<[[[u64; SIDE * SIDE + 1]; 8]; VECTORS]>,
    wilds: Vec<WildBoard<VECTORS>>,
    has_multipliers: bool,
    wild_multipliers: WildMultipliers,
    prizes: PrizeIndex,
}

pub struct BoardScreen<const VECTORS: usize> {
    tops: Stops,
    boards: [Lanes; VECTORS],
}

impl<const VECTORS: usize> BoardScreen<VECTORS> {
    #[inline(always)]
    fn board(&self, symbol: SymbolId) -> u64 {
        self.boards[usize::from(symbol) / 8 % VECTORS].0[usize::from(symbol) % 8]
    }
}

/// The cells that have an odd number of `marks` on or below them in their reel.
#[inline(always)]
fn parity_from_below(marks: u64) -> u64 {
    let pairs = marks ^ (marks >> 1 & (TOP_ROW * 0x7F));
    let fours = pairs ^ (pairs >> 2 & (TOP_ROW * 0x3F));
    fours ^ (fours >> 4 & (TOP_ROW * 0x0F))
}

impl<const VECTORS: usize> Boards<VECTORS> {
    /// `None` if there are too many symbols, or if a wild expands.
    pub fn new(rules: &Rules) -> Option<Self> {
        if rules.symbols.len() > VECTORS * 8
            || rules.symbols.iter().any(|symbol| symbol.wild.is_some_and(|wild| wild.expands))
        {
            return None;
        }
        let is_clusters = rules.mechanic == Mechanic::Clusters;
        let paying = || {
            rules
                .symbol_ids()
                .filter(|(_, symbol)| !symbol.pays.is_empty() && (symbol.wild.is_none() || !is_clusters))
        };
        let full_lanes = |set: SymbolSet| {
            std::array::from_fn(|vector| {
                Lanes(std::array::from_fn(|lane| {
                    if set.contains((vector * 8 + lane) as SymbolId) { u64::MAX } else { 0 }
                }))
            })
        };
        let plain: SymbolSet =
            paying().filter(|(_, symbol)| symbol.wild.is_none()).map(|(id, _)| id).collect();
        let wilds = rules.symbol_ids().filter_map(|(id, symbol)| {
            let wild = symbol.wild?;
            Some(WildBoard {
                symbol: id,
                multiplier: wild.multiplier,
                stands_for: full_lanes(wild.stands_for.intersection(plain)),
            })
        });
        let pays_of = |id: usize| {
            std::array::from_fn(|count| {
                rules.symbols.get(id).map_or(0, |symbol| symbol.pays.get(count as u32))
            })
        };
        Some(Self {
            reels: rules.rows.len(),
            is_clusters,
            paying: full_lanes(paying().map(|(id, _)| id).collect()),
            least: paying().filter_map(|(_, symbol)| symbol.pays.least_count()).min().unwrap_or(u32::MAX),
            pays: Box::new(std::array::from_fn(|vector| {
                std::array::from_fn(|lane| pays_of(vector * 8 + lane))
            })),
            wilds: wilds.collect(),
            has_multipliers: rules.symbol_ids().any(|(id, _)| rules.multiplier_of(id) > 1),
            wild_multipliers: rules.wild_multipliers,
            prizes: PrizeIndex::new(rules),
        })
    }

    /// What a group of cells pays for `symbol`.
    #[inline(always)]
    fn credits(&self, screen: &BoardScreen<VECTORS>, symbol: SymbolId, cells: u64) -> u64 {
        let pay = self.pays[usize::from(symbol) / 8 % VECTORS][usize::from(symbol) % 8]
            [cells.count_ones() as usize];
        if !self.has_multipliers {
            let is_wilds_alone = self.is_clusters & (cells & screen.board(symbol) == 0);
            return select_unpredictable(is_wilds_alone, 0, pay);
        }
        let (mut multiplier, mut wild_cells) = (1, 0);
        for wild in &self.wilds {
            wild_cells |= screen.board(wild.symbol);
            for _ in 0..(cells & screen.board(wild.symbol)).count_ones() {
                multiplier = self.wild_multipliers.combine(multiplier, wild.multiplier);
            }
        }
        match (cells & !wild_cells != 0, self.is_clusters) {
            (true, _) => pay.saturating_mul(multiplier),
            (false, true) => 0,
            (false, false) => pay,
        }
    }

    #[inline(always)]
    fn pay(
        &self,
        screen: &BoardScreen<VECTORS>,
        (symbol, cells): (SymbolId, u64),
        multiplier: u64,
        verdict: &mut Verdict,
        observer: &mut impl Observer,
    ) {
        let credits = self.credits(screen, symbol, cells);
        verdict.credits = verdict.credits.saturating_add(credits);
        verdict.cells |= select_unpredictable(credits > 0, cells, 0);
        if credits > 0 {
            observer.hear(
                self.prizes.id(Prize::Symbol(symbol, cells.count_ones())),
                credits.saturating_mul(multiplier),
            );
        }
    }
}

impl<const VECTORS: usize> Evaluator for Boards<VECTORS> {
    type Screen<'a> = BoardScreen<VECTORS>;

    fn scratch(&self) -> usize {
        0
    }

    #[inline(always)]
    fn reels(&self) -> usize {
        self.reels.min(SIDE)
    }

    fn width(&self) -> usize {
        VECTORS
    }

    fn describe_column(&self, reel: usize, shown: &[SymbolId], vectors: &mut [Lanes]) {
        for (row, &symbol) in shown.iter().enumerate() {
            vectors[usize::from(symbol) / 8].0[usize::from(symbol) % 8] |= 1 << (reel * SIDE + row);
        }
    }

    fn reads_from_left(&self) -> bool {
        false
    }

    #[inline(always)]
    fn land<I: Isa>(
        &self,
        isa: I,
        reels: &Reels,
        stops: &Stops,
        _scratch: &mut [Lanes],
    ) -> BoardScreen<VECTORS> {
        BoardScreen { tops: *stops, boards: self.windows(isa, reels, stops) }
    }

    #[inline(always)]
    fn judge<I: Isa>(
        &self,
        isa: I,
        screen: &BoardScreen<VECTORS>,
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for vector in 0..VECTORS {
            let mut board = isa.and(isa.load(&screen.boards[vector]), isa.load(&self.paying[vector]));
            for wild in &self.wilds {
                board = isa.or(
                    board,
                    isa.and(isa.splat64(screen.board(wild.symbol)), isa.load(&wild.stands_for[vector])),
                );
            }
            let groups =
                isa.store(if self.is_clusters { clusters::large(isa, board, self.least) } else { board });
            let mut lanes = isa.nonzero64(isa.load(&groups));
            if !self.is_clusters {
                lanes = (0..8).fold(0, |lanes, lane| {
                    lanes | u32::from(groups.0[lane].count_ones() >= self.least) << lane
                });
            }
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 8;
                lanes &= lanes - 1;
                let (symbol, mut cells) = ((vector * 8 + lane) as SymbolId, groups.0[lane]);
                while self.is_clusters && !clusters::is_surely_one(cells, self.least) {
                    let cluster = clusters::first(cells);
                    self.pay(screen, (symbol, cluster), multiplier, &mut verdict, observer);
                    cells &= !cluster;
                }
                self.pay(screen, (symbol, cells), multiplier, &mut verdict, observer);
            }
        }
        verdict
    }

    #[inline(always)]
    fn cells_of(&self, screen: &BoardScreen<VECTORS>, symbol: SymbolId) -> u64 {
        screen.board(symbol)
    }

    #[inline(always)]
    fn tumble<I: Isa>(&self, isa: I, reels: &Reels, screen: &mut BoardScreen<VECTORS>, removed: u64) {
        reels.move_up(&mut screen.tops, removed);
        // A cell falls by the number of gaps below it. That is done one binary digit at a time, in all reels at once.
        let (mut kept, mut gaps_below) = (!removed, removed >> 1 & !BOTTOM_ROW);
        for board in &mut screen.boards {
            *board = isa.store(isa.and(isa.load(board), isa.splat64(kept)));
        }
        for rows in [1, 2, 4] {
            let odd = parity_from_below(gaps_below);
            let falling = kept & odd;
            (kept, gaps_below) = (kept & !falling | falling << rows, gaps_below & !odd);
            for board in &mut screen.boards {
                let (cells, falling) = (isa.load(board), isa.splat64(falling));
                *board = isa.store(
                    isa.or(isa.without(cells, falling), isa.shift_up64(isa.and(cells, falling), rows)),
                );
            }
        }
        let holes = !kept;
        let windows = self.windows(isa, reels, &screen.tops);
        for (board, window) in screen.boards.iter_mut().zip(&windows) {
            *board = isa.store(isa.or(isa.load(board), isa.and(isa.load(window), isa.splat64(holes))));
        }
    }
}

impl<const VECTORS: usize> Boards<VECTORS> {
    /// The boards of the strips' windows at `tops`.
    #[inline(always)]
    fn windows<I: Isa>(&self, isa: I, reels: &Reels, tops: &Stops) -> [Lanes; VECTORS] {
        let mut boards = [Lanes::default(); VECTORS];
        for (reel, &top) in tops.iter().enumerate().take(self.reels()) {
            for (board, column) in boards.iter_mut().zip(reels.vectors(reel, top, VECTORS)) {
                *board = isa.store(isa.or(isa.load(board), isa.load(column)));
            }
        }
        boards
    }
}
