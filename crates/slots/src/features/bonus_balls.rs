//! Bonus balls: each falls through rows of pegs, left or right with equal chance, into a pocket with a prize.

use std::sync::Arc;

use super::{BonusStart, bonus};
use crate::{CellSet, Feature, FeatureSheet, Footprint, Prize, Round, Rules, Settings, SlotEvent, SymbolId};

const MAX_BALLS: u64 = 50;
const MAX_POCKETS: usize = 25;

/// The settings of bonus balls.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BonusBalls {
    /// The symbols that start it, unless only prizes do.
    pub start: Option<BonusStart>,
    /// How many are dropped.
    pub balls: u32,
    /// From the left. The board has one row of pegs fewer.
    pub pockets: Vec<Prize>,
}

impl BonusBalls {
    /// Its name in a file.
    pub const ID: &'static str = "bonusBalls";
    /// Metric: how often it started.
    pub const STARTS: &'static str = "bonusBalls.starts";
    /// Metric: the credits that it paid.
    pub const CREDITS: &'static str = "bonusBalls.credits";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "trigger", "balls", "pockets"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let (start, balls) = (BonusStart::read(settings), settings.whole("balls", 1..=MAX_BALLS, 3));
        let node = settings.required("pockets", "[20, 5, 1, 5, 20]")?;
        let pockets =
            settings.each(node, "\"pockets\"", 2..=MAX_POCKETS, |settings, item| settings.prize(item, &[]));
        Some(Arc::new(Self { start: start?, balls: balls? as u32, pockets: pockets? }))
    }
}

impl Feature for BonusBalls {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let start = self.start.map(|start| start.sheet(rules));
        FeatureSheet::BonusBalls { start, balls: self.balls, pockets: self.pockets.clone() }
    }

    fn trigger_symbol(&self) -> Option<SymbolId> {
        self.start.map(|start| start.symbol)
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::of_bonus(self.start).giving(&self.pockets)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::CREDITS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        bonus::start_if_shown(self.start, Self::ID, round);
    }

    fn play_bonus(&self, round: &mut Round<'_>, cells: CellSet) {
        bonus::begin(Self::ID, Self::STARTS, round, cells);
        let rows = self.pockets.len() - 1;
        for _ in 0..self.balls {
            if round.is_capped() {
                break;
            }
            let turns = round.dice().below(1 << rows);
            let pocket = turns.count_ones();
            round.emit(|_| SlotEvent::BallDropped {
                path: (0..rows).map(|row| turns >> row & 1 == 1).collect(),
                pocket,
            });
            let credits = round.give(Self::ID, &self.pockets[pocket as usize]);
            round.count_up(Self::CREDITS, credits);
        }
        bonus::end(Self::ID, round);
    }
}
