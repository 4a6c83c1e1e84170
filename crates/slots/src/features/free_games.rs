//! Free games: scatters give spins that cost nothing.

use std::sync::Arc;

use crate::limits::{MAX_AWARD, MAX_MULTIPLIER};
use crate::{
    CountRow, CountTable, Feature, FeatureSheet, Round, Rules, Settings, SlotEvent, SpinPlan, SymbolId,
};

/// The settings of free games.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FreeGames {
    /// The scatter that gives them.
    pub symbol: SymbolId,
    /// Spins by count.
    pub spins: CountTable,
    /// It applies to every win of a free spin.
    pub multiplier: u64,
    /// An index into [`Rules::reel_sets`].
    pub reel_set: usize,
    /// Whether free spins can give more.
    pub retrigger: bool,
}

impl FreeGames {
    /// Its name in a file.
    pub const ID: &'static str = "freeGames";
    /// Memory: the spins awarded so far.
    pub const AWARDED: &'static str = "freeGames.awarded";
    /// Metric: 1 if free games started.
    pub const STARTS: &'static str = "freeGames.starts";
    /// Metric: the free spins played.
    pub const SPINS: &'static str = "freeGames.spins";
    /// Metric: the credits that they won.
    pub const CREDITS: &'static str = "freeGames.credits";
    const WIN_BEFORE: &'static str = "freeGames.winBefore";
    pub(crate) const FIELDS: &'static [&'static str] =
        &["symbol", "spins", "multiplier", "reelSet", "retrigger"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", settings.usual_scatter());
        let spins = match settings.get("spins") {
            Some(node) => settings.count_table(node, "\"spins\"", 0..=MAX_AWARD),
            None => Some(CountTable::new(vec![CountRow::new(3, None, 10)])),
        };
        let multiplier = settings.whole("multiplier", 1..=MAX_MULTIPLIER, 1);
        let reel_set = settings.reel_set("reelSet");
        let retrigger = settings.flag("retrigger", true);
        Some(Arc::new(Self {
            symbol: symbol?,
            spins: spins?,
            multiplier: multiplier?,
            reel_set: reel_set?,
            retrigger: retrigger?,
        }))
    }

    /// The plan of every free spin.
    pub fn plan(&self) -> SpinPlan {
        SpinPlan::free(self.reel_set, self.multiplier)
    }

    /// Whether scatters give spins during such a spin.
    pub fn awards_in(&self, plan: SpinPlan) -> bool {
        !plan.is_free || self.retrigger
    }
}

fn narrow(spins: u64) -> u32 {
    spins.try_into().unwrap_or(u32::MAX)
}

impl Feature for FreeGames {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        FeatureSheet::FreeGames {
            symbol: rules.symbol(self.symbol).name.clone(),
            spins: self.spins.rows().to_vec(),
            multiplier: self.multiplier,
            reel_set: rules.reel_sets[self.reel_set].id.clone(),
            retrigger: self.retrigger,
        }
    }

    fn trigger_symbol(&self) -> Option<SymbolId> {
        Some(self.symbol)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::SPINS, Self::CREDITS]
    }

    fn paid(&self, round: &mut Round<'_>) {
        let cells = round.screen().cells_of(self.symbol);
        let spins = self.spins.get(cells.len());
        if spins > 0 && self.awards_in(round.plan()) {
            round.count_up(Self::AWARDED, spins);
            round.spend(cells);
            round.emit(|round| SlotEvent::FreeGamesAwarded {
                spins: narrow(spins),
                cells: cells.iter().collect(),
                retrigger: round.plan().is_free,
            });
        }
    }

    fn next_spin(&self, round: &mut Round<'_>) -> Option<SpinPlan> {
        let awarded = round.outcome().recall(Self::AWARDED);
        if awarded == round.outcome().recall(Self::SPINS) {
            return None;
        }
        let number = round.count_up(Self::SPINS, 1);
        if number == 1 {
            round.remember(Self::STARTS, 1);
            round.remember(Self::WIN_BEFORE, round.outcome().credits());
            round.emit(|_| SlotEvent::FreeGamesStarted {
                spins: narrow(awarded),
                multiplier: self.multiplier,
            });
        }
        round.emit(|_| SlotEvent::FreeSpin { number: narrow(number), of: narrow(awarded) });
        Some(self.plan())
    }

    fn round_ended(&self, round: &mut Round<'_>) {
        let spins = round.outcome().recall(Self::SPINS);
        if spins > 0 {
            let credits = round.outcome().credits() - round.outcome().recall(Self::WIN_BEFORE);
            round.remember(Self::CREDITS, credits);
            round.emit(|_| SlotEvent::FreeGamesEnded { spins: narrow(spins), credits });
        }
    }
}
