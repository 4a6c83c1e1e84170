//! Ways to measure a game, from quick and rough to slow and true.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use oddsmith_core::{Digest, SimulationKey};
use oddsmith_slot_math::{AnalysisError, Effort, Progress, Returns, analyze, uncapped_returns};
use oddsmith_slots::Rules;
use rayon::prelude::*;

use crate::edit::{Edit, Prize, Reel};
use crate::sample::Sample;
use crate::targets::{Aim, Figure, Figures, SIMULATED_RTP_TOLERANCE};
use crate::{Request, TuneError};

const FIRST_SAMPLE: u64 = 40_000;
/// How much larger each level's sample is than the last.
const SAMPLE_GROWTH: u64 = 16;
/// A rough price of a simulated round, to weigh against a scan's own estimate.
const SECONDS_A_ROUND: f64 = 1e-7;
/// Half the tolerance goes to the interval, and half to missing the target.
const WANTED_MARGIN: f64 = SIMULATED_RTP_TOLERANCE / 2.0;
const LEAST_FRESH_ROUNDS: u64 = 4_000_000;

/// A game's figures, and how they are known.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// The figures. Those of a feature are 0 in a game with none.
    pub figures: Figures,
    /// The rounds that were simulated; 0 if every figure is exact.
    pub rounds: u64,
    /// Half the RTP's 95 % interval, if it is simulated.
    pub rtp_margin: Option<f64>,
    /// The same for the standard deviation.
    pub std_dev_margin: Option<f64>,
}

impl Measurement {
    fn without_margins(figures: Figures) -> Self {
        Self { figures, rounds: 0, rtp_margin: None, std_dev_margin: None }
    }

    /// Whether a figure is exact rather than simulated.
    pub fn is_exact(&self, figure: Figure) -> bool {
        self.rounds == 0 || self.rtp_margin.is_none() && !needs_whole_rounds(figure)
    }

    /// A figure as people write it, with its interval if it has one.
    pub fn show(&self, figure: Figure) -> String {
        let value = self.figures[figure];
        match (figure, self.rtp_margin, self.std_dev_margin) {
            (Figure::Rtp, Some(margin), _) => format!("{:.3} ± {:.3} %", value * 100.0, margin * 100.0),
            (Figure::StdDev, _, Some(margin)) => format!("{value:.3} ± {margin:.3}"),
            _ => figure.show(value),
        }
    }

    pub(crate) fn meets(&self, figure: Figure, target: f64) -> bool {
        let miss = (self.figures[figure] - target).abs();
        match self.rtp_margin.filter(|_| figure == Figure::Rtp) {
            Some(margin) => miss.max(margin) <= SIMULATED_RTP_TOLERANCE,
            None => miss <= figure.tolerance(target),
        }
    }
}

/// Whether a figure takes more than the means of a spin.
fn needs_whole_rounds(figure: Figure) -> bool {
    matches!(figure, Figure::HitRate | Figure::StdDev)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    /// The exact means with no cap, and the other figures from this many fixed rounds.
    Means(u64),
    /// The same rounds for every game, so that the difference between two is sharper than either.
    Fixed(u64),
    Exact,
    /// Rounds that no other game is measured on, and enough of them.
    Fresh,
    /// The same again, on rounds that have decided nothing.
    Confirmation,
}

pub(crate) struct Gauge<'a> {
    request: &'a Request,
    progress: &'a (dyn Fn(&str) + Sync),
    levels: Vec<Level>,
    /// What gives the figures that are reported.
    last_word: Level,
    /// Whether the means of the spins give the RTP, as they do with no cap.
    has_exact_rtp: bool,
    /// The standard deviation that the tuned game is likely to have.
    spread: f64,
    has_feature: bool,
    known: Mutex<HashMap<(Level, Digest), Measurement>>,
}

/// Adds up what the scans of an analysis expect to take, and passes on how far they are.
struct Scans<'a> {
    progress: &'a (dyn Fn(&str) + Sync),
    microseconds: AtomicU64,
    steps: AtomicU64,
    done: AtomicU64,
}

impl<'a> Scans<'a> {
    /// Runs an analysis that may scan for up to `seconds`, and adds how long its scans expected to take.
    fn during<T>(
        progress: &'a (dyn Fn(&str) + Sync),
        seconds: f64,
        analysis: impl FnOnce(Effort<'_>) -> Result<T, AnalysisError>,
    ) -> Result<(T, f64), AnalysisError> {
        let scans = Scans { progress, microseconds: 0.into(), steps: 0.into(), done: 0.into() };
        let found = analysis(Effort::up_to(seconds).reporting_to(&scans))?;
        Ok((found, scans.microseconds.into_inner() as f64 / 1e6))
    }
}

impl Progress for Scans<'_> {
    fn begin(&self, _what: &str, steps: u64, seconds: f64) {
        self.microseconds.fetch_add((seconds * 1e6).ceil() as u64, Ordering::Relaxed);
        self.steps.store(steps, Ordering::Relaxed);
        self.done.store(0, Ordering::Relaxed);
    }

    fn step(&self) {
        let percent =
            (self.done.fetch_add(1, Ordering::Relaxed) + 1) * 100 / self.steps.load(Ordering::Relaxed).max(1);
        if self.microseconds.load(Ordering::Relaxed) > 2_000_000 {
            (self.progress)(&format!("an exact scan is at {percent} %; --simulate may be quicker"));
        }
    }
}

fn identity(rules: &Rules) -> Digest {
    let strips = Reel::all(rules).flat_map(|reel| reel.of(rules).iter().copied());
    let weighted = Reel::all(rules).filter(|reel| reel.strip(rules).is_weighted());
    Digest::of(
        &strips
            .chain(weighted.flat_map(|reel| reel.weights(rules)).flat_map(u32::to_le_bytes))
            .chain(Prize::all(rules).into_iter().flat_map(|(_, pay)| pay.to_le_bytes()))
            .collect::<Vec<u8>>(),
    )
}

fn with_means(mut figures: Figures, returns: &Returns) -> Figures {
    figures[Figure::Rtp] = returns.rtp;
    if let Some(trigger) = returns.triggers.first() {
        let parts = || returns.by_feature.iter().filter(|share| share.rtp > 0.0);
        let of_feature =
            parts().filter(|share| share.name == trigger.feature).fold(0.0, |sum, share| sum + share.rtp);
        figures[Figure::FeatureRate] = trigger.probability;
        figures[Figure::FeatureShare] =
            of_feature / parts().map(|share| share.rtp).sum::<f64>().max(f64::MIN_POSITIVE);
    }
    figures
}

impl<'a> Gauge<'a> {
    pub fn new(
        rules: &Rules,
        request: &'a Request,
        progress: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Self, TuneError> {
        let mut has_means = uncapped_returns(rules, Effort::up_to(0.0)).is_ok();
        let mut gauge = Self {
            request,
            progress,
            levels: Vec::new(),
            last_word: Level::Exact,
            has_exact_rtp: has_means && rules.max_win.is_none(),
            spread: 0.0,
            has_feature: false,
            known: Mutex::default(),
        };
        // With a quick RTP, a long scan would add only the figures that a sample gives well enough.
        let seconds = if request.simulate {
            0.0
        } else if gauge.has_exact_rtp {
            5.0
        } else {
            Effort::DEFAULT_SECONDS
        };
        let (start, scan_seconds) = match gauge.exact(rules, seconds) {
            Ok((exact, seconds)) => {
                gauge.known = Mutex::new([((Level::Exact, identity(rules)), exact)].into());
                (exact, seconds)
            }
            Err(AnalysisError::OutOfReach(_)) => {
                gauge.last_word = Level::Fresh;
                // Spins that depend on each other have no distribution, but may have means that take a while.
                let seconds = if rules.max_win.is_some() { seconds.min(1.0) } else { seconds };
                let scans = Scans::during(progress, seconds, |effort| uncapped_returns(rules, effort));
                let scan_seconds = scans.map_or(f64::INFINITY, |(_, seconds)| seconds);
                has_means = scan_seconds == 0.0;
                gauge.has_exact_rtp = scan_seconds.is_finite() && rules.max_win.is_none();
                (gauge.report(rules)?, scan_seconds)
            }
            Err(error) => return Err(TuneError::Unsuitable(error.to_string())),
        };
        let growth = request.targets.get(Figure::Rtp).unwrap_or(1.0) / start.figures[Figure::Rtp].max(0.01);
        gauge.spread = start.figures[Figure::StdDev] * growth;
        gauge.has_feature = start.is_exact(Figure::FeatureRate) && start.figures[Figure::FeatureRate] > 0.0;
        gauge.levels = gauge.ladder(has_means, scan_seconds);
        Ok(gauge)
    }

    fn ladder(&self, has_means: bool, scan_seconds: f64) -> Vec<Level> {
        let aims_at = |figure| self.request.targets.get(figure).is_some();
        let first = if aims_at(Figure::StdDev) || !has_means && aims_at(Figure::FeatureRate) {
            8 * FIRST_SAMPLE
        } else {
            FIRST_SAMPLE
        };
        let needs_rounds = aims_at(Figure::StdDev) || aims_at(Figure::HitRate);
        let means = Level::Means(if needs_rounds { first } else { 0 });
        let mut levels = vec![if has_means { means } else { Level::Fixed(first) }];
        if !(has_means && self.has_exact_rtp) {
            levels.extend(self.samples(first, scan_seconds).into_iter().map(Level::Fixed));
            levels.extend(self.has_exact_rtp.then_some(means));
        }
        levels.extend((needs_rounds || !self.has_exact_rtp).then_some(self.last_word));
        levels
    }

    /// The sizes of the samples between the `first` and the measurement that settles the RTP.
    fn samples(&self, first: u64, scan_seconds: f64) -> Vec<u64> {
        let rounds = match self.simulates_rtp() {
            true => self.rounds_for(self.spread, WANTED_MARGIN),
            false => (scan_seconds / SECONDS_A_ROUND) as u64,
        };
        let mut samples: Vec<u64> = (0..)
            .map(|step| rounds / 8 / SAMPLE_GROWTH.pow(step))
            .take_while(|&sample| sample > 4 * first)
            .collect();
        samples.reverse();
        samples
    }

    fn simulates_rtp(&self) -> bool {
        self.last_word == Level::Fresh && !self.has_exact_rtp
    }

    fn rounds_for(&self, std_dev: f64, margin: f64) -> u64 {
        ((1.96 * std_dev / margin).powi(2) as u64).max(LEAST_FRESH_ROUNDS).min(self.request.max_rounds)
    }

    pub fn top(&self) -> usize {
        self.levels.len() - 1
    }

    /// Whether a level can tell similar games apart, so that a search can run on it.
    pub fn repeats(&self, level: usize) -> bool {
        self.levels[level] != Level::Fresh
    }

    /// About how wrong a level is on the difference in RTP that a few edits make.
    pub fn rtp_noise(&self, level: usize) -> f64 {
        if let Level::Fixed(rounds) = self.levels[level] {
            0.25 * self.spread / (rounds as f64).sqrt()
        } else {
            0.0
        }
    }

    pub fn aim(&self) -> Aim {
        Aim::new(&self.request.targets).reshaped(if self.simulates_rtp() { WANTED_MARGIN } else { 0.0 }, 1.0)
    }

    fn exact(&self, rules: &Rules, seconds: f64) -> Result<(Measurement, f64), AnalysisError> {
        let (analysis, seconds) = Scans::during(self.progress, seconds, |effort| analyze(rules, effort))?;
        let mut figures = with_means(Figures::default(), &analysis.returns);
        (figures[Figure::HitRate], figures[Figure::StdDev]) = (analysis.hit_rate, analysis.std_dev);
        Ok((Measurement::without_margins(figures), seconds))
    }

    /// Plays until the interval is narrow enough, or narrow beside the distance still to go.
    fn fresh(&self, rules: &Rules, nonce: u64) -> Result<Measurement, String> {
        let seed = self.request.seed.for_round(&identity(rules).to_string(), nonce);
        let mut sample = Sample::new(rules, SimulationKey::new(&seed));
        let mut wanted = self.rounds_for(0.0, 1.0);
        while sample.rounds() < wanted {
            sample.play_to(wanted.min(sample.rounds() + 5 * LEAST_FRESH_ROUNDS))?;
            let figures = sample.figures();
            let distance =
                (figures[Figure::Rtp] - self.request.targets.get(Figure::Rtp).unwrap_or(1.0)).abs();
            let margin = if self.has_exact_rtp { 1.0 } else { WANTED_MARGIN.max(distance / 6.0) };
            let for_std_dev =
                if self.request.targets.get(Figure::StdDev).is_some() { 10 * LEAST_FRESH_ROUNDS } else { 0 };
            wanted = self
                .rounds_for(figures[Figure::StdDev], margin)
                .max(for_std_dev)
                .next_multiple_of(1_000_000)
                .min(self.request.max_rounds);
            (self.progress)(&format!(
                "{} of {} million fresh rounds",
                sample.rounds() / 1_000_000,
                wanted / 1_000_000
            ));
        }
        let (figures, rounds, std_dev_margin) =
            (sample.figures(), sample.rounds(), Some(sample.std_dev_margin()));
        if self.has_exact_rtp {
            return Ok(Measurement {
                figures: with_means(figures, &means(rules)?),
                rounds,
                rtp_margin: None,
                std_dev_margin,
            });
        }
        Ok(Measurement {
            figures,
            rounds,
            rtp_margin: Some(1.96 * figures[Figure::StdDev] / (rounds as f64).sqrt()),
            std_dev_margin,
        })
    }

    fn take(&self, level: Level, rules: &Rules) -> Result<Measurement, String> {
        let fixed = |rounds| {
            let mut sample = Sample::new(rules, SimulationKey::new(&self.request.seed));
            sample.play_to(rounds).map(|()| sample.figures())
        };
        let figures = match level {
            Level::Means(0) => with_means(Figures::default(), &means(rules)?),
            Level::Means(rounds) => {
                let returns = means(rules)?;
                with_means(fixed(rounds)?, &returns)
            }
            Level::Fixed(rounds) => fixed(rounds)?,
            Level::Exact => {
                return self
                    .exact(rules, f64::INFINITY)
                    .map(|(exact, _)| exact)
                    .map_err(|error| error.to_string());
            }
            Level::Fresh => return self.fresh(rules, 0),
            Level::Confirmation => return self.fresh(rules, 1),
        };
        Ok(Measurement::without_margins(figures))
    }

    fn remembered(&self, level: Level, rules: &Rules) -> Result<Measurement, String> {
        let (key, known) =
            ((level, identity(rules)), || self.known.lock().unwrap_or_else(PoisonError::into_inner));
        let found = known().get(&key).copied();
        let measurement = found.map_or_else(|| self.take(level, rules), Ok)?;
        known().insert(key, measurement);
        Ok(measurement)
    }

    /// Every figure of a game, as well as it can be known.
    pub fn report(&self, rules: &Rules) -> Result<Measurement, TuneError> {
        self.remembered(self.last_word, rules).map_err(TuneError::Unsuitable)
    }

    /// Like [`report`](Self::report), but not on the rounds for which the search chose this game.
    pub fn confirm(&self, rules: &Rules) -> Result<Measurement, TuneError> {
        let level = if self.last_word == Level::Fresh { Level::Confirmation } else { self.last_word };
        self.remembered(level, rules).map_err(TuneError::Unsuitable)
    }

    /// Whether the limit on rounds leaves the RTP less sure than its tolerance.
    pub fn is_short_of_rounds(&self, measurement: &Measurement) -> bool {
        measurement.rounds >= self.request.max_rounds
            && measurement.rtp_margin.is_some_and(|margin| margin > WANTED_MARGIN)
    }

    /// The figures that have targets. `None` for a game that does not end, or has lost its feature.
    pub fn measure(&self, level: usize, rules: &Rules) -> Option<Figures> {
        let level = self.levels[level];
        let all = self.remembered(level, rules).ok()?.figures;
        if self.has_feature
            && matches!(level, Level::Means(_) | Level::Exact)
            && all[Figure::FeatureRate] == 0.0
        {
            return None;
        }
        let mut figures = Figures::default();
        self.request.targets.iter().for_each(|(figure, _)| figures[figure] = all[figure]);
        Some(figures)
    }

    pub fn measure_edits(&self, level: usize, rules: &Rules, edits: &[Edit]) -> Vec<Option<Figures>> {
        edits.par_iter().map(|edit| self.measure(level, &edit.applied_to(rules))).collect()
    }

    /// Tells the user where the search is.
    pub fn announce(&self, figures: &Figures) {
        let shown = self
            .request
            .targets
            .iter()
            .map(|(figure, _)| format!("{} {}", figure.label(), figure.show(figures[figure])));
        (self.progress)(&format!("about {}", shown.collect::<Vec<_>>().join(", ")));
    }
}

/// Only for a game that is known to have them within reach.
fn means(rules: &Rules) -> Result<Returns, String> {
    uncapped_returns(rules, Effort::up_to(f64::INFINITY)).map_err(|error| error.to_string())
}
