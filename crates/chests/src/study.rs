//! What the game declares for the lab.

use oddsmith_core::{Curve, Draw, Label, Mark, Milestone, Study, Table};

use crate::amount::Amount;
use crate::names::{Skill, Upgrade};
use crate::rules::{Chests, HOUR, TICKS_PER_SECOND, Track};
use crate::wire::{Action, Event, View};
use crate::world::State;

pub(crate) const METRICS: [&str; 9] = [
    "chestsBroken",
    "frenzies",
    "purchases",
    "longestWaitSeconds",
    "bestTier",
    "rebirthAdvised",
    "rebirths",
    "secondRunPercent",
    "skillLevels",
];
const VERBS: [&str; 7] =
    ["pressButton", "hitChest", "collectDrop", "takeOffer", "buyUpgrade", "learnSkill", "rebirth"];
const OBSERVATIONS: [&str; 6] =
    ["chests", "drops", "tier", "frenzy", "rebirthStars", "percentOfAdvisedStars"];
/// The lab's numbers end about here.
const LARGEST: u64 = 1_000_000_000_000_000;

pub(crate) fn declare(game: &Chests) -> Study {
    let mut study = Study::default();
    study.observations = OBSERVATIONS.map(String::from).into();
    study.verbs = VERBS.map(String::from).into();
    study.options = Upgrade::ALL
        .map(Upgrade::key)
        .into_iter()
        .chain(Skill::ALL.map(Skill::key))
        .map(String::from)
        .collect();
    study.milestones = vec![
        Milestone::new("firstUpgrade", "purchases", 1),
        Milestone::new("firstFrenzy", "frenzies", 1),
        Milestone::new("rebirthWorthTaking", "rebirthAdvised", 1),
        Milestone::new("firstRebirth", "rebirths", 1),
        Milestone::new("secondRebirth", "rebirths", 2),
    ];
    study.draws = vec![Draw::new("offer", game.offer_weights().into()), Draw::new("loot", Vec::new())];
    study.horizon = Some(HOUR);
    study.beat = TICKS_PER_SECOND / 5;
    study.step_nanos = 500;
    study.think_nanos = 300;
    study
}

/// The values of [`METRICS`].
pub(crate) fn measure(State { save, .. }: &State) -> [i64; METRICS.len()] {
    let (record, world) = (&save.record, &save.world);
    [
        record.chests_broken.into(),
        record.frenzies.into(),
        record.purchases.into(),
        record.longest_wait_by(world.now).div_ceil(TICKS_PER_SECOND) as i64,
        record.best_tier.into(),
        record.was_rebirth_advised.into(),
        world.rebirths.into(),
        record.second_run_percent() as i64,
        Skill::ALL.iter().map(|&skill| i64::from(world.skills[skill])).sum(),
    ]
}

pub(crate) fn observe(View { world, shop, prestige, .. }: &View) -> [i64; OBSERVATIONS.len()] {
    let share = Amount::new(prestige.stars.get() * 100 / prestige.advised_stars.get());
    [
        world.chests.len() as i64,
        world.drops.len() as i64,
        shop.tier.into(),
        world.frenzy_until.is_some().into(),
        prestige.stars.at_most(LARGEST) as i64,
        share.at_most(LARGEST) as i64,
    ]
}

pub(crate) fn label(action: &Action) -> Label {
    match *action {
        Action::Press => Label::verb(0),
        Action::Hit { .. } => Label::verb(1),
        Action::Collect { .. } => Label::verb(2),
        Action::Claim => Label::verb(3),
        Action::Buy { upgrade } => Label::verb(4).with_option(upgrade as usize),
        Action::Learn { skill } => Label::verb(5).with_option(Upgrade::ALL.len() + skill as usize),
        Action::Rebirth => Label::verb(6),
    }
}

pub(crate) fn mark(event: &Event) -> Option<Mark> {
    match *event {
        Event::Offered { effector } => Some(Mark::Drew { draw: 0, outcome: effector as usize }),
        Event::Broke { loot, .. } => Some(Mark::Drew { draw: 1, outcome: loot as usize }),
        _ => None,
    }
}

/// What each entry gives against what it costs, for as long as both are within the lab's numbers.
fn table(name: &str, values: impl Iterator<Item = Amount>, efforts: &[Amount]) -> Table {
    let entries = values.zip(efforts).take_while(|&(value, &effort)| value.max(effort) <= LARGEST.into());
    let (values, efforts) = entries.map(|(value, effort)| (value.get() as i64, effort.get() as i64)).unzip();
    Table::new(name, values).with_effort(efforts)
}

pub(crate) fn tables(game: &Chests) -> Vec<Table> {
    let steps = |group: &str, key: &str, track: &Track| {
        let steps = track.values.windows(2).map(|pair| pair[1] - pair[0]);
        table(&format!("{group}.{key}.step"), steps, &track.prices)
    };
    let mut tables = vec![table("tiers.value", game.tier_value.iter().copied(), &game.tier_health)];
    tables.extend(Upgrade::ALL.map(|name| steps("upgrades", name.key(), &game.upgrades[name])));
    tables.extend(Skill::ALL.map(|name| steps("skills", name.key(), &game.skills[name])));
    tables.retain(|table| !table.values.is_empty());
    tables
}

pub(crate) fn curves(game: &Chests) -> Vec<Curve> {
    let earnings = (0..=400).map(|step| step * game.file.rebirth.first_star);
    let points = earnings.map(|earned| (earned as i64, game.stars_for(earned.into()).get() as i64)).collect();
    vec![Curve::new("stars by lifetime earnings", points)]
}
