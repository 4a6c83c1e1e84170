//! Respins: copies of a symbol stay while the reels spin once more.

use std::sync::Arc;

use crate::{
    CellSet, Feature, FeatureSheet, Footprint, Round, Rules, Settings, SlotEvent, SpinPlan, SymbolId,
};

/// The settings of respins.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Respins {
    /// The symbol that stays.
    pub symbol: SymbolId,
    /// How many give a respin.
    pub trigger: u32,
    /// Whether a respin that lands another copy gives another respin.
    pub again: bool,
    /// The reel set of respins, unless that of their spin.
    pub reel_set: Option<usize>,
}

impl Respins {
    /// Its name in a file.
    pub const ID: &'static str = "respins";
    /// Metric: the spins that gave a first respin.
    pub const STARTS: &'static str = "respins.starts";
    /// Metric: the respins.
    pub const SPINS: &'static str = "respins.spins";
    const DUE: &'static str = "respins.due";
    const HELD: &'static str = "respins.held";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "trigger", "again", "reelSet"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", "WILD");
        let trigger = settings.whole("trigger", 1..=u8::MAX.into(), 1);
        let (again, reel_set) = (settings.flag("again", true), settings.optional_reel_set("reelSet"));
        Some(Arc::new(Self { symbol: symbol?, trigger: trigger? as u32, again: again?, reel_set: reel_set? }))
    }
}

impl Feature for Respins {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::Respins { symbol: rules.name(self.symbol), trigger: self.trigger, again: self.again }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading([self.symbol]).placing([self.symbol]).spinning(self.reel_set)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::SPINS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        let (copies, is_respin) = (round.first_screen().count_of(self.symbol), round.plan().is_respin);
        let is_due = match is_respin {
            true => self.again && u64::from(copies) > round.outcome().recall(Self::HELD),
            false => copies >= self.trigger,
        };
        if is_due {
            round.count_up(Self::STARTS, u64::from(!is_respin));
            round.remember(Self::HELD, copies.into());
            round.remember_cells(Self::DUE, round.first_screen().cells_of(self.symbol));
        }
    }

    fn respin(&self, round: &mut Round<'_>) -> Option<SpinPlan> {
        let cells = Some(round.outcome().recall_cells(Self::DUE)).filter(|cells| !cells.is_empty())?;
        round.remember_cells(Self::DUE, CellSet::default());
        round.count_up(Self::SPINS, 1);
        round.hold(cells, self.symbol);
        round.emit(|round| SlotEvent::Held {
            feature: Self::ID.into(),
            symbols: round.rules().placed(cells, self.symbol),
            respin: true,
        });
        Some(round.plan().again(self.reel_set))
    }
}
