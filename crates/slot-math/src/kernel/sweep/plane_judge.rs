//! Judges screens that are held as planes, eight screens to a vector, for clusters and count pays.
//!
//! A first loop lists each screen's symbols that may pay. Only those are then filled out into clusters, and paid.

use std::hint::select_unpredictable;

use oddsmith_slots::limits::MAX_SYMBOLS;
use oddsmith_slots::{Mechanic, Rules, SymbolId, WildMultipliers};

use super::SWEEP;
use super::lists::{LANES, Row, counting, lanes_below, load, pack, store};
use super::planes::Screens;
use crate::kernel::{Isa, SIDE, clusters};
use crate::spin::{CountedSymbol, SpinOutcome};

const COUNTS: usize = SIDE * SIDE + 1;

/// For each binary digit of a symbol, all ones if that digit is 0.
type Code<const DIGITS: usize> = [u64; DIGITS];

struct Payer<const DIGITS: usize> {
    code: Code<DIGITS>,
    least: u32,
    /// The wilds that stand for it, unless all do.
    wilds: Option<Vec<Code<DIGITS>>>,
}

struct Counted<const DIGITS: usize> {
    code: Code<DIGITS>,
    least: u32,
    brings: [SpinOutcome; COUNTS],
}

pub struct PlaneJudge<const DIGITS: usize> {
    is_clusters: bool,
    /// The grid's cells.
    cells: u64,
    payers: Vec<Payer<DIGITS>>,
    /// By payer and count.
    pays: Box<[[u64; COUNTS]; MAX_SYMBOLS]>,
    top_pay: u64,
    counted: Vec<Counted<DIGITS>>,
    wilds: Vec<Code<DIGITS>>,
    /// The wilds that multiply.
    multipliers: Vec<(Code<DIGITS>, u64)>,
    wild_multipliers: WildMultipliers,
}

/// The symbols of screens that may pay.
pub struct Finds {
    /// A byte each for the indices of the screen, its spin and the payer.
    tags: Vec<u64>,
    /// The cells of the symbol and its wilds.
    boards: Vec<u64>,
    /// At least one cell of each large cluster that is still to be paid.
    seeds: Vec<u64>,
    clusters: Vec<u64>,
    /// By screen: the cells of all wilds.
    wilds: Row,
}

/// Finds that are ready to be paid.
struct Paying<'a> {
    tags: &'a [u64],
    /// For each: one cluster, or with count pays all its cells.
    groups: &'a [u64],
    wilds: &'a Row,
    multiplier: u64,
}

/// The cells among `cells` that hold a symbol.
#[inline(always)]
fn holding<I: Isa, const DIGITS: usize>(
    isa: I,
    planes: &[I::Vector; DIGITS],
    mut cells: I::Vector,
    code: &Code<DIGITS>,
) -> I::Vector {
    for (&plane, &zeros) in planes.iter().zip(code) {
        cells = isa.and(cells, isa.xor(plane, isa.splat64(zeros)));
    }
    cells
}

#[inline(always)]
fn holding_any<I: Isa, const DIGITS: usize>(
    isa: I,
    planes: &[I::Vector; DIGITS],
    cells: I::Vector,
    codes: &[Code<DIGITS>],
) -> I::Vector {
    let mut all = isa.zero();
    for code in codes {
        all = isa.or(all, holding(isa, planes, cells, code));
    }
    all
}

/// A bit for each lane that has `least` cells or more.
#[inline(always)]
fn has_at_least<I: Isa>(isa: I, cells: I::Vector, least: u32) -> u32 {
    let halves = isa.count_ones32(cells);
    let count = isa.add32(halves, isa.shift_down64(halves, 32));
    isa.nonzero64(isa.and(isa.add32(count, isa.splat64((128 - least.min(128)).into())), isa.splat64(128)))
}

impl<const DIGITS: usize> PlaneJudge<DIGITS> {
    pub fn new(rules: &Rules, counted: &[CountedSymbol]) -> Self {
        let is_clusters = rules.mechanic == Mechanic::Clusters;
        let code = |id: SymbolId| std::array::from_fn(|digit| u64::from(id >> digit & 1).wrapping_sub(1));
        let wilds = || rules.symbol_ids().map(|(id, _)| id).filter(|&id| rules.is_wild(id));
        let (mut payers, mut pays) = (Vec::new(), Box::new([[0; COUNTS]; MAX_SYMBOLS]));
        for (id, symbol) in rules.symbol_ids().filter(|&(id, _)| !(is_clusters && rules.is_wild(id))) {
            let Some(least) = symbol.pays.least_count() else { continue };
            let own: Vec<_> =
                wilds().filter(|&wild| !rules.is_wild(id) && rules.counts_as(wild, id)).map(code).collect();
            pays[payers.len()] = std::array::from_fn(|count| symbol.pays.get(count as u32));
            payers.push(Payer {
                code: code(id),
                least,
                wilds: Some(own).filter(|own| own.len() < wilds().count()),
            });
        }
        let count = |counted: &CountedSymbol| Counted {
            code: code(counted.symbol),
            least: counted.least_count().unwrap_or(u32::MAX),
            brings: std::array::from_fn(|count| counted.outcome(count as u32)),
        };
        Self {
            is_clusters,
            cells: rules.rows.iter().rev().fold(0, |cells, &rows| cells << SIDE | ((1 << rows) - 1)),
            payers,
            top_pay: pays.as_flattened().iter().copied().max().unwrap_or(0),
            pays,
            counted: counted.iter().map(count).collect(),
            wilds: wilds().map(code).collect(),
            multipliers: wilds()
                .map(|id| (code(id), rules.multiplier_of(id)))
                .filter(|wild| wild.1 > 1)
                .collect(),
            wild_multipliers: rules.wild_multipliers,
        }
    }

    pub fn finds(&self) -> Finds {
        let list = || vec![0; SWEEP * self.payers.len() + LANES];
        Finds { tags: list(), boards: list(), seeds: list(), clusters: list(), wilds: [0; _] }
    }

    /// Adds each screen's wins, times `multiplier`, to its spin's outcome, and marks their cells as spent.
    #[inline(always)]
    pub fn judge<I: Isa>(
        &self,
        isa: I,
        screens: &mut Screens<DIGITS>,
        finds: &mut Finds,
        outcomes: &mut [SpinOutcome; SWEEP],
        multiplier: u64,
    ) {
        let mut count = self.find(isa, screens, finds, outcomes, multiplier);
        while count > 0 {
            if self.is_clusters {
                for at in (0..count).step_by(LANES) {
                    let cluster =
                        clusters::filled(isa, load(isa, &finds.seeds, at), load(isa, &finds.boards, at));
                    store(isa, &mut finds.clusters, at, cluster);
                }
            }
            let groups = if self.is_clusters { &finds.clusters } else { &finds.boards };
            let paying = Paying { tags: &finds.tags[..count], groups, wilds: &finds.wilds, multiplier };
            match self.multipliers.is_empty() && self.top_pay.checked_mul(multiplier).is_some() {
                true => self.pay::<true>(paying, screens, outcomes),
                false => self.pay::<false>(paying, screens, outcomes),
            }
            count = if self.is_clusters { finds.keep_unpaid(isa, count) } else { 0 };
        }
    }

    /// Lists the finds and gives their number. The counted symbols, which seldom bring anything, are paid on the way.
    #[inline(always)]
    fn find<I: Isa>(
        &self,
        isa: I,
        screens: &mut Screens<DIGITS>,
        finds: &mut Finds,
        outcomes: &mut [SpinOutcome; SWEEP],
        multiplier: u64,
    ) -> usize {
        let (cells, mut count) = (isa.splat64(self.cells), 0);
        // Slices of one length, so that one check covers all three.
        let room = finds.tags.len();
        let (all_tags, boards, all_seeds) =
            (&mut finds.tags[..room], &mut finds.boards[..room], &mut finds.seeds[..room]);
        for at in (0..screens.len).step_by(LANES) {
            let (in_use, mut planes) = (lanes_below(screens.len - at), [isa.zero(); DIGITS]);
            for (plane, row) in planes.iter_mut().zip(&screens.planes) {
                *plane = load(isa, row, at);
            }
            let all_wilds = holding_any(isa, &planes, cells, &self.wilds);
            store(isa, &mut finds.wilds, at, all_wilds);
            store(isa, &mut screens.spent, at, isa.zero());
            let mut tags = isa.or(counting(isa, at), isa.shift_up64(load(isa, &screens.spins, at), 8));
            for payer in &self.payers {
                let wilds = match &payer.wilds {
                    Some(wilds) => holding_any(isa, &planes, cells, wilds),
                    None => all_wilds,
                };
                let board = isa.or(wilds, holding(isa, &planes, cells, &payer.code));
                let found = if self.is_clusters {
                    let seeds = clusters::seeds(isa, board, payer.least);
                    let found = isa.nonzero64(seeds) & in_use;
                    pack(isa, all_seeds, count, seeds, found);
                    found
                } else {
                    has_at_least(isa, board, payer.least) & in_use
                };
                pack(isa, boards, count, board, found);
                pack(isa, all_tags, count, tags, found);
                (count, tags) = (count + found.count_ones() as usize, isa.add32(tags, isa.splat64(1 << 16)));
            }
            for counted in &self.counted {
                let board = holding(isa, &planes, cells, &counted.code);
                let mut found = has_at_least(isa, board, counted.least) & in_use;
                while found != 0 {
                    let lane = found.trailing_zeros() as usize % LANES;
                    found &= found - 1;
                    counted.bring(screens, at + lane, isa.store(board).0[lane], outcomes, multiplier);
                }
            }
        }
        count
    }

    /// `IS_PLAIN` if no wild multiplies and no product can overflow.
    #[inline(always)]
    fn pay<const IS_PLAIN: bool>(
        &self,
        paying: Paying,
        screens: &mut Screens<DIGITS>,
        outcomes: &mut [SpinOutcome; SWEEP],
    ) {
        let Paying { tags, groups, wilds, multiplier } = paying;
        let (pays, for_wilds_alone) = (&*self.pays, if self.is_clusters { 0 } else { multiplier });
        for (&tag, &cells) in tags.iter().zip(groups) {
            let [screen, spin, payer, ..] = tag.to_le_bytes().map(usize::from);
            let pay = pays[payer % MAX_SYMBOLS][cells.count_ones() as usize];
            let is_wilds_alone = cells & !wilds[screen] == 0;
            let credits = if IS_PLAIN {
                pay * select_unpredictable(is_wilds_alone, for_wilds_alone, multiplier)
            } else {
                let with_wilds = multiplier.saturating_mul(self.wild_multiplier(screens, screen, cells));
                pay.saturating_mul(select_unpredictable(is_wilds_alone, for_wilds_alone, with_wilds))
            };
            outcomes[spin].credits = outcomes[spin].credits.saturating_add(credits);
            screens.spent[screen] |= select_unpredictable(credits > 0, cells, 0);
        }
    }

    #[inline(always)]
    fn wild_multiplier(&self, screens: &Screens<DIGITS>, screen: usize, cells: u64) -> u64 {
        let mut multiplier = 1;
        for (code, wild) in &self.multipliers {
            let planes = screens.planes.iter().zip(code);
            for _ in
                0..planes.fold(cells, |cells, (plane, zeros)| cells & (plane[screen] ^ zeros)).count_ones()
            {
                multiplier = self.wild_multipliers.combine(multiplier, *wild);
            }
        }
        multiplier
    }
}

impl<const DIGITS: usize> Counted<DIGITS> {
    #[inline(always)]
    fn bring(
        &self,
        screens: &mut Screens<DIGITS>,
        screen: usize,
        cells: u64,
        outcomes: &mut [SpinOutcome; SWEEP],
        multiplier: u64,
    ) {
        let (brings, outcome) =
            (self.brings[cells.count_ones() as usize], &mut outcomes[screens.spins[screen] as usize]);
        outcome.credits = outcome.credits.saturating_add(brings.credits.saturating_mul(multiplier));
        outcome.spins += brings.spins;
        outcome.starts |= if screens.index == 0 { brings.starts } else { 0 };
        screens.spent[screen] |= if brings.credits > 0 || brings.spins > 0 { cells } else { 0 };
    }
}

impl Finds {
    /// Keeps those of the first `count` that have seeds outside the cluster just paid, and gives their number.
    #[inline(always)]
    fn keep_unpaid<I: Isa>(&mut self, isa: I, count: usize) -> usize {
        let mut kept = 0;
        for at in (0..count).step_by(LANES) {
            let seeds = isa.without(load(isa, &self.seeds, at), load(isa, &self.clusters, at));
            let unpaid = isa.nonzero64(seeds) & lanes_below(count - at);
            let (boards, tags) = (load(isa, &self.boards, at), load(isa, &self.tags, at));
            pack(isa, &mut self.seeds, kept, seeds, unpaid);
            pack(isa, &mut self.boards, kept, boards, unpaid);
            pack(isa, &mut self.tags, kept, tags, unpaid);
            kept += unpaid.count_ones() as usize;
        }
        kept
    }
}
