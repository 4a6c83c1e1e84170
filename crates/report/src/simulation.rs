//! The report of `oddsmith simulate`.

use std::fmt;

use oddsmith_core::GameInfo;
use oddsmith_lab::{Estimate, Simulation, rounds_for_precision};
use oddsmith_slots::Outcome;
use oddsmith_slots::features::{FreeGames, HoldAndSpin};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::WinSpread;
use crate::text::{Table, grouped, odds, percent, times};

/// The figures of a game with a wager, in multiples of its cost.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Wagered {
    pub rtp: f64,
    pub rtp_interval: [f64; 2],
    pub std_dev: f64,
    pub std_dev_interval: [f64; 2],
    pub hit_rate: f64,
    pub hit_rate_interval: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_win_probability: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_win_probability_interval: Option<[f64; 2]>,
    pub features: Vec<FeatureFigures>,
    pub distribution: WinSpread,
    pub biggest_win: Option<BiggestWin>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FeatureFigures {
    feature: &'static str,
    /// In an average round.
    starts: f64,
    /// Hold-and-spin within free games counts for both.
    rtp: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_spins: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct BiggestWin {
    /// Counted from 0.
    round: u64,
    credits: i64,
    pub multiple: f64,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Objective {
    mean: f64,
    mean_interval: [f64; 2],
    std_dev: f64,
    best: Option<i64>,
    best_round: Option<u64>,
}

#[derive(Debug, Clone, Serialize)]
struct RoundsNeeded {
    precision: f64,
    rounds: u64,
}

/// A simulation's figures, each with its 95 % interval.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SimulationReport {
    game: String,
    profile: Option<String>,
    method: &'static str,
    rounds: u64,
    seed: String,
    bot: Option<String>,
    #[serde(flatten)]
    wagered: Option<Wagered>,
    rounds_needed: Vec<RoundsNeeded>,
    objective: Objective,
    /// The mean of each metric in a round.
    metrics: Map<String, Value>,
    /// The command that shows the best round.
    replay: Option<String>,
}

impl Wagered {
    pub fn new(info: &GameInfo, cost: u64, simulation: &Simulation) -> Self {
        let (rtp, std_dev, hit_rate) = (
            simulation.mean().per(cost as f64),
            simulation.std_dev().per(cost as f64),
            simulation.hit_rate(),
        );
        let rounds = simulation.plan.rounds;
        let sum = |metric: &str| {
            Some(simulation.tally.metrics[info.metrics.iter().position(|name| name == metric)?] as f64)
        };
        let capped = sum(Outcome::CAPPED).map(|hits| Estimate::proportion(hits as u64, rounds));
        let feature = |feature, starts, credits, spins: Option<f64>| {
            let starts = sum(starts)?;
            let mean_spins = spins.filter(|_| starts > 0.0).map(|spins| spins / starts);
            Some(FeatureFigures {
                feature,
                starts: starts / rounds as f64,
                rtp: sum(credits)? / rounds as f64 / cost as f64,
                mean_spins,
            })
        };
        let features = [
            feature(FreeGames::ID, FreeGames::STARTS, FreeGames::CREDITS, sum(FreeGames::SPINS)),
            feature(HoldAndSpin::ID, HoldAndSpin::STARTS, HoldAndSpin::CREDITS, None),
        ];
        Self {
            rtp: rtp.value,
            rtp_interval: rtp.interval,
            std_dev: std_dev.value,
            std_dev_interval: std_dev.interval,
            hit_rate: hit_rate.value,
            hit_rate_interval: hit_rate.interval,
            max_win_probability: capped.map(|capped| capped.value),
            max_win_probability_interval: capped.map(|capped| capped.interval),
            features: features.into_iter().flatten().collect(),
            distribution: WinSpread::simulated(&simulation.tally.objective, cost),
            biggest_win: simulation.tally.best().map(|(round, credits)| BiggestWin {
                round,
                credits,
                multiple: credits as f64 / cost as f64,
            }),
        }
    }

    /// Adds every headline figure but the RTP.
    pub fn add_facts(&self, facts: &mut Table) {
        let [low, high] = self.std_dev_interval;
        facts.row(["Standard deviation", &format!("{:.4}", self.std_dev), &format!("{low:.4} to {high:.4}")]);
        facts.row([
            "Hit rate",
            &percent(self.hit_rate),
            &format!("{}, {}", between(self.hit_rate_interval), odds(self.hit_rate)),
        ]);
        if let Some((chance, [_, high])) = self.max_win_probability.zip(self.max_win_probability_interval) {
            let seen = if chance > 0.0 { odds(chance) } else { "not reached".into() };
            facts.row(["Cap", &seen, &format!("no likelier than {}", odds(high))]);
        }
        for feature in &self.features {
            let spins =
                feature.mean_spins.map(|spins| format!(", {spins:.2} spins a start")).unwrap_or_default();
            let starts = if feature.starts > 0.0 { odds(feature.starts) } else { "not reached".into() };
            facts.row([
                crate::analysis::label(feature.feature),
                &starts,
                &format!("{} RTP{spins}", percent(feature.rtp)),
            ]);
        }
        if let Some(win) = &self.biggest_win {
            facts.row(["Biggest win", &times(win.multiple), &format!("in round {}", win.round)]);
        }
    }
}

pub(crate) fn between([low, high]: [f64; 2]) -> String {
    if low == high {
        return "no interval: every round came to the same".into();
    }
    format!("{:.4} to {}", low * 100.0, percent(high))
}

impl SimulationReport {
    /// `precisions` are margins of the RTP, as shares of 1, for which to give the rounds needed.
    /// `replay_command` turns a round's index into the command that shows it.
    pub fn new(
        info: &GameInfo,
        simulation: &Simulation,
        precisions: &[f64],
        replay_command: impl Fn(u64) -> String,
    ) -> Self {
        let (plan, mean, best) = (&simulation.plan, simulation.mean(), simulation.tally.best());
        let mode_cost = |wager: &oddsmith_core::Wager| {
            wager
                .modes
                .iter()
                .find(|mode| Some(&mode.id) == plan.setup.mode.as_ref())
                .map_or(wager.cost, |mode| mode.cost)
        };
        let wagered = info.wager.as_ref().map(|wager| Wagered::new(info, mode_cost(wager), simulation));
        let needed = |&precision: &f64| {
            Some(RoundsNeeded {
                precision,
                rounds: rounds_for_precision(wagered.as_ref()?.std_dev, precision),
            })
        };
        let means = simulation.tally.metrics.iter().map(|&sum| Value::from(sum as f64 / plan.rounds as f64));
        Self {
            game: info.id.clone(),
            profile: plan.setup.profile.clone(),
            method: "simulated",
            rounds: plan.rounds,
            seed: plan.seed.short(),
            bot: plan.bot.clone(),
            rounds_needed: precisions.iter().filter_map(needed).collect(),
            wagered,
            objective: Objective {
                mean: mean.value,
                mean_interval: mean.interval,
                std_dev: simulation.std_dev().value,
                best: best.map(|(_, objective)| objective),
                best_round: best.map(|(round, _)| round),
            },
            metrics: info.metrics.iter().cloned().zip(means).collect(),
            replay: best.map(|(round, _)| replay_command(round)),
        }
    }
}

impl fmt::Display for SimulationReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = crate::analysis::heading(&self.game, self.profile.as_deref());
        write!(
            f,
            "{name}: {} simulated rounds, seed {}, with 95 % intervals",
            grouped(self.rounds),
            self.seed
        )?;
        let mut facts = Table::of_facts();
        if let Some(wagered) = &self.wagered {
            facts.row(["RTP", &percent(wagered.rtp), &between(wagered.rtp_interval)]);
            wagered.add_facts(&mut facts);
            write!(f, "{facts}\n\n{}\n\nRounds needed to know the RTP", wagered.distribution)?;
            let mut needed = Table::of_numbers(&["To within (points)", "Rounds"]);
            for RoundsNeeded { precision, rounds } in &self.rounds_needed {
                needed.row([&format!("± {}", (precision * 1e10).round() / 1e8), &grouped(rounds)]);
            }
            write!(f, "{needed}")?;
        } else {
            let Objective { mean, mean_interval: [low, high], std_dev, best, .. } = self.objective;
            facts.row(["Mean objective", &format!("{mean:.4}"), &format!("{low:.4} to {high:.4}")]);
            facts.row(["Standard deviation", &format!("{std_dev:.4}")]);
            facts.row(["Best", &grouped(best.unwrap_or_default())]);
            self.metrics.iter().for_each(|(name, mean)| {
                facts.row([name, &format!("{:.4}", mean.as_f64().unwrap_or_default()), "a round"])
            });
            write!(f, "{facts}")?;
        }
        self.replay
            .iter()
            .try_for_each(|command| write!(f, "\n\nTo watch the best round on the plain rules:\n  {command}"))
    }
}
