//! Random wilds: now and then, wilds are thrown onto the screen.

use std::sync::Arc;

use crate::limits::{MAX_REELS, MAX_ROWS};
use crate::{Cell, During, Feature, FeatureSheet, Footprint, Round, Rules, Settings, SymbolId, Weighted};

/// The settings of random wilds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RandomWilds {
    /// The wild.
    pub symbol: SymbolId,
    /// The chance that a spin gets any, as `(numerator, denominator)`.
    pub chance: (u64, u64),
    /// How many it gets.
    pub count: Weighted<u8>,
    /// The reels that they land on, counted from 0.
    pub reels: Vec<u8>,
    /// The spins that can get them.
    pub during: During,
}

impl RandomWilds {
    /// Its name in a file.
    pub const ID: &'static str = "randomWilds";
    /// Metric: the spins that got them.
    pub const STARTS: &'static str = "randomWilds.starts";
    pub(crate) const FIELDS: &'static [&'static str] = &["symbol", "chance", "count", "reels", "during"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let (symbol, chance) = (settings.symbol("symbol", "WILD"), settings.chance("chance", (1, 20)));
        let count = match settings.get("count") {
            Some(node) => settings.weighted_numbers(node, "a count of wilds", (MAX_REELS * MAX_ROWS) as u8),
            None => Weighted::new([(1, 3), (2, 2), (3, 1)]),
        };
        let during = settings.during(During::Always);
        let last = settings.rows()?.len();
        let reels = settings.get("reels").map_or(Some((0..last as u8).collect()), |node| {
            let items = settings.reader.list(node, "\"reels\"", 1..=last)?;
            settings.reader.each(items, |reader, _, item| {
                Some(reader.whole(item, "a reel, counted from 1,", 1..=last as u64)? as u8 - 1)
            })
        });
        Some(Arc::new(Self {
            symbol: symbol?,
            chance: chance?,
            count: count?,
            reels: reels?,
            during: during?,
        }))
    }
}

impl Feature for RandomWilds {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let counts = || self.count.items().iter().copied();
        FeatureSheet::RandomWilds {
            symbol: rules.name(self.symbol),
            least: counts().min().unwrap_or(0),
            most: counts().max().unwrap_or(0),
            during: self.during,
        }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().placing([self.symbol])
    }

    fn metrics(&self) -> &'static [&'static str] {
        &[Self::STARTS]
    }

    fn landed(&self, round: &mut Round<'_>) {
        if !self.during.covers(round.plan()) || !round.dice().chance(self.chance.0, self.chance.1) {
            return;
        }
        let (rules, mut free, mut count) = (round.rules(), [Cell(0, 0); MAX_REELS * MAX_ROWS], 0);
        let special = rules.special_symbols();
        for cell in round.screen().cells_where(|shown| !special.contains(shown)).iter() {
            free[count] = cell;
            count += usize::from(self.reels.contains(&cell.0));
        }
        let wanted = usize::from(*self.count.draw(round.dice())).min(count);
        for taken in 0..wanted {
            free.swap(taken, taken + round.dice().below((count - taken) as u64) as usize);
        }
        round.count_up(Self::STARTS, 1);
        round.change_symbols(Self::ID, free[..wanted].iter().copied().collect(), self.symbol);
    }
}
