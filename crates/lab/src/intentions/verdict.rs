//! Measures what an intention speaks of.

use oddsmith_core::{AnyGame, Refusal, Setup};
use serde::Serialize;

use super::Intention;
use super::expect::Measure;
use crate::effort::was_stopped;
use crate::play::{Arena, Outcome, Player};
use crate::statistics::quantile_ranks;
use crate::{Effort, Estimate, Plan, Simulator, words};

const RUNS: (u64, u64) = (10, 2000);
const RUNS_WITH_A_WAGER: u64 = 500_000;
/// The rounds for an RTP, hit rate or standard deviation that is not known exactly.
const WAGERED_ROUNDS: u64 = 20_000_000;

/// Whether one intention is met.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// The intention in its author's words.
    pub says: String,
    /// Its figure and test.
    pub expect: String,
    /// Who played.
    pub bot: String,
    /// The profile and mode.
    #[serde(flatten)]
    pub setup: Setup,
    /// Whether the measured figure passes.
    pub met: bool,
    /// Whether a bound of the test lies within the figure's interval.
    pub is_close: bool,
    /// The figure. The time of a milestone that is never reached is infinite, which JSON gives as `null`.
    #[serde(flatten)]
    pub measured: Estimate,
    /// The figure and its interval, in words.
    pub shown: String,
    /// The rounds played, or none if the figure is exact.
    pub rounds: Option<u64>,
}

/// The runs of one bot on one set-up, which several intentions may share.
struct Sample {
    key: (String, Setup, Option<u64>),
    outcomes: Vec<Outcome>,
}

struct Judge<'a> {
    game: &'a dyn AnyGame,
    effort: Effort<'a>,
    exact: &'a dyn Fn(&Setup, &str) -> Option<f64>,
    samples: Vec<Sample>,
}

/// An infinite time reads "never", which a ratio must not.
fn ratio(value: f64) -> String {
    match value {
        f64::INFINITY => "infinity".into(),
        f64::NEG_INFINITY => "-infinity".into(),
        _ => words::figure(value),
    }
}

impl Judge<'_> {
    fn outcomes(&mut self, intention: &Intention, bot: &str) -> Result<&[Outcome], Refusal> {
        let key = (bot.to_owned(), intention.setup.clone(), intention.rounds);
        if !self.samples.iter().any(|sample| sample.key == key) {
            let arena = Arena::new(self.game, &intention.setup, self.effort.seed, self.effort.monitor)?;
            let player = Player::named(&arena, bot)?;
            let most = if arena.price().is_some() { RUNS_WITH_A_WAGER } else { RUNS.1 };
            let affordable =
                || arena.cost(&player).map(|cost| self.effort.budget.runs(cost.work).clamp(RUNS.0, most));
            let outcomes = arena.outcomes(&player, 0..intention.rounds.map_or_else(affordable, Ok)?)?;
            // Only the last few are kept, so that memory is bounded.
            self.samples.drain(..self.samples.len().saturating_sub(15));
            self.samples.push(Sample { key: key.clone(), outcomes });
        }
        Ok(self.samples.iter().find(|sample| sample.key == key).map_or(&[], |sample| &sample.outcomes))
    }

    fn wagered(
        &self,
        intention: &Intention,
        bot: &str,
        name: &str,
    ) -> Result<(Estimate, Option<u64>), Refusal> {
        if let Some(value) = (bot == "default").then(|| (self.exact)(&intention.setup, name)).flatten() {
            return Ok((Estimate::exact(value), None));
        }
        let mut plan = Plan::new(intention.rounds.unwrap_or(WAGERED_ROUNDS), self.effort.seed);
        (plan.setup, plan.bot) = (intention.setup.clone(), Some(bot.into()));
        let price = plan.price(self.game).unwrap_or(1) as f64;
        let simulation = Simulator::new(self.game, &plan, self.effort.monitor).run()?;
        self.effort.monitor.go_on()?;
        let figure = match name {
            "rtp" => simulation.mean().per(price),
            "stdDev" => simulation.std_dev().per(price),
            _ => simulation.hit_rate(),
        };
        Ok((figure, Some(plan.rounds)))
    }

    fn measure(&mut self, intention: &Intention, bot: &str) -> Result<(Estimate, Option<u64>), Refusal> {
        let quantity = match intention.measure {
            Measure::Wagered(name) => return self.wagered(intention, bot, name),
            Measure::Mean(quantity) | Measure::Quantile(quantity, _) | Measure::Share(quantity, _) => {
                quantity
            }
        };
        let unit = crate::distribution::time_unit(self.game).1;
        let mut values: Vec<f64> =
            self.outcomes(intention, bot)?.iter().map(|outcome| quantity.of(outcome, unit)).collect();
        values.sort_by(f64::total_cmp);
        let rounds = values.len() as u64;
        let figure = match intention.measure {
            Measure::Share(_, test) => Estimate::proportion(
                values.iter().filter(|&&value| test.passes(value)).count() as u64,
                rounds,
            ),
            Measure::Quantile(_, share) => {
                let [value, low, high] = quantile_ranks(rounds, share).map(|rank| values[rank as usize]);
                Estimate { value, interval: if share == 0.0 { [value; 2] } else { [low, high] } }
            }
            _ if values.contains(&f64::INFINITY) => Estimate::exact(f64::INFINITY),
            _ => Estimate::mean_of(values.iter().copied()),
        };
        Ok((figure, Some(rounds)))
    }

    fn verdict(&mut self, intention: &Intention) -> Result<Verdict, Refusal> {
        self.effort.monitor.go_on()?;
        let (mut measured, rounds) = self.measure(intention, &intention.bot)?;
        if let Some(other) = &intention.relative_to {
            measured = measured.over(self.measure(intention, other)?.0);
        }
        let write = match intention.relative_to {
            Some(_) => ratio,
            None if intention.measure.is_share() => words::share,
            None => words::figure,
        };
        Ok(Verdict {
            says: intention.says.clone(),
            expect: intention.expect.clone(),
            bot: intention.bot.clone(),
            setup: intention.setup.clone(),
            met: !measured.value.is_nan() && intention.test.passes(measured.value),
            is_close: intention.test.is_near(measured.interval),
            shown: words::estimate(measured, write),
            measured,
            rounds,
        })
    }
}

/// Measures each intention. The budget is for each bot's runs on each set-up, unless an intention names its rounds.
/// `exact` gives a set-up's `rtp`, `hitRate` or `stdDev` where that is known without simulation.
///
/// If the monitor stops it, there are fewer verdicts than intentions.
pub fn check_intentions(
    game: &dyn AnyGame,
    intentions: &[Intention],
    effort: Effort<'_>,
    exact: &dyn Fn(&Setup, &str) -> Option<f64>,
) -> Result<Vec<Verdict>, Refusal> {
    let (mut judge, mut verdicts) = (Judge { game, effort, exact, samples: Vec::new() }, Vec::new());
    was_stopped(
        intentions
            .iter()
            .try_for_each(|intention| judge.verdict(intention).map(|verdict| verdicts.push(verdict))),
    )?;
    Ok(verdicts)
}
