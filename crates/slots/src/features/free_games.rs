//! Free games: scatters give spins that cost nothing.

use std::sync::Arc;

use crate::limits::{MAX_AWARD, MAX_MULTIPLIER};
use crate::{
    CellSet, Choice, CountRow, CountTable, Feature, FeatureSheet, Footprint, FreeOptionSheet, Outcome, Round,
    Rules, Settings, SlotAction, SlotEvent, SpinPlan, SymbolId,
};

const MAX_OPTIONS: usize = 8;
const MAX_SPINS_TIMES: u64 = 100;

/// One way to play free games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FreeOption {
    /// It multiplies the spins that free games start with.
    pub spins_times: u64,
    /// The plan of every free spin.
    pub plan: SpinPlan,
}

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
    /// What the player chooses from as they start; none, or at least two.
    pub options: Vec<FreeOption>,
    /// The option of default play.
    pub default_option: usize,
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
    /// Memory: the chosen option plus one.
    const OPTION: &'static str = "freeGames.option";
    const WIN_BEFORE: &'static str = "freeGames.winBefore";
    pub(crate) const FIELDS: &'static [&'static str] =
        &["symbol", "spins", "multiplier", "reelSet", "retrigger", "options"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", settings.usual_scatter());
        let spins = match settings.get("spins") {
            Some(node) => settings.count_table(node, "\"spins\"", 0..=MAX_AWARD),
            None => Some(CountTable::new(vec![CountRow::new(3, None, 10)])),
        };
        let multiplier = settings.whole("multiplier", 1..=MAX_MULTIPLIER, 1);
        let reel_set = settings.reel_set("reelSet");
        let retrigger = settings.flag("retrigger", true);
        let options = settings.get("options").map_or(Some(Vec::new()), |node| {
            settings.each(node, "\"options\"", 2..=MAX_OPTIONS, |settings, item| {
                settings.reader.object(item, "an option", &["spinsTimes", "multiplier", "reelSet"])?;
                let mut option = settings.within(item);
                let spins_times = option.whole("spinsTimes", 1..=MAX_SPINS_TIMES, 1);
                let multiplier = option.whole("multiplier", 1..=MAX_MULTIPLIER, multiplier.unwrap_or(1));
                let reel_set = option.optional_reel_set("reelSet")?.or(reel_set);
                Some(FreeOption { spins_times: spins_times?, plan: SpinPlan::free(reel_set?, multiplier?) })
            })
        });
        Some(Arc::new(Self {
            symbol: symbol?,
            spins: spins?,
            multiplier: multiplier?,
            reel_set: reel_set?,
            retrigger: retrigger?,
            options: options?,
            default_option: 0,
        }))
    }

    /// The plan of every free spin, in default play.
    pub fn plan(&self) -> SpinPlan {
        self.plan_of(self.default_option)
    }

    fn plan_of(&self, option: usize) -> SpinPlan {
        self.options.get(option).map_or(SpinPlan::free(self.reel_set, self.multiplier), |option| option.plan)
    }

    pub(crate) fn award(round: &mut Round<'_>, spins: u64, cells: CellSet) {
        round.count_up(Self::AWARDED, spins);
        round.emit(|round| SlotEvent::FreeGamesAwarded {
            spins: narrow(spins),
            cells: cells.iter().collect(),
            retrigger: round.plan().is_free,
        });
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
        let option_sheet = |option: &FreeOption| FreeOptionSheet {
            spins_times: option.spins_times,
            multiplier: option.plan.multiplier,
            reel_set: rules.reel_sets[option.plan.reel_set].id.clone(),
        };
        FeatureSheet::FreeGames {
            options: (!self.options.is_empty()).then(|| self.options.iter().map(option_sheet).collect()),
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

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default()
            .spinning((0..self.options.len().max(1)).map(|option| self.plan_of(option).reel_set))
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::SPINS, Self::CREDITS]
    }

    fn paid(&self, round: &mut Round<'_>) {
        let spins = self.spins.get(round.screen().count_of(self.symbol));
        if spins > 0 && self.awards_in(round.plan()) {
            let cells = round.screen().cells_of(self.symbol);
            round.spend(cells);
            Self::award(round, spins, cells);
        }
    }

    fn choice(&self, outcome: &Outcome) -> Option<Choice> {
        let spins = Some(narrow(outcome.recall(Self::AWARDED)));
        Some(Choice { spins, ..Choice::new(Self::ID, (0..self.options.len() as u32).collect()) })
    }

    fn default_action(&self, _choice: &Choice) -> Option<SlotAction> {
        Some(SlotAction::Pick { index: self.default_option as u32 })
    }

    fn chosen(&self, round: &mut Round<'_>, action: SlotAction) {
        let SlotAction::Pick { index } = action else { return };
        let spins =
            round.outcome().recall(Self::AWARDED).saturating_mul(self.options[index as usize].spins_times);
        round.remember(Self::AWARDED, spins);
        round.remember(Self::OPTION, u64::from(index) + 1);
        round.emit(|_| SlotEvent::Chosen { feature: Self::ID.into(), index, tile: None });
    }

    fn next_spin(&self, round: &mut Round<'_>) -> Option<SpinPlan> {
        let awarded = round.outcome().recall(Self::AWARDED);
        if awarded == round.outcome().recall(Self::SPINS) {
            return None;
        }
        let option = round.outcome().recall(Self::OPTION).checked_sub(1);
        if option.is_none() && !self.options.is_empty() {
            round.ask(Self::ID);
            return None;
        }
        let plan = self.plan_of(option.unwrap_or(0) as usize);
        let number = round.count_up(Self::SPINS, 1);
        if number == 1 {
            round.remember(Self::STARTS, 1);
            round.remember(Self::WIN_BEFORE, round.outcome().credits());
            round.emit(|_| SlotEvent::FreeGamesStarted {
                spins: narrow(awarded),
                multiplier: plan.multiplier,
            });
        }
        round.emit(|_| SlotEvent::FreeSpin { number: narrow(number), of: narrow(awarded) });
        Some(plan)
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
