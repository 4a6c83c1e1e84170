//! How often each jackpot tier is won, wherever it is hidden.

use oddsmith_slots::Rules;
use oddsmith_slots::features::HoldAndSpin;
use serde::Serialize;

use super::SpinMeans;
use super::hold::HoldPrizes;

/// One jackpot tier, before the cap. Its RTP is already in the shares of the features that give it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JackpotFigures {
    /// Its name in the file.
    pub name: String,
    /// In credits, before multipliers.
    pub pay: u64,
    /// How many times a round wins it on average.
    pub hits: f64,
    /// What it adds to the RTP.
    pub rtp: f64,
}

/// How many times a spin wins the tier with this index, on average.
pub fn hits(rules: &Rules, prizes: &HoldPrizes, means: &SpinMeans, tier: usize) -> f64 {
    let is_tier = |name: &Option<String>| name.as_ref() == Some(&rules.jackpots[tier].name);
    let in_hold = |hold: &HoldAndSpin| -> f64 {
        let weights = || hold.weights.iter().copied().map(f64::from);
        let of_tier = weights().zip(&hold.jackpots).filter(|(_, name)| is_tier(name));
        let on_coin = of_tier.map(|(weight, _)| weight).sum::<f64>() / weights().sum::<f64>();
        let from = |held: u8| {
            let (coins, full_grid) = prizes.coins_and_full_grid(held);
            coins * on_coin + if is_tier(&hold.full_grid_jackpot) { full_grid } else { 0.0 }
        };
        means.held.iter().map(|(&held, chance)| chance * from(held)).sum()
    };
    means.bonuses.jackpots[tier] + rules.feature().map_or(0.0, in_hold)
}
