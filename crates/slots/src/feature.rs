//! The one contract through which features take part in a round.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use crate::features::{BigWinCelebration, Cascades, FreeGames, HoldAndSpin};
use crate::{FeatureSheet, Round, Rules, Settings, SymbolId, Win};

/// A spin that is about to be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpinPlan {
    /// An index into [`Rules::reel_sets`].
    pub reel_set: usize,
    /// It applies to every win of the spin.
    pub multiplier: u64,
    /// False for the spin that the stake bought.
    pub is_free: bool,
}

impl SpinPlan {
    /// The spin that starts every round.
    pub const PAID: SpinPlan = SpinPlan { reel_set: 0, multiplier: 1, is_free: false };

    /// A spin that a feature gives.
    pub fn free(reel_set: usize, multiplier: u64) -> Self {
        Self { reel_set, multiplier, is_free: true }
    }
}

/// A rule added to a slot. A feature is immutable: it keeps what it must in the [`Round`]'s memory.
///
/// The hooks are listed in the order of a round, and each runs for every feature in the file's order.
/// Once the cap is reached, only [`round_ended`](Self::round_ended) still runs.
pub trait Feature: Any + Debug + Send + Sync {
    /// Its `id` in the file.
    fn id(&self) -> &'static str;

    /// Its settings and rule, for the browser.
    fn sheet(&self, rules: &Rules) -> FeatureSheet;

    /// A promise that it only uses [`judged`](Self::judged), and reads nothing there but the screen and the wins.
    /// Exact analysis then covers it, by playing every stop combination.
    fn depends_only_on_screen(&self) -> bool {
        false
    }

    /// A symbol that starts it, for which no wild stands.
    fn trigger_symbol(&self) -> Option<SymbolId> {
        None
    }

    /// Keys of the round's memory that a simulation should add up.
    fn metrics(&self) -> &'static [&'static str] {
        &[]
    }

    /// The reels have stopped. The screen may still be changed.
    fn landed(&self, _round: &mut Round<'_>) {}

    /// A screen's wins have been found, and are not yet paid. They may be boosted, added to or removed.
    fn judged(&self, _round: &mut Round<'_>, _wins: &mut Vec<Win>) {}

    /// A screen has been paid.
    fn paid(&self, _round: &mut Round<'_>) {}

    /// Returns true after changing the screen, to have it judged again. The first feature that does so wins.
    fn next_screen(&self, _round: &mut Round<'_>) -> bool {
        false
    }

    /// A spin has no more screens.
    fn spin_ended(&self, _round: &mut Round<'_>) {}

    /// Asks for another spin. The first feature that does so wins.
    fn next_spin(&self, _round: &mut Round<'_>) -> Option<SpinPlan> {
        None
    }

    /// The round has no more spins.
    fn round_ended(&self, _round: &mut Round<'_>) {}
}

/// Builds a feature from its entry in a file, or reports what is wrong with the entry and gives `None`.
pub type FeatureReader = fn(&mut Settings<'_>) -> Option<Arc<dyn Feature>>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct FeatureKind {
    pub id: &'static str,
    pub fields: &'static [&'static str],
    pub read: FeatureReader,
}

/// The features that a file may name. The default set has the built-in ones.
#[derive(Debug, Clone)]
pub struct FeatureSet {
    pub(crate) kinds: Vec<FeatureKind>,
}

impl Default for FeatureSet {
    fn default() -> Self {
        Self { kinds: Vec::new() }
            .with(Cascades::ID, Cascades::FIELDS, Cascades::read)
            .with(FreeGames::ID, FreeGames::FIELDS, FreeGames::read)
            .with(HoldAndSpin::ID, HoldAndSpin::FIELDS, HoldAndSpin::read)
            .with(BigWinCelebration::ID, &[], |_| Some(Arc::new(BigWinCelebration)))
    }
}

impl FeatureSet {
    /// Adds a feature whose entry may have `fields` besides its `id`. It replaces one of the same id.
    pub fn with(mut self, id: &'static str, fields: &'static [&'static str], read: FeatureReader) -> Self {
        self.kinds.retain(|kind| kind.id != id);
        self.kinds.push(FeatureKind { id, fields, read });
        self
    }
}
