//! What a feature touches, so that a game can be checked without playing it.

use crate::features::BonusStart;
use crate::{Prize, SymbolId, SymbolSet};

/// What a feature touches. Start from the default, which is nothing.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Footprint<'a> {
    /// The symbols that it gives a role.
    pub reads: SymbolSet,
    /// The symbols that it can put where the reels did not.
    pub places: SymbolSet,
    /// The reel sets that it spins.
    pub reel_sets: Vec<usize>,
    /// The prizes that it can give.
    pub prizes: Vec<&'a Prize>,
    /// Whether a prize may start it.
    pub is_bonus: bool,
    /// For a bonus: the symbols that start it.
    #[doc(hidden)]
    pub start: Option<BonusStart>,
}

impl<'a> Footprint<'a> {
    /// That of a feature with a [bonus to play](crate::Feature::play_bonus).
    pub(crate) fn of_bonus(start: Option<BonusStart>) -> Self {
        Self { is_bonus: true, start, ..Self::default() }
    }

    /// Sets [`reads`](Self::reads).
    pub fn reading(self, symbols: impl IntoIterator<Item = SymbolId>) -> Self {
        Self { reads: symbols.into_iter().collect(), ..self }
    }

    /// Sets [`places`](Self::places).
    pub fn placing(self, symbols: impl IntoIterator<Item = SymbolId>) -> Self {
        Self { places: symbols.into_iter().collect(), ..self }
    }

    /// Sets [`reel_sets`](Self::reel_sets).
    pub fn spinning(self, sets: impl IntoIterator<Item = usize>) -> Self {
        Self { reel_sets: sets.into_iter().collect(), ..self }
    }

    /// Sets [`prizes`](Self::prizes).
    pub fn giving(self, prizes: impl IntoIterator<Item = &'a Prize>) -> Self {
        Self { prizes: prizes.into_iter().collect(), ..self }
    }
}
