//! The problems of a game that only its math shows.

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use oddsmith_core::{Batch, Dice, Game, Money, Seed, Setup, SimulationKey, Tally};
use oddsmith_gamefile::Problem;
use oddsmith_slots::features::{Cascades, FreeGames, WalkingWilds};
use oddsmith_slots::{Places, Round, Rules, Slot, SpinPlan};

use crate::spin::is_decided_by_stops;
use crate::{AnalysisError, Effort, Trigger};

/// The CPU-seconds that a check may spend on each exact scan.
const SCAN_SECONDS: f64 = 5.0;
/// The rounds that are sampled where that is not enough, on a kernel and on the plain rules.
const SAMPLED_ROUNDS: [u64; 2] = [2_000_000, 200_000];
/// Sampling stops early once its rounds have had this many times as many free spins.
const FREE_SPINS_PER_SAMPLED_ROUND: i128 = 2;
/// The free spins that are sampled to see whether cascades make them endless.
const SAMPLED_FREE_SPINS: u64 = 50_000;
const USUAL_RTP: std::ops::RangeInclusive<f64> = 0.75..=1.0;

impl AnalysisError {
    /// The error as a problem in the game's file. `None` for one that is no fault of the game.
    pub fn to_problem(&self, places: &Places) -> Option<Problem> {
        let (place, fix) = match self {
            Self::OutOfReach(_) => return None,
            Self::EndlessCascades { .. } => (
                places.feature(Cascades::ID),
                "break up the stretches of one symbol or wilds that refill those reels, or raise the lowest paying count",
            ),
            Self::EndlessFreeGames(_) => (
                places.feature(FreeGames::ID),
                "award fewer spins, put fewer scatters on the free reels, set \"retrigger\": false, or set a \"maxWin\" that they can reach",
            ),
            Self::Overflow => (None, "lower the largest pays or multipliers"),
        };
        Some(Problem::error(place, self.to_string(), fix))
    }
}

fn in_setup(setup: &Setup, mut problem: Problem) -> Problem {
    for (what, name) in [("mode", &setup.mode), ("profile", &setup.profile)] {
        if let Some(name) = name {
            problem.message = format!("in the {what} {name:?}, {}", problem.message);
        }
    }
    problem
}

/// The problems that take no more than milliseconds to find.
pub fn quick_problems(slot: &Slot) -> Vec<Problem> {
    let of_profile = |(setup, rules, places): (&Setup, &Rules, &Places)| {
        let plan = crate::kernel::free_plan(rules)
            .filter(|_| rules.max_win.is_none() && is_decided_by_stops(rules))?;
        let may_start = rules.feature::<Cascades>().is_some()
            || !crate::exact::first_screen_awards(rules, rules.paid_plan())?.is_zero();
        let plan = may_start.then_some(plan)?;
        let awards =
            crate::exact::first_screen_awards(rules, plan).filter(|awards| *awards >= BigRational::one())?;
        Some(in_setup(setup, AnalysisError::EndlessFreeGames(awards.to_f64()?).to_problem(places)?))
    };
    slot.setups().filter_map(of_profile).collect()
}

/// The problems that take a scan or a simulation to find: endless rounds, an odd RTP, a cap that is out of reach.
pub fn slow_problems(slot: &Slot) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (setup, rules, places) in slot.setups() {
        let mut found = match measure(rules, places, slot, setup.mode.is_none()) {
            Ok(found) => found,
            Err(problem) => vec![problem],
        };
        problems.extend(found.drain(..).map(|problem| in_setup(setup, problem)));
    }
    problems
}

fn measure(rules: &Rules, places: &Places, slot: &Slot, is_ordinary: bool) -> Result<Vec<Problem>, Problem> {
    let effort = Effort::up_to(SCAN_SECONDS);
    // What a stake loses to rounding is said of the ordinary bet mode alone.
    let has_rounding = is_ordinary && rounded_stakes(rules, slot).next().is_some();
    let exact = match rules.max_win.is_some() || has_rounding {
        true => crate::analyze(rules, effort).map(|analysis| (analysis.returns.clone(), Some(analysis))),
        false => crate::returns(rules, effort).map(|returns| (returns, None)),
    };
    let mut problems = Vec::new();
    let (returns, analysis) = match exact.map_err(|error| error.to_problem(places)) {
        Ok(exact) => exact,
        Err(Some(problem)) => return Err(problem),
        Err(None) => {
            let (rtp, margin, wins) = sample(rules, places)?;
            if rtp + margin < *USUAL_RTP.start() || rtp - margin > *USUAL_RTP.end() {
                problems.push(odd_rtp(
                    rules,
                    places,
                    is_ordinary,
                    &format!("about {:.1} % (simulated)", rtp * 100.0),
                ));
            }
            problems.extend(rounding(rules, slot, &wins).filter(|_| has_rounding));
            return Ok(problems);
        }
    };
    // Free games that only the cap ends must also reach it within the limit on spins.
    let runs_to_cap = |trigger: &Trigger| {
        trigger.feature == FreeGames::ID && trigger.probability > 0.0 && trigger.mean_spins.is_none()
    };
    if returns.triggers.iter().any(runs_to_cap) {
        sample(rules, places)?;
    }
    if !USUAL_RTP.contains(&returns.rtp) {
        problems.push(odd_rtp(rules, places, is_ordinary, &format!("{:.4} %", returns.rtp * 100.0)));
    }
    let has_modes = slot.info().wager.iter().any(|wager| !wager.modes.is_empty());
    // What the strips alone rule out has been reported. Cascades can rule out more.
    for trigger in returns
        .triggers
        .iter()
        .filter(|trigger| trigger.probability == 0.0 && trigger.feature == FreeGames::ID && !has_modes)
    {
        let message = "free games can never start: no spin shows a count of scatters that gives spins";
        problems.push(Problem::unfit(
            places.feature(&trigger.feature),
            message,
            "add scatters, or change the counts in \"spins\"",
        ));
    }
    if let Some(analysis) = analysis {
        if rules.max_win.is_some_and(|cap| analysis.top_prize.credits < cap) {
            let message = format!(
                "the cap can never be reached: the top prize is {} times the cost",
                analysis.top_prize.multiple
            );
            problems.push(Problem::warning(
                places.max_win(),
                message,
                "lower \"maxWin\" to that, or remove it",
            ));
        }
        problems.extend(
            rounding(
                rules,
                slot,
                &analysis
                    .distribution
                    .iter()
                    .map(|mass| (mass.credits, mass.probability))
                    .collect::<Vec<_>>(),
            )
            .filter(|_| has_rounding),
        );
    }
    Ok(problems)
}

fn odd_rtp(rules: &Rules, places: &Places, is_ordinary: bool, rtp: &str) -> Problem {
    let fix = match is_ordinary {
        true => format!("check the pays against the cost of {} credits, or run `oddsmith tune`", rules.cost),
        false => "change the mode's \"cost\", \"prize\" or reels, or run `oddsmith tune` with --mode".into(),
    };
    Problem::warning(
        places.reel_set(rules.paid_set),
        format!("the RTP is {rtp}, outside the usual 75 to 100 %"),
        fix,
    )
}

/// The game's own stakes at which a credit is not a whole number of hundredths.
fn rounded_stakes<'a>(rules: &'a Rules, slot: &'a Slot) -> impl Iterator<Item = (&'a String, Money)> {
    let ladders = slot.info().wager.iter().flat_map(|wager| &wager.stakes);
    let stakes = ladders.flat_map(|(currency, ladder)| ladder.iter().map(move |&stake| (currency, stake)));
    stakes.filter(|(_, stake)| {
        i128::from(stake.micros()) % (i128::from(rules.cost) * i128::from(Money::CENT.micros())) != 0
    })
}

/// Warns of the stake that loses the most RTP when a round's win is rounded down to hundredths.
fn rounding(rules: &Rules, slot: &Slot, wins: &[(u64, f64)]) -> Option<Problem> {
    let lost_at = |stake: Money| {
        let step = i128::from(rules.cost) * i128::from(Money::CENT.micros());
        let lost = wins.iter().map(|&(credits, chance)| {
            chance * (i128::from(credits) * i128::from(stake.micros()) % step) as f64
        });
        lost.sum::<f64>() / rules.cost as f64 / stake.micros() as f64
    };
    let losses = rounded_stakes(rules, slot).map(|(currency, stake)| (lost_at(stake), currency, stake));
    let (lost, currency, stake) =
        losses.filter(|&(lost, ..)| lost > 1e-9).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let message = format!(
        "at a stake of {stake} {currency}, rounding wins down to 0.01 costs players {:.4} points of RTP",
        lost * 100.0
    );
    Some(Problem::warning(
        None,
        message,
        format!("use stakes that are multiples of {} hundredths, the cost in credits", rules.cost),
    ))
}

/// Plays the stops that show the most of each symbol, where endless cascades are likeliest to start.
fn probe_cascades(rules: &Rules, plan: SpinPlan, dice: &mut Dice) -> Result<(), AnalysisError> {
    let set = &rules.reel_sets[plan.reel_set];
    for (id, _) in rules.symbol_ids() {
        let fullest = |(strip, &rows): (&oddsmith_slots::Strip, &u8)| {
            let symbols = strip.symbols();
            let matching = |stop: &usize| {
                (0..usize::from(rows))
                    .filter(|row| rules.counts_as(symbols[(stop + row) % symbols.len()], id))
                    .count()
            };
            (0..symbols.len()).filter(|&stop| strip.weight(stop) > 0).max_by_key(matching).unwrap_or(0) as u32
        };
        play(rules, plan, set.strips.iter().zip(&rules.rows).map(fullest).collect(), dice)?;
    }
    Ok(())
}

/// The spins that one spin from `stops` awards.
fn play(rules: &Rules, plan: SpinPlan, stops: Vec<u32>, dice: &mut Dice) -> Result<u64, AnalysisError> {
    let mut round = Round::new(rules, dice, None);
    match round.play_screens(0, plan, &stops, &mut |_, _, _| {}) {
        Ok(()) => Ok(round.outcome().recall(FreeGames::AWARDED)),
        Err(_) => {
            Err(AnalysisError::EndlessCascades { set: rules.reel_sets[plan.reel_set].id.clone(), stops })
        }
    }
}

/// Looks for endless cascades, and for free games that cascades make endless, in a game too large to scan.
fn search_for_endless_rounds(rules: &Rules, key: SimulationKey) -> Result<(), AnalysisError> {
    let mut uncapped = rules.clone();
    uncapped.max_win = None;
    let (free, mut dice) = (crate::kernel::free_plan(rules), Dice::simulated(key.for_bots().round(0)));
    for plan in [rules.paid_plan()].into_iter().chain(free) {
        probe_cascades(&uncapped, plan, &mut dice)?;
    }
    let Some(plan) = free.filter(|_| rules.max_win.is_none()) else { return Ok(()) };
    let mut awarded = 0;
    for _ in 0..SAMPLED_FREE_SPINS {
        let strips = rules.reel_sets[plan.reel_set].strips.iter();
        let stops =
            strips.map(|strip| strip.stop_of(dice.below(strip.total_weight().into()) as u32)).collect();
        awarded += play(&uncapped, plan, stops, &mut dice)?;
    }
    if awarded >= SAMPLED_FREE_SPINS {
        Err(AnalysisError::EndlessFreeGames(awarded as f64 / SAMPLED_FREE_SPINS as f64))
    } else {
        Ok(())
    }
}

/// A simulated RTP, four standard errors of it, and the `(credits, chance)` of the wins.
type Sample = (f64, f64, Vec<(u64, f64)>);

fn sample(rules: &Rules, places: &Places) -> Result<Sample, Problem> {
    let key = SimulationKey::new(&Seed::default());
    if rules.feature::<Cascades>().is_some()
        && is_decided_by_stops(rules)
        && let Some(problem) =
            search_for_endless_rounds(rules, key).err().and_then(|error| error.to_problem(places))
    {
        return Err(problem);
    }
    let rounds = SAMPLED_ROUNDS
        [usize::from(!crate::kernel::has_whole_kernel(rules) || crate::kernel(rules).is_none())];
    let slot = Slot::from_rules("sample", rules.clone()).with_kernels(crate::kernel);
    let mut tally = Tally::new(slot.info().metrics.len());
    let extra_spins = |tally: &Tally| -> i128 {
        slot.info()
            .metrics
            .iter()
            .zip(&tally.metrics)
            .filter(|(name, _)| name.ends_with(".spins"))
            .map(|(_, sum)| sum)
            .sum()
    };
    let (most_rounds, mut rounds) = (rounds, 0);
    let mut played = Ok(());
    while played.is_ok()
        && rounds < most_rounds
        && extra_spins(&tally) < FREE_SPINS_PER_SAMPLED_ROUND * i128::from(most_rounds)
    {
        let batch = Batch::new(key, rounds..rounds + rounds.clamp(16, 4096));
        played = slot.play_batch(&batch, &mut tally);
        rounds = batch.rounds.end;
    }
    let played = played.and_then(|()| tally.objective.sum_of_squares());
    let squares = played.map_err(|refusal| {
        let place =
            [Cascades::ID, WalkingWilds::ID, FreeGames::ID].into_iter().find_map(|id| places.feature(id));
        Problem::error(
            place,
            refusal.message,
            "award fewer spins, lower the cap, or change the strips, so that every round ends sooner",
        )
    })?;
    let (rounds, cost) = (rounds as f64, rules.cost as f64);
    let mean = tally.objective.sum() as f64 / rounds;
    let margin = 4.0 * ((squares as f64 / rounds - mean * mean).max(0.0) / rounds).sqrt();
    let wins = tally.objective.buckets().map(|bucket| (bucket.least as u64, bucket.count as f64 / rounds));
    Ok((mean / cost, margin / cost, wins.collect()))
}
