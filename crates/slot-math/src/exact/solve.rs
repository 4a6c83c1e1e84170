//! The paid spin and the free spin, each with its mixture and its bonuses, as means or as a whole table.

use std::collections::BTreeMap;

use num_rational::BigRational;
use oddsmith_slots::features::{FreeGames, Meter, SymbolSwap};
use oddsmith_slots::limits::MAX_CREDITS;
use oddsmith_slots::{During, Feature, FeatureSheet, Rules, SpinPlan};

use super::bonuses::Bonuses;
use super::moments::to_float;
use super::worth::PrizeTotals;
use super::{AnalysisError, BySpin, Effort, SpinMeans, SpinTable, mixture};
use crate::spin::{GIVERS, SpinOutcome, giver, own_features};

/// The most outcomes that bonuses may turn a spin's table into.
const MAX_OUTCOMES: usize = 4_000_000;

/// What is known of one kind of spin.
pub trait Solved: Clone {
    fn means(&self) -> &SpinMeans;
    fn mixed(parts: Vec<(BigRational, Self)>) -> Self;
    /// With its bonuses played, and then with its spins multiplied by `spins_times`.
    fn with_bonuses(self, rules: &Rules, plan: SpinPlan, spins_times: u32) -> Result<Self, AnalysisError>;
}

impl Solved for SpinMeans {
    fn means(&self) -> &SpinMeans {
        self
    }

    fn mixed(parts: Vec<(BigRational, Self)>) -> Self {
        Self::mixture(parts.iter().map(|(chance, part)| (chance, part)))
    }

    fn with_bonuses(
        mut self,
        rules: &Rules,
        plan: SpinPlan,
        spins_times: u32,
    ) -> Result<Self, AnalysisError> {
        self.play_bonuses(rules, plan, spins_times).map(|()| self)
    }
}

impl Solved for SpinTable {
    fn means(&self) -> &SpinMeans {
        &self.means
    }

    fn mixed(parts: Vec<(BigRational, Self)>) -> Self {
        let mut outcomes = BTreeMap::new();
        for (chance, table) in parts.iter().map(|(chance, table)| (to_float(chance), table)) {
            table
                .outcomes
                .iter()
                .for_each(|&(outcome, own)| *outcomes.entry(outcome).or_insert(0.0) += chance * own);
        }
        let means = SpinMeans::mixture(parts.iter().map(|(chance, table)| (chance, &table.means)));
        Self { outcomes: outcomes.into_iter().collect(), means }
    }

    fn with_bonuses(
        mut self,
        rules: &Rules,
        plan: SpinPlan,
        spins_times: u32,
    ) -> Result<Self, AnalysisError> {
        let mut bonuses =
            Bonuses::<PrizeTotals>::new(rules, plan, self.outcomes.iter().map(|(outcome, _)| outcome.starts));
        let (mut outcomes, mut totals, mut products) = (BTreeMap::new(), BTreeMap::new(), 0);
        for &(outcome, chance) in &self.outcomes {
            let totals = totals.entry(outcome.starts).or_insert_with(|| bonuses.of_spin(outcome.starts));
            let totals = &totals.as_ref().map_err(Clone::clone)?.0;
            products += totals.len() - 1;
            if products > MAX_OUTCOMES {
                return Err(AnalysisError::OutOfReach(
                    "bonuses give a spin too many different totals to list".into(),
                ));
            }
            for (&(credits, spins), of_total) in totals {
                let outcome = SpinOutcome {
                    credits: outcome.credits.saturating_add(credits),
                    spins: outcome.spins.saturating_add(spins).saturating_mul(spins_times),
                    starts: outcome.held().into(),
                };
                if outcome.credits > MAX_CREDITS {
                    return Err(AnalysisError::Overflow);
                }
                *outcomes.entry(outcome).or_insert(0.0) += chance * of_total;
            }
        }
        self.means.play_bonuses(rules, plan, spins_times)?;
        Ok(Self { outcomes: outcomes.into_iter().collect(), means: self.means })
    }
}

/// Refuses the features that the steps here have no model of.
pub fn refuse_unsolved(rules: &Rules) -> Result<(), AnalysisError> {
    let refuse = |reason: String| Err(AnalysisError::OutOfReach(reason));
    let is_unsolved = |feature: &&dyn Feature| {
        !feature.depends_only_on_screen()
            && rules.features_of::<SymbolSwap>().all(|swap| swap.id() != feature.id())
    };
    if let Some(feature) = own_features(rules).find(is_unsolved) {
        return refuse(match feature.sheet(rules) {
            FeatureSheet::Custom { id, .. } => format!("the feature {id:?} depends on more than the screen"),
            _ => format!("the feature {:?} has no exact distribution", feature.id()),
        });
    }
    let has_free_games = rules.feature::<FreeGames>().is_some();
    let is_of_paid_symbols = |meter: &&Meter| {
        meter.symbol.is_some()
            && (meter.during == During::Paid || meter.during == During::Always && !has_free_games)
    };
    if let Some(meter) = rules.features_of::<Meter>().find(|meter| !is_of_paid_symbols(meter)) {
        return refuse(format!("the {} collects more than symbols in paid spins", meter.id()));
    }
    let gives_more_than_credits =
        |meter: &&Meter| meter.steps.iter().any(|step| !step.prize.is_only_credits());
    if rules.features_of::<Meter>().filter(gives_more_than_credits).count() > 1 {
        return refuse("both the meter and the trail start features".into());
    }
    Ok(())
}

pub fn of_mixture<T: Solved>(
    rules: &Rules,
    plan: SpinPlan,
    effort: Effort<'_>,
    solve_spin: &impl Fn(&Rules, SpinPlan, Effort<'_>) -> Result<T, AnalysisError>,
) -> Result<T, AnalysisError> {
    let Some(parts) = mixture::parts(rules, plan)? else { return solve_spin(rules, plan, effort) };
    let effort = Effort { seconds: effort.seconds / parts.len() as f64, ..effort };
    let solved =
        parts.into_iter().map(|(chance, rules, plan)| Ok((chance, solve_spin(&rules, plan, effort)?)));
    Ok(T::mixed(solved.collect::<Result<_, AnalysisError>>()?))
}

/// Solves the paid spin, and the free spin unless it cannot happen or is the same but for its multiplier.
pub fn solve<T: Solved>(
    rules: &Rules,
    effort: Effort<'_>,
    solve_spin: impl Fn(&Rules, SpinPlan, Effort<'_>) -> Result<T, AnalysisError>,
) -> Result<BySpin<T>, AnalysisError> {
    refuse_unsolved(rules)?;
    let free = rules.feature::<FreeGames>();
    let option = free.and_then(|free| free.options.get(free.default_option));
    let gives_prizes =
        rules.bought.is_some() || rules.features.iter().any(|feature| giver(feature.id()) < GIVERS.len());
    let finish = |spin: T, plan, spins_times| match gives_prizes || spins_times > 1 {
        true => spin.with_bonuses(rules, plan, spins_times),
        false => Ok(spin),
    };
    let screens = of_mixture(rules, rules.paid_plan(), effort, &solve_spin)?;
    let paid =
        finish(screens.clone(), rules.paid_plan(), option.map_or(1, |option| option.spins_times as u32))?;
    let Some(free) = free.filter(|_| paid.means().award_chance > 0.0) else {
        return Ok(BySpin { paid, free: None });
    };
    let is_like_paid = free.plan().reel_set == rules.paid_set
        && free.retrigger
        && rules.feature::<Meter>().is_none()
        && rules.features_of::<SymbolSwap>().all(|swap| swap.during == During::Always);
    let screens = if is_like_paid { screens } else { of_mixture(rules, free.plan(), effort, &solve_spin)? };
    Ok(BySpin { paid, free: Some(finish(screens, free.plan(), 1)?) })
}
