//! The design, shown by bots.

use crate::Equalizer;
use oddsmith_core::{Batch, Game, Seed, Setup, SimulationKey, Tally};

use super::support::{load, shipped_file};

/// For each hero, the percentage of runs that `bot` wins.
fn wins(game: &Equalizer, bot: &str, enemy: Option<&str>, runs: u64) -> Vec<i128> {
    let percent = |hero: &String| {
        let mut batch = Batch::new(SimulationKey::new(&Seed::from(6)), 0..runs);
        batch.bot = Some(bot.into());
        batch.setup = Setup::new(Some(hero.clone()), enemy.map(String::from));
        let mut tally = Tally::new(1);
        game.play_batch(&batch, &mut tally).unwrap();
        tally.metrics[0] * 100 / i128::from(runs)
    };
    game.info().profiles.iter().map(percent).collect()
}

#[test]
fn each_heros_expert_finishes_the_campaign_in_50_to_90_percent_of_tries() {
    let game = load(&shipped_file("equalizer"));
    let [expert, human, random] = ["expert", "human", "random"].map(|bot| wins(&game, bot, None, 200));
    assert!(expert.iter().all(|share| (50..90).contains(share)), "{expert:?}");
    assert!((0..4).all(|hero| expert[hero] > human[hero] && human[hero] > random[hero]), "{human:?}");
}

#[test]
fn one_card_then_stop_fails_in_the_campaign_and_against_every_enemy() {
    let game = load(&shipped_file("equalizer"));
    for enemy in game.file.fights.iter().map(|fight| Some(fight.enemy.id.as_str())).chain([None]) {
        let shares = wins(&game, "oneCard", enemy, 1000);
        assert!(shares.iter().all(|&share| share < 10), "{enemy:?}: {shares:?}");
    }
}

#[test]
fn one_card_then_stop_wins_the_classic_campaign() {
    let shares = wins(&load(&shipped_file("equalizer-classic")), "oneCard", None, 200);
    assert!(shares.iter().all(|&share| share >= 95), "{shares:?}");
}
