//! The mistakes in a file that its schema cannot see.

use oddsmith_arcade::Faults;

use crate::amount::Amount;
use crate::names::{Currency, Effector, Loot, Skill, Upgrade};
use crate::rules::{CERTAIN, Chests, SPOTS, Track};

impl Track {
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

impl Chests {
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
