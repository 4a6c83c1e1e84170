//! A file's numbers, checked and worked out into tables.

use oddsmith_arcade::{Faults, Header};
use oddsmith_core::{GameInfo, Tick};

use crate::amount::Amount;
use crate::file::{File, Series};
use crate::names::{Currency, Effector, Loot, Skill, Skills, Upgrade, Upgrades};

pub(crate) const TICKS_PER_SECOND: Tick = 50;
/// The game is endless, and a run is one segment of it. A server cuts them much shorter than this.
pub(crate) const HOUR: Tick = 3600 * TICKS_PER_SECOND;
/// The places on the field where a chest can stand.
pub(crate) const SPOTS: u32 = 20;
/// Chances are in thousandths.
pub(crate) const CERTAIN: u64 = 1000;

/// Milliseconds as ticks, rounded up, from one tick to a day.
pub(crate) fn ticks(milliseconds: impl Into<Amount>) -> Tick {
    (milliseconds.into().at_most(86_400_000) * TICKS_PER_SECOND).div_ceil(1000).max(1)
}

impl Series {
    pub(crate) fn terms(self, count: u32) -> Vec<Amount> {
        Amount::series(self.first, self.growth_percent).take(count as usize).collect()
    }
}

/// The levels of an upgrade or a skill.
#[derive(Debug)]
pub(crate) struct Track {
    /// From level 0.
    pub values: Vec<Amount>,
    /// From level 1.
    pub prices: Vec<Amount>,
}

impl Track {
    fn new(base: u64, levels: u32, step: Series, price: Series) -> Self {
        let mut values = vec![Amount::from(base)];
        for (level, step) in step.terms(levels).into_iter().enumerate() {
            values.push(values[level] + step);
        }
        Self { values, prices: price.terms(levels) }
    }

    fn check(&self, path: &str, most: Option<u64>, faults: &mut Faults<'_>) {
        if let Some(most) = most
            && let Some(level) = self.values.iter().position(|&value| value > most.into())
        {
            let cause = format!("level {level} comes to {}, and the most is {most}", self.values[level]);
            faults.error(path, cause, "lower the levels or their values");
        }
        if self.prices.first() == Some(&Amount::ZERO) {
            faults.warning(&format!("{path}.price.first"), "every level is free", "give it a price");
        }
        if self.values.get(1) == self.values.first() {
            faults.warning(&format!("{path}.step.first"), "its levels add nothing", "give it a step");
        }
    }
}

/// The rules of Chests, on the numbers of one file.
#[derive(Debug)]
pub struct Chests {
    pub(crate) info: GameInfo,
    pub(crate) definition: String,
    pub(crate) file: File,
    pub(crate) tier_health: Vec<Amount>,
    pub(crate) tier_value: Vec<Amount>,
    pub(crate) upgrades: Upgrades<Track>,
    pub(crate) skills: Skills<Track>,
}

impl Chests {
    pub(crate) fn new(file: File, header: Header) -> Self {
        let Header { mut info, definition, .. } = header;
        info.ticks_per_second = Some(TICKS_PER_SECOND as u32);
        info.live.endless = true;
        // Nothing here is judged by what was on screen, so a tap that a slow network held up may still count.
        info.live.lag_ticks = 3 * TICKS_PER_SECOND;
        Self {
            info,
            definition,
            tier_health: file.tiers.health.terms(file.tiers.count),
            tier_value: file.tiers.value.terms(file.tiers.count),
            upgrades: Upgrades::from_fn(|name| {
                let rule = &file.upgrades[name];
                Track::new(rule.base, rule.levels, rule.step, rule.price)
            }),
            skills: Skills::from_fn(|name| {
                let rule = &file.skills[name];
                Track::new(0, rule.levels, rule.step, rule.price)
            }),
            file,
        }
    }

    /// Reports what the schema cannot see.
    pub(crate) fn check(&self, faults: &mut Faults<'_>) {
        let file = &self.file;
        let must_be_positive = [
            ("tiers.health.first", file.tiers.health.first, "a chest has no health"),
            ("tiers.weights.1", file.tiers.weights[1].into(), "the player's own tier never comes"),
            ("upgrades.damage.base", file.upgrades.damage.base, "a hit does no damage"),
            ("upgrades.returnSpeed.base", file.upgrades.return_speed.base, "the button never returns"),
        ];
        for (path, _, cause) in must_be_positive.into_iter().filter(|&(_, value, _)| value == 0) {
            faults.error(path, cause, "make it 1 or more");
        }
        if Loot::ALL.iter().all(|&loot| file.loot[loot].weight == 0) {
            faults.error("loot", "nothing can drop", "give one of them a weight");
        }
        if Effector::ALL.iter().all(|&effector| file.effectors[effector].weight == 0) {
            faults.error("effectors", "nothing can be offered", "give one of them a weight");
        }
        if file.offers.open_ms > file.offers.every_ms {
            faults.error(
                "offers.openMs",
                "an offer would outlast the next one's arrival",
                "keep it within everyMs",
            );
        }
        for name in Upgrade::ALL {
            let most = match name {
                Upgrade::CritChance | Upgrade::OneShot => Some(CERTAIN),
                Upgrade::ChestsPerTap => Some(SPOTS.into()),
                _ => None,
            };
            self.upgrades[name].check(&format!("upgrades.{}", name.key()), most, faults);
        }
        for name in Skill::ALL {
            self.check_skill(name, faults);
        }
    }

    fn check_skill(&self, name: Skill, faults: &mut Faults<'_>) {
        let (skills, path) = (&self.file.skills, format!("skills.{}", name.key()));
        let most = match name {
            Skill::Magnet => Some(100),
            Skill::Storeroom => Some((SPOTS - self.file.caps.chests).into()),
            _ => None,
        };
        self.skills[name].check(&path, most, faults);
        if skills[name].currency == Currency::Coins {
            faults.error(
                &format!("{path}.currency"),
                "a skill cannot cost coins",
                "use \"stars\" or \"gems\"",
            );
        }
        let ancestors = std::iter::successors(skills[name].requires, |&skill| skills[skill].requires);
        if ancestors.take(Skill::ALL.len()).any(|skill| skill == name) {
            let cause = format!("\"{}\" depends on itself, so it can never be learned", name.key());
            faults.error(&format!("{path}.requires"), cause, "make one skill of the circle a root");
        }
    }
}
