//! A prize wheel.

use std::sync::Arc;

use oddsmith_gamefile::Node;

use super::{BonusStart, bonus};
use crate::limits::MAX_PRIZES;
use crate::{
    CellSet, Feature, FeatureSheet, Footprint, Prize, Round, Rules, Settings, SlotEvent, SymbolId, Weighted,
};

/// The settings of a wheel.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wheel {
    /// The symbols that start it, unless only prizes do.
    pub start: Option<BonusStart>,
    /// In the order that they are shown.
    pub segments: Vec<Prize>,
    /// Indices into `segments`.
    pub stops: Weighted<usize>,
}

impl Wheel {
    /// Its name in a file.
    pub const ID: &'static str = "wheel";
    /// Metric: how often it was spun.
    pub const STARTS: &'static str = "wheel.starts";
    /// Metric: the credits that it paid.
    pub const CREDITS: &'static str = "wheel.credits";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "trigger", "segments"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let start = BonusStart::read(settings);
        let node = settings.required("segments", r#"[5, 10, { "value": 50, "weight": 1 }]"#)?;
        let segments = settings.each(node, "\"segments\"", 2..=MAX_PRIZES, |settings, item: &Node| {
            let prize = settings.prize(item, &["weight"]);
            // A segment that is shown must be one that can be won.
            let weight = settings.within(item).whole("weight", 1..=(u32::MAX / MAX_PRIZES as u32).into(), 1);
            Some((prize?, weight? as u32))
        })?;
        let (segments, weights): (Vec<_>, Vec<_>) = segments.into_iter().unzip();
        Some(Arc::new(Self {
            start: start?,
            segments,
            stops: Weighted::new(weights.into_iter().enumerate())?,
        }))
    }
}

impl Feature for Wheel {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::Wheel {
            start: self.start.map(|start| start.sheet(rules)),
            segments: self.segments.clone(),
        }
    }

    fn trigger_symbol(&self) -> Option<SymbolId> {
        self.start.map(|start| start.symbol)
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::of_bonus(self.start).giving(&self.segments)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::CREDITS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        bonus::start_if_shown(self.start, Self::ID, round);
    }

    fn play_bonus(&self, round: &mut Round<'_>, cells: CellSet) {
        bonus::begin(Self::ID, Self::STARTS, round, cells);
        let segment = *self.stops.draw(round.dice());
        round.emit(|_| SlotEvent::WheelSpun { segment: segment as u32 });
        let credits = round.give(Self::ID, &self.segments[segment]);
        round.count_up(Self::CREDITS, credits);
        bonus::end(Self::ID, round);
    }
}
