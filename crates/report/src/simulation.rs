//! The report of `oddsmith simulate`.

use std::fmt;

use oddsmith_core::GameInfo;
use oddsmith_lab::{Distributions, Estimate, Sessions, Simulation, rounds_for_precision};
use oddsmith_slots::Outcome;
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
    pub feature: String,
    /// In an average round.
    pub starts: f64,
    /// A bonus within free games counts for both. A feature that pays nothing itself has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rtp: Option<f64>,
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
    mode: Option<String>,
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
    #[serde(flatten)]
    distributions: Option<Distributions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sessions: Option<Sessions>,
    /// Whether it was stopped early. `rounds` are then those that were played.
    interrupted: bool,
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
        // A feature reports itself by metrics named `ID.starts`, and perhaps `ID.credits` and `ID.spins`.
        let feature = |id: &str| {
            let of = |what: &str| sum(&format!("{id}.{what}"));
            let starts = of("starts")?;
            Some(FeatureFigures {
                feature: id.into(),
                starts: starts / rounds as f64,
                rtp: of("credits").map(|credits| credits / rounds as f64 / cost as f64),
                mean_spins: of("spins").filter(|_| starts > 0.0).map(|spins| spins / starts),
            })
        };
        let mut features: Vec<FeatureFigures> =
            info.metrics.iter().filter_map(|metric| feature(metric.strip_suffix(".starts")?)).collect();
        features.sort_by_key(|figures| figures.feature != oddsmith_slots::features::FreeGames::ID);
        Self {
            rtp: rtp.value,
            rtp_interval: rtp.interval,
            std_dev: std_dev.value,
            std_dev_interval: std_dev.interval,
            hit_rate: hit_rate.value,
            hit_rate_interval: hit_rate.interval,
            max_win_probability: capped.map(|capped| capped.value),
            max_win_probability_interval: capped.map(|capped| capped.interval),
            features,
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
            let spins = feature.mean_spins.map(|spins| format!("{spins:.2} spins a start"));
            let rtp = feature.rtp.map(|rtp| format!("{} RTP", percent(rtp)));
            let starts = if feature.starts > 0.0 { odds(feature.starts) } else { "not reached".into() };
            let remark = rtp.into_iter().chain(spins).collect::<Vec<_>>().join(", ");
            facts.row([crate::names::label(&feature.feature), &starts, &remark]);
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
            mode: plan.setup.mode.clone(),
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
            distributions: None,
            sessions: None,
            interrupted: simulation.is_cut_short,
            replay: best.map(|(round, _)| replay_command(round)),
        }
    }

    /// The same report with the spread of each metric, and the length of a session.
    pub fn with_details(self, distributions: Option<Distributions>, sessions: Option<Sessions>) -> Self {
        Self { distributions, sessions, ..self }
    }
}

impl fmt::Display for SimulationReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = crate::names::heading(&self.game, self.profile.as_deref());
        let mode = self.mode.as_ref().map(|mode| format!(" in the mode {mode}")).unwrap_or_default();
        let bot = self.bot.as_ref().map(|bot| format!(" by {bot}")).unwrap_or_default();
        let early = if self.interrupted { " (stopped early)" } else { "" };
        let (rounds, seed) = (grouped(self.rounds), &self.seed);
        write!(f, "{name}{mode}: {rounds} simulated rounds{bot}{early}, seed {seed}, with 95 % intervals")?;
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
        }
        if let Some(distributions) = &self.distributions {
            let gap = if self.wagered.is_some() { "\n" } else { "" };
            write!(f, "{gap}{}", crate::lab::text::distributions(distributions))?;
        } else if self.wagered.is_none() {
            let Objective { mean, mean_interval: [low, high], .. } = self.objective;
            facts.row(["Mean objective", &format!("{mean:.4}"), &format!("{low:.4} to {high:.4}")]);
            write!(f, "{facts}")?;
        }
        self.sessions
            .iter()
            .try_for_each(|sessions| write!(f, "\n{}", crate::lab::text::sessions(sessions)))?;
        self.replay
            .iter()
            .try_for_each(|command| write!(f, "\n\nTo watch the best round on the plain rules:\n  {command}"))
    }
}
