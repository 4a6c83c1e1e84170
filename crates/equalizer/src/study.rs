//! What the lab works from.

use std::ops::RangeInclusive;

use oddsmith_core::{Draw, Label, Mark, Milestone, Study, Table};

use crate::{Action, Equalizer, Event, Phase, State, View};

pub(crate) const METRICS: [&str; 7] =
    ["won", "fightsWon", "restarts", "turns", "cardsPlayed", "hitsLanded", "exactTurns"];
const OBSERVATIONS: [&str; 6] = ["lead", "distance", "cardsPlayed", "round", "health", "enemyHealth"];
const VERBS: [&str; 8] = [
    "playNearestCard",
    "playOtherCard",
    "pass",
    "endTurn",
    "fight",
    "takeReward",
    "skipReward",
    "chooseHero",
];

fn write<const N: usize>(values: &mut [i64], found: [i64; N]) {
    values.iter_mut().zip(found).for_each(|(value, found)| *value = found);
}

pub(crate) fn measure(game: &Equalizer, state: &State, values: &mut [i64]) {
    let State { open: view, counts, .. } = state;
    let won = view.phase == Phase::Won && game.is_scoring(view);
    let (wins, restarts) = (view.wins.into(), view.restarts.into());
    write(
        values,
        [won.into(), wins, restarts, counts.turns, counts.cards, counts.hits, counts.exact].map(i64::from),
    );
}

pub(crate) fn declare(game: &Equalizer) -> Study {
    let mut study = Study::default();
    study.observations = OBSERVATIONS.map(String::from).into();
    study.verbs = VERBS.map(String::from).into();
    study.options = game.rewards.iter().map(|&card| game.card(card).id.clone()).collect();
    study.milestones =
        vec![Milestone::new("firstWin", "fightsWon", 1), Milestone::new("campaignWon", "won", 1)];
    study.draws = vec![Draw::new("goal", common_goals(game).map(|_| 1).collect())];
    study.profiles.clone_from(&game.info.profiles);
    (study.step_nanos, study.think_nanos) = (400, 9000);
    study
}

pub(crate) fn observe(view: &View, values: &mut [i64]) {
    let distance = view.distance(view.hero.number);
    let lead = view.distance(view.enemy.number) - distance;
    let (played, round) = (view.hero.played.into(), view.round.into());
    write(values, [lead, distance, played, round, view.hero.health, view.enemy.health].map(i64::from));
}

/// The card whose preview lies nearest the goal.
pub(crate) fn nearest_card(view: &View) -> Option<u8> {
    let cards = view.hand.iter().zip(view.previews.iter());
    cards.min_by_key(|&(_, &number)| view.distance(number)).map(|(&card, _)| card)
}

pub(crate) fn label(game: &Equalizer, view: &View, action: Action) -> Label {
    let verb = Label::verb(match action {
        Action::Play { card } if nearest_card(view) == Some(card) => 0,
        Action::Play { .. } => 1,
        Action::Pass => 2,
        Action::EndTurn => 3,
        Action::Fight => 4,
        Action::Take { .. } => 5,
        Action::Skip => 6,
        Action::Choose { .. } => 7,
        Action::Restart | Action::Retire | Action::Learn => return Label::aside(),
    });
    let Action::Take { card } = action else { return verb };
    game.rewards.binary_search(&card).map_or(verb, |option| verb.with_option(option))
}

/// The goals that every fight has. Among those, each is as likely as the next in any fight.
fn common_goals(game: &Equalizer) -> RangeInclusive<i32> {
    let goals = game.file.fights.iter().map(|fight| &fight.goals);
    goals.fold(i32::MIN..=i32::MAX, |both, goals| goals.min.max(*both.start())..=goals.max.min(*both.end()))
}

pub(crate) fn mark(game: &Equalizer, event: &Event, marks: &mut Vec<Mark>) {
    let Event::TurnBegan { goal, .. } = event else { return };
    let common = common_goals(game);
    if common.contains(goal) {
        marks.push(Mark::Drew { draw: 0, outcome: (goal - common.start()) as usize });
    }
}

pub(crate) fn tables(game: &Equalizer) -> Vec<Table> {
    let enemies = || game.file.fights.iter().map(|fight| &fight.enemy);
    vec![
        Table::new("fights.enemy.health", enemies().map(|enemy| enemy.health.into()).collect()),
        Table::new("fights.enemy.hit", enemies().map(|enemy| enemy.hit.into()).collect()),
    ]
}
