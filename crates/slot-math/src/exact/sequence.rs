//! The means of a round whose spins are not all alike: random wilds, respins, and free games that build up.
//!
//! Means add up even where spins depend on each other, so these features have an exact RTP and no exact distribution.

use oddsmith_slots::features::{
    FreeGames, GrowingMultiplier, RandomWilds, Respins, StickyWilds, WalkingWilds,
};
use oddsmith_slots::{GrowsOn, Rules, SpinPlan};

use super::budget::{Budget, no_model};
use super::held::HeldReels;
use super::solve::{of_mixture, refuse_unsolved};
use super::{AnalysisError, BySpin, Effort, SpinMeans, random_wilds, spin_means};

const HOLDERS: [&str; 3] = [Respins::ID, WalkingWilds::ID, StickyWilds::ID];
/// What each of the longest free games' spins costs of the [`Budget`].
const SPIN_STEPS: usize = 2000;

/// The means of a round's spins, each with its respins and bonuses.
pub struct RoundMeans {
    /// The free spin is the average of all that are played.
    pub spins: BySpin<SpinMeans>,
    /// Where the multiplier grows: the same average with each spin weighted by its growth.
    pub grown: Option<SpinMeans>,
    /// The part of the paid spin that its respins are.
    pub respins: Option<SpinMeans>,
}

impl RoundMeans {
    /// Of a round with no respins, whose free spins are all alike.
    pub fn plain(spins: BySpin<SpinMeans>) -> Self {
        Self { spins, grown: None, respins: None }
    }
}

struct Sequence<'a> {
    rules: &'a Rules,
    /// Without the features that are solved here.
    plain: Rules,
    effort: Effort<'a>,
    budget: Budget,
}

fn is_solved_here(id: &str) -> bool {
    HOLDERS.contains(&id) || [RandomWilds::ID, GrowingMultiplier::ID].contains(&id)
}

fn with_respins(spin: SpinMeans, respins: Option<SpinMeans>) -> SpinMeans {
    SpinMeans::sum([spin].into_iter().chain(respins).map(|means| (1.0, means)).collect())
}

/// `None` if the game has none of these features.
pub fn means(rules: &Rules, effort: Effort<'_>) -> Option<Result<RoundMeans, AnalysisError>> {
    let mut plain = rules.clone();
    plain.features.retain(|feature| !is_solved_here(feature.id()));
    (plain.features.len() < rules.features.len())
        .then(|| Sequence { rules, plain, effort, budget: Budget::of(effort) }.of_round())
}

impl Sequence<'_> {
    fn refuse_unsolved(&self) -> Result<(), AnalysisError> {
        refuse_unsolved(&self.plain)?;
        if self.rules.feature::<GrowingMultiplier>().is_some_and(|growing| growing.on != GrowsOn::Spin) {
            return Err(no_model(GrowingMultiplier::ID, "unless it grows by the spin"));
        }
        let Some(wilds) = self.rules.feature::<RandomWilds>() else { return Ok(()) };
        if self.rules.features.iter().any(|feature| HOLDERS.contains(&feature.id())) {
            return Err(no_model(RandomWilds::ID, "with symbols that stay"));
        }
        random_wilds::refuse_unsolved(self.rules, wilds)
    }

    fn reels(&self, holder: (&'static str, u8), plan: SpinPlan) -> Result<HeldReels<'_>, AnalysisError> {
        HeldReels::new(holder, [self.rules, &self.plain], plan, &self.budget)
    }

    /// A spin that holds nothing, with its bonuses.
    fn of_spin(&self, plan: SpinPlan, spins_times: u32) -> Result<SpinMeans, AnalysisError> {
        let wilds = self.rules.feature::<RandomWilds>().filter(|wilds| wilds.during.covers(plan));
        let mut means = of_mixture(&self.plain, plan, self.effort, &|rules, plan, effort| match wilds {
            Some(wilds) => random_wilds::means(rules, plan, wilds, &self.budget),
            None => spin_means(rules, plan, effort),
        })?;
        means.play_bonuses(&self.plain, plan, spins_times)?;
        Ok(means)
    }

    /// All the respins of such a spin together, with their bonuses. `None` if it can have none.
    fn of_respins(&self, plan: SpinPlan) -> Result<Option<SpinMeans>, AnalysisError> {
        let (respins, walking) = (self.rules.feature::<Respins>(), self.rules.feature::<WalkingWilds>());
        let of_respins = respins.map(|respins| ((Respins::ID, respins.symbol), respins.reel_set));
        let of_walking = walking.map(|walking| ((WalkingWilds::ID, walking.symbol), walking.reel_set));
        let Some((holder, reel_set)) = of_respins.or(of_walking) else { return Ok(None) };
        let (first, again) = (self.reels(holder, plan)?, self.reels(holder, plan.again(reel_set))?);
        let spins = respins.map(|respins| again.respins(&first, respins));
        let spins = spins.or_else(|| walking.map(|walking| again.walks(&first, walking))).transpose()?;
        let Some(spins) = spins.filter(|spins| !spins.is_empty()) else { return Ok(None) };
        let mut means = SpinMeans::sum(again.means(spins)?);
        means.play_bonuses(&self.plain, plan.again(reel_set), 1)?;
        if means.award_chance > 0.0 {
            return Err(no_model(holder.0, "if a respin can give free spins"));
        }
        Ok(Some(means))
    }

    /// Of all free spins that are played, the share that are the first of their round, the second, and so on.
    fn shares(&self, feature: &str, paid: &SpinMeans, spins_times: u32) -> Result<Vec<f64>, AnalysisError> {
        let awards = paid.awards(&self.plain, self.rules.paid_plan())?;
        let length = |award: u32| award as usize * spins_times as usize;
        let longest = awards.keys().copied().map(length).max().unwrap_or(0);
        self.budget.spend(feature, [longest, SPIN_STEPS + awards.len()])?;
        let spins: f64 = awards.iter().map(|(&award, chance)| length(award) as f64 * chance).sum();
        let mut shares = vec![0.0; longest];
        for (award, chance) in awards {
            shares[..length(award)].iter_mut().for_each(|share| *share += chance / spins);
        }
        Ok(shares)
    }

    /// Each of so many free spins, around the wilds of those before it, with its bonuses.
    fn of_sticky_spins(
        &self,
        sticky: &StickyWilds,
        plan: SpinPlan,
        count: usize,
    ) -> Result<Vec<SpinMeans>, AnalysisError> {
        let is_respun =
            self.rules.feature::<Respins>().is_some_and(|respins| respins.symbol == sticky.symbol);
        if is_respun || self.of_respins(plan)?.is_some() {
            return Err(no_model(StickyWilds::ID, "if a free spin can give a respin"));
        }
        let reels = self.reels((StickyWilds::ID, sticky.symbol), plan)?;
        let mut spins = vec![(1.0, reels.nothing())];
        while spins.len() < count {
            spins.push((1.0, reels.after_spin(&spins[spins.len() - 1].1)?));
        }
        let with_bonuses =
            |(_, mut means): (f64, SpinMeans)| means.play_bonuses(&self.plain, plan, 1).map(|()| means);
        reels.means(spins)?.into_iter().map(with_bonuses).collect()
    }

    fn of_round(&self) -> Result<RoundMeans, AnalysisError> {
        self.refuse_unsolved()?;
        let free = self.rules.feature::<FreeGames>();
        let option = free.and_then(|free| free.options.get(free.default_option));
        let spins_times = option.map_or(1, |option| option.spins_times as u32);
        let first = self.of_spin(self.rules.paid_plan(), spins_times)?;
        let respins = self.of_respins(self.rules.paid_plan())?;
        let paid = with_respins(first.clone(), respins.clone());
        let Some(plan) = free.filter(|_| paid.award_chance > 0.0).map(FreeGames::plan) else {
            return Ok(RoundMeans { spins: BySpin { paid, free: None }, grown: None, respins });
        };
        let (sticky, growing) =
            (self.rules.feature::<StickyWilds>(), self.rules.feature::<GrowingMultiplier>());
        let alike = || Ok::<_, AnalysisError>(with_respins(self.of_spin(plan, 1)?, self.of_respins(plan)?));
        let Some(feature) = sticky.map(|_| StickyWilds::ID).or(growing.map(|_| GrowingMultiplier::ID)) else {
            return Ok(RoundMeans { spins: BySpin { paid, free: Some(alike()?) }, grown: None, respins });
        };

        let shares = self.shares(feature, &first, spins_times)?;
        let spins = match sticky {
            Some(sticky) => self.of_sticky_spins(sticky, plan, shares.len())?,
            None => vec![alike()?],
        };
        if spins.iter().any(|spin| spin.award_chance > 0.0) {
            return Err(no_model(feature, "if a free spin can give more"));
        }
        let average = |weight: &dyn Fn(u64) -> f64| {
            let mut parts: Vec<_> = spins.iter().map(|spin| (0.0, spin.clone())).collect();
            for (before, share) in shares.iter().enumerate() {
                parts[before.min(spins.len() - 1)].0 += share * weight(before as u64);
            }
            SpinMeans::sum(parts)
        };
        let grown = growing.map(|growing| {
            let multiplier =
                |before| growing.max.min(plan.multiplier + before * growing.step).max(plan.multiplier);
            average(&|before| multiplier(before) as f64 / plan.multiplier as f64)
        });
        Ok(RoundMeans { spins: BySpin { paid, free: Some(average(&|_| 1.0)) }, grown, respins })
    }
}
