//! Mystery symbols and swaps: for one spin, every copy of some symbols becomes one drawn symbol.

use std::sync::Arc;

use crate::{During, Feature, FeatureSheet, Footprint, Round, Rules, Settings, SymbolId, Weighted};

/// The settings of a swap. A mystery symbol is a swap that always happens.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolSwap {
    /// Whether it is the feature `mystery`.
    pub is_mystery: bool,
    /// The symbols that change.
    pub from: Vec<SymbolId>,
    /// What they become.
    pub to: Weighted<SymbolId>,
    /// The chance that a spin has the swap, as `(numerator, denominator)`.
    pub chance: (u64, u64),
    /// The spins that can have it.
    pub during: During,
}

impl SymbolSwap {
    /// Its name in a file.
    pub const ID: &'static str = "symbolSwap";
    /// The name of mystery symbols in a file.
    pub const MYSTERY: &'static str = "mystery";
    pub(crate) const FIELDS: &'static [&'static str] = &["from", "to", "chance", "during"];
    pub(crate) const MYSTERY_FIELDS: &'static [&'static str] = &["symbol", "becomes"];

    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let from = settings.required("from", r#"["J", "Q"]"#).and_then(|node| settings.symbols(node, 1));
        let to =
            settings.required("to", r#"{ "A": 1, "K": 3 }"#).and_then(|node| settings.weighted_symbols(node));
        let (chance, during) = (settings.chance("chance", (1, 20)), settings.during(During::Always));
        Some(Arc::new(Self { is_mystery: false, from: from?, to: to?, chance: chance?, during: during? }))
    }

    pub(crate) fn read_mystery(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        let symbol = settings.symbol("symbol", "MYSTERY");
        let node = settings.required("becomes", r#"{ "A": 1, "K": 3 }"#)?;
        let (to, symbol) = (settings.weighted_symbols(node)?, symbol?);
        if to.items().contains(&symbol) {
            return settings.reader.error(
                node.span,
                "a mystery symbol cannot become itself",
                "remove it here",
            );
        }
        Some(Arc::new(Self {
            is_mystery: true,
            from: vec![symbol],
            to,
            chance: (1, 1),
            during: During::Always,
        }))
    }

    /// Memory: this spin's symbol plus one, or 0 if it has no swap.
    fn key(&self) -> &'static str {
        if self.is_mystery { "mystery.to" } else { "symbolSwap.to" }
    }
}

/// Turns every copy of the symbols `from` into `to`, in locked rows too.
pub(super) fn swap(round: &mut Round<'_>, feature: &str, from: &[SymbolId], to: SymbolId) {
    let cells = round.screen().unlocked().cells_where(|shown| shown != to && from.contains(&shown));
    round.change_symbols(feature, cells, to);
}

impl Feature for SymbolSwap {
    fn id(&self) -> &'static str {
        if self.is_mystery { Self::MYSTERY } else { Self::ID }
    }

    fn sheet(&self, rules: &Rules) -> FeatureSheet {
        let names = |symbols: &[SymbolId]| symbols.iter().map(|&id| rules.name(id)).collect();
        match self.is_mystery {
            true => {
                FeatureSheet::Mystery { symbol: rules.name(self.from[0]), becomes: names(self.to.items()) }
            }
            false => FeatureSheet::SymbolSwap {
                from: names(&self.from),
                to: names(self.to.items()),
                during: self.during,
            },
        }
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::default().reading(self.from.iter().copied()).placing(self.to.items().iter().copied())
    }

    fn landed(&self, round: &mut Round<'_>) {
        let (above, below) = self.chance;
        let happens =
            self.during.covers(round.plan()) && (above == below || round.dice().chance(above, below));
        let to = if happens { u64::from(*self.to.draw(round.dice())) + 1 } else { 0 };
        round.remember(self.key(), to);
    }

    fn revealed(&self, round: &mut Round<'_>) {
        if let Some(to) = round.outcome().recall(self.key()).checked_sub(1) {
            swap(round, self.id(), &self.from, to as SymbolId);
        }
    }
}
