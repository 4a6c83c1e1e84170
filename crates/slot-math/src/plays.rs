//! The best and the worst way to play a game whose choices matter.

use oddsmith_core::{Batch, Game, Seed, SimulationKey, Tally};
use oddsmith_slots::features::{FreeGames, Pick};
use oddsmith_slots::{Prize, Rules, Slot};

use crate::{AnalysisError, Effort, Returns};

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

fn with_option(rules: &Rules, option: usize) -> Rules {
    let mut rules = rules.clone();
    if let Some(mut free) = rules.feature::<FreeGames>().cloned() {
        free.default_option = option;
        rules.replace_feature(free);
    }
    rules
}

/// What each option of free games is worth, in any one unit.
fn option_worths(rules: &Rules) -> Vec<f64> {
    let Some(free) = rules.feature::<FreeGames>() else { return Vec::new() };
    let candidates: Vec<Rules> = (0..free.options.len()).map(|option| with_option(rules, option)).collect();
    let by = |route: fn(&Rules, Effort<'_>) -> Result<Returns, AnalysisError>| {
        let rtp = |rules| route(rules, Effort::up_to(SCAN_SECONDS)).ok().map(|returns| returns.rtp);
        candidates.iter().map(rtp).collect::<Option<Vec<f64>>>()
    };
    // A sample has free games of one length. Where there are several, it is better to overlook the cap than those.
    let prefers_uncapped = rules.max_win.is_some() && free.spins.rows().len() > 1;
    by(crate::returns)
        .or_else(|| prefers_uncapped.then(|| by(crate::uncapped_returns)).flatten())
        .unwrap_or_else(|| candidates.iter().map(sampled_worth).collect())
}

/// The game with its best play as the default, and with its worst. `None` if no choice changes the mean win.
///
/// Each always takes the same option of free games, and collects in a pick as if there were no cap.
pub fn best_and_worst(rules: &Rules) -> Option<[Rules; 2]> {
    if !rules.has_skill() {
        return None;
    }
    let mut plays = [rules.clone(), rules.clone()];
    let pick = rules.feature::<Pick>().filter(|pick| pick.collect);
    if let Some(pick) = pick {
        for (rules, plays_worst) in plays.iter_mut().zip([false, true]) {
            let mut pick = pick.clone();
            pick.plays_worst = plays_worst;
            rules.replace_feature(pick);
        }
    }
    let for_best = option_worths(&plays[0]);
    let for_worst = if pick.is_some() { option_worths(&plays[1]) } else { for_best.clone() };
    let taking = |rules: &Rules, worths: &[f64], sign: f64| {
        let option = (0..worths.len()).min_by(|&a, &b| (sign * worths[a]).total_cmp(&(sign * worths[b])));
        with_option(rules, option.unwrap_or(0))
    };
    Some([taking(&plays[0], &for_best, -1.0), taking(&plays[1], &for_worst, 1.0)])
}
