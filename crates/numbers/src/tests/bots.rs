use crate::{Receipt, Verdict};

use super::{Table, shipped};

/// Of a thousand runs.
fn count(id: &str, bot: &str, holds: impl Fn(Receipt) -> bool) -> usize {
    let game = shipped(id);
    (0..1000).filter(|&seed| holds(Table::play(&game, bot, seed).receipt())).count()
}

#[test]
fn idling_wins_the_classic_game_and_rarely_earns_in_the_mended_one() {
    assert_eq!(count("numbers-classic", "idle", |receipt| receipt.entropy == 3), 1000);
    assert!(count("numbers", "idle", |receipt| receipt.entropy > 0) < 100);
}

#[test]
fn skill_reaches_zero() {
    let [random, human, expert] = ["random", "human", "expert"]
        .map(|bot| count("numbers", bot, |receipt| receipt.verdict == Verdict::Perfect));
    assert!(
        random < 50 && (4 * random..expert / 2).contains(&human) && expert > 900,
        "{random}, {human} and {expert}"
    );
}
