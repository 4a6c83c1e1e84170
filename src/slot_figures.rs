//! A slot's figures by the best route: exact where they are in reach, and simulated, and said to be, where not.

use oddsmith_core::{AnyGame, Refusal};
use oddsmith_lab::Plan;
use oddsmith_report::text::grouped;
use oddsmith_report::{AnalysisReport, PlayFigures};
use oddsmith_slot_math::{AnalysisError, Effort};
use oddsmith_slots::Rules;

pub struct Request<'a> {
    pub game: &'a dyn AnyGame,
    pub rules: &'a Rules,
    pub rtp_only: bool,
    pub effort: Effort<'a>,
    /// The simulation to fall back on. Its set-up names the profile and the bet mode.
    pub fallback: Plan,
    /// Whether to say why figures are simulated, and to show a bar meanwhile.
    pub is_watched: bool,
}

pub enum Failure {
    Game(AnalysisError),
    Simulation(Refusal),
}

pub fn figures(request: &Request<'_>) -> Result<AnalysisReport, Failure> {
    let report = of_default_play(request)?;
    let Some([best, worst]) = oddsmith_slot_math::best_and_worst(request.rules) else { return Ok(report) };
    let mut plays = [of_play(request, &best, "best")?, of_play(request, &worst, "worst")?];
    // Options that a short sample ranked can turn out the other way round.
    plays.sort_by(|a, b| b.rtp.total_cmp(&a.rtp));
    Ok(report.with_plays(plays))
}

/// `bot` plays the game as `rules` do by default.
fn of_play(request: &Request<'_>, rules: &Rules, bot: &str) -> Result<PlayFigures, Failure> {
    match oddsmith_slot_math::returns(rules, request.effort) {
        Ok(returns) => Ok(PlayFigures::exact(rules, returns.rtp)),
        Err(AnalysisError::OutOfReach(_)) => {
            let mut plan = request.fallback.clone();
            plan.bot = Some(bot.into());
            let simulation =
                oddsmith_lab::simulate(request.game, &plan, &|_| {}).map_err(Failure::Simulation)?;
            Ok(PlayFigures::simulated(rules, &simulation))
        }
        Err(error) => Err(Failure::Game(error)),
    }
}

fn of_default_play(request: &Request<'_>) -> Result<AnalysisReport, Failure> {
    let &Request { game, rules, rtp_only, effort, ref fallback, is_watched } = request;
    let report = AnalysisReport::new(game.info(), &fallback.setup, rules);
    if is_watched
        && rtp_only
        && rules.max_win.is_some()
        && let Ok(uncapped) = oddsmith_slot_math::uncapped_returns(rules, Effort::up_to(0.0))
    {
        let rtp = uncapped.rtp * 100.0;
        crate::output::note(format_args!(
            "Without the cap the RTP is {rtp:.6} %. What the cap takes from it needs the whole distribution."
        ));
    }
    let exact = match rtp_only {
        true => {
            oddsmith_slot_math::returns(rules, effort).map(|returns| report.clone().with_returns(returns))
        }
        false => oddsmith_slot_math::analyze(rules, effort)
            .map(|analysis| report.clone().with_analysis(analysis, rules.cost)),
    };
    let reason = match exact {
        Ok(report) => return Ok(report),
        Err(AnalysisError::OutOfReach(reason)) => reason,
        Err(error) => return Err(Failure::Game(error)),
    };
    let returns =
        match (!rtp_only && rules.max_win.is_none()).then(|| oddsmith_slot_math::returns(rules, effort)) {
            Some(Ok(returns)) => Some(returns),
            None | Some(Err(AnalysisError::OutOfReach(_))) => None,
            Some(Err(error)) => return Err(Failure::Game(error)),
        };
    let mut bar = None;
    if is_watched {
        let which = if returns.is_some() { "The RTP is exact. The" } else { "The RTP," };
        let is_timed = reason.contains("CPU-seconds") || reason.contains("time allowed");
        let more_time = if is_timed { "; --max-seconds raises the limit" } else { "" };
        crate::output::note(format_args!(
            "{which} standard deviation, hit rate and win distribution are out of exact reach: {reason}.\n\
             Simulating {} rounds instead. --rounds narrows the intervals{more_time}.\n",
            grouped(fallback.rounds)
        ));
        bar = Some(crate::progress::bar("Simulating".into(), fallback.rounds));
    }
    let simulation =
        oddsmith_lab::simulate(game, fallback, &|rounds| bar.iter().for_each(|bar| bar.inc(rounds)));
    let report =
        report.with_simulation(&reason, game.info(), rules.cost, &simulation.map_err(Failure::Simulation)?);
    Ok(returns.into_iter().fold(report, AnalysisReport::with_returns))
}
