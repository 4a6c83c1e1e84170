//! The best and the worst way to play a game whose choices matter.

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally};
use oddsmith_slots::features::{FreeGames, Pick};
use oddsmith_slots::{Prize, Rules, Slot};

use crate::Effort;

const SCAN_SECONDS: f64 = 5.0;
/// The free games that are played to rank an option that has no exact RTP.
const SAMPLED_FREE_GAMES: u64 = 100_000;

/// The mean win of free games that are bought, so that few rounds tell options apart.
fn sampled_worth(rules: &Rules) -> f64 {
    let (mut rules, mut prize) = (rules.clone(), Prize::default());
    // The best option can depend on the number of spins, so a mode that buys some is ranked on those.
    let awards = rules.feature::<FreeGames>().into_iter().flat_map(|free| free.spins.rows());
    let least = awards.map(|row| row.value as u32).find(|&spins| spins > 0);
    prize.spins = rules.bought.as_ref().and_then(|bought| bought.spins).or(least).or(Some(1));
    rules.bought = Some(prize);
    let slot = Slot::from_rules("option", rules).with_kernels(crate::kernel);
    let mut tally = Tally::new(slot.info().metrics.len());
    let played =
        slot.play_batch(&Batch::new(SimulationKey::new(&Seed::default()), 0..SAMPLED_FREE_GAMES), &mut tally);
    played.map_or(f64::INFINITY, |()| tally.objective.sum() as f64)
}

fn with_ranked_option(rules: Rules, is_worst: bool) -> Rules {
    let Some(free) = rules.feature::<FreeGames>() else { return rules };
    let with_option = |option: usize| {
        let (mut rules, mut free) = (rules.clone(), free.clone());
        free.default_option = option;
        rules.replace_feature(free);
        rules
    };
    let candidates: Vec<Rules> = (0..free.options.len()).map(with_option).collect();
    let exact = |rules| crate::returns(rules, Effort::up_to(SCAN_SECONDS)).ok().map(|returns| returns.rtp);
    let worths: Option<Vec<f64>> = candidates.iter().map(exact).collect();
    let worths = worths.unwrap_or_else(|| candidates.iter().map(sampled_worth).collect());
    let rank = |worth: f64| if is_worst { worth } else { -worth };
    let found = worths.into_iter().zip(candidates).min_by(|a, b| rank(a.0).total_cmp(&rank(b.0)));
    found.map_or(rules, |(_, rules)| rules)
}

/// The game with its best play as the default, and with its worst. `None` if no choice changes the mean win.
///
/// Each always takes the same option of free games, and collects in a pick as if there were no cap.
pub fn best_and_worst(rules: &Rules) -> Option<[Rules; 2]> {
    let played = |is_worst: bool| {
        let mut rules = rules.clone();
        if let Some(mut pick) = rules.feature::<Pick>().cloned() {
            pick.plays_worst = is_worst;
            rules.replace_feature(pick);
        }
        with_ranked_option(rules, is_worst)
    };
    rules.has_skill().then(|| [false, true].map(played))
}
