//! Walking wilds: each steps one reel along and gives a respin, until it has left the screen.

use std::sync::Arc;

use crate::{
    Cell, CellSet, Feature, FeatureSheet, Footprint, Placed, Round, Rules, Settings, SlotEvent, SpinPlan,
    SymbolId,
};

/// The settings of walking wilds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkingWilds {
    /// The wild.
    pub symbol: SymbolId,
    /// Whether it walks to the right.
    pub to_right: bool,
    /// The reel set of its respins, unless that of their spin.
    pub reel_set: Option<usize>,
}

impl WalkingWilds {
    /// Its name in a file.
    pub const ID: &'static str = "walkingWilds";
    /// Metric: the respins that it gave.
    pub const SPINS: &'static str = "walkingWilds.spins";
    const ARRIVING: &'static str = "walkingWilds.arriving";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "direction", "reelSet"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", "WILD");
        let to_right = settings.choice("direction", &[("left", false), ("right", true)]);
        let reel_set = settings.optional_reel_set("reelSet");
        Some(Arc::new(Self { symbol: symbol?, to_right: to_right?, reel_set: reel_set? }))
    }
}

fn beside(Cell(reel, row): Cell, to_right: bool) -> Cell {
    Cell(if to_right { reel + 1 } else { reel.wrapping_sub(1) }, row)
}

impl Feature for WalkingWilds {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::WalkingWilds { symbol: rules.name(self.symbol), to_right: self.to_right }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().placing([self.symbol]).spinning(self.reel_set)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::SPINS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        if round.first_screen().count_of(self.symbol) > 0 {
            let arriving = round.first_screen().cells_of(self.symbol).shifted(self.to_right);
            round.remember_cells(Self::ARRIVING, arriving.within(&round.rules().rows));
        }
    }

    fn respin(&self, round: &mut Round<'_>) -> Option<SpinPlan> {
        let cells = Some(round.outcome().recall_cells(Self::ARRIVING)).filter(|cells| !cells.is_empty())?;
        round.remember_cells(Self::ARRIVING, CellSet::default());
        round.count_up(Self::SPINS, 1);
        round.hold(cells, self.symbol);
        round.emit(|round| {
            let walked =
                |placed: Placed| Placed { from: Some(beside(placed.cell, !self.to_right)), ..placed };
            let symbols = round.rules().placed(cells, self.symbol).into_iter().map(walked).collect();
            SlotEvent::Held { feature: Self::ID.into(), symbols, respin: true }
        });
        Some(round.plan().again(self.reel_set))
    }
}
