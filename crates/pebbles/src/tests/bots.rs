//! The share of runs with a sunstone needs more runs than a test has time for: the file's intentions check it.

use oddsmith_core::{Dice, Game, Seed, play_out};

use super::{Bench, shipped};
use crate::{Event, Pebbles};

fn played<'a>(game: &'a Pebbles, bot: &str, seed: u64) -> Bench<'a> {
    let (mut bench, mut bot) = (Bench::new(game, seed), game.bot(bot).unwrap());
    let Bench { state, dice, events, .. } = &mut bench;
    play_out(game, state, dice, bot.as_mut(), &mut Dice::new(&Seed::from(!seed)), events).unwrap();
    bench
}

#[test]
fn skill_more_than_doubles_the_score() {
    let game = shipped();
    let total = |bot| (0..4).map(|seed| played(&game, bot, seed).state.record.score).sum::<i64>();
    let [idle, random, human, expert] = crate::bots::NAMES.map(total);
    assert!(expert > human && human > 2 * random.max(idle), "{idle} {random} {human} {expert}");
}

#[test]
fn the_human_takes_its_time() {
    let drops = played(&shipped(), "human", 0).events.into_iter().filter_map(|event| match event {
        Event::Dropped { tick, .. } => Some(tick),
        _ => None,
    });
    let pauses: Vec<u64> = drops.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!((pauses.iter().min(), pauses.iter().max()), (Some(&50), Some(&99)));
}

#[test]
fn the_listed_aims_reach_both_walls_and_every_verb() {
    let game = shipped();
    let (view, mut actions) = (game.view(&Bench::new(&game, 0).state), Vec::new());
    game.legal_actions(&view, &mut actions);
    let verbs: Vec<usize> = actions.iter().filter_map(|action| game.label(&view, action).verb).collect();
    assert_eq!(verbs, [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]);
    let radius = game.file.tiers[usize::from(view.held)].radius;
    assert_eq!([actions[0], actions[14]], [radius, 540 - radius].map(|x| crate::Action::Drop { x }));
}
