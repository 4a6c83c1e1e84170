//! One spin on a kernel: its first screen, its scatters and its cascades.

use oddsmith_slots::features::Cascades;
use oddsmith_slots::limits::MAX_SCREENS;
use oddsmith_slots::{Rules, SpinPlan, SymbolId};

use super::isa::Lanes;
use super::reels::Reels;
use super::{Isa, Notes, Observer, SIDE, Stops};
use crate::prize::{Prize, PrizeIndex};
use crate::spin::{CountedSymbol, MAX_COUNTED, SpinOutcome};

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
/// The most spins that [`Spinner::play_all`] takes.
pub const SIDE_BY_SIDE: usize = 64;

/// What a mechanic makes of a screen.
#[derive(Debug, Clone, Copy, Default)]
pub struct Verdict {
    pub credits: u64,
    /// The cells that take part in a win.
    pub cells: u64,
}

/// A mechanic, with its own way to hold a screen.
pub trait Evaluator: Send + Sync + 'static {
    type Screen<'a>;
    /// How many vectors of room a screen needs during cascades.
    fn scratch(&self) -> usize;
    fn reels(&self) -> usize;
    /// How many vectors describe a column.
    fn width(&self) -> usize;
    /// Writes a column's vectors, which start at 0.
    fn describe_column(&self, reel: usize, shown: &[SymbolId], vectors: &mut [Lanes]);
    /// Whether wins only grow from the left, so that `judge` can say what it expects of the last reel.
    fn reads_from_left(&self) -> bool;
    fn land<'a, I: Isa>(
        &self,
        isa: I,
        reels: &'a Reels,
        stops: &Stops,
        scratch: &'a mut [Lanes],
    ) -> Self::Screen<'a>;
    /// The observer hears each win times `multiplier`; the verdict's credits are not multiplied.
    fn judge<I: Isa>(
        &self,
        isa: I,
        screen: &Self::Screen<'_>,
        multiplier: u64,
        observer: &mut impl Observer,
    ) -> Verdict;
    /// The cells that hold a symbol, before wilds expand.
    fn cells_of(&self, screen: &Self::Screen<'_>, symbol: SymbolId) -> u64;
    /// Removes cells, lets the rest fall and refills the reels.
    fn tumble<I: Isa>(&self, isa: I, reels: &Reels, screen: &mut Self::Screen<'_>, removed: u64);
}

/// A spin that has been played out.
#[derive(Debug, Clone, Copy, Default)]
pub struct Played {
    pub outcome: SpinOutcome,
    /// The mechanic's credits on the screens after the first.
    pub cascade_credits: u64,
    /// Every cell that was spent on any screen.
    pub spent: u64,
}

/// Plays the spins of one plan.
pub struct Spinner {
    reels: Reels,
    counted: Vec<Counted>,
    /// Added to packed counts, it sets a byte's high bit once that count brings something.
    count_bias: u64,
    cascades: Option<Cascades>,
    prizes: PrizeIndex,
}

struct Counted {
    symbol: SymbolId,
    by_count: [SpinOutcome; SIDE * SIDE + 1],
}

impl Played {
    /// Whether no cell of this reel, or of one to its right, was spent.
    pub fn spares(&self, reel: usize) -> bool {
        self.spent >> (SIDE * reel) == 0
    }
}

impl Spinner {
    pub fn new(rules: &Rules, plan: SpinPlan, evaluator: &impl Evaluator) -> Option<Self> {
        let counted = Some(CountedSymbol::all(rules, plan)).filter(|counted| counted.len() <= MAX_COUNTED)?;
        let bias = |(slot, counted): (usize, &CountedSymbol)| {
            u64::from(128 - counted.least_count().unwrap_or(128).min(128)) << (8 * slot)
        };
        let tabulate = |counted: &CountedSymbol| Counted {
            symbol: counted.symbol,
            by_count: std::array::from_fn(|count| counted.outcome(count as u32)),
        };
        Some(Self {
            reels: Reels::new(rules, &rules.reel_sets[plan.reel_set], evaluator, &counted)?,
            count_bias: counted.iter().enumerate().map(bias).sum(),
            counted: counted.iter().map(tabulate).collect(),
            cascades: rules.feature::<Cascades>().cloned(),
            prizes: PrizeIndex::new(rules),
        })
    }

    /// Whether a spin with these notes would go the same way with this stop on its last reel, counted symbols aside.
    #[inline(always)]
    pub fn is_unexpected<E: Evaluator, I: Isa>(
        &self,
        isa: I,
        evaluator: &E,
        notes: &Notes,
        stop: u32,
    ) -> bool {
        let mut met = isa.zero();
        for (expected, shown) in
            notes.expected.iter().zip(self.reels.vectors(evaluator.reels() - 1, stop, evaluator.width()))
        {
            met = isa.or(met, isa.and(isa.load(expected), isa.load(shown)));
        }
        isa.nonzero64(met) == 0
    }

    #[inline(always)]
    fn counts_matter(&self, reels: usize, stops: &Stops) -> bool {
        let mut counts = self.count_bias;
        for (reel, &stop) in stops.iter().enumerate().take(reels) {
            counts += self.reels.stop(reel, stop).counts;
        }
        counts & HIGH_BITS != 0
    }

    /// Plays a spin from `stops`. `None` if its cascades are endless.
    #[inline(always)]
    pub fn play<E: Evaluator, I: Isa>(
        &self,
        isa: I,
        evaluator: &E,
        stops: &Stops,
        scratch: &mut [Lanes],
        observer: &mut impl Observer,
    ) -> Option<Played> {
        let mut screen = evaluator.land(isa, &self.reels, stops, scratch);
        let mut played = Played::default();
        for index in 0..MAX_SCREENS {
            let removed = self.pay_screen(isa, evaluator, (index, stops, &screen), &mut played, observer);
            if removed == 0 {
                return Some(played);
            }
            evaluator.tumble(isa, &self.reels, &mut screen, removed);
        }
        None
    }

    /// Like `play` for many spins, screen by screen side by side, so that the processor need not wait for one
    /// screen's verdict to start on the next. `scratch` has room for each spin.
    #[inline(always)]
    pub fn play_all<E: Evaluator, I: Isa>(
        &self,
        isa: I,
        evaluator: &E,
        stops: &[Stops],
        scratch: &mut [Lanes],
        played: &mut [Option<Played>; SIDE_BY_SIDE],
    ) {
        let mut screens = Vec::with_capacity(stops.len());
        for (stops, scratch) in stops.iter().zip(scratch.chunks_mut(evaluator.scratch().max(1))) {
            screens.push(evaluator.land(isa, &self.reels, stops, scratch));
        }
        let mut going_on: [(usize, u64); SIDE_BY_SIDE] = std::array::from_fn(|spin| (spin, 0));
        let mut count = stops.len();
        played[..count].fill(Some(Played::default()));
        for index in 0..MAX_SCREENS {
            for (spin, removed) in &mut going_on[..count] {
                let so_far = played[*spin % SIDE_BY_SIDE].get_or_insert_default();
                *removed =
                    self.pay_screen(isa, evaluator, (index, &stops[*spin], &screens[*spin]), so_far, &mut ());
            }
            for position in 0..std::mem::take(&mut count) {
                let (spin, removed) = going_on[position % SIDE_BY_SIDE];
                going_on[count % SIDE_BY_SIDE] = (spin, removed);
                count += usize::from(removed != 0);
            }
            if count == 0 {
                return;
            }
            for &(spin, removed) in &going_on[..count] {
                evaluator.tumble(isa, &self.reels, &mut screens[spin], removed);
            }
        }
        going_on[..count].iter().for_each(|&(spin, _)| played[spin] = None);
    }

    /// Adds a spin's `index`th screen to `played`, and gives the cells that a cascade removes.
    #[inline(always)]
    fn pay_screen<E: Evaluator, I: Isa>(
        &self,
        isa: I,
        evaluator: &E,
        (index, stops, screen): (u32, &Stops, &E::Screen<'_>),
        played: &mut Played,
        observer: &mut impl Observer,
    ) -> u64 {
        let multiplier = self.cascades.as_ref().map_or(1, |cascades| cascades.multiplier(index));
        let verdict = evaluator.judge(isa, screen, multiplier, observer);
        let (mut credits, mut spent) = (verdict.credits, verdict.cells);
        if !self.counted.is_empty() && (index > 0 || self.counts_matter(evaluator.reels(), stops)) {
            for counted in &self.counted {
                let cells = evaluator.cells_of(screen, counted.symbol);
                let brings = counted.by_count[cells.count_ones() as usize];
                if brings.credits > 0 {
                    observer.hear(
                        self.prizes.id(Prize::Scatter(counted.symbol, cells.count_ones())),
                        brings.credits * multiplier,
                    );
                }
                spent |= if brings.credits > 0 || brings.spins > 0 { cells } else { 0 };
                credits = credits.saturating_add(brings.credits);
                played.outcome.spins += brings.spins;
                played.outcome.starts |= if index == 0 { brings.starts } else { 0 };
            }
        }
        played.outcome.credits = played.outcome.credits.saturating_add(credits.saturating_mul(multiplier));
        played.cascade_credits += if index > 0 { verdict.credits.wrapping_mul(multiplier) } else { 0 };
        played.spent |= spent;
        if self.cascades.is_some() { spent } else { 0 }
    }
}
