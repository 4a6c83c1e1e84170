//! The RTP, and where it comes from.

use num_rational::BigRational;
use oddsmith_slots::features::{Cascades, FreeGames, HoldAndSpin, Respins, WalkingWilds};
use oddsmith_slots::{Jackpot, Mechanic, Round, Rules, SymbolId, WinKind};
use serde::Serialize;

use super::hold::HoldPrizes;
use super::jackpots::{self, JackpotFigures};
use super::moments::{free_spins_per_award, to_float};
use super::{BySpin, SpinMeans};
use crate::prize::{Prize, PrizeIndex};
use crate::spin::GIVERS;

/// One part of the RTP.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// A symbol, a feature's id, or one of `base`, `scatters`, `combos`, `mode`, `otherFeatures` and `maxWin`.
    pub name: String,
    /// What it adds to the RTP. The cap's share is what it takes away, and is negative.
    pub rtp: f64,
}

/// One row of a paytable, before the cap.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PrizeFigures {
    /// What it is paid for.
    pub kind: WinKind,
    /// The symbol, unless it is a combo.
    pub symbol: Option<String>,
    /// The count as the file writes it, or the combo's number from 1.
    pub key: String,
    /// In credits, before multipliers.
    pub pay: u64,
    /// How many such wins a paid spin has on average. All the ways of a symbol are one win.
    pub base_hits: f64,
    /// What they add to the RTP.
    pub base_rtp: f64,
    /// How many such wins a round's free spins have on average.
    pub free_hits: f64,
    /// What they add to the RTP.
    pub free_rtp: f64,
}

/// How often a feature starts, before the cap.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Trigger {
    /// The feature's id.
    pub feature: String,
    /// The chance that the paid spin starts it. For a bonus, a meter or a trail, and for hold-and-spin in a game with
    /// respins: how often the spin and its respins do, on average.
    pub probability: f64,
    /// The chance that a free spin starts it, or retriggers it.
    pub in_free_spin: Option<f64>,
    /// For free games: the spins played for each start, retriggers included, unless only the cap ends them.
    pub mean_spins: Option<f64>,
}

/// The RTP and its parts. Each of the two splits adds up to it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Returns {
    /// The mean win of a round, as a multiple of its cost.
    pub rtp: f64,
    /// The same as `"numerator/denominator"`, unless a feature or a cap brings in floating-point numbers.
    pub fraction: Option<String>,
    /// By the part of the round. Everything that free spins win counts for free games.
    pub by_feature: Vec<Share>,
    /// By the symbol that pays, in paid and free spins.
    pub by_symbol: Vec<Share>,
    /// Each row of the paytables.
    pub prizes: Vec<PrizeFigures>,
    /// Each jackpot tier.
    pub jackpots: Vec<JackpotFigures>,
    /// Each feature that symbols or prizes start.
    pub triggers: Vec<Trigger>,
}

/// A kind of spin, with how many of them a round has and what a credit in one of them adds to the RTP.
#[derive(Clone, Copy)]
struct Phase<'a> {
    means: &'a SpinMeans,
    spins: f64,
    rtp_per_credit: f64,
}

struct Splitter<'a> {
    rules: &'a Rules,
    hold: &'a HoldPrizes,
    paid: Phase<'a>,
    /// The part of `paid` that its respins are.
    respins: Option<Phase<'a>>,
    /// `None` also if only the cap ends free games, so that their parts are not finite.
    free: Option<Phase<'a>>,
    /// The same for counting hits, to which a growing multiplier makes no difference.
    free_unweighted: Option<Phase<'a>>,
}

fn share(name: &str, rtp: f64) -> Share {
    // Adding 0 turns the -0 of an empty sum into 0.
    Share { name: name.into(), rtp: rtp + 0.0 }
}

/// The game's givers of prizes, with their indices.
fn givers(rules: &Rules) -> impl Iterator<Item = (usize, &'static str)> {
    let is_present = |id: &str| {
        rules.features.iter().any(|feature| feature.id() == id)
            || id == Round::BOUGHT && rules.bought.is_some()
    };
    GIVERS.into_iter().enumerate().filter(move |(_, id)| is_present(id))
}

impl Splitter<'_> {
    /// `(hits, RTP)` of the prizes that pass `test`.
    fn of_prizes(&self, phase: Option<Phase<'_>>, test: impl Fn(Prize) -> bool) -> (f64, f64) {
        let Some(phase) = phase else { return (0.0, 0.0) };
        let index = PrizeIndex::new(self.rules);
        let chosen =
            (0..).zip(&phase.means.prizes).filter(|&(id, mean)| mean.hits > 0.0 && test(index.prize(id)));
        chosen.fold((0.0, 0.0), |(hits, rtp), (_, mean)| {
            (hits + mean.hits * phase.spins, rtp + mean.credits * phase.rtp_per_credit)
        })
    }

    fn in_round(&self, test: impl Fn(Prize) -> bool) -> f64 {
        self.of_prizes(Some(self.paid), &test).1 + self.of_prizes(self.free, &test).1
    }

    fn of_hold(&self, phase: Option<Phase<'_>>) -> f64 {
        let of_phase = |phase: Phase<'_>| {
            phase.means.held.iter().map(|(&held, chance)| chance * self.hold.moments(held).mean).sum::<f64>()
                * phase.rtp_per_credit
        };
        phase.map_or(0.0, of_phase)
    }

    /// What each of the game's givers of prizes adds in these phases.
    fn of_givers(&self, phases: &[Option<Phase<'_>>]) -> Vec<Share> {
        let of_giver = |(giver, id)| {
            share(
                id,
                phases
                    .iter()
                    .flatten()
                    .map(|phase| phase.means.bonuses.credits[giver] * phase.rtp_per_credit)
                    .sum(),
            )
        };
        givers(self.rules).map(of_giver).filter(|share| share.rtp > 0.0).collect()
    }

    fn of_all_givers(&self, phase: Option<Phase<'_>>) -> f64 {
        self.of_givers(&[phase]).iter().map(|share| share.rtp).sum()
    }

    fn by_feature(&self) -> Vec<Share> {
        let respun = |test: &dyn Fn(Prize) -> bool| self.of_prizes(self.respins, test).1;
        let paid =
            |test: &dyn Fn(Prize) -> bool| (self.of_prizes(Some(self.paid), test).1 - respun(test)).max(0.0);
        let mut ids = self.rules.features.iter().map(|feature| feature.id());
        let respinner = ids.find(|id| [Respins::ID, WalkingWilds::ID].contains(id));
        let cascades = self.paid.means.cascade_credits * self.paid.rtp_per_credit;
        let (scatters, other) =
            (paid(&|prize| matches!(prize, Prize::Scatter(..))), paid(&|prize| prize == Prize::Other));
        let shares = [
            Some(share(
                "base",
                paid(&|prize| matches!(prize, Prize::Symbol(..) | Prize::Combo(_))) - cascades,
            )),
            (scatters > 0.0).then(|| share("scatters", scatters)),
            self.rules.feature::<Cascades>().map(|_| share(Cascades::ID, cascades)),
            respinner.map(|id| share(id, respun(&|_| true))),
            self.rules
                .feature::<HoldAndSpin>()
                .map(|_| share(HoldAndSpin::ID, self.of_hold(Some(self.paid)))),
            (other > 0.0).then(|| share("otherFeatures", other)),
            self.free.map(|_| {
                share(
                    FreeGames::ID,
                    self.of_prizes(self.free, |_| true).1
                        + self.of_hold(self.free)
                        + self.of_all_givers(self.free),
                )
            }),
        ];
        shares.into_iter().flatten().chain(self.of_givers(&[Some(self.paid)])).collect()
    }

    fn by_symbol(&self) -> Vec<Share> {
        let coin = self.rules.feature::<HoldAndSpin>().map(|hold| hold.symbol);
        let of_symbol = |id: SymbolId| {
            let as_coin =
                if coin == Some(id) { self.of_hold(Some(self.paid)) + self.of_hold(self.free) } else { 0.0 };
            as_coin + self.in_round(|prize| matches!(prize, Prize::Symbol(symbol, _) | Prize::Scatter(symbol, _) if symbol == id))
        };
        let others = [
            share("combos", self.in_round(|prize| matches!(prize, Prize::Combo(_)))),
            share("otherFeatures", self.in_round(|prize| prize == Prize::Other)),
        ];
        let symbols = self.rules.symbol_ids().map(|(id, symbol)| share(&symbol.name, of_symbol(id)));
        symbols
            .chain(others)
            .chain(self.of_givers(&[Some(self.paid), self.free]))
            .filter(|share| share.rtp > 0.0)
            .collect()
    }

    fn jackpots(&self) -> Vec<JackpotFigures> {
        let figures = |(tier, jackpot): (usize, &Jackpot)| {
            let hits = |phase: &Phase<'_>| jackpots::hits(self.rules, self.hold, phase.means, tier);
            let paid = || std::iter::once(&self.paid);
            let per_credit: f64 =
                paid().chain(&self.free).map(|phase| hits(phase) * phase.rtp_per_credit).sum();
            JackpotFigures {
                name: jackpot.name.clone(),
                pay: jackpot.credits,
                hits: paid().chain(&self.free_unweighted).map(|phase| hits(phase) * phase.spins).sum(),
                rtp: per_credit * jackpot.credits as f64,
            }
        };
        self.rules.jackpots.iter().enumerate().map(figures).collect()
    }

    fn prizes(&self) -> Vec<PrizeFigures> {
        let figures = |kind, symbol: Option<&str>, key, pay, test: &dyn Fn(Prize) -> bool| {
            let (base_hits, base_rtp) = self.of_prizes(Some(self.paid), test);
            let (free_hits, free_rtp) =
                (self.of_prizes(self.free_unweighted, test).0, self.of_prizes(self.free, test).1);
            PrizeFigures {
                kind,
                symbol: symbol.map(str::to_owned),
                key,
                pay,
                base_hits,
                base_rtp,
                free_hits,
                free_rtp,
            }
        };
        let mut prizes = Vec::new();
        for (id, symbol) in self.rules.symbol_ids() {
            for row in symbol.pays.rows() {
                let test =
                    |prize| matches!(prize, Prize::Symbol(other, count) if other == id && row.covers(count));
                prizes.push(figures(
                    self.rules.mechanic.win_kind(),
                    Some(&symbol.name),
                    row.key(),
                    row.value,
                    &test,
                ));
            }
            for row in symbol.scatter_pays.iter().flat_map(|pays| pays.rows()) {
                let test =
                    |prize| matches!(prize, Prize::Scatter(other, count) if other == id && row.covers(count));
                prizes.push(figures(WinKind::Scatter, Some(&symbol.name), row.key(), row.value, &test));
            }
        }
        if let Mechanic::Lines(lines) = &self.rules.mechanic {
            for (index, combo) in (0u32..).zip(&lines.combos) {
                prizes.push(figures(WinKind::Combo, None, (index + 1).to_string(), combo.pay, &|prize| {
                    prize == Prize::Combo(index)
                }));
            }
        }
        prizes
    }
}

fn triggers(rules: &Rules, means: &BySpin<&SpinMeans>, free_spins: Option<f64>) -> Vec<Trigger> {
    let trigger = |feature: &str, chance: &dyn Fn(&SpinMeans) -> f64, mean_spins| Trigger {
        feature: feature.into(),
        probability: chance(means.paid),
        in_free_spin: means.free.map(chance),
        mean_spins,
    };
    let mean_spins = free_spins.filter(|_| means.free.is_some()).map(|spins| spins / means.paid.award_chance);
    let free =
        rules.feature::<FreeGames>().map(|_| trigger(FreeGames::ID, &|means| means.award_chance, mean_spins));
    let hold = rules
        .feature::<HoldAndSpin>()
        .map(|_| trigger(HoldAndSpin::ID, &|means| means.held.values().sum::<f64>() + 0.0, None));
    let bonuses = givers(rules).filter(|&(_, id)| id != Round::BOUGHT);
    let bonuses = bonuses.map(|(giver, id)| trigger(id, &|means| means.bonuses.starts[giver], None));
    free.into_iter().chain(hold).chain(bonuses).collect()
}

impl Returns {
    /// `capped_rtp` is the RTP if a cap lowers it. It must be given if only the cap ends free games. `grown` is
    /// what a free spin pays, if its multiplier grows. `respins` are the part of the paid spin that its respins are.
    pub(super) fn new(
        rules: &Rules,
        means: &BySpin<&SpinMeans>,
        grown: Option<&SpinMeans>,
        respins: Option<&SpinMeans>,
        hold: &HoldPrizes,
        capped_rtp: Option<f64>,
    ) -> Self {
        let free_spins = free_spins_per_award(means).ok().map(|per_award| per_award * means.paid.spins());
        let multiplier = crate::kernel::free_plan(rules).map_or(1, |plan| plan.multiplier);
        let cost = rules.cost as f64;
        let phase = |means, spins: f64, multiplier: u64| Phase {
            means,
            spins,
            rtp_per_credit: spins * multiplier as f64 / cost,
        };
        let paying = grown.or(means.free);
        let [free, free_unweighted] = [paying, means.free].map(|means| {
            means.zip(free_spins.as_ref()).map(|(means, spins)| phase(means, to_float(spins), multiplier))
        });
        let respins = respins.map(|respins| phase(respins, 1.0, 1));
        let splitter =
            Splitter { rules, hold, paid: phase(means.paid, 1.0, 1), respins, free, free_unweighted };

        let whole = |number: u64| BigRational::from_integer(number.into());
        let of_free =
            paying.zip(free_spins.as_ref()).map(|(means, spins)| means.credits() * spins * whole(multiplier));
        let of_screens = (means.paid.credits() + of_free.unwrap_or_default()) / whole(rules.cost);
        let of_hold = splitter.of_hold(Some(splitter.paid)) + splitter.of_hold(free);
        let of_prizes = splitter.of_all_givers(Some(splitter.paid)) + splitter.of_all_givers(free);
        let uncapped = to_float(&of_screens) + of_hold + of_prizes;
        let is_rounded = means
            .free
            .into_iter()
            .chain([means.paid])
            .any(|means| means.is_rounded || means.bonuses.spins > 0.0);

        let (mut by_feature, mut by_symbol) = (splitter.by_feature(), splitter.by_symbol());
        if let Some(rtp) = capped_rtp {
            let rest = match free_spins {
                Some(_) => share("maxWin", (rtp - uncapped).min(0.0)),
                None => share(FreeGames::ID, rtp - uncapped),
            };
            by_feature.push(rest.clone());
            by_symbol.push(rest);
        }
        Self {
            rtp: capped_rtp.unwrap_or(uncapped),
            fraction: (capped_rtp.is_none() && of_hold + of_prizes == 0.0 && !is_rounded)
                .then(|| format!("{}/{}", of_screens.numer(), of_screens.denom())),
            by_feature,
            by_symbol,
            prizes: splitter.prizes(),
            jackpots: splitter.jackpots(),
            triggers: triggers(rules, means, free_spins.as_ref().map(to_float)),
        }
    }
}
