//! Meters and trails: a level that lasts from round to round, and gives a prize at each step that it reaches.

use std::sync::Arc;

use oddsmith_core::Dice;

use crate::limits::{MAX_LEVEL, MAX_PRIZES};
use crate::{
    CellSet, During, Feature, FeatureSheet, Footprint, MeterSheet, Prize, Round, Rules, Settings, SlotEvent,
    SymbolId, TrailStep, Win,
};

/// The settings of a trail. A meter is a trail with one step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meter {
    /// Whether it is the feature `trail`.
    pub is_trail: bool,
    /// What is collected, on each spin's first screen. Without it, the winning cells of every screen are.
    pub symbol: Option<SymbolId>,
    /// Ascending, and never empty. At the last, the level starts again with what is left over.
    pub steps: Vec<TrailStep>,
    /// The spins that collect.
    pub during: During,
}

/// The keys of one of the two features' memory.
struct Keys {
    /// The feature's id, which is also the key of its level.
    level: &'static [&'static str],
    /// What this spin has collected.
    gained: &'static str,
    /// The prizes given, and their credits.
    metrics: &'static [&'static str],
}

const KEYS: [Keys; 2] = [
    Keys { level: &[Meter::ID], gained: "meter.gained", metrics: &["meter.starts", "meter.credits"] },
    Keys { level: &[Meter::TRAIL], gained: "trail.gained", metrics: &["trail.starts", "trail.credits"] },
];

impl Meter {
    /// Its name in a file.
    pub const ID: &'static str = "meter";
    /// The name of a trail in a file.
    pub const TRAIL: &'static str = "trail";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "size", "prize", "during"];
    pub(crate) const TRAIL_FIELDS: &'static [&'static str] = &["symbol", "steps", "during"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let step = Self::read_step(settings, "size");
        Self::with_steps(settings, false, step.map(|step| vec![step]))
    }

    pub(crate) fn read_trail(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let mut before = 0;
        let steps = settings.required("steps", r#"[{ "at": 10, "prize": 2 }, { "at": 25, "prize": 10 }]"#);
        let steps = steps.and_then(|node| {
            settings.each(node, "\"steps\"", 1..=MAX_PRIZES, |settings, item| {
                settings.reader.object(item, "a step", &["at", "prize"])?;
                let step = Self::read_step(&mut settings.within(item), "at")?;
                if step.at <= std::mem::replace(&mut before, step.at) {
                    return settings
                        .within(item)
                        .refuse("this step is not past the one before", "list them in order");
                }
                Some(step)
            })
        });
        Self::with_steps(settings, true, steps)
    }

    fn read_step(settings: &mut Settings<'_>, level: &str) -> Option<TrailStep> {
        let at = settings.required(level, "50").and_then(|_| settings.whole(level, 1..=MAX_LEVEL, 1));
        let prize = settings.required("prize", r#"20, or { "spins": 10 }"#)?;
        let prize = settings.prize(prize, &[])?;
        Some(TrailStep { at: at?, prize })
    }

    fn with_steps(
        settings: &mut Settings<'_>,
        is_trail: bool,
        steps: Option<Vec<TrailStep>>,
    ) -> Option<Arc<dyn Feature>> {
        let (symbol, during) = (settings.optional_symbol("symbol"), settings.during(During::Paid));
        Some(Arc::new(Self { is_trail, symbol: symbol?, steps: steps?, during: during? }))
    }

    /// The level at which it starts again.
    pub fn size(&self) -> u64 {
        self.steps[self.steps.len() - 1].at
    }

    /// The prizes that are given on the way from `level`, which is below the size, to `gained` more.
    pub fn prizes_between(&self, level: u64, gained: u64) -> impl Iterator<Item = &Prize> {
        let (size, reached) = (self.size(), level + gained);
        (0..=reached / size).flat_map(move |lap| {
            let is_passed = move |step: &&TrailStep| (level + 1..=reached).contains(&(lap * size + step.at));
            self.steps.iter().filter(is_passed).map(|step| &step.prize)
        })
    }

    fn keys(&self) -> &'static Keys {
        &KEYS[usize::from(self.is_trail)]
    }

    fn collect(&self, round: &mut Round<'_>, cells: CellSet) {
        let (gained, size) = (u64::from(cells.len()), self.size());
        // A level from a game file with a longer trail stands just short of this one's end.
        let level = round.outcome().recall(self.id()).min(size - 1) + gained;
        let level = if level < size { level } else { level % size };
        round.remember(self.id(), level);
        round.count_up(self.keys().gained, gained);
        round.emit(|_| SlotEvent::meter_changed(self.id(), cells, gained, level));
    }
}

impl Feature for Meter {
    fn id(&self) -> &'static str {
        self.keys().level[0]
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let symbol = self.symbol.map(|id| rules.name(id));
        let sheet = MeterSheet { symbol, size: self.size(), steps: self.steps.clone(), during: self.during };
        if self.is_trail { FeatureSheet::Trail(sheet) } else { FeatureSheet::Meter(sheet) }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading(self.symbol).giving(self.steps.iter().map(|step| &step.prize))
    }

    fn metrics(&self) -> &'static [&'static str] {
        self.keys().metrics
    }

    fn carried(&self) -> &'static [&'static str] {
        self.keys().level
    }

    fn typical(&self, _key: &str, dice: &mut Dice) -> u64 {
        dice.below(self.size())
    }

    fn judged(&self, round: &mut Round<'_>, _wins: &mut Vec<Win>) {
        if let Some(symbol) = self.symbol
            && round.screen_index() == 0
            && self.during.covers(round.plan())
            && round.screen().count_of(symbol) > 0
        {
            self.collect(round, round.screen().cells_of(symbol));
        }
    }

    fn paid(&self, round: &mut Round<'_>) {
        if self.symbol.is_none() && self.during.covers(round.plan()) && !round.winning().is_empty() {
            self.collect(round, round.winning());
        }
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        let keys = self.keys();
        let gained = round.outcome().recall(keys.gained);
        if gained == 0 {
            return;
        }
        round.remember(keys.gained, 0);
        let (level, size) = (round.outcome().recall(self.id()), self.size());
        let before = level.checked_sub(gained).unwrap_or_else(|| (level + size - gained % size) % size);
        if gained <= level && !self.steps.iter().any(|step| before < step.at && step.at <= level) {
            return;
        }
        for prize in self.prizes_between(before, gained) {
            let credits = round.give(self.id(), prize);
            round.count_up(keys.metrics[0], 1);
            round.count_up(keys.metrics[1], credits);
        }
    }
}
