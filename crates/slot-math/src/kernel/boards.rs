//! Screens held as one 64-bit board for each symbol, for clusters and count pays. Eight boards make a vector, so
//! eight symbols are searched for clusters at once.

use std::hint::select_unpredictable;

use oddsmith_slots::{Mechanic, Rules, SymbolId, SymbolSet, WildMultipliers};

use super::isa::Lanes;
use super::reels::Reels;
use super::screens::Verdict;
use super::{Evaluator, Isa, Observer, SIDE, Stops, UNSURE};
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
        // Most screens have one or two winning symbols. Paying a spare, empty group costs less than a mispredicted loop.
        let mut paid = 0;
        while (self.is_clusters && paid < 2) || lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 8;
            let (symbol, cells) =
                ((vector * 8 + lane) as SymbolId, select_unpredictable(lanes == 0, 0, groups.0[lane]));
            (lanes, paid) = (lanes & lanes.wrapping_sub(1), paid + 1);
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
    const GLANCES: bool = false;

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

    fn is_narrow(&self) -> bool {
        false
    }

    #[inline(always)]
    fn glance<I: Isa, const NARROW: bool>(&self, _isa: I, _reels: &Reels, _stops: &Stops) -> u64 {
        UNSURE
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
            loop {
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
                if isa.nonzero64(seeds) == 0 {
                    break;
                }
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
