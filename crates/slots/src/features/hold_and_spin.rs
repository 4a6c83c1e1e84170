//! Hold-and-spin: coins stay while the other cells respin.

use std::sync::Arc;

use oddsmith_gamefile::Node;

use crate::{Cell, CellSet, Coin, Feature, FeatureSheet, Round, Rules, Settings, SlotEvent, SymbolId, Win};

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
                Some(DEFAULT_VALUES.map(|(multiple, weight)| (multiple * settings.cost(), weight)).to_vec())
            }
        };
        let full_grid =
            settings.get("fullGrid").map_or(Some(0), |node| settings.multiple_of_cost(node, "\"fullGrid\""));
        let (values, weights) = values?.into_iter().unzip();
        Some(Arc::new(Self {
            symbol: symbol?,
            trigger: trigger? as u32,
            respins: respins? as u32,
            land_chance: land_chance?,
            values,
            weights,
            full_grid: full_grid?,
        }))
    }

    fn read_values(settings: &mut Settings<'_>, node: &Node) -> Option<Vec<(u64, u32)>> {
        let items = settings.reader.list(node, "\"values\"", 1..=MAX_VALUES)?;
        let mut read = |item| {
            let entry = settings.reader.object(item, "a coin value", &["value", "weight"])?;
            let value = settings.reader.required(entry, "value", "5");
            let value = value.and_then(|value| settings.multiple_of_cost(value, "\"value\""));
            let weight = settings.reader.required(entry, "weight", "10")?;
            let weight = settings.reader.whole(weight, "\"weight\"", 0..=u32::MAX.into())?;
            Some((value?, weight as u32))
        };
        let values: Vec<_> =
            items.iter().map(&mut read).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        if values.iter().all(|&(_, weight)| weight == 0) {
            return settings.reader.error(
                node.span,
                "every coin value has the weight 0",
                "give one of them a weight",
            );
        }
        Some(values)
    }

    fn mint(&self, round: &mut Round<'_>, cell: Cell) -> Coin {
        Coin { cell, credits: round.dice().weighted(&self.weights).map_or(0, |index| self.values[index]) }
    }
}

impl Feature for HoldAndSpin {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let possible = self.values.iter().zip(&self.weights).filter(|&(_, &weight)| weight > 0);
        FeatureSheet::HoldAndSpin {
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
        let screen = *round.first_screen();
        let mut held: CellSet = screen.cells_of(self.symbol);
        if held.len() < self.trigger {
            return;
        }
        let mut coins: Vec<Coin> = held.iter().map(|cell| self.mint(round, cell)).collect();
        let mut respins = self.respins;
        round.emit(|round| SlotEvent::HoldStarted {
            symbol: round.rules().symbol(self.symbol).name.clone(),
            coins: coins.clone(),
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
            round.emit(|_| SlotEvent::Respin { landed: coins[before..].to_vec(), respins });
        }
        let full_grid = held.len() == cells;
        round.emit(|_| SlotEvent::HoldEnded { full_grid });
        let bonus = if full_grid { self.full_grid } else { 0 };
        let prize = coins.iter().fold(bonus, |sum, coin| sum.saturating_add(coin.credits));
        let before = round.outcome().credits();
        round.pay(&[Win { symbol: Some(self.symbol), ..Win::of_feature(Self::ID, held, prize) }]);
        round.count_up(Self::STARTS, 1);
        round.count_up(Self::CREDITS, round.outcome().credits() - before);
    }
}
