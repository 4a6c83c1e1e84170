//! A multiplier that grows through free games, and lasts until they end.

use std::sync::Arc;

use super::FreeGames;
use crate::limits::MAX_MULTIPLIER;
use crate::{Feature, FeatureSheet, Footprint, GrowsOn, Round, Rules, Settings, SlotEvent, SymbolId, Win};

/// The settings of a growing multiplier. It starts at the multiplier of free games.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GrowingMultiplier {
    /// What makes it grow.
    pub on: GrowsOn,
    /// The symbol, for [`GrowsOn::Symbol`].
    pub symbol: Option<SymbolId>,
    /// What it grows by.
    pub step: u64,
    /// Where it stops growing.
    pub max: u64,
}

impl GrowingMultiplier {
    /// Its name in a file.
    pub const ID: &'static str = "growingMultiplier";
    const GROWN: &'static str = "growingMultiplier.grown";
    pub(crate) const FIELDS: &'static [&'static str] = &["on", "symbol", "step", "max"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let mut causes = [("spin", GrowsOn::Spin), ("win", GrowsOn::Win), ("symbol", GrowsOn::Symbol)];
        if settings.get("symbol").is_some() {
            causes.reverse();
        }
        let (on, symbol) = (settings.choice("on", &causes), settings.optional_symbol("symbol"));
        let step = settings.whole("step", 1..=MAX_MULTIPLIER, 1);
        let max = settings.whole("max", 2..=MAX_MULTIPLIER, MAX_MULTIPLIER);
        if (on? == GrowsOn::Symbol) != symbol?.is_some() {
            return settings.refuse(
                "\"symbol\" and \"on\": \"symbol\" go together",
                "name the symbol and leave \"on\" out, or have the multiplier grow on \"spin\" or \"win\" alone",
            );
        }
        Some(Arc::new(Self { on: on?, symbol: symbol?, step: step?, max: max? }))
    }

    fn grow(&self, round: &mut Round<'_>, steps: u32) {
        let before = round.plan().multiplier;
        let multiplier = before.saturating_add(self.step * u64::from(steps)).min(self.max);
        if multiplier > before {
            round.count_up(Self::GROWN, multiplier - before);
            round.set_spin_multiplier(multiplier);
            round.emit(|_| SlotEvent::MultiplierChanged { multiplier });
        }
    }
}

impl Feature for GrowingMultiplier {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::GrowingMultiplier {
            on: self.on,
            symbol: self.symbol.map(|id| rules.name(id)),
            step: self.step,
            max: Some(self.max).filter(|&max| max < MAX_MULTIPLIER),
        }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading(self.symbol)
    }

    fn spin_begins(&self, round: &mut Round<'_>) {
        let plan = round.plan();
        if plan.is_free && !plan.is_respin {
            round.set_spin_multiplier(plan.multiplier.saturating_add(round.outcome().recall(Self::GROWN)));
            if self.on == GrowsOn::Spin && round.outcome().recall(FreeGames::SPINS) > 1 {
                self.grow(round, 1);
            }
        }
    }

    fn judged(&self, round: &mut Round<'_>, _wins: &mut Vec<Win>) {
        if let Some(symbol) = self.symbol.filter(|_| round.plan().is_free && round.screen_index() == 0) {
            self.grow(round, round.screen().count_of(symbol));
        }
    }

    fn paid(&self, round: &mut Round<'_>) {
        if self.on == GrowsOn::Win && round.plan().is_free && !round.winning().is_empty() {
            self.grow(round, 1);
        }
    }
}
