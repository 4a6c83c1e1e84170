//! The report of `oddsmith analyze`. It always says which figures are exact.

use std::fmt;

use oddsmith_core::{GameInfo, Setup};
use oddsmith_lab::Simulation;
use oddsmith_slot_math::{Analysis, JackpotFigures, PrizeFigures, Returns, Share, TopPrize, Trigger};
use oddsmith_slots::Rules;
use oddsmith_slots::features::FreeGames;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::WinSpread;
use crate::names::{heading_in, label};
use crate::simulation::{Wagered, between};
use crate::text::{Table, bar, grouped, odds, odds_of_log, percent, times};

/// A fraction longer than this is left to the JSON.
const MAX_FRACTION_SHOWN: usize = 70;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExactReturns {
    pub rtp: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rtp_fraction: Option<String>,
    pub by_feature: Vec<Share>,
    pub by_symbol: Vec<Share>,
    pub triggers: Vec<Trigger>,
    pub prizes: Vec<PrizeFigures>,
    pub jackpots: Vec<JackpotFigures>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExactSpread {
    pub std_dev: f64,
    pub hit_rate: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_win_probability: Option<f64>,
    pub top_prize: TopPrize,
    pub resolution: f64,
    pub distribution: WinSpread,
}

#[derive(Debug, Clone)]
pub(crate) struct Sampled {
    pub reason: String,
    pub rounds: u64,
    pub seed: String,
    pub figures: Wagered,
}

/// The RTP of one way to play.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayFigures {
    /// The mean win.
    pub rtp: f64,
    /// Its 95 % interval, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rtp_interval: Option<[f64; 2]>,
    /// The option of free games that it takes, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<usize>,
}

impl PlayFigures {
    /// The exact RTP of the default play of `rules`.
    pub fn exact(rules: &Rules, rtp: f64) -> Self {
        let free = rules.feature::<FreeGames>().filter(|free| !free.options.is_empty());
        Self { rtp, rtp_interval: None, option: free.map(|free| free.default_option) }
    }

    /// The same from a simulation.
    pub fn simulated(rules: &Rules, simulation: &Simulation) -> Self {
        let rtp = simulation.mean().per(rules.cost as f64);
        Self { rtp_interval: Some(rtp.interval), ..Self::exact(rules, rtp.value) }
    }

    pub(crate) fn remark(&self) -> String {
        let method =
            self.rtp_interval.map_or("exact".into(), |interval| format!("simulated, {}", between(interval)));
        self.option
            .map_or(method.clone(), |option| format!("with option {} of free games; {method}", option + 1))
    }
}

/// A slot's figures: all exact, the RTP alone, or simulated where they are out of exact reach.
#[derive(Debug, Clone)]
pub struct AnalysisReport {
    game: String,
    pub(crate) setup: Setup,
    combinations: String,
    pub(crate) returns: Option<ExactReturns>,
    pub(crate) spread: Option<ExactSpread>,
    pub(crate) sampled: Option<Sampled>,
    /// The best play and the worst, if choices matter.
    pub(crate) plays: Option<[PlayFigures; 2]>,
}

impl AnalysisReport {
    /// A report with no figures yet.
    pub fn new(info: &GameInfo, setup: &Setup, rules: &Rules) -> Self {
        Self {
            game: info.id.clone(),
            setup: setup.clone(),
            combinations: oddsmith_slot_math::combinations(rules, rules.paid_set).to_string(),
            returns: None,
            spread: None,
            sampled: None,
            plays: None,
        }
    }

    /// Adds the exact RTP and its parts.
    pub fn with_returns(self, returns: Returns) -> Self {
        let Returns { rtp, fraction, by_feature, by_symbol, prizes, jackpots, triggers, .. } = returns;
        Self {
            returns: Some(ExactReturns {
                rtp,
                rtp_fraction: fraction,
                by_feature,
                by_symbol,
                triggers,
                prizes,
                jackpots,
            }),
            ..self
        }
    }

    /// Adds every exact figure.
    pub fn with_analysis(self, analysis: Analysis, cost: u64) -> Self {
        let spread = ExactSpread {
            std_dev: analysis.std_dev,
            hit_rate: analysis.hit_rate,
            max_win_probability: analysis.max_win_probability,
            top_prize: analysis.top_prize,
            resolution: analysis.resolution,
            distribution: WinSpread::exact(&analysis.distribution, analysis.resolution, cost),
        };
        Self { spread: Some(spread), ..self.with_returns(analysis.returns) }
    }

    /// Adds simulated figures for those that are out of exact reach, for `reason`.
    pub fn with_simulation(self, reason: &str, info: &GameInfo, cost: u64, simulation: &Simulation) -> Self {
        let (rounds, seed) = (simulation.plan.rounds, simulation.plan.seed.short());
        Self {
            sampled: Some(Sampled {
                reason: reason.into(),
                rounds,
                seed,
                figures: Wagered::new(info, cost, simulation),
            }),
            ..self
        }
    }

    /// Adds the RTP of the best play and of the worst.
    pub fn with_plays(self, plays: [PlayFigures; 2]) -> Self {
        Self { plays: Some(plays), ..self }
    }

    /// The few figures that players are shown. A top prize whose odds are unknown is left out.
    pub fn for_players(&self) -> Value {
        let all = self.to_json();
        let top = self.spread.as_ref().map(|spread| spread.top_prize).filter(|top| top.probability > 0.0);
        let mut figures = json!({
            "method": all["method"], "rtp": all["rtp"], "hitRate": all["hitRate"], "stdDev": all["stdDev"],
            "topPrize": top.map(|top| json!({ "multiple": top.multiple, "probability": top.probability, "singleSpin": top.round_is_unbounded })),
        });
        if let Some([best, worst]) = self.plays {
            figures["play"] = json!({ "best": best.rtp, "worst": worst.rtp });
        }
        figures
    }

    /// The report as one object.
    pub fn to_json(&self) -> Value {
        let mut fields = Map::new();
        let mut add =
            |part: Value| fields.extend(if let Value::Object(part) = part { part } else { Map::new() });
        let method = if self.sampled.is_some() { "simulated" } else { "exact" };
        add(
            json!({ "game": self.game, "profile": self.setup.profile, "mode": self.setup.mode, "method": method, "combinations": self.combinations }),
        );
        if let Some(Sampled { reason, rounds, seed, figures }) = &self.sampled {
            let exact = self
                .returns
                .as_ref()
                .map_or(&[][..], |_| &["rtp", "byFeature", "bySymbol", "triggers", "prizes", "jackpots"]);
            add(json!({ "reason": reason, "exactFigures": exact, "rounds": rounds, "seed": seed }));
            add(json!(figures));
            add(json!(
                self.returns.as_ref().map(|returns| json!({ "rtpInterval": [returns.rtp, returns.rtp] }))
            ));
        }
        add(json!(self.returns.as_ref().map(|returns| json!({ "rtp": returns.rtp }))));
        add(json!(self.spread));
        add(json!(self.returns));
        add(json!(self.plays.map(|[best, worst]| json!({ "play": { "best": best, "worst": worst } }))));
        Value::Object(fields)
    }

    fn facts(&self) -> Table {
        let mut facts = Table::of_facts();
        if let Some(returns) = &self.returns {
            let fraction =
                returns.rtp_fraction.as_ref().filter(|fraction| fraction.len() <= MAX_FRACTION_SHOWN);
            let remark = fraction.map_or("exact".into(), |fraction| format!("exactly {fraction}"));
            facts.row(["RTP", &format!("{:.6} %", returns.rtp * 100.0), &remark]);
        } else if let Some(sampled) = &self.sampled {
            facts.row(["RTP", &percent(sampled.figures.rtp), &between(sampled.figures.rtp_interval)]);
        }
        for (name, play) in ["Best play", "Worst play"].into_iter().zip(self.plays.iter().flatten()) {
            facts.row([name, &percent(play.rtp), &play.remark()]);
        }
        self.sampled.iter().for_each(|sampled| sampled.figures.add_facts(&mut facts));
        if let Some(spread) = &self.spread {
            facts.row([
                "Standard deviation",
                &format!("{:.6}", spread.std_dev),
                "times the cost, over a whole round",
            ]);
            facts.row(["Hit rate", &percent(spread.hit_rate), &odds(spread.hit_rate)]);
            let top = &spread.top_prize;
            let chance = top
                .log10_probability
                .map_or_else(|| format!("rarer than {}", odds(spread.resolution)), odds_of_log);
            let scope = if top.round_is_unbounded {
                " in one paid spin; with retriggers a round has no limit"
            } else {
                ""
            };
            facts.row(["Top prize", &times(top.multiple), &format!("{chance}{scope}")]);
        }
        let is_capped =
            self.returns.iter().flat_map(|returns| &returns.by_feature).any(|share| share.name == "maxWin");
        let before_cap = if is_capped { " before the cap" } else { "" };
        for trigger in
            self.returns.iter().flat_map(|returns| &returns.triggers).filter(|_| self.sampled.is_none())
        {
            let spins = trigger.mean_spins.map(|spins| format!("{spins:.2} spins a start{before_cap}"));
            let again = trigger
                .in_free_spin
                .filter(|&chance| chance > 0.0)
                .map(|chance| format!("{} free spins", odds(chance)));
            let again = again.map(|again| {
                if trigger.feature == "freeGames" {
                    format!("retriggered by {again}")
                } else {
                    format!("and {again}")
                }
            });
            facts.row([
                label(&trigger.feature),
                &odds(trigger.probability),
                &spins.into_iter().chain(again).collect::<Vec<_>>().join(", "),
            ]);
        }
        facts
    }

    /// Each row of the paytables, with its odds and its share of the RTP.
    pub fn prize_table(&self) -> String {
        let mut table = Table::of_numbers(&["Prize", "Credits", "In a paid spin", "Base RTP", "Free RTP"]);
        for prize in self.returns.iter().flat_map(|returns| &returns.prizes) {
            let name = prize
                .symbol
                .as_ref()
                .map_or(format!("combo {}", prize.key), |symbol| format!("{symbol} x {}", prize.key));
            table.row([
                &name,
                &grouped(prize.pay),
                &odds(prize.base_hits),
                &percent(prize.base_rtp),
                &percent(prize.free_rtp),
            ]);
        }
        format!("Prizes, before any cap{table}")
    }
}

fn split(shares: &[Share], is_symbol: impl Fn(&str) -> bool) -> Table {
    let widest = shares.iter().map(|share| share.rtp).fold(f64::MIN_POSITIVE, f64::max);
    let mut table = Table::of_numbers(&["", "RTP", ""]).ending_in_prose().without_headings();
    for share in shares {
        table.row([
            if is_symbol(&share.name) { &share.name } else { label(&share.name) },
            &percent(share.rtp),
            &bar(share.rtp, widest),
        ]);
    }
    table
}

fn jackpot_table(jackpots: &[JackpotFigures]) -> Table {
    let mut table = Table::of_numbers(&["Tier", "Credits", "In a round", "RTP"]);
    for tier in jackpots {
        table.row([&tier.name, &grouped(tier.pay), &odds(tier.hits), &percent(tier.rtp)]);
    }
    table
}

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = heading_in(&self.game, &self.setup);
        match (&self.sampled, &self.returns) {
            (None, _) => {
                write!(f, "{name}: exact figures over {} stop combinations", grouped(&self.combinations))?
            }
            (Some(sampled), None) => write!(
                f,
                "{name}: SIMULATED figures from {} rounds, with 95 % intervals",
                grouped(sampled.rounds)
            )?,
            (Some(sampled), Some(_)) => {
                write!(
                    f,
                    "{name}: exact RTP; the rest is SIMULATED from {} rounds, with 95 % intervals",
                    grouped(sampled.rounds)
                )?;
            }
        }
        write!(f, "{}", self.facts())?;
        if let Some(returns) = &self.returns {
            let is_symbol =
                |name: &str| returns.prizes.iter().any(|prize| prize.symbol.as_deref() == Some(name));
            write!(
                f,
                "\n\nRTP by feature{}\n\nRTP by symbol{}",
                split(&returns.by_feature, |_| false),
                split(&returns.by_symbol, is_symbol)
            )?;
            if !returns.jackpots.is_empty() {
                write!(f, "\n\nJackpots, before any cap{}", jackpot_table(&returns.jackpots))?;
            }
        }
        let simulated = self.sampled.as_ref().map(|sampled| &sampled.figures.distribution);
        self.spread
            .as_ref()
            .map(|spread| &spread.distribution)
            .or(simulated)
            .iter()
            .try_for_each(|spread| write!(f, "\n\n{spread}"))
    }
}
