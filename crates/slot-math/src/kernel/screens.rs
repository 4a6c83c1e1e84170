//! One spin on a kernel: its first screen, its scatters and its cascades.

use oddsmith_core::FastStream;
use oddsmith_slots::features::Cascades;
use oddsmith_slots::limits::MAX_SCREENS;
use oddsmith_slots::{Rules, SpinPlan, SymbolId};

use super::isa::Lanes;
use super::reels::Reels;
use super::{Isa, Observer, SIDE, Stops};
use crate::prize::{Prize, PrizeIndex};
use crate::spin::{CountedSymbol, MAX_COUNTED, SpinOutcome};

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// What a mechanic makes of a screen.
#[derive(Debug, Clone, Copy, Default)]
pub struct Verdict {
    pub credits: u64,
    /// The cells that take part in a win.
    pub cells: u64,
    /// True if the verdict would be the same whatever the last reel showed.
    pub ignores_last_reel: bool,
}

/// A mechanic, with its own way to hold a screen.
pub trait Evaluator: Send + Sync + 'static {
    type Screen<'a>;
    /// Room that a screen may need during cascades.
    fn scratch(&self) -> Vec<Lanes>;
    fn reels(&self) -> usize;
    /// How many vectors describe a column.
    fn width(&self) -> usize;
    /// Writes a column's vectors, which start at 0.
    fn describe_column(&self, reel: usize, shown: &[SymbolId], vectors: &mut [Lanes]);
    /// A first screen's credits, if they can be had without finding each win.
    fn sum_at_once<I: Isa>(&self, isa: I, reels: &Reels, stops: &Stops) -> Option<u64>;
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
    /// True if nothing but its counted symbols made the last reel matter.
    pub ignores_last_reel: bool,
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

    /// Draws and plays a spin. `None` if its cascades are endless.
    #[inline(always)]
    pub fn spin<E: Evaluator, I: Isa>(
        &self,
        isa: I,
        evaluator: &E,
        stream: &mut FastStream,
        scratch: &mut [Lanes],
    ) -> Option<SpinOutcome> {
        let stops = self.reels.draw(evaluator.reels(), stream);
        if self.cascades.is_none()
            && !self.counts_matter(evaluator.reels(), &stops)
            && let Some(credits) = evaluator.sum_at_once(isa, &self.reels, &stops)
        {
            return Some(SpinOutcome { credits, spins: 0, held: 0 });
        }
        Some(self.play(isa, evaluator, &stops, scratch, &mut ())?.outcome)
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
        let mut played = Played { ignores_last_reel: true, ..Played::default() };
        for index in 0..MAX_SCREENS {
            let multiplier = self.cascades.as_ref().map_or(1, |cascades| cascades.multiplier(index));
            let verdict = evaluator.judge(isa, &screen, multiplier, observer);
            let (mut credits, mut removed) = (verdict.credits, verdict.cells);
            if index > 0 || self.counts_matter(evaluator.reels(), stops) {
                for counted in &self.counted {
                    let cells = evaluator.cells_of(&screen, counted.symbol);
                    let brings = counted.by_count[cells.count_ones() as usize];
                    if brings.credits > 0 {
                        observer.hear(
                            self.prizes.id(Prize::Scatter(counted.symbol, cells.count_ones())),
                            brings.credits * multiplier,
                        );
                    }
                    removed |= if brings.credits > 0 || brings.spins > 0 { cells } else { 0 };
                    credits = credits.saturating_add(brings.credits);
                    played.outcome.spins += brings.spins;
                    played.outcome.held |= if index == 0 { brings.held } else { 0 };
                }
            }
            played.outcome.credits =
                played.outcome.credits.saturating_add(credits.saturating_mul(multiplier));
            played.cascade_credits += if index > 0 { verdict.credits.wrapping_mul(multiplier) } else { 0 };
            played.ignores_last_reel &=
                verdict.ignores_last_reel && removed >> (SIDE * (evaluator.reels() - 1)) == 0;
            if removed == 0 || self.cascades.is_none() {
                return Some(played);
            }
            evaluator.tumble(isa, &self.reels, &mut screen, removed);
        }
        None
    }
}
