//! A file's numbers, worked out into tables.

use oddsmith_arcade::Header;
use oddsmith_core::{GameInfo, Tick};

use crate::amount::Amount;
use crate::file::{File, Series};
use crate::names::{Skills, Upgrades};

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
}
