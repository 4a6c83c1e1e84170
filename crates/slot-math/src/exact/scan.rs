//! A spin's outcomes by playing its stop combinations, on a kernel where one covers the game.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use num_traits::ToPrimitive;
use oddsmith_core::{Dice, Seed, SimulationKey};
use oddsmith_slots::features::{Cascades, ExpandingReels, FreeGames};
use oddsmith_slots::limits::MAX_REELS;
use oddsmith_slots::{Direction, Mechanic, Round, Rules, SpinPlan, WinKind};
use rayon::prelude::*;

use super::means::{PrizeMean, SpinMeans};
use super::table::{SpinTable, Weights, total_weight};
use super::windows::{as_strip, windows};
use super::{AnalysisError, Effort};
use crate::kernel::{
    self, Evaluator, InstructionSet, Isa, Job, Lanes, Notes, Played, Spinner, WithEvaluator,
};
use crate::prize::PrizeIndex;
use crate::spin::{CountedSymbol, SpinOutcome};

const SHARES: u64 = 256;

type Stops = [u32; MAX_REELS];

/// Plays a spin from chosen stops, noting each win's prize and credits.
trait Player {
    fn notes(&self) -> Notes;
    fn play(&mut self, stops: &Stops, notes: &mut Notes) -> Result<Played, Failure>;
    /// Whether the last reel, on `stop`, played no part in a spin but for its counted symbols.
    fn ignores_last_reel(&self, played: &Played, notes: &Notes, stop: u32) -> bool;
}

enum Failure {
    Endless(Stops),
    UsedDice,
}

/// The stops of one reel that can come up, with their weights.
type WeightedStops = Vec<(u32, u32)>;

struct Combinations {
    /// Every reel but the last.
    leading: Vec<WeightedStops>,
    /// The last reel's stops, grouped by their counted symbols. One spin speaks for all the stops of a group that it
    /// would ignore.
    last: Vec<WeightedStops>,
    prizes: usize,
}

/// Weighted sums over one share of the combinations. Outcomes that bring nothing are left out.
struct Sums {
    weights: Weights,
    prizes: Vec<PrizeMean>,
    cascade_credits: f64,
}

impl Combinations {
    fn new(rules: &Rules, plan: SpinPlan) -> Self {
        let strips = &rules.reel_sets[plan.reel_set].strips;
        let possible = |strip: &oddsmith_slots::Strip| -> WeightedStops {
            (0..strip.symbols().len())
                .map(|stop| (stop as u32, strip.weight(stop)))
                .filter(|&(_, weight)| weight > 0)
                .collect()
        };
        let mut leading: Vec<WeightedStops> = strips.iter().map(possible).collect();
        let (counted, reel) = (CountedSymbol::all(rules, plan), strips.len() - 1);
        let mut groups: BTreeMap<Vec<usize>, WeightedStops> = BTreeMap::new();
        for (stop, (column, _)) in
            leading.pop().unwrap_or_default().into_iter().zip(strips[reel].windows(rules.rows[reel]))
        {
            let copies =
                |counted: &CountedSymbol| column.iter().filter(|&&shown| shown == counted.symbol).count();
            groups.entry(counted.iter().map(copies).collect()).or_default().push(stop);
        }
        Self { leading, last: groups.into_values().collect(), prizes: PrizeIndex::new(rules).len() }
    }

    fn prefixes(&self) -> f64 {
        self.leading.iter().map(|stops| stops.len() as f64).product()
    }

    #[inline(always)]
    fn scan(&self, prefixes: Range<u64>, player: &mut impl Player) -> Result<Sums, Failure> {
        let mut sums = Sums {
            weights: Weights::default(),
            prizes: vec![PrizeMean::default(); self.prizes],
            cascade_credits: 0.0,
        };
        let (mut stops, mut notes, mut shared_notes) = ([0; MAX_REELS], player.notes(), player.notes());
        for prefix in prefixes {
            let (mut rest, mut prefix_weight, mut rough_weight) = (prefix, 1u128, 1.0);
            for (reel, choices) in self.leading.iter().enumerate().rev() {
                let (stop, weight) = choices[(rest % choices.len() as u64) as usize];
                rest /= choices.len() as u64;
                (stops[reel], prefix_weight, rough_weight) =
                    (stop, prefix_weight * u128::from(weight), rough_weight * f64::from(weight));
            }
            for group in &self.last {
                let mut shared: Option<(Played, u32)> = None;
                for (index, &(stop, weight)) in group.iter().enumerate() {
                    if let Some((played, shared_weight)) = &mut shared
                        && player.ignores_last_reel(played, &shared_notes, stop)
                    {
                        *shared_weight += weight;
                        continue;
                    }
                    stops[self.leading.len()] = stop;
                    notes.wins.clear();
                    notes.expected.fill(Lanes::default());
                    let played = player.play(&stops, &mut notes)?;
                    if shared.is_none() && player.ignores_last_reel(&played, &notes, stop) {
                        std::mem::swap(&mut notes, &mut shared_notes);
                        let expects_nothing = shared_notes
                            .expected
                            .iter()
                            .all(|bits| bits.0.iter().fold(0, |all, lane| all | lane) == 0);
                        if expects_nothing {
                            shared = Some((played, group[index..].iter().map(|&(_, weight)| weight).sum()));
                            break;
                        }
                        shared = Some((played, weight));
                    } else {
                        sums.add(&played, &notes, (prefix_weight, rough_weight), weight);
                    }
                }
                if let Some((played, weight)) = shared {
                    sums.add(&played, &shared_notes, (prefix_weight, rough_weight), weight);
                }
            }
        }
        Ok(sums)
    }
}

impl Sums {
    /// `prefix_weight` is given both exactly and as a float.
    #[inline(always)]
    fn add(&mut self, played: &Played, notes: &Notes, prefix_weight: (u128, f64), last_weight: u32) {
        if played.outcome == SpinOutcome::default() {
            return;
        }
        *self.weights.entry(played.outcome).or_insert(0) += prefix_weight.0 * u128::from(last_weight);
        let weight = prefix_weight.1 * f64::from(last_weight);
        for &(prize, credits) in &notes.wins {
            let sum = &mut self.prizes[prize as usize];
            sum.hits += weight;
            sum.credits += weight * credits as i64 as f64;
        }
        self.cascade_credits += weight * played.cascade_credits as i64 as f64;
    }
}

/// Scans one share of the prefixes.
type Scanner<'a> = Box<dyn Fn(Range<u64>) -> Result<Sums, Failure> + Sync + 'a>;

struct PlainPlayer<'a> {
    /// Without their cap.
    rules: &'a Rules,
    plan: SpinPlan,
    prizes: PrizeIndex,
    counted: Vec<CountedSymbol>,
    dice: Dice,
}

impl Player for PlainPlayer<'_> {
    fn notes(&self) -> Notes {
        Notes::default()
    }

    fn ignores_last_reel(&self, _played: &Played, _notes: &Notes, _stop: u32) -> bool {
        false
    }

    fn play(&mut self, stops: &Stops, notes: &mut Notes) -> Result<Played, Failure> {
        let mut played = Played::default();
        let mut round = Round::new(self.rules, &mut self.dice, None);
        let mut observe = |win: &oddsmith_slots::Win, screen: u32, credits: u64| {
            notes.wins.push((self.prizes.of_win(win), credits));
            played.cascade_credits +=
                if screen > 0 && !matches!(win.kind, WinKind::Scatter | WinKind::Feature) {
                    credits
                } else {
                    0
                };
        };
        round
            .play_screens(0, self.plan, &stops[..self.rules.rows.len()], &mut observe)
            .map_err(|_| Failure::Endless(*stops))?;
        let starts =
            |counted: &CountedSymbol| counted.outcome(round.first_screen().count_of(counted.symbol)).starts;
        played.outcome = SpinOutcome {
            credits: round.outcome().credits(),
            spins: round.outcome().recall(FreeGames::AWARDED) as u32,
            starts: self.counted.iter().map(starts).fold(0, |all, one| all | one),
        };
        if self.dice.position() > 0 { Err(Failure::UsedDice) } else { Ok(played) }
    }
}

struct KernelScan<'a> {
    rules: &'a Rules,
    plan: SpinPlan,
    combinations: &'a Combinations,
}

struct KernelShare<'a, E> {
    evaluator: &'a E,
    spinner: &'a Spinner,
    combinations: &'a Combinations,
    prefixes: Range<u64>,
}

struct KernelPlayer<'a, E, I> {
    isa: I,
    evaluator: &'a E,
    spinner: &'a Spinner,
    scratch: Vec<Lanes>,
}

impl<E: Evaluator, I: Isa> Player for KernelPlayer<'_, E, I> {
    fn notes(&self) -> Notes {
        Notes { wins: Vec::new(), expected: vec![Lanes::default(); self.evaluator.width()] }
    }

    #[inline(always)]
    fn ignores_last_reel(&self, played: &Played, notes: &Notes, stop: u32) -> bool {
        self.evaluator.reads_from_left()
            && played.spares(self.evaluator.reels() - 1)
            && self.spinner.is_unexpected(self.isa, self.evaluator, notes, stop)
    }

    #[inline(always)]
    fn play(&mut self, stops: &Stops, notes: &mut Notes) -> Result<Played, Failure> {
        let narrow = std::array::from_fn(|reel| stops[reel]);
        self.spinner
            .play(self.isa, self.evaluator, &narrow, &mut self.scratch, notes)
            .ok_or(Failure::Endless(*stops))
    }
}

impl<E: Evaluator> Job for KernelShare<'_, E> {
    type Output = Result<Sums, Failure>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let Self { evaluator, spinner, combinations, prefixes } = self;
        combinations.scan(
            prefixes,
            &mut KernelPlayer {
                isa,
                evaluator,
                spinner,
                scratch: vec![Lanes::default(); evaluator.scratch()],
            },
        )
    }
}

impl<'a> WithEvaluator for KernelScan<'a> {
    type Output = Scanner<'a>;

    fn with<E: Evaluator>(self, evaluator: E) -> Option<Scanner<'a>> {
        let spinner = Spinner::new(self.rules, self.plan, &evaluator)?;
        let (instructions, combinations) = (InstructionSet::best(), self.combinations);
        Some(Box::new(move |prefixes| {
            instructions.run(KernelShare { evaluator: &evaluator, spinner: &spinner, combinations, prefixes })
        }))
    }
}

/// A count such as 102,400,000, or 3.6 x 10^14 once it is too long to read.
fn readable(count: f64) -> String {
    if count >= 1e12 {
        let exponent = count.log10().floor();
        return format!("{:.1} x 10^{exponent}", count / 10f64.powf(exponent));
    }
    let digits = format!("{count:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Names a scan in progress bars and messages.
pub fn describe(rules: &Rules, plan: SpinPlan) -> String {
    let count = super::combinations(rules, plan.reel_set).to_f64().unwrap_or(f64::INFINITY);
    format!(
        "the {} stop combinations of the reel set {:?}",
        readable(count),
        rules.reel_sets[plan.reel_set].id
    )
}

/// A rough cost of one combination, from measurements on the benchmark games.
fn nanoseconds_each(rules: &Rules, has_kernel: bool) -> f64 {
    let cells = f64::from(rules.cell_count());
    let screen = match (has_kernel, &rules.mechanic) {
        (false, Mechanic::Lines(lines)) => {
            10.0 * cells + (lines.paylines.len() * (15 + 5 * lines.combos.len())) as f64
        }
        (false, _) => 30.0 * cells,
        (true, Mechanic::Lines(lines)) if !lines.combos.is_empty() => {
            10.0 + 5.0 * lines.paylines.len() as f64
        }
        (true, Mechanic::Lines(lines)) if lines.direction != Direction::Left => {
            10.0 + lines.paylines.len() as f64
        }
        (true, Mechanic::Lines(lines)) => 10.0 * lines.paylines.len().div_ceil(32) as f64,
        (true, Mechanic::Clusters) => 25.0,
        (true, _) => 10.0,
    };
    if rules.feature::<Cascades>().is_some() { 2.5 * screen } else { screen }
}

/// The game without its cap, and with the plan's bags laid out as strips.
fn scannable(rules: &Rules, plan: SpinPlan) -> Result<Rules, AnalysisError> {
    let refuse = |reason: &str| AnalysisError::OutOfReach(reason.into());
    let mut scannable = rules.clone();
    scannable.max_win = None;
    let set = &mut scannable.reel_sets[plan.reel_set];
    if rules.feature::<ExpandingReels>().is_some() {
        return Err(refuse("each combination of stops and drawn heights would have to be played"));
    }
    if set.is_bag && rules.feature::<Cascades>().is_some() {
        return Err(refuse("cascades that refill from bags have no end of possible draws"));
    }
    if std::mem::take(&mut set.is_bag) {
        let strips = windows(rules, plan)?.iter().map(|windows| as_strip(windows)).collect::<Option<_>>();
        set.strips =
            strips.ok_or_else(|| refuse("each screen that the bags can give would have to be played"))?;
    }
    Ok(scannable)
}

pub fn table(rules: &Rules, plan: SpinPlan, effort: Effort<'_>) -> Result<SpinTable, AnalysisError> {
    let what = describe(rules, plan);
    let rules = scannable(rules, plan)?;
    let (rules, plan) = (&rules, if plan.is_free { SpinPlan::free(plan.reel_set, 1) } else { plan });
    let combinations = &Combinations::new(rules, plan);
    let on_kernel = kernel::choose(rules, KernelScan { rules, plan, combinations });
    let count =
        combinations.prefixes() * combinations.last.iter().map(|stops| stops.len() as f64).sum::<f64>();
    let seconds = count * nanoseconds_each(rules, on_kernel.is_some()) / 1e9;
    if seconds > effort.seconds || count > 1e18 {
        let how = if on_kernel.is_some() { "" } else { " on the plain rules, as no kernel covers this game" };
        return Err(AnalysisError::OutOfReach(format!(
            "each of {what} must be played{how}, which would take about {} CPU-seconds, and the limit is {}",
            readable(seconds.ceil()),
            effort.seconds
        )));
    }
    let total =
        total_weight(rules.reel_sets[plan.reel_set].strips.iter().map(|strip| strip.total_weight().into()))?;
    let scanner = on_kernel.unwrap_or_else(|| {
        Box::new(move |prefixes| {
            let dice = Dice::simulated(SimulationKey::new(&Seed::default()).round(0));
            combinations.scan(
                prefixes,
                &mut PlainPlayer {
                    rules,
                    plan,
                    prizes: PrizeIndex::new(rules),
                    counted: CountedSymbol::all(rules, plan),
                    dice,
                },
            )
        })
    });

    let prefixes = combinations.prefixes() as u64;
    let shares = SHARES.min(prefixes);
    let boundary = |share: u64| (u128::from(prefixes) * u128::from(share) / u128::from(shares)) as u64;
    effort.progress.begin(&what, shares, seconds);
    let weights = Mutex::new(Weights::default());
    let scan_share = |share: u64| {
        let mut sums = scanner(boundary(share)..boundary(share + 1))?;
        let mut weights = weights.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        std::mem::take(&mut sums.weights)
            .into_iter()
            .for_each(|(outcome, weight)| *weights.entry(outcome).or_insert(0) += weight);
        effort.progress.step();
        Ok(sums)
    };
    // Shares are added up in order, so that the number of threads cannot change the rounding.
    let parts: Vec<Result<Sums, Failure>> = (0..shares).into_par_iter().map(scan_share).collect();
    let parts = parts.into_iter().collect::<Result<Vec<_>, _>>().map_err(|failure| match failure {
        Failure::Endless(stops) => AnalysisError::EndlessCascades {
            set: rules.reel_sets[plan.reel_set].id.clone(),
            stops: stops[..rules.rows.len()].to_vec(),
        },
        Failure::UsedDice => AnalysisError::OutOfReach(
            "a feature that claims to depend only on the screen draws from the dice".into(),
        ),
    })?;

    let mut weights = weights.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    weights.insert(SpinOutcome::default(), total - weights.values().sum::<u128>());
    let mut means = SpinMeans::of_outcomes(rules, total, &weights);
    for (id, mean) in means.prizes.iter_mut().enumerate() {
        mean.hits = parts.iter().map(|part| part.prizes[id].hits).sum::<f64>() / total as f64;
        mean.credits = parts.iter().map(|part| part.prizes[id].credits).sum::<f64>() / total as f64;
    }
    means.cascade_credits = parts.iter().map(|part| part.cascade_credits).sum::<f64>() / total as f64;
    SpinTable::new(&weights, total, means)
}
