//! Tuned evaluators, equal to the plain rules draw for draw.
//!
//! - `sweep` plays many spins at once, for games whose stops decide them, and `simulate` makes rounds of those.
//! - `mixes` plays the rounds of every other game.
//! - An [`Evaluator`] plays one spin and tells its details, as an exact scan needs. For each stop, a table holds a few
//!   vectors that say what the reel adds to every symbol's wins, and a screen is judged by combining one entry a reel.
//!
//! A cell is bit `reel * 8 + row` of a 64-bit mask.

mod boards;
mod clusters;
mod columns;
mod isa;
mod lines;
mod mixes;
mod reels;
mod screens;
mod simulate;
mod sweep;
mod ways;

pub use isa::InstructionSet;
use isa::{ByteIsa, ByteJob};
pub(crate) use isa::{Isa, Job, Lanes};
use oddsmith_slots::features::{FreeGames, HoldAndSpin, Meter};
use oddsmith_slots::{BatchKernel, Mechanic, Rules, SpinPlan};
pub(crate) use screens::{Evaluator, Played, Spinner};

use self::boards::Boards;
use self::columns::Columns;
use self::lines::LineJudge;
use self::ways::WayJudge;

/// The most reels, and rows, that a 64-bit mask of cells holds.
const SIDE: usize = 8;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_ROW: u64 = EACH_BYTE;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// A stop for each reel.
type Stops = [u32; SIDE];

/// Hears the details of a spin. `()` does not listen, which lets a kernel skip the work.
pub(crate) trait Observer {
    const LISTENS: bool;
    /// Hears of a win.
    fn hear(&mut self, prize: u32, credits: u64);
    /// Hears which bits of one of the last reel's vectors would lengthen a run.
    fn expect<I: Isa>(&mut self, isa: I, vector: usize, bits: I::Vector);
}

impl Observer for () {
    const LISTENS: bool = false;
    #[inline(always)]
    fn hear(&mut self, _prize: u32, _credits: u64) {}
    #[inline(always)]
    fn expect<I: Isa>(&mut self, _isa: I, _vector: usize, _bits: I::Vector) {}
}

/// The details of a spin, as a scan needs them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    /// Each win's prize and credits.
    pub wins: Vec<(u32, u64)>,
    /// Everything that any of the spin's screens expected of the last reel.
    pub expected: Vec<Lanes>,
}

impl Observer for Notes {
    const LISTENS: bool = true;
    #[inline(always)]
    fn hear(&mut self, prize: u32, credits: u64) {
        self.wins.push((prize, credits));
    }
    #[inline(always)]
    fn expect<I: Isa>(&mut self, isa: I, vector: usize, bits: I::Vector) {
        self.expected[vector] = isa.store(isa.or(isa.load(&self.expected[vector]), bits));
    }
}

/// Something to build once the evaluator's type is known.
pub(crate) trait WithEvaluator {
    type Output;
    fn with<E: Evaluator>(self, evaluator: E) -> Option<Self::Output>;
}

/// Whether a mask of cells holds the grid, and a spin's outcome holds all that the features do.
fn fits(rules: &Rules) -> bool {
    let is_small = rules.rows.len() <= SIDE && rules.rows.iter().all(|&rows| usize::from(rows) <= SIDE);
    is_small && crate::spin::own_features(rules).next().is_none()
}

/// Hands the evaluator for `rules` to `user`. `None` if no kernel covers them.
pub(crate) fn choose<W: WithEvaluator>(rules: &Rules, user: W) -> Option<W::Output> {
    match (&rules.mechanic, rules.symbols.len()) {
        _ if !fits(rules) => None,
        (Mechanic::Clusters | Mechanic::Count, ..=8) => user.with(Boards::<1>::new(rules)?),
        (Mechanic::Clusters | Mechanic::Count, 9..=16) => user.with(Boards::<2>::new(rules)?),
        (Mechanic::Clusters | Mechanic::Count, _) => user.with(Boards::<4>::new(rules)?),
        _ => choose_columns(rules, user),
    }
}

/// Like [`choose`], for lines and ways alone.
fn choose_columns<W: WithEvaluator>(rules: &Rules, user: W) -> Option<W::Output> {
    // Five reels are common enough to get unrolled code of their own.
    match (&rules.mechanic, rules.rows.len()) {
        (Mechanic::Lines(lines), 5) => user.with(Columns::<_, 5>::new(rules, LineJudge::new(rules, lines)?)),
        (Mechanic::Lines(lines), _) => user.with(Columns::<_, 0>::new(rules, LineJudge::new(rules, lines)?)),
        (Mechanic::Ways, 5) => user.with(Columns::<_, 5>::new(rules, WayJudge::new(rules))),
        (Mechanic::Ways, _) => user.with(Columns::<_, 0>::new(rules, WayJudge::new(rules))),
        _ => None,
    }
}

/// The fastest kernel for `rules` on this processor, or `None` if only the plain rules can play them.
pub fn kernel(rules: &Rules) -> Option<Box<dyn BatchKernel>> {
    kernel_on(rules, InstructionSet::best())
}

/// Like [`kernel`], on a chosen instruction set. The results do not depend on it.
pub fn kernel_on(rules: &Rules, instructions: InstructionSet) -> Option<Box<dyn BatchKernel>> {
    // The other kernel leaves each round with a bonus to the plain rules, which costs more than it gains.
    if rules.features.iter().any(|feature| feature.id() == HoldAndSpin::ID || feature.footprint().is_bonus)
        && let Some(kernel) = mixes::kernel(rules, instructions)
    {
        return Some(kernel);
    }
    let whole = has_whole_kernel(rules).then(|| simulate::kernel(rules, instructions));
    whole.flatten().or_else(|| mixes::kernel(rules, instructions))
}

/// Whether a kernel can play the rounds themselves, and leave only rare ones to the plain rules.
pub(crate) fn has_whole_kernel(rules: &Rules) -> bool {
    crate::spin::is_decided_by_stops(rules)
        && rules.bought.is_none()
        && rules.feature::<Meter>().is_none()
        && rules.feature::<FreeGames>().is_none_or(|free| free.options.is_empty())
}

/// The plan of a game's free spins, if it has any.
pub(crate) fn free_plan(rules: &Rules) -> Option<SpinPlan> {
    rules.feature::<FreeGames>().map(|free| free.plan())
}
