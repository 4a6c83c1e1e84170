//! Times an hour of play on one core, the bot's thinking included: `cargo bench -p oddsmith-chests`.

use std::time::{Duration, Instant};

use oddsmith_arcade::{FileGame, Kind};
use oddsmith_chests::Chests;
use oddsmith_core::{Dice, Game, NoEvents, Seed, Setup, play_out};

const TARGET: Duration = Duration::from_millis(20);
const HOURS: usize = 41;

fn time_an_hour(game: &Chests, bot: &str, seed: u64) -> Duration {
    let began = Instant::now();
    let (mut dice, mut bot_dice) = (Dice::new(&Seed::from(seed)), Dice::new(&Seed::from(!seed)));
    let mut state = game.start(&Setup::default(), Default::default(), &mut dice, &mut NoEvents).unwrap();
    let mut bot = game.bot(bot).unwrap();
    play_out(game, &mut state, &mut dice, bot.as_mut(), &mut bot_dice, &mut NoEvents).unwrap();
    std::hint::black_box(game.objective(&state));
    began.elapsed()
}

fn main() {
    let game: Chests = Kind::load(Chests::TEMPLATE).unwrap();
    let medians = ["human", "expert"].map(|bot| {
        let mut times: Vec<_> = (0..HOURS as u64).map(|seed| time_an_hour(&game, bot, seed)).collect();
        times.sort();
        let median = times[HOURS / 2];
        println!(
            "{bot}: an hour of play takes {median:.1?} (median of {HOURS}; the slowest {:.1?})",
            times[HOURS - 1]
        );
        median
    });
    assert!(medians.iter().all(|&median| median < TARGET), "the target is under {TARGET:?}");
}
