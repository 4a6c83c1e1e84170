//! Screens held as one 64-bit board for each symbol, for clusters and count pays. Eight boards make a vector, so
//! eight symbols are searched for clusters at once.

use oddsmith_slots::{Mechanic, Rules, SymbolId, SymbolSet, WildMultipliers};

use super::isa::Lanes;
use super::reels::Reels;
use super::screens::Verdict;
use super::{Evaluator, Isa, Observer, SIDE, Stops};
use crate::prize::{Prize, PrizeIndex};

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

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
    /// By symbol and count.
    pays: Vec<[u64; SIDE * SIDE + 1]>,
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

/// The cells of each lane that have a neighbour in `of`: above, below, to the left and to the right.
#[inline(always)]
fn beside<I: Isa>(isa: I, of: I::Vector) -> [I::Vector; 4] {
    [
        isa.without(isa.shift_up64(of, 1), isa.splat64(TOP_ROW)),
        isa.without(isa.shift_down64(of, 1), isa.splat64(BOTTOM_ROW)),
        isa.shift_up64(of, SIDE as u32),
        isa.shift_down64(of, SIDE as u32),
    ]
}

/// The cells of `within` that have at least 1, 2, 3 and 4 neighbours in `of`.
#[inline(always)]
fn by_neighbours<I: Isa>(isa: I, within: I::Vector, of: I::Vector) -> [I::Vector; 4] {
    let [above, below, left, right] = beside(isa, of);
    let (upright, across) = (isa.or(above, below), isa.or(left, right));
    let (both_upright, both_across) = (isa.and(above, below), isa.and(left, right));
    [
        isa.and(within, isa.or(upright, across)),
        isa.and(within, isa.or(isa.and(upright, across), isa.or(both_upright, both_across))),
        isa.and(within, isa.or(isa.and(both_upright, across), isa.and(both_across, upright))),
        isa.and(within, isa.and(both_upright, both_across)),
    ]
}

#[inline(always)]
fn grown<I: Isa>(isa: I, cluster: I::Vector, within: I::Vector) -> I::Vector {
    isa.or(cluster, by_neighbours(isa, within, cluster)[0])
}

/// At least one cell of every cluster of `least` cells or more, and few others: each such cluster holds a star, a
/// fork or a path of that many cells, which shows in how many neighbours its middle has.
#[inline(always)]
fn seeds<I: Isa>(isa: I, board: I::Vector, least: u32) -> I::Vector {
    let [one, two, three, four] = by_neighbours(isa, board, board);
    let [beside_one_inner, beside_two_inner, ..] = by_neighbours(isa, two, two);
    match least {
        ..=1 => board,
        2 => one,
        3 => two,
        4 => isa.or(three, beside_one_inner),
        _ => isa.or(isa.or(four, beside_two_inner), isa.and(three, beside_one_inner)),
    }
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
                .filter(|(_, symbol)| !symbol.pays.is_empty() && !(is_clusters && symbol.wild.is_some()))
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
        Some(Self {
            reels: rules.rows.len(),
            is_clusters,
            paying: full_lanes(paying().map(|(id, _)| id).collect()),
            least: paying().filter_map(|(_, symbol)| symbol.pays.least_count()).min().unwrap_or(u32::MAX),
            pays: rules
                .symbols
                .iter()
                .map(|symbol| std::array::from_fn(|count| symbol.pays.get(count as u32)))
                .collect(),
            wilds: wilds.collect(),
            has_multipliers: rules.symbol_ids().any(|(id, _)| rules.multiplier_of(id) > 1),
            wild_multipliers: rules.wild_multipliers,
            prizes: PrizeIndex::new(rules),
        })
    }

    /// What a group of cells pays for `symbol`.
    #[inline(always)]
    fn credits(&self, screen: &BoardScreen<VECTORS>, symbol: SymbolId, cells: u64) -> u64 {
        let pay = self.pays[usize::from(symbol)][cells.count_ones() as usize];
        let has_copy = cells & screen.board(symbol) != 0;
        if !self.has_multipliers || pay == 0 {
            return if has_copy || !self.is_clusters { pay } else { 0 };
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

    /// Pays the group in each of `lanes` of one vector.
    #[inline(always)]
    fn pay(
        &self,
        screen: &BoardScreen<VECTORS>,
        groups: (usize, u32, &Lanes),
        multiplier: u64,
        verdict: &mut Verdict,
        observer: &mut impl Observer,
    ) {
        let (vector, mut lanes, groups) = groups;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 8;
            lanes &= lanes - 1;
            let (symbol, cells) = ((vector * 8 + lane) as SymbolId, groups.0[lane]);
            let credits = self.credits(screen, symbol, cells);
            verdict.credits = verdict.credits.saturating_add(credits);
            verdict.cells |= cells & u64::from(credits > 0).wrapping_neg();
            if credits > 0 {
                observer.hear(
                    self.prizes.id(Prize::Symbol(symbol, cells.count_ones())),
                    credits.saturating_mul(multiplier),
                );
            }
        }
    }
}

impl<const VECTORS: usize> Evaluator for Boards<VECTORS> {
    type Screen<'a> = BoardScreen<VECTORS>;

    fn scratch(&self) -> Vec<Lanes> {
        Vec::new()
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

    #[inline(always)]
    fn sum_at_once<I: Isa>(&self, _isa: I, _reels: &Reels, _stops: &Stops) -> Option<u64> {
        None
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
            if !self.is_clusters {
                let groups = isa.store(board);
                let mut lanes = 0;
                for (lane, cells) in groups.0.iter().enumerate() {
                    lanes |= u32::from(cells.count_ones() >= self.least) << lane;
                }
                self.pay(screen, (vector, lanes, &groups), multiplier, &mut verdict, observer);
                continue;
            }
            let mut seeds = seeds(isa, board, self.least);
            while isa.nonzero64(seeds) != 0 {
                let lowest = isa.and(seeds, isa.sub64(isa.zero(), seeds));
                // Most clusters are whole after a few steps, and steps cost less than a mispredicted exit.
                let mut cluster = grown(isa, grown(isa, lowest, board), board);
                loop {
                    let before = grown(isa, grown(isa, cluster, board), board);
                    cluster = grown(isa, before, board);
                    if isa.nonzero64(isa.without(cluster, before)) == 0 {
                        break;
                    }
                }
                self.pay(
                    screen,
                    (vector, isa.nonzero64(cluster), &isa.store(cluster)),
                    multiplier,
                    &mut verdict,
                    observer,
                );
                seeds = isa.without(seeds, cluster);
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
        let mut holes = 0;
        for reel in 0..self.reels() {
            let count = ((removed >> (reel * SIDE)) as u8).count_ones();
            screen.tops[reel] = reels.above(reel, screen.tops[reel], count);
            holes |= ((1u64 << count) - 1) << (reel * SIDE);
        }
        // Each pass closes the topmost gap of every reel at once.
        let mut gaps = removed;
        while gaps != 0 {
            let reels_with_gap = (((gaps & !BOTTOM_ROW) + !BOTTOM_ROW) | gaps) >> 7 & TOP_ROW;
            let above = gaps.wrapping_sub(reels_with_gap) & !gaps;
            let down_to_gap = above << 1 | reels_with_gap;
            gaps &= !down_to_gap;
            for board in &mut screen.boards {
                let cells = isa.load(board);
                let fallen = isa.shift_up64(isa.and(cells, isa.splat64(above)), 1);
                *board = isa.store(isa.or(isa.without(cells, isa.splat64(down_to_gap)), fallen));
            }
        }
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
            for (board, column) in boards.iter_mut().zip(&reels.vectors(reel, top)[..VECTORS]) {
                *board = isa.store(isa.or(isa.load(board), isa.load(column)));
            }
        }
        boards
    }
}
