//! Hold-and-spin: coins stay while the other cells respin. With jackpot tiers, it is a link feature.

use std::sync::Arc;

use oddsmith_gamefile::Node;

use crate::{
    Cell, CellSet, Coin, Feature, FeatureSheet, Prize, Round, Rules, Settings, SlotEvent, SymbolId, Win,
};

const MAX_RESPINS: u64 = 100;
const MAX_VALUES: usize = 256;
/// `(multiple of the cost, weight)`.
const DEFAULT_VALUES: [(u64, u32); 4] = [(1, 60), (2, 25), (5, 12), (20, 3)];

/// The settings of hold-and-spin.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HoldAndSpin {
    /// The coin.
    pub symbol: SymbolId,
    /// How many start it.
    pub trigger: u32,
    /// The respins at the start and after each landing.
    pub respins: u32,
    /// The chance that a free cell lands a coin on a respin, as `(numerator, denominator)`.
    pub land_chance: (u64, u64),
    /// The prizes that a coin can have, in credits.
    pub values: Vec<u64>,
    /// One weight for each of `values`; not all 0.
    pub weights: Vec<u32>,
    /// The prize for a full grid, in credits.
    pub full_grid: u64,
    /// For each of `values`, the jackpot tier that it is.
    pub jackpots: Vec<Option<String>>,
    /// The tier that `full_grid` is.
    pub full_grid_jackpot: Option<String>,
}

impl HoldAndSpin {
    /// Its name in a file.
    pub const ID: &'static str = "holdAndSpin";
    /// Metric: how often it started.
    pub const STARTS: &'static str = "holdAndSpin.starts";
    /// Metric: the credits that it won.
    pub const CREDITS: &'static str = "holdAndSpin.credits";
    pub(crate) const FIELDS: &'static [&'static str] =
        &["symbol", "trigger", "respins", "landChance", "values", "fullGrid"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", "COIN");
        let trigger = settings.whole("trigger", 1..=u8::MAX.into(), 6);
        let respins = settings.whole("respins", 0..=MAX_RESPINS, 3);
        let land_chance = settings.chance("landChance", (1, 12));
        let values = match settings.get("values") {
            Some(node) => Self::read_values(settings, node),
            None => {
                let in_credits = |(multiple, weight)| (Prize::of_credits(multiple * settings.cost()), weight);
                Some(DEFAULT_VALUES.map(in_credits).to_vec())
            }
        };
        let full_grid = match settings.get("fullGrid") {
            Some(node) if node.as_text().is_some() => {
                settings.jackpot(node).map(|tier| (tier.credits, Some(&tier.name)))
            }
            Some(node) => settings.multiple_of_cost(node, "\"fullGrid\"").map(|credits| (credits, None)),
            None => Some((0, None)),
        };
        let coins = values?.into_iter().map(|(prize, weight)| ((prize.credits, prize.jackpot), weight));
        let ((values, jackpots), weights) = coins.unzip();
        Some(Arc::new(Self {
            symbol: symbol?,
            trigger: trigger? as u32,
            respins: respins? as u32,
            land_chance: land_chance?,
            values,
            weights,
            full_grid: full_grid?.0,
            jackpots,
            full_grid_jackpot: full_grid?.1.cloned(),
        }))
    }

    fn read_values(settings: &mut Settings<'_>, node: &Node) -> Option<Vec<(Prize, u32)>> {
        let items = settings.reader.list(node, "\"values\"", 1..=MAX_VALUES)?;
        let mut read = |item| {
            let entry = settings.reader.object(item, "a coin value", &["value", "jackpot", "weight"])?;
            let value = entry.get("jackpot").or_else(|| settings.reader.required(entry, "value", "5"));
            let value = value.and_then(|_| settings.within(item).amount());
            let weight = settings.reader.required(entry, "weight", "10")?;
            let weight = settings.reader.whole(weight, "\"weight\"", 0..=u32::MAX.into())?;
            Some((value?, weight as u32))
        };
        let values: Vec<_> =
            items.iter().map(&mut read).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        if values.iter().all(|(_, weight)| *weight == 0) {
            return settings.reader.error(
                node.span,
                "every coin value has the weight 0",
                "give one of them a weight",
            );
        }
        Some(values)
    }

    /// A cell with an index into `values`.
    fn mint(&self, round: &mut Round<'_>, cell: Cell) -> (Cell, usize) {
        (cell, round.dice().weighted(&self.weights).unwrap_or(0))
    }

    fn describe(&self, coins: &[(Cell, usize)]) -> Vec<Coin> {
        let coin = |&(cell, at): &(Cell, usize)| Coin {
            cell,
            credits: self.values[at],
            jackpot: self.jackpots[at].clone(),
        };
        coins.iter().map(coin).collect()
    }
}

impl Feature for HoldAndSpin {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let possible = self.values.iter().zip(&self.weights).filter(|&(_, &weight)| weight > 0);
        let tiers = self.jackpots.iter().zip(&self.weights).filter(|&(_, &weight)| weight > 0);
        let tiers: Vec<String> = tiers.filter_map(|(tier, _)| tier.clone()).collect();
        FeatureSheet::HoldAndSpin {
            jackpots: (!tiers.is_empty()).then_some(tiers),
            full_grid_jackpot: self.full_grid_jackpot.clone(),
            symbol: rules.symbol(self.symbol).name.clone(),
            trigger: self.trigger,
            respins: self.respins,
            values: possible.map(|(&value, _)| value).collect(),
            full_grid: self.full_grid,
        }
    }

    fn trigger_symbol(&self) -> Option<SymbolId> {
        Some(self.symbol)
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS, Self::CREDITS]
    }

    fn spin_ended(&self, round: &mut Round<'_>) {
        if round.first_screen().count_of(self.symbol) < self.trigger {
            return;
        }
        let screen = *round.first_screen();
        let mut held: CellSet = screen.cells_of(self.symbol);
        let mut coins: Vec<_> = held.iter().map(|cell| self.mint(round, cell)).collect();
        let mut respins = self.respins;
        round.emit(|round| SlotEvent::HoldStarted {
            symbol: round.rules().symbol(self.symbol).name.clone(),
            coins: self.describe(&coins),
            respins,
        });
        let cells = round.rules().cell_count();
        while respins > 0 && held.len() < cells {
            let before = coins.len();
            for cell in screen.cells() {
                if !held.contains(cell) && round.dice().chance(self.land_chance.0, self.land_chance.1) {
                    held.insert(cell);
                    coins.push(self.mint(round, cell));
                }
            }
            respins = if coins.len() > before { self.respins } else { respins - 1 };
            round.emit(|_| SlotEvent::Respin { landed: self.describe(&coins[before..]), respins });
        }
        let full_grid = held.len() == cells;
        round.emit(|_| SlotEvent::HoldEnded { full_grid });
        let bonus = if full_grid { self.full_grid } else { 0 };
        let prize = coins.iter().fold(bonus, |sum, &(_, at)| sum.saturating_add(self.values[at]));
        let before = round.outcome().credits();
        round.pay(&[Win { symbol: Some(self.symbol), ..Win::of_feature(Self::ID, held, prize) }]);
        round.count_up(Self::STARTS, 1);
        round.count_up(Self::CREDITS, round.outcome().credits() - before);
    }
}
