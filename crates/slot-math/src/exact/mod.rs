//! Exact figures.
//!
//! First one spin is solved for each reel set: its means ([`means`]), and its whole table of outcomes ([`merge`] or
//! [`scan`]). Then the round follows from those tables alone: free games are a branching process ([`moments`],
//! [`distribution`]), and hold-and-spin is a short Markov chain ([`hold`]). In between, [`solve`] mixes the kinds of spin
//! that can be drawn ([`mixture`]) and plays their [`bonuses`]. Where spins depend on each other, [`sequence`] still finds
//! their means.

mod bonuses;
mod branching;
mod budget;
mod distribution;
mod folds;
mod held;
mod hold;
mod jackpots;
mod means;
mod merge;
mod mixture;
mod moments;
mod random_wilds;
mod scan;
mod sequence;
mod solve;
mod split;
mod table;
mod top_prize;
mod windows;
mod worth;

use num_bigint::BigUint;
use oddsmith_slots::features::{Cascades, ExpandingReels, Meter};
use oddsmith_slots::{Rules, SpinPlan};

pub use self::distribution::Mass;
use self::hold::HoldPrizes;
pub use self::jackpots::JackpotFigures;
use self::means::SpinMeans;
pub(crate) use self::means::first_screen_awards;
use self::sequence::RoundMeans;
use self::solve::solve;
pub use self::split::{PrizeFigures, Returns, Share, Trigger};
use self::table::SpinTable;
pub use self::top_prize::TopPrize;

/// Hears how a long scan is going.
pub trait Progress: Sync {
    /// A scan of `steps` steps begins, which may take about `seconds` of one core.
    fn begin(&self, what: &str, steps: u64, seconds: f64);
    /// One step is done.
    fn step(&self);
}

impl Progress for () {
    fn begin(&self, _what: &str, _steps: u64, _seconds: f64) {}
    fn step(&self) {}
}

/// How hard to try. Scans use the current `rayon` pool.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Effort<'a> {
    /// A scan that would take more CPU-seconds than this is not started. The estimate counts work, not time, so the
    /// same game gets the same answer on every machine.
    pub seconds: f64,
    /// Hears of each scan.
    pub progress: &'a dyn Progress,
}

impl<'a> Effort<'a> {
    /// The default for [`Effort::seconds`].
    pub const DEFAULT_SECONDS: f64 = 200.0;

    /// Up to this many CPU-seconds a scan, in silence.
    pub fn up_to(seconds: f64) -> Self {
        Self { seconds, progress: &() }
    }

    /// The same effort, with reports to `progress`.
    pub fn reporting_to(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }
}

impl Default for Effort<'_> {
    fn default() -> Self {
        Self::up_to(Self::DEFAULT_SECONDS)
    }
}

/// Why there are no exact figures.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The figures exist, and can be simulated.
    #[error("{0}")]
    OutOfReach(String),
    /// Some stops cascade past the limit on screens.
    #[error("the cascades can go on forever, as they do from the stops {stops:?} of the reel set {set:?}")]
    EndlessCascades {
        /// The reel set's id.
        set: String,
        /// The first such stops.
        stops: Vec<u32>,
    },
    /// Free games need not end, and no cap ends them.
    #[error(
        "free games would never end: a free spin awards {0:.4} more spins on average, and that must stay below 1"
    )]
    EndlessFreeGames(f64),
    /// A spin can win more than the engine counts.
    #[error("pays overflow: one spin can win more than the limit of 2^53 credits")]
    Overflow,
}

/// A game's exact figures. Wins are in multiples of the cost, and cover the whole round with its cap.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Analysis {
    /// The RTP and its parts.
    pub returns: Returns,
    /// The standard deviation of a round's win.
    pub std_dev: f64,
    /// The chance that a round pays anything.
    pub hit_rate: f64,
    /// The chance that a round pays the cap, if there is one.
    pub max_win_probability: Option<f64>,
    /// Every win and its chance, ascending.
    pub distribution: Vec<Mass>,
    /// Chances in the distribution, and that of the cap, that are below this cannot be told from 0.
    pub resolution: f64,
    /// The largest win.
    pub top_prize: TopPrize,
}

/// A value for the paid spin, and one for a free spin if free games can start.
pub(crate) struct BySpin<T> {
    paid: T,
    free: Option<T>,
}

/// The number of stop combinations of a reel set, with each drawn height. Of bags, it is the number of screens.
pub fn combinations(rules: &Rules, reel_set: usize) -> BigUint {
    let set = &rules.reel_sets[reel_set];
    let of_reel = |(reel, strip): (usize, &oddsmith_slots::Strip)| {
        let kinds = strip.symbols().iter().collect::<std::collections::BTreeSet<_>>().len();
        let at_height = |&rows: &u8| match set.is_bag {
            true => BigUint::from(kinds).pow(rows.into()),
            false => BigUint::from(strip.symbols().len()),
        };
        match rules.feature::<ExpandingReels>() {
            Some(expanding) => expanding.heights[reel].items().iter().map(at_height).sum(),
            None => at_height(&rules.rows[reel]),
        }
    };
    set.strips.iter().enumerate().map(of_reel).product()
}

/// Whether a spin is one screen under the built-in rules, so that its means add up reel by reel.
fn is_linear(rules: &Rules) -> bool {
    rules.feature::<Cascades>().is_none() && crate::spin::own_features(rules).next().is_none()
}

fn spin_table(rules: &Rules, plan: SpinPlan, effort: Effort<'_>) -> Result<SpinTable, AnalysisError> {
    if is_linear(rules)
        && let Some(table) = merge::table(rules, plan, effort)?
    {
        return Ok(table);
    }
    scan::table(rules, plan, effort)
}

fn spin_means(rules: &Rules, plan: SpinPlan, effort: Effort<'_>) -> Result<SpinMeans, AnalysisError> {
    if is_linear(rules)
        && let Some(means) = SpinMeans::without_enumeration(rules, plan)?
    {
        return Ok(means);
    }
    Ok(scan::table(rules, plan, effort)?.means)
}

/// The RTP as it would be without the cap, by the shortest exact route. Lines, ways and count pays with no cascades
/// need no enumeration.
pub fn uncapped_returns(rules: &Rules, effort: Effort<'_>) -> Result<Returns, AnalysisError> {
    let RoundMeans { spins, grown, respins } = match sequence::means(rules, effort) {
        Some(means) => means?,
        None => RoundMeans::plain(solve(rules, effort, spin_means)?),
    };
    let means = BySpin { paid: &spins.paid, free: spins.free.as_ref() };
    moments::free_spins_per_award(&means)?;
    Ok(Returns::new(rules, &means, grown.as_ref(), respins.as_ref(), &HoldPrizes::new(rules), None))
}

/// The RTP and its parts, by the shortest exact route. A cap needs the whole distribution.
pub fn returns(rules: &Rules, effort: Effort<'_>) -> Result<Returns, AnalysisError> {
    if rules.max_win.is_some() {
        Ok(analyze(rules, effort)?.returns)
    } else {
        uncapped_returns(rules, effort)
    }
}

/// Every exact figure of a game.
pub fn analyze(rules: &Rules, effort: Effort<'_>) -> Result<Analysis, AnalysisError> {
    if rules.features_of::<Meter>().count() > 1 {
        return Err(AnalysisError::OutOfReach(
            "the levels of the meter and the trail depend on each other".into(),
        ));
    }
    let tables = solve(rules, effort, spin_table)?;
    let means = BySpin { paid: &tables.paid.means, free: tables.free.as_ref().map(|table| &table.means) };
    let hold = HoldPrizes::new(rules);
    let cost = rules.cost as f64;
    let hit_rate = moments::hit_rate(&tables, &hold);
    let uncapped = moments::of_round(rules, &tables, &hold);
    let can_reach_cap =
        rules.max_win.is_some() && tables.free.as_ref().is_some_and(|free| free.can_pay(&hold));
    let uncapped = if can_reach_cap { uncapped.ok() } else { Some(uncapped?) };

    let top = top_prize::uncapped(rules, &tables, &hold);
    let spread = distribution::of_round(rules, &tables, &hold, uncapped, top.round_credits(), effort)?;
    let moments = uncapped.filter(|_| !spread.is_cut_by_cap).unwrap_or_else(|| spread.moments());
    let variance =
        if spread.is_cut_by_cap { spread.variance() } else { moments.square - moments.mean * moments.mean };
    let is_capped = rules.max_win.is_some_and(|cap| top.round_credits().is_none_or(|top| top > cap));
    let capped_rtp = is_capped.then_some(moments.mean / cost);
    let max_win_probability = rules.max_win.map(|cap| spread.chance_of(cap));
    Ok(Analysis {
        returns: Returns::new(rules, &means, None, None, &hold, capped_rtp),
        std_dev: variance.max(0.0).sqrt() / cost,
        hit_rate,
        max_win_probability,
        top_prize: top.with_cap(rules, max_win_probability),
        resolution: spread.resolution,
        distribution: spread.masses(moments.mean, cost),
    })
}
